"""Every public name of every release is still there. The fixtures never change.

In a file of names, each line is a module and then its names, and "=" marks an optional argument.
In a file of attributes, each line is the way to an object and then the attributes that it had.
"""

import importlib
import inspect
import os
import subprocess
from pathlib import Path

import pytest

from rps.brains import NAMES, create
from rps_tools import builds
from rps_tools.benchmarks import endurance
from rps_tools.errors import CommandError
from rps_tools.flash import payload
from support.rig import Rig

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAME_FILES = [FIXTURES / f"release{release}_names.txt" for release in (1, 2)]
ATTRIBUTES = FIXTURES / "release2_attributes.txt"


def lines(path):
    return [line.split() for line in path.read_text().splitlines()]


def assert_takes(function, arguments):
    parameters = dict(inspect.signature(function).parameters)
    parameters.pop("self", None)
    kinds = {parameter.kind for parameter in parameters.values()}
    positional = True
    for place, argument in enumerate(arguments):
        if argument.startswith("*"):
            positional = False
            kind = "VAR_KEYWORD" if argument.startswith("**") else "VAR_POSITIONAL"
            assert argument == "*" or getattr(inspect.Parameter, kind) in kinds
            continue
        name = argument.rstrip("=")
        assert not positional or list(parameters)[place] == name
        assert argument == name or parameters[name].default is not inspect.Parameter.empty
        assert name in parameters
    for name, parameter in parameters.items():
        is_needed = parameter.default is parameter.empty and "VAR" not in parameter.kind.name
        assert not is_needed or name in arguments


@pytest.mark.parametrize("path", NAME_FILES, ids=lambda path: path.stem)
def test_every_name_is_at_its_old_path_and_takes_its_old_arguments(path):
    Rig()  # Some modules need a board.
    broken = []
    for module, *entries in lines(path):
        importlib.import_module(module)
        for entry in entries:
            try:
                check(importlib.import_module(module), entry)
            except (AssertionError, LookupError, AttributeError):
                broken.append(f"{module}.{entry}")
    assert broken == []


def check(found, entry):
    path, call, arguments = entry.partition("(")
    for name in path.split("."):
        owner, found = found, getattr(found, name)
    if getattr(found, "__name__", "") == "forward":  # It takes anything, and passes it on.
        found = getattr(getattr(importlib.import_module("rps.old_members"), owner.__name__), name)
    if call:
        given = [*filter(None, arguments[:-1].split(","))]
        assert_takes(owner if name == "__init__" else found, given)


def test_a_running_machine_and_its_brains_have_their_old_attributes():
    rig = Rig("macropad")
    rig.tap("RPS")
    things = {name: create(name, lambda limit: 0) for name in NAMES}
    for brain in things.values():
        brain.choose()
        brain.observe(0, 1)
    things["machine"] = rig.machine
    missing = [
        f"{way}.{name}"
        for way, *names in lines(ATTRIBUTES)
        for name in names
        if not hasattr(eval(way, things), name)
    ]
    assert missing == []


# Enough of a board for every module to load.
STAND_INS = """
import sys
class Anything:
    def __init__(self, *arguments, **options): pass
class Module:
    def __getattr__(self, name): return Anything
for name in (
    "adafruit_debouncer adafruit_display_text adafruit_display_text.label adafruit_ticks "
    "bitmaptools board digitalio displayio fontio keypad microcontroller pwmio storage supervisor "
    "terminalio traceback"
).split():
    sys.modules[name] = Module()
"""


@pytest.fixture(scope="module")
def on_micropython(tmp_path_factory):
    """Runs a program beside the files that `rps flash` installs, and gives what it prints."""
    try:
        program = endurance.micropython()[0]
    except CommandError as error:
        if os.environ.get("REQUIRE_MICROPYTHON"):
            raise
        pytest.skip(str(error))
    drive = tmp_path_factory.mktemp("drive")
    payload.write_folder(builds.load(builds.REFERENCE), drive, False)

    def run(source):
        command = [program, "-c", STAND_INS + source]
        done = subprocess.run(command, cwd=drive / "lib", capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


@pytest.mark.parametrize("path", NAME_FILES, ids=lambda path: path.stem)
def test_the_firmwares_names_under_micropython(on_micropython, path):
    source = f"""
count = 0
for line in open({str(path)!r}):
    module, *entries = line.split()
    if module.split(".")[0] == "rps":
        imported = __import__(module, None, None, ("_",))
        for entry in entries:
            found = imported
            try:
                for name in entry.split("(")[0].split("."):
                    found = getattr(found, name)
                count += 1
            except AttributeError:
                print("no", module, entry)
print(count)
"""
    count = sum(len(line) - 1 for line in lines(path) if line[0].split(".")[0] == "rps")
    assert on_micropython(source) == f"{count}\n"


def test_the_attributes_of_the_core_and_the_brains_under_micropython(on_micropython):
    source = f"""
from rps.brains import NAMES, create
from rps.core.store import Store
things = {{name: create(name, lambda limit: 0) for name in NAMES}}
for brain in things.values():
    brain.choose()
    brain.observe(0, 1)
things["store"] = store = Store(bytearray(4096), False, lambda limit: 0)
store.game.think()
for line in open({str(ATTRIBUTES)!r}):
    way, *names = line.replace("machine.app.store", "store").split()
    if not way.startswith("machine"):
        print([name for name in names if not hasattr(eval(way, things), name)])
"""
    assert set(on_micropython(source).splitlines()) == {"[]"}


def test_old_methods_can_be_put_in_place_of_their_forwarders_under_micropython(on_micropython):
    source = """
from rps import old_members
from rps.app import App
print(old_members.add_to(App), old_members.add_to(App), App.wake is old_members.App.wake)
print(isinstance(App.panel, property), hasattr(App, "scene"))
"""
    assert on_micropython(source) == "True False True\nTrue False\n"


def test_a_subclass_has_the_old_members_under_micropython(on_micropython):
    source = """
from rps.brains.champion import Champion
class Mine(Champion):
    pass
brain = Mine(lambda limit: 0)
print(brain.panel is brain.experts)
brain.panel = 7
print(brain.experts)
"""
    assert on_micropython(source) == "True\n7\n"


def test_screens_old_methods_are_on_the_class_from_the_start_under_micropython(on_micropython):
    source = """
from rps.drawing.screen import Screen
names = "show_table show_page set_hands set_verdict set_score set_reason".split()
print(sum(callable(getattr(Screen, name)) for name in names), "rps.old_members" in sys.modules)
"""
    assert on_micropython(source) == "6 False\n"


HIDDEN_ERROR = """
from rps.core.game import Game
class Mine(Game):
    @property
    def mood(self):
        return self.no_such_thing
game = Mine(lambda limit: 0)
del game.match
for name in ("mood", "wins"):
    try:
        getattr(game, name)
    except AttributeError as error:
        print(str(error).split()[-1])
"""


def test_an_attribute_error_inside_a_property_is_not_hidden(capsys):
    exec(HIDDEN_ERROR, {})
    assert capsys.readouterr().out == "'no_such_thing'\n'match'\n"


def test_nor_is_it_under_micropython(on_micropython):
    assert on_micropython(HIDDEN_ERROR) == "'no_such_thing'\n'match'\n"
