#!/usr/bin/env python3
"""Sets up .venv if need be, then runs the tests or any speedboss command in it.

./go demo    ./go test [PYTEST OPTIONS]    ./go run    ./go install EXTRA
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extra: str) -> None:
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    stamp, wanted = VENV / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing into .venv. This takes a minute.", file=sys.stderr)
        subprocess.run(
            [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[{extra}]"], check=True
        )
        stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["install"]:
        install(",".join(arguments[1:]) or "demo")
        return 0
    if arguments[:1] == ["test"]:
        install("test")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    install("demo")
    with subprocess.Popen([PYTHON, "-m", "bot.cli", *arguments]) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:  # The child has it too, and finishes its work.
            return child.wait()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Speedboss needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
