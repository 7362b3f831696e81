"""The launcher, in a copy whose environment is a few lines of shell."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")


@pytest.fixture
def go(tmp_path):
    (tmp_path / "pyproject.toml").write_text("")
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    return Path(shutil.copy(Path(__file__).parents[3] / "go", tmp_path))


def test_the_bot_takes_the_launchers_place_and_so_gets_its_signals(go):
    (go.parent / ".venv" / "installed-demo").write_text("")
    for name in ("python", "pip"):
        program = go.parent / ".venv" / "bin" / name
        program.write_text("#!/bin/sh\necho $$\n")
        program.chmod(0o755)
    with subprocess.Popen([sys.executable, go, "run"], stdout=subprocess.PIPE) as launcher:
        assert int(launcher.stdout.read()) == launcher.pid


def test_a_missing_venv_package_is_named_and_the_remains_are_cleared_next_time(go, monkeypatch):
    (go.parent / ".venv" / "bin" / "python").touch()
    asked = []

    def fail(command, **_):
        asked.append(command)
        return subprocess.CompletedProcess(command, 1, "", "ensurepip is not available")

    monkeypatch.setattr(subprocess, "run", fail)
    with pytest.raises(SystemExit, match="python3-venv"):
        runpy.run_path(str(go))["make_venv"]()
    assert "--clear" in asked[0]
