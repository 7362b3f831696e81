"""Putting units on the table: deployment, and a wave's entry."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.board.aims import spot_in
from rules.core.board.ground import holds
from rules.core.board.scene import Area, Box, Overlay, Scene, Stance
from rules.core.board.shapes import Shape
from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.engine.plans import Drafter, Review
from rules.core.model import IllegalAnswerError, Seat
from rules.core.wording import option
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import Position, RaceView, footprint, name_of, speed_dice
from rules.rolling_road.showing import scenes
from rules.rolling_road.state import FAR_STRIP, WIDTH, ZONES, Unit

SUBJECT = "place"
_ELBOW_ROOM, _APART = 0.7, 6


def area(at: Position, seat: Seat) -> Box:
    """Where the centre of each unit must be."""
    return FAR_STRIP if at.state.turn else ZONES[at.state.sides[seat].zone]


def _has_room(layout: Layout, shape: Shape, key: str) -> bool:
    return layout.free(shape, key) and not _crowds_the_line(layout.at, shape)


def _crowds_the_line(at: Position, shape: Shape) -> bool:
    """ROAD-1 keeps the whole of a unit away from it, and not only its centre."""
    _, south, _, north = shape.bounds()
    return not at.state.turn and south < WIDTH / 2 + _APART and north > WIDTH / 2 - _APART


def waiting(at: Position, seat: Seat) -> list[Unit]:
    """The slowest first, so that they get the front row."""
    units = [u for u in at.state.units.values() if u.seat == seat and not (u.pose or u.aboard or u.fate)]
    return sorted((u for u in units if u.wave == bool(at.state.turn)), key=lambda unit: speed_dice(at, unit))


def pose_in(pick: str) -> Stance:
    x, y = map(float, pick.split())
    return x, y, 0


def _spot(x: float, y: float, detail: str = "") -> Option:
    return option(f"{x:g} {y:g}", f"x {x:g}, y {y:g}", detail)


def _candidates(at: Position, seat: Seat) -> Iterator[Stance]:
    """The best first: at the front of a zone, or for a wave in an enemy's way and not a friend's."""
    west, south, east, north = map(int, area(at, seat))
    lanes = list(range(north, south - 1, -1) if south < 24 else range(south, north + 1))
    if at.state.turn:
        racers = [
            (unit.pose[1], unit.seat == seat) for unit in at.state.on_table() if unit.pose and not unit.wave
        ]
        lanes.sort(key=lambda y: sum(2 * friend - 1 for lane, friend in racers if abs(lane - y) < 5))
        yield from ((x, y, 0) for y in lanes for x in (64, 68))
    yield from ((x, y, 0) for x in range(min(east, 71), west - 1, -1) for y in lanes)


def parts(at: Position, seat: Seat) -> list[Part]:
    """A bulky force is packed tight. A unit for which there is still no room is left out."""
    roomy = _parts(at, seat, _ELBOW_ROOM)
    return roomy if len(roomy) == len(waiting(at, seat)) else _parts(at, seat, 0.0)


def _parts(at: Position, seat: Seat, margin: float) -> list[Part]:
    layout, found = Layout(at), []
    west, south, east, north = area(at, seat)
    for unit in waiting(at, seat):
        if pose := _room(layout, unit, margin):
            layout.shapes[unit.id] = footprint(at, unit, pose)
            lanes = range(int(south) + 4, int(north) - 3, 5)
            grid = [_spot(x, y) for x in (min(east, 68), west + 4) for y in lanes]
            options = {one.key: one for one in (_spot(*pose[:2]), *grid)}
            notation = f"Such as `{unit.id} {pose[0]:g} {pose[1]:g}`: x, then y."
            choice = Choice(
                key=unit.id,
                label="Spot",
                options=list(options.values()),
                default=next(iter(options)),
                notation=notation,
            )
            found.append(Part(key=unit.id, label=name_of(at, unit), choices=[choice]))
    return sorted(found, key=lambda part: (len(part.key), part.key))


def _room(layout: Layout, unit: Unit, margin: float) -> Stance | None:
    shape = footprint(layout.at, unit, (0, 0, 0))
    roomy = shape._replace(a=shape.a + margin, b=shape.b + margin)
    poses = _candidates(layout.at, unit.seat)
    return next((pose for pose in poses if _has_room(layout, roomy.at(pose), unit.id)), None)


class PlacingDrafter(Drafter):
    def __init__(self, view: RaceView, plan: Plan) -> None:
        super().__init__(plan)
        self.view, self.area = view, area(view, plan.seat)

    def own_option(self, choice: Choice, text: str) -> Option:
        x, y = (round(number, 1) for number in spot_in(text) or (-1, -1))
        if not holds(self.area, (x, y)):
            west, south, east, north = self.area
            raise IllegalAnswerError(f"Give x from {west:g} to {east:g}, then y from {south:g} to {north:g}.")
        return _spot(x, y, "your own")

    def _placed(self, picks: Picks) -> Layout:
        layout = Layout(self.view)
        for key, pick in picks.items():
            layout.shapes[key] = footprint(self.view, self.view.state.units[key], pose_in(pick))
        return layout

    def _faults(self, picks: Picks) -> Iterator[str]:
        layout = self._placed(picks)
        for key in picks:
            if _crowds_the_line(self.view, layout.shapes[key]):
                yield f'All of {key} must be {_APART}" or more from the middle line, at y {WIDTH / 2:g}.'
            if not layout.free(layout.shapes[key], key):
                yield f"There is no room for {key} there. Move it, or what is in its way."

    def review(self, picks: Picks) -> Review:
        return Review(super().review(picks).lines, next(self._faults(picks), ""))

    def scene(self, picks: Picks, part: str) -> Scene:
        state = self.view.state
        placed = {
            key: state.units[key].model_copy(update={"pose": pose_in(pick)}) for key, pick in picks.items()
        }
        view = replace(self.view, state=state.model_copy(update={"units": state.units | placed}))
        areas = (Area("zone", self.area, seat=self.plan.seat),) if state.turn else ()
        return scenes.scene(view, (), active=part).under(Overlay(areas=areas, grid=True))
