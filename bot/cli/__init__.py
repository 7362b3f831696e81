"""The command line. Each command imports what it needs, so that the quick ones start quickly."""

import sqlite3
import sys
from importlib import metadata
from typing import Annotated

import typer

from bot.cli import dice, hosting, packs, records, sim
from bot.runtime.database_file import DatabaseTooNewError
from rules.core.model import RefusedError

app = typer.Typer(
    help="Speedboss: an unofficial Discord game master for ork racing games.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's local variables could hold the token.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (hosting.run, records.verify, hosting.backup, hosting.doctor):
    app.command()(command)
for playing in (hosting.demo, sim.sim):
    app.command(cls=sim.ListingModes)(playing)
app.command(context_settings={"ignore_unknown_options": True})(dice.roll)
app.add_typer(dice.odds, name="odds")
app.add_typer(packs.pack, name="pack")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"Speedboss {metadata.version('speedboss')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="speedboss")
    except (RefusedError, DatabaseTooNewError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"Cannot use {error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
        sys.exit(2)
    except sqlite3.DatabaseError as error:
        print(f"The database cannot be used: {error}. Check SPEEDBOSS_DATABASE.", file=sys.stderr)
        sys.exit(2)
