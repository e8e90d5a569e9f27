"""Imports point one way, in the firmware and in the tools."""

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

FIRMWARE_LAYERS = [
    "machine",
    "start faults",
    "app",
    "idle_timer",
    "scenes",
    "controller",
    "drawing devices",
    "panels",
    "save",
    "game",
    "brain_runner",
    "brain_files",
    "brains",
    "rules save_format",
    "__init__",
]
TOOL_LAYERS = [
    "__main__",
    "cli",
    "commands",
    "classroom training doctor",
    "arena simulator",
    "own_brains saves",
    "bots emulator",
    "flash",
    "link sandbox recordings",
    "common",
    "__init__",
]
PURE = {"array", "binascii", "math", "micropython", "os", "struct", "traceback"}
PURE |= {"typing", "collections.abc"}  # Only the type checker follows these.


def modules(package):
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in package.rglob("*.py")
    }


def imports(path, known):
    """Those inside functions, and those for the type checker, included."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                is_module = inner in known or any(name.startswith(f"{inner}.") for name in known)
                yield inner if is_module else node.module


def graph(package):
    known = modules(package)
    return {name: set(imports(path, known)) - {name} for name, path in known.items()}


def part(module):
    return f"{module}.__init__".split(".")[1]


def depths(layers):
    return {name: depth for depth, names in enumerate(layers) for name in names.split()}


TOOLS_PACKAGE = Path(rps_tools.__file__).parent
FIRMWARE, TOOLS = graph(RPS_PACKAGE), graph(TOOLS_PACKAGE)


@pytest.mark.parametrize(
    ("found", "layers"),
    [(FIRMWARE, FIRMWARE_LAYERS), (TOOLS, TOOL_LAYERS)],
    ids=["firmware", "tools"],
)
def test_a_module_imports_only_its_own_folder_and_the_layers_below(found, layers):
    depth = depths(layers)
    upwards = [
        f"{module} imports {other}"
        for module, imported in found.items()
        for other in imported
        if other.split(".")[0] == module.split(".")[0]
        and part(other) != part(module)
        and depth[part(other)] <= depth[part(module)]
    ]
    assert upwards == []
    assert set(graphlib.TopologicalSorter(found).static_order()) >= set(found)  # No circles.


def test_from_the_save_down_there_is_no_hardware_clock_or_dice():
    depth = depths(FIRMWARE_LAYERS)
    for module, imported in FIRMWARE.items():
        if depth[part(module)] >= depth["save"]:
            assert {other for other in imported if other.split(".")[0] != "rps"} <= PURE, module


def test_the_game_the_save_and_the_brains_never_hear_of_ram():
    for module, path in modules(RPS_PACKAGE).items():
        if part(module) in ("game", "save", "brains"):
            assert not re.findall(r"MemoryError|\bgc\b|sys\.modules", path.read_text()), module


def test_every_scene_that_is_opened_by_name_exists():
    sources = {module: path.read_text() for module, path in modules(RPS_PACKAGE).items()}
    text = "".join(sources[name] for name in sources if part(name) in ("app", "scenes"))
    named = set(re.findall(r'"([a-z_]+)\.(\w{3,})"', text))
    assert len(named) > 12
    for module, name in named:
        assert re.search(rf"^(def|class) {name}\(", sources[f"rps.scenes.{module}"], re.M), name


def test_nothing_in_the_wheel_needs_the_benchmarks():
    assert not [name for name in set().union(*TOOLS.values()) if name.startswith("benchmarks")]


def test_no_module_hides_behind_an_underscore():
    assert not [name for name in FIRMWARE | TOOLS if re.search(r"\._(?!_main__)", name)]


def test_general_code_names_no_brain():
    exempt = "rps.save.version1", "rps.start.settings"
    for module, path in modules(RPS_PACKAGE).items():
        if part(module) != "brains" and module not in exempt:
            found = re.findall(r"""(["'])(\w+)\1|\b([A-Z]+)\b""", path.read_text())
            assert not {(a or b).lower() for _, a, b in found} & set(NAMES), module


def test_a_plain_build_loads_no_part_that_it_lacks():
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
print(*opened)
"""
    folder = Path(__file__).parent
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True)
    assert re.search(r"scenes\S*statistics", loaded)
    assert not re.findall(r"rps\S(?:devices|start)\S*(?:sound|lights|time_limit|log)", loaded)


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
