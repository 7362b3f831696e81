"""The database as a file: migrating, copying and checking it."""

import re
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

COPY_DAYS = 14
"""How long the copy made before a migration is kept."""
_HEADER = b"SQLite format 3\0"


class DatabaseTooNewError(Exception):
    pass


def scripts() -> list[str]:
    found = sorted(
        (f for f in files("migrations").iterdir() if f.name.endswith(".sql")), key=lambda f: f.name
    )
    return [script.read_text(encoding="utf-8") for script in found]


def migrate(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # It holds the seeds of games in play.
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = _version(connection, path)
        pending = scripts()[version:]
        if version and pending:
            copy(path, path.with_name(f"{path.name}.before-{version + 1}"))
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(pending, version + 1):
            connection.executescript(f"BEGIN;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;")


def expire_copies(path: Path, now: int) -> None:
    """They hold people who may since have asked to be deleted."""
    for old in path.parent.iterdir():
        ours = re.fullmatch(rf"{re.escape(path.name)}\.before-[0-9]+", old.name)
        if ours and old.stat().st_mtime < now - COPY_DAYS * 86400:
            old.unlink(missing_ok=True)


def copy(path: Path, target: Path) -> None:
    """A consistent copy, even while the bot writes. `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.touch(mode=0o600)
    try:
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as destination:
            source.backup(destination)
            destination.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def may_replace(path: Path, target: Path) -> bool:
    """Whether a copy can go there: not over the database's own files, or over anything but another copy."""
    if re.fullmatch(rf"{re.escape(str(path.resolve()))}(-wal|-shm|-journal|\.lock)?", str(target.resolve())):
        return False
    if not target.exists():
        return True
    if not target.is_file():
        return False
    with target.open("rb") as file:
        return file.read(len(_HEADER)) in (b"", _HEADER)


def check(path: Path) -> int:
    """The number of migrations still to apply. Raises if the file is damaged or too new."""
    with closing(_read_only(path)) as connection:
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        return len(scripts()) - _version(connection, path)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(scripts()):
        raise DatabaseTooNewError(f"{path} was written by a newer Speedboss. Upgrade, or restore a backup.")
    return version
