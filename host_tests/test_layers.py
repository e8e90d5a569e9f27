"""Imports point one way."""

import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rps_tools
from rps.brains import NAMES
from rps_tools.common.paths import RPS_PACKAGE

LAYERS = [
    ["machine"],
    ["assembly", "faults"],
    ["app"],
    ["_attendant"],
    ["scenes"],
    ["drawing", "devices"],
    ["panels"],
    ["core"],
    ["brains"],
    ["rules", "_loader"],
    [""],
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
PURE = {"array", "binascii", "gc", "math", "os", "struct", "sys", "traceback"}
PURE |= {"typing", "collections.abc"}  # Only ever under TYPE_CHECKING.


def modules(package):
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in package.rglob("*.py")
        if "legacy" not in path.parts
    }


def imports(node, known):
    """Late ones, those for the type checker and those made by the loader included."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            inner = f"{node.module}.{alias.name}"
            yield inner if inner in known else node.module
    else:
        is_load = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "load"
        if is_load and getattr(node.args[0], "value", None) in known:
            yield node.args[0].value
        for child in ast.iter_child_nodes(node):
            yield from imports(child, known)


def graph(package):
    known = modules(package)
    return {name: set(imports(ast.parse(path.read_bytes()), known)) for name, path in known.items()}


FIRMWARE = graph(RPS_PACKAGE)
FIRMWARE["rps"].remove("rps.old_members")  # The one door to legacy/.


def part(module):
    return (module + ".").split(".")[1]


@pytest.mark.parametrize("module", FIRMWARE)
def test_a_module_imports_only_its_own_folder_and_the_layers_below(module):
    for other in FIRMWARE[module]:
        if other.split(".")[0] == "rps":
            assert part(other) == part(module) or DEPTH[part(other)] > DEPTH[part(module)], other
        elif DEPTH[part(module)] >= DEPTH["core"]:
            assert other in PURE


@pytest.mark.parametrize("found", [FIRMWARE, graph(Path(rps_tools.__file__).parent)])
def test_there_are_no_circles(found):
    others = {name: imported - {name} for name, imported in found.items()}
    assert set(graphlib.TopologicalSorter(others).static_order()) >= set(found)


def test_a_scene_uses_only_what_its_host_offers():
    source = (RPS_PACKAGE / "scenes" / "scene.py").read_text()
    host = source[source.index("class _Host") : source.index("_Host = object")]
    offered = set(re.findall(r"^ +(?:def )?(\w+)[:(]", host, re.M))
    for path in (RPS_PACKAGE / "scenes").glob("*.py"):
        assert set(re.findall(r"\bapp\.(\w+)", path.read_text())) <= offered, path


def test_no_scene_imports_another():
    bases = {"rps.scenes", "rps.scenes.scene", "rps.scenes.pages", "rps.scenes.rounds"}
    for module, found in FIRMWARE.items():
        assert {other for other in found if other.startswith("rps.scenes")} <= bases, module


def test_general_code_names_no_brain():
    exempt = "rps.save.version1", "rps.scenes.learning"
    for module, path in modules(RPS_PACKAGE).items():
        if part(module) not in ("brains", "") and module not in exempt:
            found = re.findall(r"""(["'])(\w+)\1|\b([A-Z]+)\b""", path.read_text())
            assert not {(a or b).lower() for _, a, b in found} & set(NAMES), module
        if part(module) == "core":
            assert not re.search(r"\b(DEFAULT|PRACTISING)\b", path.read_text()), module


def test_a_plain_build_loads_no_old_path_and_no_part_that_it_lacks():
    program = """
import sys
from support.rig import MENU, Rig
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(details[0]))
rig = Rig()
rig.finish_match()
rig.play_again()
for item in MENU:
    rig.open(item)
    rig.tap("PH")
assert "Traceback" not in rig.console
print(*opened, *[getattr(module, "__file__", "") for module in list(sys.modules.values())])
"""
    folder = Path(__file__).parent
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True)
    assert re.search(r"scenes\S*statistics", loaded)
    assert not re.findall(
        r"rps\S(?:legacy|\S*\Slegacy|devices\S*(?:sound|lights|extras|game_log))", loaded
    )


def test_no_command_starts_blinkas_search_for_hardware():
    """Importing Blinka's `board` fails on most laptops, and on a Raspberry Pi finds real pins."""
    program = """
import importlib, pkgutil, sys
import rps_tools
for found in pkgutil.walk_packages(rps_tools.__path__, "rps_tools."):
    if not found.name.endswith(("__main__", "simulator.display")) and "on_board" not in found.name:
        importlib.import_module(found.name)
        if hasattr(sys.modules.get("board"), "__file__"):
            sys.exit(found.name)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
