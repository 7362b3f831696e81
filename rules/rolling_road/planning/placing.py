"""Putting units on the table: deployment, and a wave's entry."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.core.decisions import Choice, Option, Part, Picks, Plan
from rules.core.geometry.ground import holds
from rules.core.model import IllegalAnswerError, Seat
from rules.core.plans import Drafter, Review
from rules.core.scene import Area, Box, Overlay, Scene, Stance
from rules.core.wording import option
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import Position, RaceView, footprint, name_of, speed_dice
from rules.rolling_road.showing import scenes
from rules.rolling_road.state import FAR_STRIP, ZONES, Unit

SUBJECT = "place"
_ELBOW_ROOM = 0.7
_NUMBER = r"(\d{1,2}(?:\.\d+)?)"
_SPOT = re.compile(rf"\(?(?:x[\s=:]*)?{_NUMBER}[\s,/]+(?:y[\s=:]*)?{_NUMBER}\)?")


def area(at: Position, seat: Seat) -> Box:
    """Where the centre of each unit must be."""
    return FAR_STRIP if at.state.turn else ZONES[at.state.sides[seat].zone]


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
    """A unit for which there is no room is left out."""
    layout, found = Layout(at), []
    west, south, east, north = area(at, seat)
    for unit in waiting(at, seat):
        if pose := _room(layout, unit, _ELBOW_ROOM) or _room(layout, unit, 0.01):
            layout.shapes[unit.id] = footprint(at, unit, pose)
            lanes = range(int(south) + 4, int(north), 5)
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
    return next(
        (pose for pose in _candidates(layout.at, unit.seat) if layout.free(roomy.at(pose), unit.id)), None
    )


class PlacingDrafter(Drafter):
    def __init__(self, view: RaceView, plan: Plan) -> None:
        super().__init__(plan)
        self.view, self.area = view, area(view, plan.seat)

    def own_option(self, choice: Choice, text: str) -> Option:
        found = _SPOT.fullmatch(text.strip().casefold())
        x, y = (round(float(number), 1) for number in found.groups()) if found else (-1, -1)
        if not holds(self.area, (x, y)):
            west, south, east, north = self.area
            raise IllegalAnswerError(f"Give x from {west:g} to {east:g}, then y from {south:g} to {north:g}.")
        return _spot(x, y, "your own")

    def _placed(self, picks: Picks) -> Layout:
        layout = Layout(self.view)
        for key, pick in picks.items():
            layout.shapes[key] = footprint(self.view, self.view.state.units[key], pose_in(pick))
        return layout

    def _cramped(self, picks: Picks) -> Sequence[str]:
        layout = self._placed(picks)
        return [key for key in picks if not layout.free(layout.shapes[key], key)]

    def review(self, picks: Picks) -> Review:
        cramped = self._cramped(picks)
        fault = f"There is no room for {cramped[0]} there. Move it, or what is in its way." if cramped else ""
        return Review(super().review(picks).lines, fault)

    def scene(self, picks: Picks, part: str) -> Scene:
        state = self.view.state
        placed = {
            key: state.units[key].model_copy(update={"pose": pose_in(pick)}) for key, pick in picks.items()
        }
        view = replace(self.view, state=state.model_copy(update={"units": state.units | placed}))
        areas = (Area("zone", self.area, seat=self.plan.seat),) if state.turn else ()
        return scenes.scene(view, (), active=part).under(Overlay(areas=areas, grid=True))
