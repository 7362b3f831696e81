"""Where a fan can stand."""

from math import dist
from random import Random

from rules.core.board.aims import spot_in
from rules.core.board.planner import Preview, Suggestion
from rules.core.board.scene import Overlay, Point
from rules.core.board.shapes import inset, overlap, rectangle
from rules.core.engine.decisions import Place
from rules.core.model import IllegalAnswerError
from rules.grand_prix.ground import FAN_RADIUS, fan_base
from rules.grand_prix.position import Position, base_of, track_of

_VANTAGES = {"Last bend": 0.76, "First bend": 0.26, "Back straight": 0.5, "Home straight": 0.93}
"""Each is a share of the lap. A shot hurts most in a bend."""
_SPACING = 2.0


def read_spot(text: str) -> Point:
    if spot := spot_in(text):
        return spot
    raise IllegalAnswerError("Give two numbers: inches east, then inches north.")


class FanPlanner:
    def __init__(self, at: Position, decision: Place) -> None:
        self.at, self.seat, self.track = at, decision.seat, track_of(at)
        self.reach = at.content.weapons[at.content.fans[decision.subject].weapon].range

    @property
    def notation(self) -> str:
        return f"Type inches east and north, such as `{self.suggest()[0].answer}`."

    def _fault(self, spot: Point) -> str | None:
        base, track, state = fan_base(spot), self.track, self.at.state
        if inset(base, track.board) < 0:
            return f"That is off the board, which is {track.width:g} by {track.height:g}."
        solids = [*map(rectangle, track.boulders), *(base_of(self.at, racer) for racer in state.running())]
        if track.room(base) < 0 or any(overlap(base, solid) for solid in solids):
            return "Something solid is there. Pick a spot on the track."
        if any(dist(spot, fan.at) < 2 * FAN_RADIUS for fan in state.fans):
            return "Another fan is there. Pick a spot an inch away or more."
        return None

    def suggest(self) -> list[Suggestion]:
        track, found = self.track, []
        # A short gun must stand nearer to the racing line, where it is more likely to be run over.
        offset = min(track.reach - 1, (track.infield + track.reach) / 2 + self.reach / 2)
        lap = track.length(offset)
        for label, share in _VANTAGES.items():
            poses = (track.pose(share * lap - _SPACING * step, offset) for step in range(int(lap / _SPACING)))
            spot = next(spot for x, y, _ in poses if not self._fault(spot := (round(x), round(y))))
            mark = fan_base(spot).ghost(self.seat)
            found.append(Suggestion(f"{spot[0]} {spot[1]}", label, "on the outside", mark))
        return list({one.answer: one for one in found}.values())

    def read(self, text: str) -> str:
        x, y = spot = read_spot(text)
        if fault := self._fault(spot):
            raise IllegalAnswerError(fault)
        return f"{x:g} {y:g}"

    def preview(self, draft: str) -> Preview:
        if not draft:
            return Preview([self.notation], Overlay(grid=True), complete=False)
        x, y = spot = read_spot(self.read(draft))
        return Preview(
            [f'{x:g}" east, {y:g}" north.'],
            Overlay(marks=(fan_base(spot).ghost(self.seat),), grid=True),
            complete=True,
        )

    def best_answer(self) -> str:
        return self.suggest()[0].answer

    def any_answer(self, rng: Random) -> str:
        return rng.choice(self.suggest()).answer
