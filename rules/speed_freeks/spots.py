"""Where a vehicle or an obstacle may be put (SF-SCN-4, R-36, R-48)."""

import re
from functools import cached_property
from math import atan2, ceil, degrees, hypot, inf

from rules.core.board.ground import ground_of, holds
from rules.core.board.scene import Box, Stance
from rules.core.board.shapes import TOLERANCE, gap, inset, rectangle, within
from rules.core.model import IllegalAnswerError
from rules.core.wording import COMPASS
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.position import Position, ground, scenario_of, shape_of, solids_round
from rules.speed_freeks.state import Obstacle, Vehicle

FROM_ZONES, FROM_OBSTACLES = 2.0, 8.0
_NUMBER = r"[-+]?(?:[0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+)"
_FACINGS = {
    name: 45.0 * index
    for index, point in enumerate(COMPASS)
    for name in (point.replace("-", ""), "".join(word[0] for word in point.split("-")))
} | {"right": 0.0, "up": 90.0, "left": 180.0, "down": 270.0}


def written(pose: Stance | None) -> str:
    return " ".join(f"{round(value, 2) + 0.0:g}" for value in pose) if pose else NONE


def _rounded(x: float, y: float, heading: float) -> Stance:
    return round(x, 2), round(y, 2), round(heading % 360, 2) % 360


class Site:
    def __init__(self, at: Position, key: str) -> None:
        self.at, self.thing = at, at.state.target(key)
        self.shape = shape_of(at, self.thing)
        self.optional = isinstance(self.thing, Obstacle) and bool(at.state.round and scenario_of(at).scroll)
        self._others = {other.id: shape_of(at, other) for other in solids_round(at, self.thing)}
        self._zones = [] if at.state.round else [rectangle(zone.box) for zone in scenario_of(at).zones]
        self._ground = ground(at)
        self.region: Box = self._ground.bounds
        if isinstance(self.thing, Vehicle):
            self.region = scenario_of(at).zones[at.state.mobs[self.thing.seat].zone or 0].box
        elif at.state.round:
            # It goes on the board that was just laid, which is where its usual spot lies.
            boards = [board for board in at.state.boards if holds(board, self.thing.pose[:2])]
            self.region = (boards or at.state.boards)[-1]
            self._ground = ground_of((self.region,))

    def fault(self, pose: Stance) -> str | None:
        if blocked := self._blocked(pose):
            return blocked
        spare, wanted = self._spacing(pose)
        return None if spare >= 0 else wanted

    def _blocked(self, pose: Stance) -> str | None:
        shape = self.shape.at(pose)
        if self._ground.room(shape) < -TOLERANCE:
            return f"{self.thing.id} must lie wholly on the board: {self.extent(self._ground.bounds)}."
        touched = [key for key, other in self._others.items() if within(shape, other, 0)]
        return f"{self.thing.id} would touch {touched[0]} there." if touched else None

    def _spacing(self, pose: Stance) -> tuple[float, str]:
        """The room to spare under the tightest rule of spacing, and that rule."""
        shape, name = self.shape.at(pose), self.thing.id
        if isinstance(self.thing, Vehicle):
            rule = f"{name} must lie wholly in your zone: {self.extent(self.region)}."
            return inset(shape, self.region) + TOLERANCE, rule
        limits = [(zone, FROM_ZONES, "every deployment zone") for zone in self._zones]
        limits += [(self._others[o.id], FROM_OBSTACLES, o.id) for o in self.at.state.standing_obstacles()]
        spare, rule = inf, ""
        for other, limit, what in limits:
            room = gap(shape, other, limit + min(spare, 0) + 2 * TOLERANCE) - limit - TOLERANCE
            if room < spare:
                spare, rule = room, f'{name} must be more than {limit:g}" from {what}.'
        return spare, rule

    @staticmethod
    def extent(box: Box) -> str:
        return f"x {box[0]:g} to {box[2]:g}, y {box[1]:g} to {box[3]:g}"

    def usual(self) -> Stance | None:
        """The quick set-up's spot, or the nearest that will do. None leaves it off the board."""
        pose = _rounded(*self.thing.pose)
        if not self.fault(pose):
            return pose
        return min(self.choices, key=lambda spot: hypot(spot[0] - pose[0], spot[1] - pose[1]), default=None)

    @cached_property
    def choices(self) -> list[Stance]:
        """Legal spots on a grid. If there is none, the spot with most room, so that set-up never jams."""
        for fineness in (1, 2):
            if legal := [pose for pose in self._grid(self.region, fineness) if not self.fault(pose)]:
                return legal
        free = (
            [] if self.optional else [p for p in self._grid(self._ground.bounds, 1) if not self._blocked(p)]
        )
        return [max(free, key=lambda pose: self._spacing(pose)[0])] if free else []

    def _grid(self, box: Box, fineness: int) -> list[Stance]:
        facing = self.thing.pose[2]
        square = 90 * round(facing / 90)
        poses = []
        for heading in dict.fromkeys([facing, square, square + 90]):
            _, _, dx, dy = self.shape.at((0, 0, heading)).bounds()
            xs = _spread(box[0] + dx + 0.01, box[2] - dx - 0.01, fineness)
            ys = _spread(box[1] + dy + 0.01, box[3] - dy - 0.01, fineness)
            poses += [_rounded(x, y, heading) for x in xs for y in ys]
        return poses

    def read(self, text: str) -> Stance | None:
        pose = self._parse(text)
        if pose is None:
            if not self.optional and self.usual():
                raise IllegalAnswerError(f"{self.thing.id} must be placed. Try `{written(self.usual())}`.")
        elif (fault := self.fault(pose)) and (self._blocked(pose) or [pose] != self.choices):
            raise IllegalAnswerError(fault)
        return pose

    def _parse(self, text: str) -> Stance | None:
        text = text[:100].casefold().replace("−", "-").strip()
        if text in (NONE, "off", "skip"):
            return None
        if len(re.findall(_NUMBER, text)) > 3 or ";" in text:
            # Too many numbers to be anything but decimal commas.
            text = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text)
        text = re.sub(r"facing|heading|degrees|deg|\bat\b|\b[xy](?![a-z])|[=:;,/()°\"”`]", " ", text)
        match = re.fullmatch(rf"\s*({_NUMBER})\s+({_NUMBER})(?:\s+({_NUMBER})|([a-z\s-]*))\s*", text)
        facing = re.sub(r"[\s-]", "", match[4] or "") if match else ""
        if not match or (facing and facing not in _FACINGS):
            raise IllegalAnswerError("Type x, y and, if you like, a facing: `12 6 north` or `12 6 90`.")
        heading = float(match[3]) if match[3] else _FACINGS.get(facing, self.thing.pose[2])
        return _rounded(float(match[1]), float(match[2]), heading)


def _spread(low: float, high: float, fineness: int) -> list[float]:
    parts = min(ceil(high - low), 12) * fineness
    return [low + (high - low) * part / parts for part in range(parts + 1)] if parts > 0 else []


def facing_the_middle(at: Position, zone: Box) -> Stance:
    """A start for a vehicle that the scenario gives none."""
    start, middle = rectangle(zone), rectangle(ground(at).bounds)
    return start.x, start.y, round(degrees(atan2(middle.y - start.y, middle.x - start.x)) / 90) * 90.0 % 360
