"""Before the race: forces, the roll-off, zones and deployment."""

from collections.abc import Mapping

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Plan
from rules.core.engine.table import Step
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import option
from rules.rolling_road import forces
from rules.rolling_road.events.race import Mustered, RolledOff, WaveEntered
from rules.rolling_road.orders import ENTER
from rules.rolling_road.phases.spawning import lay
from rules.rolling_road.planning import placing
from rules.rolling_road.planning.building import ForceDrafter, hires_in
from rules.rolling_road.position import Race, name_of
from rules.rolling_road.settings import FULL, SET_UP
from rules.rolling_road.state import Unit

_BETWEEN_THE_ZONES = (10.0, 24.0)


class BuildForces(Step, kind="build_forces"):
    def run(self, table: Race) -> None:
        builders = [
            seat for seat, side in enumerate(table.state.sides) if side.force.startswith(forces.BUILD)
        ]
        table.ask(*(ForceDrafter(table, seat, secret=len(builders) > 1).plan for seat in builders))

    def resume(self, table: Race, answers: Mapping[Seat, str]) -> None:
        for seat, answer in answers.items():
            table.state.sides[seat].hires = list(hires_in(Plan.picks(answer)).values())


class Muster(Step, kind="muster"):
    def run(self, table: Race) -> None:
        state, content = table.state, table.content
        for seat, side in enumerate(state.sides):
            force = forces.picked(content, state.settings, side.force)
            side.hires = side.hires or list(force.units)
            enlist(table, seat)
            army = force.name if side.force in content.forces else content.armies[force.army].name
            units = [forces.name_of(content, hire) for hire in side.hires]
            table.emit(Mustered(seat=seat, army=army, points=forces.cost(content, *side.hires), units=units))
        lay(table, content.opening, _BETWEEN_THE_ZONES)
        rolls = [0, 0]
        while rolls[0] == rolls[1]:
            rolls = [table.roll("roll-off", 6, 1, seat)[0] for seat in (0, 1)]
        state.first = rolls.index(max(rolls))
        state.sides[state.first].zone, state.sides[1 - state.first].zone = 1, 0
        table.emit(RolledOff(winner=state.first))
        if state.settings.get(SET_UP.key) == FULL:
            table.then(PickZone(), Deploy(seat=state.first), Deploy(seat=1 - state.first))
            return
        for seat in (state.first, 1 - state.first):
            _put(table, {part.key: part.choices[0].default for part in placing.parts(table, seat)})


def enlist(table: Race, seat: Seat) -> None:
    """Passengers are numbered last, so that the labels on the board count up from 1."""
    hires, units = table.state.sides[seat].hires, table.state.units
    riders = len(hires)
    for number, hire in enumerate(hires, 1):
        key = f"{SEAT_LETTERS[seat]}{number}"
        size = 1 if hire.transport else hire.models
        units[key] = Unit(
            id=key,
            seat=seat,
            sheet=hire.transport or hire.sheet,
            upgrades=list(hire.upgrades),
            size=size,
            models=size,
            wave=forces.is_wave(table.content, hire),
        )
        if hire.transport:
            riders += 1
            inside = f"{SEAT_LETTERS[seat]}{riders}"
            units[inside] = Unit(
                id=inside, seat=seat, sheet=hire.sheet, size=hire.models, models=hire.models, aboard=key
            )


class PickZone(Asks, kind="pick_zone"):
    def question(self, table: Race) -> Choose:
        options = [option("1", "Left", "The top of the picture."), option("0", "Right", "The bottom.")]
        hint = "You won the roll-off. Pick your side of the road."
        return Choose(seat=table.state.first, task="pick a zone", hint=hint, options=options, default="1")

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        table.state.sides[seat].zone, table.state.sides[1 - seat].zone = int(answer), 1 - int(answer)


class Deploy(Asks, kind="place"):
    """Deployment, or once the race is on, the entry of a wave."""

    seat: Seat

    def question(self, table: Race) -> Plan | None:
        parts, wave = placing.parts(table, self.seat), table.state.turn > 0
        if not parts:
            return None
        return Plan(
            seat=self.seat,
            task="bring on your wave" if wave else "deploy your force",
            hint="Infantry comes on near the far edge, and scrolls."
            if wave
            else 'Place each unit in your zone, with all of it 6" or more from the middle line.',
            order=ENTER.key if wave else None,
            subject=placing.SUBJECT,
            parts=parts,
            confirm="Use these spots",
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        _put(table, Plan.picks(answer))


def _put(table: Race, picks: Mapping[str, str]) -> None:
    for key, pick in picks.items():
        unit = table.state.units[key]
        unit.pose = placing.pose_in(pick)
        if unit.wave:
            table.emit(WaveEntered(unit=name_of(table, unit)))
