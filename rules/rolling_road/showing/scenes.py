"""The table, as something to draw."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from rules.core.board.scene import Area, Gauge, Mark, Overlay, Piece, Prop, Scene, Standing, Trace
from rules.core.engine.events import Event
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import counted, listed
from rules.rolling_road import forces
from rules.rolling_road.events.combat import Collided, Shot
from rules.rolling_road.events.race import Moved, TurnBegan
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import RaceView, footprint, health, name_of, scrolls, squad_of
from rules.rolling_road.showing.descriptions import conditions
from rules.rolling_road.state import LENGTH, SCROLL, WIDTH, ZONES, Terrain, Unit
from rules.rolling_road.victory import tally

_HOME_STRAIGHT = 6
LEGEND = (
    'Race left to right. **Flat out** rolls a second move in place of shooting. Then the terrain rolls 12" back, '
    "to its outlines.\nA warning marks a unit that it will hit. A racer's left is up. Points are as if the game "
    "ended now."
)


def scene(view: RaceView, recent: Sequence[Event], planned: Layout | None = None, active: str = "") -> Scene:
    """With `planned`, the warnings are for where a plan would leave the units."""
    state, layout = view.state, planned or Layout(view)
    struck = layout.struck() if _rolling(view) else {}
    wrecks = [
        _wreck(view, piece, state.units[piece.wreck_of]) for piece in state.terrain.values() if piece.wreck_of
    ]
    warnings = [
        Mark("warning", shape[:3], length=2 * shape.a, width=2 * shape.b)
        for shape in map(layout.shapes.__getitem__, struck)
    ]
    objectives = [Mark("objective", (*point, 0)) for point in state.objectives]
    # Earlier tracks and crashes would bury the road ahead.
    turns = [index for index, event in enumerate(recent) if isinstance(event, TurnBegan)]
    recent = recent[turns[-2] :] if len(turns) > 1 else recent
    crashes = [Mark("crash", (*event.point, 0)) for event in recent if isinstance(event, Collided)]
    return Scene(
        title="Rolling Road",
        caption=_caption(view),
        alt=_alt(view, struck),
        boards=((0, 0, LENGTH, WIDTH),),
        pieces=(
            *wrecks,
            *(_on_table(view, unit, active=unit.id == active) for unit in state.on_table()),
        ),
        props=tuple(
            _prop(view, piece, piece.scenery, piece.id in struck.values())
            for piece in state.terrain.values()
            if piece.scenery
        ),
        overlay=Overlay(tuple(_traces(recent)), (*crashes, *objectives, *warnings), tuple(_areas(view))),
        standings=tuple(_standing(view, seat) for seat in (0, 1)),
        road=True,
    )


def _rolling(view: RaceView) -> bool:
    return bool(view.state.turn and not view.state.outcome)


def _drift(view: RaceView) -> tuple[float, float] | None:
    return (-SCROLL, 0) if _rolling(view) else None


def _caption(view: RaceView) -> str:
    if view.state.outcome:
        return f"Over after {counted(view.state.round, 'round')}"
    return f"Round {view.state.round} of {view.content.rounds}" if view.state.turn else "Set-up"


def _piece(view: RaceView, unit: Unit) -> Piece:
    shape, (left, most) = footprint(view, unit, unit.pose or (0, 0, 0)), health(view, unit)
    riders = view.state.passengers(unit)
    return Piece(
        label=unit.id,
        seat=unit.seat,
        sprite=view.content.sheet(unit.sheet).sprite,
        at=shape[:3],
        length=2 * shape.a,
        width=2 * shape.b,
        damage=most - left,
        hits=most,
        wrecked=unit.fate not in (None, "exited"),
        gauges=(Gauge("crew", riders.models),) if riders else (),
        note="home" if unit.fate == "exited" else "" if unit.fate else next(iter(conditions(view, unit)), ""),
        models=unit.models if squad_of(view, unit) and unit.size > 1 else 0,
        drift=_drift(view) if unit.pose and scrolls(view, unit) else None,
    )


def _on_table(view: RaceView, unit: Unit, *, active: bool) -> Piece:
    """A nose over the line looks like an exit, but it is the centre that counts."""
    piece = _piece(view, unit)
    to_go = LENGTH - piece.at[0]
    near = to_go <= _HOME_STRAIGHT and not scrolls(view, unit)
    return replace(piece, active=active, note=f'{ceil(to_go)}" to go' if near else piece.note)


def _wreck(view: RaceView, piece: Terrain, unit: Unit) -> Piece:
    return replace(_piece(view, unit), label=piece.id, at=piece.pose, drift=_drift(view))


def _prop(view: RaceView, piece: Terrain, scenery: str, strikes: bool) -> Prop:
    """Figures on every piece would bury the road, so only one that is about to strike has them."""
    return Prop(
        view.content.scenery[scenery].look,
        piece.pose,
        piece.length,
        piece.width,
        label=piece.id,
        damaged=piece.damage > 0,
        armour=piece.armour if strikes else None,
        hull=piece.hull - piece.damage if strikes else None,
        drift=_drift(view),
    )


def _traces(recent: Sequence[Event]) -> Iterator[Trace]:
    for event in recent:
        if isinstance(event, Moved):
            yield from (Trace("tracks", (track.start, track.end), event.seat) for track in event.tracks)
        elif isinstance(event, Shot):
            yield Trace("shot", event.line, event.seat)


def _areas(view: RaceView) -> Iterator[Area]:
    yield Area("exit", (LENGTH - 2, 0, LENGTH, WIDTH), "Exit")
    if not view.state.turn and view.state.units:
        yield from (Area("zone", ZONES[side.zone], seat=seat) for seat, side in enumerate(view.state.sides))


def _standing(view: RaceView, seat: Seat) -> Standing:
    state, side = view.state, view.state.sides[seat]
    army = view.content.armies[forces.picked(view.content, state.settings, side.force).army].name
    # Passengers show as a count on their transport, and are numbered after all the rest.
    units = [unit for unit in state.units.values() if unit.seat == seat]
    return Standing(
        seat=seat,
        score=counted(tally(view, seat).total, "pt") if state.turn else "",
        note="gave up" if seat in state.conceded else army,
        initiative=_rolling(view) and seat == state.active,
        winner=bool(state.outcome and seat in state.outcome.winners),
        out=seat in state.conceded,
        vehicles=tuple(_piece(view, unit) for unit in units if int(unit.id[1:]) <= len(side.hires)),
    )


def _alt(view: RaceView, struck: dict[str, str]) -> str:
    state = view.state
    said = [f"Rolling Road. {_caption(view)}."]
    for seat in (0, 1):
        places = [f"{name_of(view, u)} {LENGTH - u.pose[0]:.0f}" for u in state.on_table(seat) if u.pose]
        where = f", inches from the exit: {', '.join(places)}" if places else ""
        said.append(f"{SEAT_LETTERS[seat]} has {counted(tally(view, seat).total, 'point')}{where}.")
    hits = listed(f"{by} into {key}" for key, by in struck.items())
    said.append(f"The next scroll brings {hits}." if hits else "")
    return " ".join(said).strip()
