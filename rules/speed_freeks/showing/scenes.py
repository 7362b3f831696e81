"""The board, as something to draw."""

from collections.abc import Iterator, Sequence

from rules.core.board.ground import holds
from rules.core.board.scene import Area, Mark, Overlay, Piece, Prop, Scene, Standing, Trace
from rules.core.engine.decisions import Place, Steer
from rules.core.engine.events import Event
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import compass
from rules.speed_freeks.events.battle import Coached
from rules.speed_freeks.events.damage import Collided, Shot
from rules.speed_freeks.events.driving import Moved
from rules.speed_freeks.position import BattleView, ground, kept_with, scenario_of, shape_of
from rules.speed_freeks.showing.standings import caption, score_and_note
from rules.speed_freeks.state import GroundFeature, Obstacle, Vehicle

LEGEND = (
    "Dice: ⚡ is 2 trails, a hit or a save. 🎯 is 1 trail or a hit. 🛡️ is 1 trail or a save. 💥 is nothing.\n"
    "A trail is one piece of a route. On the board, ♥ is the damage that a vehicle can still take, the "
    "arrow is its nose, and stopping on toothed ground risks a damage card. ⚡ by a score marks who goes first.\n"
    "A **stall** is no move, and a **spin** leaves you facing a random way. A risk with a name, such as "
    "**Squig Nest**, is toothed ground. A route that **aims at** an enemy has a shot unless that one moves away."
)


def scene(view: BattleView, recent: Sequence[Event]) -> Scene:
    state = view.state
    vehicles = [v for v in state.vehicles.values() if v.placed and v.lost not in ("conceded", "scroll")]
    features = [*(obstacle for obstacle in state.obstacles.values() if obstacle.placed), *state.terrain]
    bounds = ground(view).bounds
    resets = [index for index, event in enumerate(recent) if isinstance(event, Coached) and event.new_board]
    recent = recent[max(resets, default=0) :]
    return Scene(
        title=scenario_of(view).name,
        caption=caption(view),
        alt=_alt(view),
        boards=tuple(state.boards),
        pieces=tuple(_piece(view, v) for v in vehicles if holds(bounds, v.pose[:2])),
        props=tuple(_prop(view, f) for f in features if holds(bounds, f.pose[:2])),
        overlay=Overlay(tuple(_traces(view, recent)), tuple(_marks(view, recent)), tuple(_areas(view))),
        standings=tuple(_standing(view, seat) for seat in range(len(state.mobs))),
    )


def _piece(view: BattleView, vehicle: Vehicle) -> Piece:
    base, state = shape_of(view, vehicle), view.state
    subjects = [decision.subject for decision in state.owed() if isinstance(decision, Steer | Place)]
    acting = getattr(state.stack[-1], "vehicle", None) if state.stack else None
    return Piece(
        label=vehicle.id,
        seat=vehicle.seat,
        sprite=view.content.sheets[vehicle.sheet].sprite,
        at=vehicle.pose,
        length=2 * base.a,
        width=2 * base.b,
        damage=min(vehicle.damage, vehicle.hits),
        hits=vehicle.hits,
        fires=len(kept_with(view, vehicle, "fire")),
        wrecked=bool(vehicle.lost),
        active=vehicle.id in (acting, *subjects),
    )


def _prop(view: BattleView, feature: GroundFeature) -> Prop:
    scenery = view.content.scenery[feature.scenery]
    if not isinstance(feature, Obstacle):
        return Prop(scenery.look, feature.pose, scenery.length, scenery.width)
    return Prop(
        scenery.look,
        feature.pose,
        scenery.length,
        scenery.width,
        label="" if feature.lost else feature.id,
        damaged=feature.damage > 0,
        wrecked=feature.lost,
        objective=scenario_of(view).victory == "demolition" and not feature.lost,
    )


def _traces(view: BattleView, recent: Sequence[Event]) -> Iterator[Trace]:
    if course := scenario_of(view).course:
        yield Trace("course", (*course.steps, course.steps[0]))
    for event in recent:
        if isinstance(event, Moved):
            yield Trace("tracks", tuple(event.track), event.seat)
        elif isinstance(event, Shot):
            yield Trace("shot", event.line, event.seat)


def _marks(view: BattleView, recent: Sequence[Event]) -> Iterator[Mark]:
    if course := scenario_of(view).course:
        racers = [vehicle for vehicle in view.state.vehicles.values() if not vehicle.lost]
        for index, step in enumerate(course.steps):
            wanted = dict.fromkeys(v.seat for v in racers if v.passed % len(course.steps) == index)
            yield Mark("step", (*step, 0), f"M{index + 1}", length=course.reach, wanted_by=tuple(wanted))
    yield from (Mark("crash", (*event.point, 0)) for event in recent if isinstance(event, Collided))


def _areas(view: BattleView) -> Iterator[Area]:
    state, scenario = view.state, scenario_of(view)
    owners = {mob.zone: seat for seat, mob in enumerate(state.mobs)}
    for index, zone in enumerate(scenario.zones if state.phase == "Set-up" else ()):
        yield Area("zone", zone.box, f"Zone {index + 1}", owners.get(index))
    if scenario.scroll:
        yield Area(
            "doomed", state.boards[0], "Falls away this round" if state.scroll_due else "Falls away next"
        )
    if scenario.dunes and not state.dunes_shifted:
        yield Area(
            "goal", state.boards[scenario.dunes.trigger - 1], "Stop here for new ground", state.attacker
        )
    for hazard in scenario.hazards:
        reach = hazard.reach
        if hazard.near == "edge":
            w, s, e, n = ground(view).bounds
            low, high = s + reach, n - reach
            bands = [(w, s, e, low), (w, high, e, n), (w, low, w + reach, high), (e - reach, low, e, high)]
        else:
            boxes = [shape_of(view, obstacle).bounds() for obstacle in state.standing_obstacles()]
            bands = [(w - reach, s - reach, e + reach, n + reach) for w, s, e, n in boxes]
        rounding = reach if hazard.near == "obstacle" else 0
        # One name tells what they all are, and leaves room for the vehicles' labels.
        for index, band in enumerate(bands):
            yield Area("hazard", band, "" if index else hazard.name, rounding=rounding)


def _standing(view: BattleView, seat: Seat) -> Standing:
    state = view.state
    return Standing(
        seat,
        *score_and_note(view, seat),
        initiative=state.initiative == seat and not state.result,
        winner=bool(state.result and seat in state.result.winners),
        out=not state.mob_of(seat),
        vehicles=tuple(_piece(view, vehicle) for vehicle in state.vehicles.values() if vehicle.seat == seat),
    )


def _alt(view: BattleView) -> str:
    state = view.state
    standings = [
        f"{SEAT_LETTERS[seat]} {score_and_note(view, seat)[0]}".strip() for seat in range(len(state.mobs))
    ]
    vehicles = [
        f"{v.id} at {v.pose[0]:.0f}, {v.pose[1]:.0f} facing {compass(v.pose[2])}, {v.health} of {v.hits} Hits left."
        for v in state.vehicles.values()
        if v.standing
    ]
    opening = f"{scenario_of(view).name}, from above. {caption(view)}. {', '.join(standings)}."
    return " ".join([opening, *vehicles])
