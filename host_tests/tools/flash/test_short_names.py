"""`pytest --short-names` runs any other test against the firmware with shortened names."""

import traceback

import pytest

from rps_tools.common import builds
from rps_tools.flash import payload
from rps_tools.flash.short_names import shorten


def run(*sources, documented=()):
    """Runs the shortened modules in turn. Each sees the public names of those before it."""
    modules = {f"m{place}.py": source.encode() for place, source in enumerate(sources)}
    names = {}
    for path, source in shorten(modules, documented).items():
        names = {name: value for name, value in names.items() if len(name) > 1}
        exec(compile(source, path, "exec"), names)
    return names


def test_private_names_and_parameters_go_and_public_names_stay():
    source = "_RATE = 3\ndef scale(amount):  # Café\n    return ('é', amount.real * _RATE)[1]\n"
    names = run(source)
    assert (names["scale"](2), "_RATE" in names) == (6, False)
    assert "amount" not in names["scale"].__code__.co_varnames


@pytest.mark.parametrize(
    "source",
    [
        "def f(real): return real.real\nresult = f(7)",
        "def f(size): return f'{size}'\nresult = int(f(7))",
        "def f(len): return len\ndef g(): return len('1234567')\nresult = f(g())",
        "class A:\n    move = 7\n    def f(self, move): return self.move\nresult = A().f(0)",
        "def f(done): return done()\ndef g():\n    def done(): return 7\n    return f(done)\n"
        "result = g()",
        "class A: _x = 7\nresult = getattr(A, '_x')",
        "def f(*, size): return size\nresult = f(**dict([('SIZE'.lower(), 7)]))",
        "def f(math):\n    from math import floor\n    return floor(math)\nresult = f(7.5)",
        "def f(real): return f'{real.real:d}{real!r}'[0]\nresult = int(f(7))",
        "def f(size):\n    a = b = 0\n    return size + a + b\nresult = f(7)",
        "".join(f"_n{n} = {n}\n" for n in range(70)) + "result = _n7 + _n69 - 69",
        "_first = 7\r\nresult = _first\r\n",
    ],
)
def test_a_name_with_two_meanings_keeps_both(source):
    assert run(source)["result"] == 7


def test_a_keyword_in_another_module_or_in_the_manual_still_works():
    library = "def less(big, small): return big - small\n"
    assert run(library, "result = less(9, small=2)")["result"] == 7
    assert run(library, documented=["m0.py"])["less"](small=2, big=9) == 7


def test_a_subclass_in_another_module_does_not_overwrite_its_bases_members():
    base = "class Base:\n    def get(self): return self._a\n    def set(self): self._a = 7\n"
    sub = "class Sub(Base):\n    def spoil(self): self._b = 0\ns = Sub(); s.set(); s.spoil()"
    assert run(base, sub)["s"].get() == 7
    base = "class Base:\n    def _help(self): return 7\n"
    sub = "class Sub(Base):\n    def get(self): return self._help()\n_other = 0"
    assert run(base, sub)["Sub"]().get() == 7


def test_a_traceback_has_the_sources_line():
    with pytest.raises(ZeroDivisionError) as caught:
        run('"""Two\nlines."""\n\ndef _divide(\n    amount,\n):\n    1 / amount\n_divide(0)')
    assert traceback.extract_tb(caught.tb)[-1][:2] == ("m0.py", 7)


def test_only_our_compiled_modules_are_shortened():
    files = payload.files(builds.load(builds.REFERENCE))
    shortened = payload.shortened_package(files)
    assert b"self._" not in shortened["lib/rps/app.py"]
    assert not {"lib/rps/brains/classic.py", "lib/adafruit_debouncer.py"} & set(shortened)
    assert b"def outcome(player_move: int, machine_move: int)" in shortened["lib/rps/rules.py"]
