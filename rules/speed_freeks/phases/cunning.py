"""The Cunning phase: the secret split, and initiative."""

from collections.abc import Callable, Mapping

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Bin, Choose, Split
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.standings import leaders
from rules.core.wording import option
from rules.speed_freeks import faces
from rules.speed_freeks.events.driving import InitiativeWon, OrderChosen, SplitsRevealed
from rules.speed_freeks.position import Battle
from rules.speed_freeks.settings import FIRST_OR_LAST, agreed
from rules.speed_freeks.splitting import split_presets
from rules.speed_freeks.state import MOST_VROOM


def best_of(seats: list[Seat], score: Callable[[Seat], int]) -> Seat:
    """Only tied leaders roll again (R-06)."""
    while True:
        seats = leaders({seat: score(seat) for seat in seats})
        if len(seats) == 1:
            return seats[0]


def split_of(table: Battle, seat: Seat) -> Split:
    pool, vehicles = table.state.pool(seat), len(table.state.mob_of(seat))
    presets = split_presets(table, seat)
    first = "picks who moves first" if agreed(table.state, FIRST_OR_LAST) else "moves and fires first"
    return Split(
        seat=seat,
        task="split your dice",
        lesson="Share your dice, in secret, among three pools.",
        secret=True,
        total=pool,
        bins=[
            Bin(
                key="cunning",
                label="Cunning",
                most=pool,
                detail=f"best roll {first}",
            ),
            Bin(
                key="vroom",
                label="Vroom",
                detail=f"drives: 1 to {MOST_VROOM} dice a vehicle",
                least=vehicles,
                most=pool,
                why_least="one for each vehicle",
            ),
            Bin(
                key="shooting",
                label="Shooting",
                detail="one fires a gun, spares re-roll",
                most=pool,
            ),
        ],
        default=Split.write(presets[0].counts),
        presets=presets,
    )


class SplitDice(Step, kind="split_dice"):
    def run(self, table: Battle) -> None:
        table.ask(*(split_of(table, seat) for seat in sorted(table.state.in_play())))

    def resume(self, table: Battle, answers: Mapping[Seat, str]) -> None:
        splits = {}
        for seat, answer in answers.items():
            mob = table.state.mobs[seat]
            mob.cunning, mob.vroom, mob.shooting = map(int, answer.split(","))
            splits[seat] = (mob.cunning, mob.vroom, mob.shooting)
        table.emit(SplitsRevealed(splits=splits))


class RollCunning(Step, kind="roll_cunning"):
    def run(self, table: Battle) -> None:
        state, seats = table.state, sorted(table.state.in_play())
        favoured = state.attacker if state.round == 1 else None

        def total(seat: Seat) -> int:
            dice = state.mobs[seat].cunning
            return faces.points(table.roll("Cunning", 6, dice, seat)) + bool(dice and seat == favoured)

        if any(state.mobs[seat].cunning for seat in seats):
            state.initiative = best_of(seats, total)
            rules = ["SF-CUN-4", "SF-CUN-5", *(["SF-SCN-SMASH-5", "R-07"] if favoured is not None else [])]
        else:
            state.initiative = best_of(seats, lambda seat: table.roll("roll-off", 8, seat=seat)[0])
            rules = ["SF-CUN-6"]
        table.emit(InitiativeWon(seat=state.initiative, favoured=favoured, rules=rules))


class ChooseOrder(Asks, kind="choose_order"):
    def question(self, table: Battle) -> Choose | None:
        seat = table.state.turn_order()[0]
        if not agreed(table.state, FIRST_OR_LAST) or not table.state.mob_of(seat):
            return None
        return Choose(
            seat=seat,
            task="choose to move first or last",
            hint="You have the initiative, and shoot first either way.",
            options=[
                option("first", "Move first", "Get there before anyone can block or ram you."),
                option("last", "Move last", "See where the others stop, then take aim."),
            ],
            default="last",
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        table.state.moves_last = answer == "last"
        table.emit(OrderChosen(seat=seat, last=table.state.moves_last))
