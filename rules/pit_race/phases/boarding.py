"""Jumping onto a rival, and getting about on foot."""

from math import dist

from rules.core.carry.crews import Blame
from rules.core.engine.decisions import Choose
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import MOST_OPTIONS, option, percent, plain
from rules.pit_race.advice import might
from rules.pit_race.events.driving import Walked
from rules.pit_race.gunnery import volleys
from rules.pit_race.handling import may_attack
from rules.pit_race.nerve import initiative, stat_chance, stat_test
from rules.pit_race.orders import BOARD, FOOT, NO
from rules.pit_race.phases.beasts import Disturb
from rules.pit_race.phases.ending import Acts, AsksAndJudges
from rules.pit_race.phases.injuries import Hit, hit_body, set_down
from rules.pit_race.phases.melee import engaged
from rules.pit_race.position import (
    Race,
    Target,
    apart,
    chassis_of,
    fitted,
    foes_of,
    handled,
    in_pit,
    key_of,
    knack,
    note,
    target_of,
    who,
)
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import walk

REACH = 2


class OfferBoarding(Acts, kind="board"):
    """After a segment of a move, or a move on foot."""

    seat: Seat
    on_foot: bool = False

    def act(self, table: Race) -> None:
        state, car = table.state, table.state.cars[self.seat]
        for body in state.mob_of(self.seat):
            if body.mobile and car.racing and apart(table, body, car) <= REACH:
                if len(state.riders(car)) < chassis_of(table, car).seats:
                    body.where, body.host = "aboard", self.seat
                    note(table, "remounted", body)
            elif body.where == ("foot" if self.on_foot else "aboard") and _in_reach(table, body):
                table.then(Jump(body=body.id))


def _in_reach(table: Race, body: Body) -> list[Car]:
    state = table.state
    if (
        not body.up
        or body.dazed
        or body.boarder
        or body.where == "gone"
        or state.round == 1
        or in_pit(table, body)
    ):
        return []
    if body.host is None:
        return [
            c
            for c in state.rivals(body.seat)
            if apart(table, body, c) <= REACH and not handled(table, c, "aloft")
        ]
    ride = state.cars[body.host]
    if body.id == ride.driver or not state.manned(ride, ride.driver):
        return []
    reach = REACH + fitted(table, ride, "boarding-reach")
    return [
        c for c in state.rivals(body.seat) if may_attack(table, ride, c) and apart(table, ride, c) <= reach
    ]


def _jump_stat(table: Race, body: Body, car: Car) -> int:
    return initiative(body) + 1 + knack(table, body, "board-test") - fitted(table, car, "repel")


class Jump(AsksAndJudges, kind="jump"):
    body: str

    def question(self, table: Race) -> Choose | None:
        state, body = table.state, table.state.bodies[self.body]
        if body.seat is None or not (cars := _in_reach(table, body)):
            return None
        chances = {car.seat: stat_chance(_jump_stat(table, body, car)) for car in cars}

        def worth_it(car: Car) -> bool:
            best = max((might(table, foe) for foe in state.riders(car) if foe.up), default=0)
            spare = body.id != state.cars[body.seat or 0].gunner and might(table, body) >= best
            return chances[car.seat] > 0 and (body.where == "foot" or (spare and chances[car.seat] >= 0.5))

        return Choose(
            seat=body.seat,
            task="board or not",
            hint=f"{plain(body.fighter.name)} is close enough to jump. If he misses, he is left on foot.",
            options=[
                *(
                    option(SEAT_LETTERS[s], f"Board {SEAT_LETTERS[s]} ({percent(odds)})")
                    for s, odds in chances.items()
                ),
                option(NO, "Stay put"),
            ],
            default=next((SEAT_LETTERS[car.seat] for car in cars if worth_it(car)), NO),
            order=BOARD,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer == NO:
            return
        body, car = table.state.bodies[self.body], table.state.cars[SEAT_LETTERS.index(answer)]
        if stat_test(table, body, "jump", _jump_stat(table, body, car)):
            body.where, body.host, body.charged = "aboard", car.seat, True
            note(table, "boarded", body, car)
        else:
            set_down(table, body)
            note(table, "missed-jump", body, car)
            hit_body(table, body, Hit(Blame(weapon="fall")))


class Walk(AsksAndJudges, kind="walk"):
    seat: Seat

    def _walkers(self, table: Race) -> list[Body]:
        return [body for body in table.state.mob_of(self.seat) if body.mobile]

    def question(self, table: Race) -> Choose | None:
        if table.state.cars[self.seat].just_out or not (walkers := self._walkers(table)):
            return None

        def distance(goal: Target) -> float:
            return min(apart(table, body, goal) for body in walkers)

        own = table.state.cars[self.seat]
        foes = sorted(foes_of(table, walkers[0]), key=distance)
        # Every vehicle is a goal, and of each mob on foot only the nearest.
        afoot = {foe.seat: foe for foe in reversed(foes) if isinstance(foe, Body)}
        goals = [foe for foe in foes if isinstance(foe, Car) or afoot[foe.seat] is foe]
        goals += [own] if own.racing else []
        options = [
            option(f"{pace}:{key_of(goal)}", f"{pace.title()} to {who(goal)}", f'{distance(goal):.0f}" away')
            for goal in goals
            for pace in ("walk", "run")
        ][: MOST_OPTIONS - 1]
        chased = next((goal for goal in goals if isinstance(goal, Car)), goals[0] if goals else None)
        if own.racing and distance(own) <= REACH + 2 * walkers[0].fighter.stats.m:
            chased = own
        default = NO
        if chased:
            shooting = chased is not own and any(volleys(table, body) for body in walkers)
            default = f"{'walk' if shooting else 'run'}:{key_of(chased)}"
        return Choose(
            seat=self.seat,
            task="move your crew on foot",
            hint=("You can't win, but can stop the others. " if own.out else "")
            + f'Runners go twice as far, but cannot shoot. Board from within {REACH}".',
            options=[*options, option(NO, "Stand still")],
            default=default if default in [one.key for one in options] else NO,
            order=FOOT,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer != NO:
            pace, _, key = answer.partition(":")
            goal, tracks = target_of(table, key), []
            for body in self._walkers(table):
                start, fighting = body.at, engaged(table, body)
                body.at = walk(
                    table, body, goal, (body.fighter.stats.m + body.surge) * (2 if pace == "run" else 1)
                )
                if dist(start, body.at) > 0.1:
                    body.moved = "ran" if pace == "run" else "walked"
                    body.charged = not fighting and bool(engaged(table, body))
                    tracks.append((start, body.at))
                    table.then(Disturb(seat=seat, track=[start, body.at], body=body.id))
            if tracks:
                table.emit(Walked(seat=seat, goal=who(goal), ran=pace == "run", tracks=tracks))
        table.then(OfferBoarding(seat=seat, on_foot=True))
