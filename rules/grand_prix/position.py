"""Reading a position, whether from the table itself or from a view of it."""

from rules.core.board.scene import Stance
from rules.core.board.shapes import Shape
from rules.core.board.track import GATES
from rules.core.engine.table import Table, View
from rules.grand_prix.content.model import Content, Course
from rules.grand_prix.settings import LAPS, TRACK
from rules.grand_prix.state import Racer, RaceState

Race = Table[RaceState, Content]
RaceView = View[RaceState, Content]
Position = Race | RaceView


def track_of(at: Position) -> Course:
    return at.content.tracks[at.state.settings[TRACK]]


def laps_of(at: Position) -> int:
    return int(at.state.settings[LAPS.key])


def base_of(at: Position, racer: Racer) -> Shape:
    chassis = racer.team.chassis(at.content)
    return Shape(*racer.pose, chassis.length / 2, chassis.width / 2, True)


def name_of(at: Position, racer: Racer) -> str:
    return f"{racer.letter} {racer.team.sheet(at.content).name}"


def progress(at: Position, racer: Racer) -> float:
    return track_of(at).progress(racer.gates, racer.pose)


def to_flag(at: Position, gates: int, pose: Stance) -> float:
    """Inches along the middle of the track."""
    track = track_of(at)
    return track.progress(laps_of(at) * GATES, track.circuit().line[1]) - track.progress(gates, pose)


def placed(at: Position) -> list[Racer]:
    """Those who are home or still running, from the front (GP-R18)."""
    racers = at.state.racers
    home = sorted((racer for racer in racers if racer.home), key=lambda racer: racer.home or ())
    return home + sorted((racer for racer in racers if racer.running), key=lambda racer: -progress(at, racer))
