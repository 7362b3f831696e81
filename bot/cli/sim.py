"""`speedboss sim`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from bot.cli.dice import AsJson
from rules.core.model import SEAT_LETTERS, RefusedError
from rules.core.spelling import as_key

if TYPE_CHECKING:
    from rules.core.engine.match import Match


class ListingModes(TyperCommand):
    """Reading the registry would slow every command's start, so only the help does."""

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        from rules.registry import GAMES

        modes = [mode.key for game in GAMES.values() for mode in game.modes(game.stock()) if mode.listed]
        with formatter.section("Modes"):
            formatter.write_text(", ".join(modes))


def sim(
    mode: Annotated[str, typer.Argument(help="One of the modes below.")],
    players: Annotated[
        int | None, typer.Option(min=1, help="By default, one for each autopilot, or 2.")
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 1,
    seed: Annotated[int, typer.Option(help="The first game's; the others count up from it.")] = 1,
    autopilots: Annotated[
        str, typer.Option(help="Seat by seat, as A,B: random, steady or, in Speed Freeks, sharp.")
    ] = "steady",
    whole_mob: Annotated[
        bool, typer.Option("--whole-mob", help="Speed Freeks: move a whole mob in one go.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Write a picture a round and each export here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have autopilots play each other."""
    from rich.console import Console
    from rich.progress import Progress

    from rules.core.engine.match import Match
    from rules.core.engine.setup import OFF, ON, WHOLE_MOB, Entrant, Setup
    from rules.registry import game_with

    mode = as_key(mode)
    game = game_with(mode)
    named = autopilots.replace(",", " ").casefold().split()
    if not named or not set(named) <= set(game.autopilots):
        raise RefusedError(f"Autopilots are {', '.join(game.autopilots)}. Separate them with commas.")
    seats = players or max(2, len(named))
    if len(named) > seats:
        raise RefusedError(f"There are {len(named)} autopilots for {seats} seats.")
    pilots = [named[seat % len(named)] for seat in range(min(seats, 99))]
    content = game.stock()
    entrants = [Entrant() for _ in pilots]
    setup = game.settle(
        Setup(mode=mode, entrants=entrants, settings={WHOLE_MOB: ON if whole_mob else OFF}), content
    )
    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        for number in progress.track(range(seed, seed + games), description="Playing"):
            match = Match(game, setup, content, pilots, number)
            if out:
                _play_and_write(match, out, f"{mode}-{number}")
            print(_line(match.play(), number, as_json), flush=True)


def _line(match: "Match", seed: int, as_json: bool) -> str:
    state = match.table.state
    outcome = state.outcome
    if as_json:
        figures = {
            "rounds": state.round,
            "winners": outcome.winners,
            "moves": match.moves,
            "waits": match.waits,
        }
        return json.dumps({"seed": seed} | figures)
    winners = " and ".join(f"{SEAT_LETTERS[seat]} ({match.pilots[seat]})" for seat in outcome.winners)
    return f"Seed {seed}: {winners or 'nobody'} won in round {state.round}. {outcome.summary}"


def _play_and_write(match: "Match", folder: Path, name: str) -> None:
    from bot.render.board.picture import draw_board
    from rules.core.engine.export import export

    folder.mkdir(parents=True, exist_ok=True)
    game, table = match.game, match.table
    names = [pilot.title() for pilot in match.pilots]
    drawn = 0

    def draw_finished(rounds: int) -> None:
        nonlocal drawn
        for drawn in range(drawn + 1, rounds + 1):  # noqa: B020
            assert game.board
            scene = game.board.scene(
                table.view(None), [event for event in table.events if event.round == drawn]
            )
            (folder / f"{name}-round-{drawn:02}.png").write_bytes(draw_board(scene, names))

    for _ in match.stops():
        draw_finished(table.state.round - 1)
    draw_finished(table.state.round)
    events = [event.model_dump(mode="json") for event in table.events]
    record = export(
        game, table.view(None), name=name, players=names, events=events, seed=match.seed, ended=True
    )
    (folder / f"{name}.json").write_bytes(record)
