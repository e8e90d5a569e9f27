"""This module collects and compiles the files that make a board into the machine."""

import functools
import importlib.machinery
import re
from collections.abc import Iterator
from pathlib import Path

from rps_tools.common import paths
from rps_tools.common.builds import Build
from rps_tools.common.errors import CommandError, install_library
from rps_tools.flash import boot_file, compiler, manifest, settings, short_names, spare

ENTRY = "code.py"
BOARD_FILE = "lib/rps_board.py"
PACKAGE = "lib/rps"
OWN_BRAINS = "brains"

_COMMON_LIBRARIES = ("adafruit_ticks", "adafruit_debouncer", "adafruit_display_text")
# The rest of this package is 100 KB that the machine never imports.
_ONLY = {"adafruit_display_text": ("__init__.py", "label.py")}
_SUFFIXES = (".py", ".txt")
# What the manual invites people to change on the drive.
_TO_EDIT = (f"{PACKAGE}/art/", f"{PACKAGE}/brains/classic.py")
_CHECKER = "lib/rps_intact"
_ALWAYS_SOURCE = (BOARD_FILE, _CHECKER, *_TO_EDIT)
# The modules whose functions the manual shows, and which users may therefore call by keyword.
_DOCUMENTED = [f"{PACKAGE}/{name}.py" for name in ("brains/__init__", "machine", "panels", "rules")]
_EXTENDED = ("Brain", "I2cOled")  # Users' files may subclass these, and their bases.
_ASYNC = re.compile(rb"\basync\s+def\b")


def libraries(build: Build) -> list[str]:
    return list(dict.fromkeys((*_COMMON_LIBRARIES, *build.libraries)))


def is_own_brain(path: str) -> bool:
    """Such a file is the user's, even if we copied it there."""
    return path.startswith(f"{OWN_BRAINS}/")


def is_in_package(path: str) -> bool:
    return path.startswith(f"{PACKAGE}/")


def is_meant_for_editing(path: str) -> bool:
    return path.startswith(_TO_EDIT)


def files(build: Build) -> dict[str, bytes]:
    """Path on the drive -> content, in the order of writing, of the files that are all ours."""
    sources = dict(_folder(paths.FIRMWARE / _CHECKER, _CHECKER))
    for library in libraries(build):
        sources.update(_library(library))
    sources.update(_folder(paths.RPS_PACKAGE, PACKAGE))
    contents = {path: source.read_bytes() for path, source in sources.items()}
    # It may be the user's own. CircuitPython takes only UTF-8, and with no byte order mark.
    contents[BOARD_FILE] = re.sub(r"\r\n?", "\n", build.source).encode()
    # code.py is last, so that the board never starts a program of which parts are still to come.
    for name in ("safemode.py", ENTRY):
        contents[name] = (paths.FIRMWARE / name).read_bytes()
    return contents


def compile_modules(contents: dict[str, bytes], program: Path | None = None) -> dict[str, bytes]:
    """The same files in the same order, with a .mpy in place of each module that can have one."""
    compiled, shortened = {}, shortened_package(contents)
    for path, content in contents.items():
        if _stays_source(path, content):
            compiled[path] = content
        else:
            # Named as the board will name it, since every further name costs RAM for good.
            name = path.removesuffix(".py") + ".mpy"
            compiled[name] = compiler.compile_source(
                shortened.get(path, content), f"/{name}", program
            )
    return compiled


def shortened_package(contents: dict[str, bytes]) -> dict[str, bytes]:
    """The modules of our own package that get compiled, with shortened names."""
    modules = [item for item in contents.items() if is_in_package(item[0])]
    return _shortened(tuple(item for item in modules if item[0].endswith(".py")))


@functools.lru_cache(maxsize=4)
def _shortened(modules: tuple[tuple[str, bytes], ...]) -> dict[str, bytes]:
    sources = dict(modules)
    try:
        shortened = short_names.shorten(sources, sources.keys() & _DOCUMENTED, _EXTENDED)
    except SyntaxError:  # The compiler is given the source as it is, and names the mistake.
        return {}
    return {path: source for path, source in shortened.items() if not _stays_source(path, source)}


def whole_drive(
    build: Build, program: dict[str, bytes], own_settings: bytes = b""
) -> dict[str, bytes]:
    """What an installation of this program leaves on an empty drive."""
    ours = {path: content for path, content in program.items() if not is_own_brain(path)}
    files = {
        settings.NAME: settings.updated(own_settings, build),
        boot_file.NAME: boot_file.updated(b"", build),
        manifest.PATH: manifest.dump(manifest.entries(ours), build),
    }
    return files | program | spare.FILES


def write_folder(build: Build, folder: Path, compiled: bool = False) -> None:
    """Lay out a new folder as the drive would be."""
    program = compile_modules(files(build)) if compiled else files(build)
    for path, content in whole_drive(build, program).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _stays_source(path: str, content: bytes) -> bool:
    is_module = path.startswith("lib/") and path.endswith(".py")
    # CircuitPython marks an async function in a way that MicroPython's compiler does not.
    return not is_module or path.startswith(_ALWAYS_SOURCE) or bool(_ASYNC.search(content))


def _library(name: str) -> Iterator[tuple[str, Path]]:
    # Found and not imported: importing one would start Blinka, which looks for hardware.
    spec = importlib.machinery.PathFinder.find_spec(name)
    if spec is None or not (spec.origin or "").endswith(".py"):
        raise CommandError(
            f"the build needs the library {name}, which is not installed on this computer. "
            "LIBRARIES takes the name under which a whole library is imported, such as "
            f"adafruit_st7789. If that name is right, install it with: {install_library(name)}"
        )
    source = Path(str(spec.origin))
    if spec.submodule_search_locations is None:
        yield f"lib/{name}.py", source
    elif name in _ONLY:
        yield from ((f"lib/{name}/{part}", source.parent / part) for part in _ONLY[name])
    else:
        yield from _folder(source.parent, f"lib/{name}")


def _folder(source: Path, destination: str) -> Iterator[tuple[str, Path]]:
    for path in sorted(source.rglob("[!.]*")):
        if path.suffix in _SUFFIXES and path.is_file():
            yield f"{destination}/{path.relative_to(source).as_posix()}", path
