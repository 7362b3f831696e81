"""`speedboss pack`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

pack = typer.Typer(help="Content packs.", no_args_is_help=True, rich_markup_mode=None)


@pack.command()
def check(file: Annotated[Path, typer.Argument(help="An edited /pack template.")]) -> None:
    """Check a pack as /pack add would, and list what it changes."""
    from rules.core.content.packs import merging, reading
    from rules.core.engine.game import content_hash
    from rules.registry import read_pack, with_packs

    # Else it prints a line of its own about a file that is not text.
    logging.getLogger("bs4").setLevel(logging.ERROR)
    reading.check_size(file.stat().st_size)
    game, changes = read_pack(file.read_bytes())
    content = with_packs(game, [changes])
    print(
        f"A good pack for {game.title}. It changes: {', '.join(merging.changes(game.stock(), content)) or 'nothing'}"
    )
    print(f"Content hash: {content_hash(content)}")
