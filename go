#!/usr/bin/env python3
"""Sets up .venv if need be, then runs the tests, the checks or any speedboss command in it.

./go demo    ./go run    ./go test [PYTEST OPTIONS]    ./go check    ./go install EXTRA
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = SCRIPTS / "python"
CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports", "--no-logo"])


def make_venv() -> None:
    """One without pip is the remains of a try that failed, and is made again."""
    if shutil.which("pip", path=SCRIPTS):
        return
    made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True, text=True)
    if made.returncode:
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        sys.exit(
            f"{made.stdout}{made.stderr}\nI could not make .venv. On Debian or Ubuntu, install the package "
            f"{package} (or python3-venv), then run this again."
        )


def install(extra: str) -> None:
    make_venv()
    stamp, wanted = VENV / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing into .venv. This takes a minute.", file=sys.stderr)
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[{extra}]"]):
            sys.exit("The install failed, as pip says above. Mend that, then run this again.")
        stamp.write_bytes(wanted)


def test(options: list[str]) -> int:
    install("test")
    return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *options], cwd=ROOT)


def check() -> int:
    install("lint")
    failed = [tool for tool, *options in CHECKS if subprocess.call([SCRIPTS / tool, *options], cwd=ROOT)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    return test([])


def speedboss(arguments: list[str]) -> int:
    install("demo")
    command = [str(PYTHON), "-m", "bot.cli", *arguments]
    if sys.platform != "win32":
        # In this process's place, so that a signal reaches the bot itself.
        os.execv(PYTHON, command)
    with subprocess.Popen(command) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # The child has it too, and finishes its work.
            return child.wait()


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["install"]:
        install(",".join(arguments[1:]) or "demo")
        return 0
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    return check() if arguments == ["check"] else speedboss(arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Speedboss needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
