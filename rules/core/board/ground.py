"""A battlefield made of rectangular boards, whose whole outline is its edge."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rules.core.board.scene import Box, Point
from rules.core.board.shapes import Shape, gap, inset, rectangle


@dataclass(frozen=True)
class Ground:
    bounds: Box
    voids: tuple[Shape, ...]
    """The parts of `bounds` that no board covers."""

    def room(self, shape: Shape) -> float:
        """The distance to the edge: negative if any part is over it."""
        least = inset(shape, self.bounds)
        for void in self.voids:
            least = min(least, gap(shape, void, least))
        return least


def holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


@lru_cache(maxsize=256)
def ground_of(boards: tuple[Box, ...]) -> Ground:
    xs = sorted({x for board in boards for x in (board[0], board[2])})
    ys = sorted({y for board in boards for y in (board[1], board[3])})
    cells = [rectangle((w, s, e, n)) for w, e in pairwise(xs) for s, n in pairwise(ys)]
    voids = [cell for cell in cells if not any(holds(board, (cell.x, cell.y)) for board in boards)]
    return Ground((xs[0], ys[0], xs[-1], ys[-1]), tuple(voids))
