"""`speedboss verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rules.core.model import RefusedError

_LARGEST = 50_000_000


def verify(file: Annotated[Path, typer.Argument(help="A game.json from Check the dice.")]) -> None:
    """Check every die of an exported game against its seed. Exits 1 if one is wrong."""
    from rules.core.engine import export

    if file.stat().st_size > _LARGEST:
        raise RefusedError(f"{file} is over 50 MB, so it is not a Speedboss export.")
    try:
        count, fingerprint = export.verify(file.read_bytes())
    except export.BadDiceError as error:
        print(f"FAILED: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
    print(f"All {count} draws follow from the seed.\nThe thread's first message should show: {fingerprint}")
