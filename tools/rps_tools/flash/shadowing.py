"""This module lists the names under which other files on a board could shadow ours.

CircuitPython could run or import such a file instead of the one that we installed.
"""

from collections.abc import Iterable

from rps_tools.flash.file_listing import LIBRARY_FOLDER, parents

_RUNS_BEFORE_CODE_PY = "code.txt"


def rivals(paths: Iterable[str]) -> set[str]:
    """Every name of the modules that these files make up, their own names included.

    CircuitPython looks at the top of the drive before lib, and in each place it takes a folder
    before a .py and a .py before a .mpy. A copy that loses is listed too: it is the same library
    in another version, and would come back to life if ours were deleted.
    """
    modules = set()
    for path in paths:
        if path.startswith(f"{LIBRARY_FOLDER}/"):
            modules.update(parents(path)[1:])
            if path.endswith((".py", ".mpy")):
                modules.add(path.rpartition(".")[0])
    at_the_top = {module.partition("/")[2] for module in modules if module.count("/") == 1}
    names = {module + ending for module in modules | at_the_top for ending in ("", ".py", ".mpy")}
    return names | {_RUNS_BEFORE_CODE_PY}
