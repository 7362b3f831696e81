"""`speedboss run`, `demo`, `backup` and `doctor`."""

import asyncio
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from bot.runtime import database_file
from bot.settings import Settings
from rules.core.model import RefusedError
from rules.core.spelling import as_key

_NO_TOKEN = """DISCORD_TOKEN is not set. To get one, make an application at
https://discord.com/developers/applications, open Bot and press Reset Token.
Put DISCORD_TOKEN=<the token> in a file called .env in this folder. `speedboss demo` needs no token."""


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise RefusedError(f"{str(first['loc'][0]).upper()}: {first['msg']}.") from None
    except UnicodeDecodeError:
        raise RefusedError(".env is not UTF-8 text. Save it again as UTF-8.") from None


def run() -> None:
    """Run the bot."""
    settings = _settings()
    if not settings.discord_token:
        raise RefusedError(_NO_TOKEN)
    from bot.cli.serving import serve

    asyncio.run(serve(settings, settings.discord_token.get_secret_value()))


def demo(
    mode: Annotated[str | None, typer.Argument(help="One of the modes below.")] = None,
) -> None:
    """Play the real bot in a browser, on a sample server, with no token."""
    if not all(find_spec(name) for name in ("simcord", "markdown_it")):
        raise RefusedError('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    from bot.cli.demo.club import play

    play(as_key(mode) if mode else None)


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the database safely, even while the bot runs."""
    database = _settings().speedboss_database
    if not database.is_file():
        raise RefusedError(f"There is no database at {database}. Check SPEEDBOSS_DATABASE.")
    if not file.parent.is_dir() or not database_file.may_replace(database, file):
        raise RefusedError(
            f"Cannot write the copy to {file}. Name a new file in a folder that exists, or an earlier copy."
        )
    database_file.copy(database, file)
    print(f"Copied {database} to {file}.")


def doctor() -> None:
    """Check settings, database and fonts and, given a token, login and permissions. Exits 1 on a fault."""
    from bot.cli.checks import findings

    found = asyncio.run(findings(_settings()))
    for good, text in found:
        print(f"{'ok  ' if good else 'FAIL'} {text}")
    if not all(good for good, _ in found):
        raise typer.Exit(1)
