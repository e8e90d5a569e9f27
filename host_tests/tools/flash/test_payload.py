import ast
from importlib.metadata import distribution

import pytest

from rps_tools.common import builds, paths
from rps_tools.common.errors import CommandError
from rps_tools.flash import compiler, payload
from support.computer import tree

REFERENCE = builds.load(builds.REFERENCE)


def test_libraries_come_first_and_code_py_last():
    order = [path for path in payload.files(builds.load("feather-ssd1306")) if "intact" not in path]
    assert order[:5] == [
        "lib/adafruit_ticks.py",
        "lib/adafruit_debouncer.py",
        "lib/adafruit_display_text/__init__.py",
        "lib/adafruit_display_text/label.py",
        "lib/adafruit_displayio_ssd1306.py",
    ]
    assert order[-3:] == ["lib/rps_board.py", "safemode.py", "code.py"]
    assert all(path.startswith("lib/rps/") for path in order[5:-3])


def test_files_are_the_installed_ones_byte_for_byte():
    files = payload.files(REFERENCE)
    library = distribution("adafruit-circuitpython-debouncer").locate_file("adafruit_debouncer.py")
    assert files["lib/adafruit_debouncer.py"] == library.read_bytes()
    assert files["lib/rps_board.py"] == REFERENCE.path.read_bytes()
    package = {
        f"lib/rps/{path}": content
        for path, content in tree(paths.RPS_PACKAGE).items()
        if path.endswith((".py", ".txt"))
    }
    assert {path: files[path] for path in files if path.startswith("lib/rps/")} == package


@pytest.mark.parametrize("name", builds.names())
def test_every_adafruit_module_that_is_imported_is_shipped(name):
    files = payload.files(builds.load(name))
    sources = [files[path] for path in files if path.endswith(".py") and "lib/rps/" not in path]
    imported = {
        node.module.replace(".", "/")
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("adafruit_")
    }
    assert imported
    assert all({f"lib/{m}.py", f"lib/{m}/__init__.py"} & files.keys() for m in imported)


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8-sig", "\r\n"), ("cp1252", "\n"), ("utf-8", "\r"), ("utf-16", "\r\n")],
)
def test_a_board_file_reaches_the_board_as_plain_utf8(tmp_path, encoding, newline):
    declaration = "# coding: cp1252\n" if encoding == "cp1252" else ""
    source = declaration + REFERENCE.path.read_text() + "NOTE = 'Zoë'"
    board = tmp_path / "mine.py"
    board.write_text(source, encoding=encoding, newline=newline)
    assert payload.files(builds.load(str(board)))["lib/rps_board.py"] == source.encode()


def test_a_library_that_is_not_installed_is_named(tmp_path):
    board = tmp_path / "mine.py"
    board.write_text(REFERENCE.path.read_text() + "LIBRARIES = ('adafruit_nonesuch',)\n")
    with pytest.raises(CommandError, match="adafruit_nonesuch, which is not installed"):
        payload.files(builds.load(str(board)))


@pytest.mark.parametrize("name", builds.names())
def test_every_installed_file_compiles_and_only_what_people_edit_stays_source(name):
    sources = payload.files(builds.load(name))
    compiled = payload.compile_modules(sources)
    assert [path.replace(".mpy", ".py") for path in compiled] == list(sources)
    kept = [path for path in compiled if path.endswith(".py")]
    assert kept[:2] == ["lib/rps_intact/__init__.py", "lib/rps_intact/search.py"]
    assert kept[2:] == ["lib/rps/brains/classic.py", "lib/rps_board.py", "safemode.py", "code.py"]
    for path, content in compiled.items():
        if path.endswith(".mpy"):
            assert content.startswith(b"C\x06")
        else:
            assert content == sources[path]
    for path in kept:
        assert compiler.compile_source(sources[path], path).startswith(b"C\x06")


def test_a_module_with_async_stays_source():
    library = {"lib/waits.py": b"class A:\n    async  def wait(self): pass\n"}
    compiled = payload.compile_modules(library | {"lib/plain.py": b"asynchronous = 1\n"})
    assert list(compiled) == ["lib/waits.py", "lib/plain.mpy"]


def test_write_folder_lays_out_what_a_flash_installs(computer, tmp_path):
    drive = computer.plug_drive()
    computer.succeeds("flash", "--board", REFERENCE.name)
    (drive / "boot_out.txt").unlink()
    payload.write_folder(REFERENCE, tmp_path / "folder", compiled=True)
    assert tree(tmp_path / "folder") == tree(drive)


@pytest.mark.parametrize("source", [b"_one = 1\ndef (:\n", b"_caf\xe9 = 1\n)\n"])
def test_a_broken_module_of_the_package_gets_the_compilers_message(source):
    with pytest.raises(compiler.CompileError, match=r"rps/broken\.mpy, line \d: SyntaxError"):
        payload.compile_modules({"lib/rps/broken.py": source})
