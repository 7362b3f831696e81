"""The track, as something to draw."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees

from rules.core.board.scene import Area, Gauge, Mark, Overlay, Piece, Scene, Standing, Trace
from rules.core.board.track import GATES
from rules.core.engine.events import Event
from rules.core.model import SEAT_LETTERS
from rules.core.wording import compass
from rules.pit_race.course import lap_of
from rules.pit_race.events.driving import Moved, Walked
from rules.pit_race.events.fighting import Collided, Shot
from rules.pit_race.phases.driving import PushOn
from rules.pit_race.position import RaceView, chassis_of, shape_of
from rules.pit_race.showing.standings import caption, conditions, fuel, place
from rules.pit_race.state import Body, Car

TITLE = "Pit Race"
_BAY = (2.9, 1.9)
LEGEND = (
    "Drive anticlockwise. **Gas** always works. Each **thrust** after it needs a test, and a failure can send you "
    '2D6" straight on.\nEnd right behind a rival to **draft** it, and go further next turn. The pit is top left.'
)


def scene(view: RaceView, recent: Sequence[Event]) -> Scene:
    state, track = view.state, view.content.track
    cars = [car for car in state.cars if car.out != "conceded"]
    bays = [
        Area("bay", (x - _BAY[0], y - _BAY[1], x + _BAY[0], y + _BAY[1]), seat=car.seat)
        for car, (x, y) in zip(state.cars, track.bays, strict=False)
    ]
    crashes = tuple(Mark("crash", (*e.point, 0)) for e in recent if isinstance(e, Collided) and not e.dodged)
    drawn = Scene(
        title=TITLE,
        caption=caption(view),
        alt=_alt(view),
        boards=(track.board,),
        pieces=(
            *_pit_crews(view),
            *(_car(view, car) for car in cars),
            *(_afoot(view, b) for b in state.on_foot()),
        ),
        overlay=Overlay(tuple(_traces(recent)), crashes, (Area("pit", track.pit, "Pit"), *bays)),
        standings=tuple(_standing(view, car) for car in state.cars),
        circuit=track.circuit(),
    )
    if state.stack and isinstance(step := state.stack[-1], PushOn):
        return drawn.under(step.forecast(view).overlay())
    return drawn


def _car(view: RaceView, car: Car) -> Piece:
    chassis, state = chassis_of(view, car), view.state
    return Piece(
        label=SEAT_LETTERS[car.seat],
        seat=car.seat,
        sprite=chassis.sprite,
        at=car.pose,
        length=chassis.length,
        width=chassis.width,
        damage=car.damage,
        hits=None,
        fires=int(bool(car.burning)),
        wrecked=bool(car.out),
        active=state.turn == car.seat and not car.out and not state.outcome,
        note="" if car.out or car.stay else next(iter(conditions(view, car)), ""),
    )


def _pit_crews(view: RaceView) -> Iterator[Piece]:
    for car in view.state.cars:
        if (crew := view.state.pit_crew(car.seat)) and not car.stay:
            yield Piece("", car.seat, "ork", (*crew[0].at, 0), 3, 3, 0, None, models=len(crew))


def _afoot(view: RaceView, body: Body) -> Piece:
    shape, track = shape_of(view, body), view.content.track
    facing = degrees(atan2(track.height / 2 - shape.y, track.width / 2 - shape.x))
    big = shape.a > 1
    return Piece(
        label=body.fighter.name.split()[-1] if big else "",
        seat=body.seat,
        sprite="ork" if body.seat is not None else "beast" if big else "bug",
        at=(shape.x, shape.y, facing),
        length=2 * shape.a,
        width=2 * shape.b,
        damage=0,
        hits=None,
        fires=int(bool(body.burning)),
        down=not body.up,
    )


def _traces(recent: Sequence[Event]) -> Iterator[Trace]:
    for event in recent:
        if isinstance(event, Moved) and event.distance:
            yield Trace("tracks", tuple(event.track), event.who.seat)
        elif isinstance(event, Walked):
            yield from (Trace("tracks", track, event.seat) for track in event.tracks[:1])
        elif isinstance(event, Shot):
            yield Trace("shot", event.line, event.who.seat)


def _standing(view: RaceView, car: Car) -> Standing:
    state = view.state
    if car.out:
        gauges = [Gauge("crew", sum(body.up for body in state.mob_of(car.seat)))]
    else:
        crew = Gauge("crew", sum(body.up for body in state.riders(car)))
        gauges = [Gauge("lap", lap_of(view, car), state.laps), Gauge("fuel", fuel(car), GATES), crew]
    return Standing(
        car.seat,
        place(view, car),
        "" if car.out == "crippled" else next(iter(conditions(view, car)), ""),
        winner=bool(state.outcome and car.seat in state.outcome.winners),
        out=bool(car.out),
        vehicles=(_car(view, car),),
        gauges=tuple(gauges),
    )


def _alt(view: RaceView) -> str:
    cars = [
        f"{SEAT_LETTERS[car.seat]} is {', '.join([place(view, car), *conditions(view, car)])}, "
        f"at {car.pose[0]:.0f}, {car.pose[1]:.0f} facing {compass(car.pose[2])}."
        for car in view.state.cars
    ]
    opening = f"An oval track from above, with the pit in its north-west corner. {caption(view)}."
    return " ".join([opening, *cars])
