"""`speedboss roll` and `speedboss odds`."""

import json
from collections.abc import Mapping
from fractions import Fraction
from random import Random, SystemRandom
from typing import Annotated

import typer

from rules import notation

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Expression = Annotated[list[str], typer.Argument(help="Dice, such as 2d6+3 or 10d6 4+.")]

odds = typer.Typer(help="Exact chances.", no_args_is_help=True, rich_markup_mode=None)


def roll(
    expr: Expression,
    seed: Annotated[int | None, typer.Option(help="Repeat the same rolls.")] = None,
    times: Annotated[int, typer.Option(min=1, max=100_000, help="Roll this often.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Roll dice, as /roll does."""
    rng = SystemRandom() if seed is None else Random(seed)
    text = " ".join(expr)
    first = notation.roll(text, rng)
    totals = first.totals + [total for _ in range(times - 1) for total in notation.roll(text, rng).totals]
    as_text = f"{first.read_as}: {' '.join(map(str, totals))}"
    print(json.dumps({"read_as": first.read_as, "totals": totals}) if as_json else as_text)


@odds.command()
def attack(
    shots: Annotated[int, typer.Option(min=0, max=30, help="Attack dice.")],
    armour: Annotated[int, typer.Option(min=0, max=30, help="Defence dice.")],
    rerolls: Annotated[int, typer.Option(min=0, max=30, help="Missed shots to roll again.")] = 0,
    as_json: AsJson = False,
) -> None:
    """The chance of each number of net hits."""
    from rules.registry import MAIN_GAME

    _show(MAIN_GAME.attack_odds(shots, armour, rerolls), as_json)


@odds.command(context_settings={"ignore_unknown_options": True})
def dice(expr: Expression, as_json: AsJson = False) -> None:
    """The chance of each total, for each roll in turn."""
    found = notation.odds(" ".join(expr))
    for one in found:
        if found[1:] and not as_json:
            print(one.reading.read_as)
        _show(one.chances, as_json)


def _show(chances: Mapping[int, Fraction], as_json: bool) -> None:
    possible = sorted((total, chance) for total, chance in chances.items() if chance)
    if as_json:
        print(json.dumps({"distribution": {str(total): str(chance) for total, chance in possible}}))
        return
    for total, chance in possible:
        print(f"{total:>5} {float(chance):>8.2%} {'#' * round(float(chance) * 50)}")
