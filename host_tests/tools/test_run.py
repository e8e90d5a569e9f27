"""tools/run.py, with pip replaced by a list of what it was asked."""

import importlib.metadata
import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement


@pytest.fixture
def run(tmp_path, monkeypatch):
    path = Path(__file__).parents[2] / "tools" / "run.py"
    spec = importlib.util.spec_from_file_location("run", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VENV, module.asked, module.refused = tmp_path, [], "nothing"

    def succeeds(*command, quietly=False):
        module.asked.append(command)
        return module.refused not in command

    module.succeeds = succeeds
    return module


def test_pip_is_offered_a_sysv_ipc_that_needs_no_compiler_and_satisfies_blinka(run):
    run.install("play")
    command = run.asked[-1]
    assert "--prefer-binary" in command
    (wheel,) = Path(command[command.index("--find-links") + 1]).iterdir()
    (offered,) = importlib.metadata.distributions(path=[str(wheel)])
    needs = map(Requirement, importlib.metadata.requires("adafruit-blinka"))
    (need,) = (each for each in needs if each.name == offered.name)
    assert offered.version in need.specifier


def test_the_tests_go_on_without_the_optional_packages_but_not_without_pytest(run, capsys):
    run.refused = ".[test]"
    with pytest.raises(SystemExit, match="The install failed"):
        run.install("test")
    run.refused = "requirements-dev.txt"
    run.install("test")
    assert "--only-binary=:all:" in run.asked[-1]
    assert "Going on without" in capsys.readouterr().err


@pytest.mark.parametrize("python", ["upgraded", "removed"])
def test_a_venv_that_its_python_no_longer_fits_is_made_anew(run, tmp_path, python):
    run.install("play")
    run.install("play")
    assert sum("install" in command for command in run.asked) == 1
    (tmp_path / "old").touch()

    def succeeds(*command, quietly=False):
        run.asked.append(command)
        if "venv" in command:
            tmp_path.mkdir()
        is_stale = (tmp_path / "old").exists() and command[0] == run.PYTHON
        return not (is_stale and (python == "removed" or "import pip" in command))

    run.succeeds = succeeds
    run.install("play")
    assert not (tmp_path / "old").exists()
    assert sum("install" in command for command in run.asked) == 2


def test_the_command_finds_the_project_with_no_pth_file(run, monkeypatch):
    started = []
    monkeypatch.setenv("PYTHONPATH", "mine")
    monkeypatch.setattr(os, "execv", lambda program, command: None)
    monkeypatch.setattr(run, "signal", Mock())
    monkeypatch.setattr(run, "subprocess", Mock(call=lambda _: started.append(dict(os.environ))))
    run.main(["boards"])
    assert started[0]["PYTHONPATH"].endswith(os.pathsep + "mine")
    without_pth_files = [sys.executable, "-S", "-P", "-c", "import rps.rules, rps_tools"]
    subprocess.run(without_pth_files, env=started[0], check=True)
