"""Tests of Ld, I and S, and their odds."""

from fractions import Fraction

from rules.core.engine.combat import at_most
from rules.pit_race.position import Position, Race, apart, fitted, knack
from rules.pit_race.state import Body


def leadership(at: Position, body: Body) -> int:
    own_ride = body.host is not None and not body.boarder
    return body.fighter.stats.ld + (
        fitted(at, at.state.cars[body.host or 0], "leadership") if own_ride else 0
    )


def initiative(body: Body) -> int:
    return body.fighter.stats.i + body.surge


def _rallied(at: Position, body: Body) -> bool:
    return any(
        friend is not body
        and friend.up
        and (reach := knack(at, friend, "rally"))
        and apart(at, friend, body) <= reach
        for friend in at.state.mob_of(body.seat)
    )


def ld_chance(at: Position, body: Body, modifier: int = 0, *, reroll: bool = False) -> Fraction:
    once = at_most(leadership(at, body) + modifier)
    return 1 - (1 - once) ** 2 if reroll or _rallied(at, body) else once


def ld_test(table: Race, body: Body, label: str, modifier: int = 0, *, reroll: bool = False) -> bool:
    most = leadership(table, body) + modifier
    if sum(table.roll(label, 6, 2, body.seat)) <= most:
        return True
    return (reroll or _rallied(table, body)) and sum(table.roll(f"{label} re-roll", 6, 2, body.seat)) <= most


def stat_chance(stat: int) -> Fraction:
    return Fraction(min(6, max(0, stat)), 6)


def stat_test(table: Race, body: Body, label: str, stat: int) -> bool:
    return table.roll(label, 6, 1, body.seat)[0] <= stat
