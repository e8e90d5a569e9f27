"""Names with a leading underscore reach the board as they are written."""

from rps_tools import builds, paths
from rps_tools.flash import payload, private_names


def test_a_compiled_module_keeps_its_private_names():
    compiled = payload.compile_modules({"lib/rps/app.py": b"def _draw_table():\n    pass\n"})
    assert b"_draw_table" in compiled["lib/rps/app.mpy"]


def test_private_modules_and_packages_are_installed(tmp_path, monkeypatch):
    for name in ("_loader.py", "_parts/__init__.py", "_parts/_one.py", "legacy/_old.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x = 1\n")
    monkeypatch.setattr(paths, "RPS_PACKAGE", tmp_path)
    installed = payload.compile_modules(payload.files(builds.load(builds.REFERENCE)))
    assert {path for path in installed if path.startswith("lib/rps/")} == {
        "lib/rps/_loader.mpy",
        "lib/rps/_parts/__init__.mpy",
        "lib/rps/_parts/_one.mpy",
        "lib/rps/_old.mpy",
    }


def test_shorten_takes_only_private_names_that_no_string_holds():
    source = b"_long = __name__\nget('_kept', _kept, a_b, _, _long._other)\n"
    assert private_names.shorten(source) == b"_0 = __name__\nget('_kept', _kept, a_b, _, _0._1)\n"
