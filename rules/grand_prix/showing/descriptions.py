"""The position, the datasheets and the luck of the dice, in words."""

from collections.abc import Sequence

from rules.core.board.scene import Box
from rules.core.board.track import lap
from rules.core.engine import combat
from rules.core.engine.decisions import Option
from rules.core.engine.events import Event
from rules.core.engine.luck import Luck, totalled
from rules.core.model import Names, Seat
from rules.core.wording import compass, counted, ordinal
from rules.grand_prix.events.driving import SpeedRolled, Tested
from rules.grand_prix.phases.ending import closing_round
from rules.grand_prix.position import RaceView, name_of, placed, to_flag, track_of
from rules.grand_prix.showing.sheets import harm_words, pool_words, sheet_lines, vehicle_words
from rules.grand_prix.state import Racer


def caption(view: RaceView) -> str:
    state = view.state
    if state.outcome:
        return f"Over after {counted(state.round, 'round')}"
    if not state.round:
        return "Set-up"
    last = closing_round(view)
    return f"Round {state.round} of {last}" if last else f"Round {state.round}"


def places(view: RaceView) -> dict[Seat, str]:
    running = {racer.seat: ordinal(place) for place, racer in enumerate(placed(view), 1)}
    return {racer.seat: running.get(racer.seat, "out") for racer in view.state.racers}


def whereabouts(view: RaceView, racer: Racer) -> str:
    x, y, heading = racer.pose
    if racer.lost:
        return f"a wreck at {x:.0f}, {y:.0f}" if racer.lost == "destroyed" else "having pulled out"
    if racer.home:
        return "over the line"
    motion = "stopped" if racer.stopped else f"in gear {racer.gear}"
    return f"on lap {lap(racer.gates)}, {motion} at {x:.0f}, {y:.0f} facing {compass(heading)}"


def _boxes(name: str, boxes: Sequence[Box]) -> list[str]:
    return [f"{name} from {w:g}, {s:g} to {e:g}, {n:g}." for w, s, e, n in boxes]


def describe(view: RaceView, names: Names) -> list[str]:
    track, state, placings = track_of(view), view.state, places(view)
    (west, middle), (east, _) = track.circuit().spine
    rough = "" if track.outer is None else f', and rough beyond {track.outer:g}"'
    told = [
        f"**{track.name}** is {track.width:g} by {track.height:g}, run anticlockwise from x = {track.width / 2:g} "
        f'on the south side. It is solid within {track.infield:g}" of the line from {west:g}, {middle:g} '
        f"to {east:g}, {middle:g}{rough}.",
        *_boxes("A ramp", track.ramps),
        *_boxes("Rubble", track.rubble),
        *_boxes("A boulder", track.boulders),
    ]
    for racer in [*placed(view), *(racer for racer in state.racers if racer.lost)]:
        line = f"**{name_of(view, racer)}** ({names[racer.seat]}) is {placings[racer.seat]}, {whereabouts(view, racer)}"
        harms = [harm_words(racer.team, harm, view.content) for harm in racer.team.damage]
        more = [
            f'({racer.pose[2]:.0f}°), {to_flag(view, racer.gates, racer.pose):.0f}" from the flag',
            pool_words(racer.team),
        ]
        told.append(f"{line} {'. '.join([*more, *harms])}." if racer.running else f"{line}.")
    return told + [f"{names[fan.seat]} has a fan at {fan.at[0]:g}, {fan.at[1]:g}." for fan in state.fans]


def datasheets(view: RaceView) -> list[Option]:
    return [
        Option(
            key=racer.letter,
            label=name_of(view, racer),
            detail="\n".join(
                [
                    f"**{racer.letter} {vehicle_words(racer.team, view.content)}**",
                    *sheet_lines(racer.team, view.content),
                ]
            ),
        )
        for racer in view.state.racers
        if not racer.lost
    ]


def luck(events: Sequence[Event]) -> list[Luck]:
    speeds = [Luck(e.seat, "inches", e.speed, e.average) for e in events if isinstance(e, SpeedRolled)]
    tests = [event for event in events if isinstance(event, Tested)]
    return totalled(
        [*speeds, *(Luck(e.seat, "tests passed", e.passed, float(combat.chance(e.need))) for e in tests)]
    )
