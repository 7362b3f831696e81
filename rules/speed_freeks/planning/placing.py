"""The planner for a spot."""

from collections.abc import Callable
from math import dist
from random import Random

from rules.core.board.planner import MOST_SUGGESTIONS, Preview, Suggestion
from rules.core.board.scene import Area, Mark, Overlay, Stance
from rules.core.board.shapes import rectangle
from rules.core.wording import compass
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.position import Position, ground, name_of
from rules.speed_freeks.spots import Site, written
from rules.speed_freeks.state import Vehicle


class SpotPlanner:
    def __init__(self, at: Position, subject: str) -> None:
        self.at, self.site = at, Site(at, subject)

    @property
    def notation(self) -> str:
        leave = f" `{NONE}` leaves it off." if self.site.optional else ""
        return (
            "Type its centre as x and y in inches, then if you like a facing, as a compass point or in "
            f"degrees from east: `{written(self.site.usual())}`.{leave}"
        )

    def read(self, text: str) -> str:
        return written(self.site.read(text))

    def best_answer(self) -> str:
        return written(self.site.usual())

    def _ghost(self, pose: Stance) -> Mark:
        thing, shape = self.site.thing, self.site.shape
        seat = thing.seat if isinstance(thing, Vehicle) else None
        return Mark("ghost", pose, seat=seat, length=2 * shape.a, width=2 * shape.b)

    def _where(self, pose: Stance | None) -> str:
        return (
            f"At x {pose[0]:g}, y {pose[1]:g}, facing {compass(pose[2])}" if pose else "Stays off the board"
        )

    def suggest(self) -> list[Suggestion]:
        site, middle = self.site, rectangle(ground(self.at).bounds)[:2]
        usual = site.usual()
        intents: dict[str, Callable[[Stance], float]] = {
            "Near the middle": lambda pose: dist(pose[:2], middle),
            "North-east": lambda pose: -pose[0] - pose[1],
            "South-west": lambda pose: pose[0] + pose[1],
            "North-west": lambda pose: pose[0] - pose[1],
            "South-east": lambda pose: pose[1] - pose[0],
        }
        # A vehicle is only offered spots that face its usual way, which is towards open ground.
        choices = [pose for pose in site.choices if usual and pose[2] == usual[2]] or site.choices
        spots = {"Usual spot": usual} if usual else {}
        for label, cost in intents.items() if choices else ():
            pose = min(choices, key=cost)
            if all(dist(pose[:2], taken[:2]) >= 2 for taken in spots.values()):
                spots[label] = pose
        found = [Suggestion(written(p), label, self._where(p), self._ghost(p)) for label, p in spots.items()]
        if site.optional or not found:
            found.append(Suggestion(NONE, "Leave it off", self._where(None), None))
        return found[:MOST_SUGGESTIONS]

    def preview(self, draft: str) -> Preview:
        site, name = self.site, name_of(self.at, self.site.thing)
        areas = (Area("zone", site.region, seat=self._ghost(site.thing.pose).seat),)
        if not draft.strip():
            lines = [f"{name} goes within {site.extent(site.region)}."]
            return Preview(lines, Overlay(areas=areas, grid=True), complete=False)
        pose = site.read(draft)
        overlay = Overlay(marks=(self._ghost(pose),) if pose else (), areas=areas, grid=True)
        return Preview([f"{name}: {self._where(pose).lower()}."], overlay, complete=True, shorter="")

    def any_answer(self, rng: Random) -> str:
        return written(rng.choice([*self.site.choices, *[None] * self.site.optional] or [None]))
