"""The track, as something to draw."""

from collections.abc import Iterator, Sequence

from rules.core.board.scene import Area, Gauge, Mark, Overlay, Piece, Prop, Scene, Standing, Trace
from rules.core.board.shapes import rectangle
from rules.core.board.track import lap
from rules.core.engine.events import Event
from rules.grand_prix.events.damage import Collided, Shot
from rules.grand_prix.events.driving import Crashed
from rules.grand_prix.ground import FAN_RADIUS
from rules.grand_prix.position import RaceView, base_of, laps_of, to_flag, track_of
from rules.grand_prix.showing.descriptions import caption, places, whereabouts
from rules.grand_prix.state import Racer, Spectator

LEGEND = (
    "A higher gear is faster, but turns wider. Turns, rubble and rough each take a test: a D6 that must reach "
    'your gear, or you go out of control.\nA turbo adds 2D6" straight ahead first. The infield is solid.'
)


def scene(view: RaceView, recent: Sequence[Event]) -> Scene:
    state, track, placings = view.state, track_of(view), places(view)
    # Finishers leave the track, but are shown as they cross the line and in the last picture.
    shown = [r for r in state.racers if r.lost != "conceded" and (not r.home or r.trail[1:] or state.outcome)]
    told = [
        f"{racer.letter} is {placings[racer.seat]}, {whereabouts(view, racer)}." for racer in state.racers
    ]
    return Scene(
        title=track.name,
        caption=caption(view),
        alt=" ".join([f"{track.name}, an oval track from above. {caption(view)}.", *told]),
        boards=(track.board,),
        circuit=track.circuit(),
        pieces=(*(_fan(view, fan) for fan in state.fans), *(_piece(view, racer) for racer in shown)),
        props=tuple(
            Prop("rocks", (s.x, s.y, 0), 2 * s.a, 2 * s.b, "Solid") for s in map(rectangle, track.boulders)
        ),
        overlay=Overlay(tuple(_traces(view, recent)), tuple(_marks(recent)), tuple(_areas(view))),
        standings=tuple(_standing(view, racer, placings[racer.seat]) for racer in state.racers),
    )


def _piece(view: RaceView, racer: Racer) -> Piece:
    base = base_of(view, racer)
    return Piece(
        label=racer.letter,
        seat=racer.seat,
        sprite=racer.team.sheet(view.content).sprite,
        at=racer.pose,
        length=2 * base.a,
        width=2 * base.b,
        damage=len(racer.team.damage),
        hits=None,
        wrecked=bool(racer.lost),
        gauges=(Gauge("gear", racer.gear),) if racer.running else (),
        note="home" if racer.home else "stopped" if racer.stopped and racer.running else "",
        airborne=racer.airborne and racer.running,
    )


def _fan(view: RaceView, fan: Spectator) -> Piece:
    facing, size = (track_of(view).outward(fan.at) + 180) % 360, 2 * FAN_RADIUS
    return Piece("", fan.seat, view.content.fans[fan.fan].sprite, (*fan.at, facing), size, size, 0, None)


def _traces(view: RaceView, recent: Sequence[Event]) -> Iterator[Trace]:
    yield from (Trace("tracks", tuple(r.trail), r.seat) for r in view.state.racers if r.trail[1:])
    yield from (
        Trace("shot", event.line, event.seat) for event in recent if isinstance(event, Shot) and event.hits
    )


def _marks(recent: Sequence[Event]) -> Iterator[Mark]:
    return (Mark("crash", (*event.point, 0)) for event in recent if isinstance(event, Collided | Crashed))


def _areas(view: RaceView) -> Iterator[Area]:
    track = track_of(view)
    yield from (Area("rubble", box, "Rubble") for box in track.rubble)
    yield from (Area("ramp", box, "Ramp", heading=track.direction(rectangle(box)[:2])) for box in track.ramps)


def _standing(view: RaceView, racer: Racer, place: str) -> Standing:
    outcome, laps = view.state.outcome, laps_of(view)
    gauges = (*[Gauge("lap", lap(racer.gates), laps)] * (laps > 1), Gauge("gear", racer.gear))
    to_go = f'{to_flag(view, racer.gates, racer.pose):.0f}" to go' * racer.running
    return Standing(
        racer.seat,
        place,
        "gave up" if racer.lost == "conceded" else to_go,
        winner=bool(outcome and racer.seat in outcome.winners),
        out=bool(racer.lost),
        vehicles=(_piece(view, racer),),
        gauges=gauges if racer.running else (),
    )
