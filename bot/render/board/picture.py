"""The picture of a game: heading, field and seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image

from bot.render.board import seat_cards
from bot.render.board.camera import aim, height_wanted, is_long
from bot.render.board.field import draw_field
from bot.render.board.heading import HEADING, HEADING_WITH_MAP, draw_heading
from bot.render.canvas.palette import blank
from bot.render.canvas.pen import WIDTH
from bot.render.canvas.png import png
from rules.core.board.scene import Scene

# Discord shrinks a picture that is much wider or taller than this.
_SHORTEST = WIDTH * 3 // 4
_TALLEST = 1380
_TALLEST_FIELD = 890
_COMPACT = 880
"""A Brawl just fits, and on a phone it leaves room for four choices and their buttons."""


@dataclass(frozen=True)
class PictureLayout:
    """The heights of a picture's three parts."""

    heading: int
    field: int
    cards: int

    @classmethod
    def holding(cls, scenes: Sequence[Scene]) -> "PictureLayout":
        if all(scene.compact for scene in scenes):
            return cls(0, _COMPACT, 0)
        strip = max(seat_cards.cards_height(scene.standings) for scene in scenes)
        long = any(is_long(scene, _TALLEST_FIELD) for scene in scenes)
        heading = HEADING_WITH_MAP if long else HEADING
        tallest = min(_TALLEST_FIELD, max(600, _TALLEST - heading - strip)) if long else _TALLEST_FIELD
        field = max(height_wanted(scene, tallest) for scene in scenes)
        return cls(heading, max(field, _SHORTEST - heading - strip), strip)


def compose(
    scene: Scene, names: Sequence[str], layout: PictureLayout, framing: Scene | None = None
) -> Image.Image:
    """Indexed, and not to be drawn on. The camera takes in the action of `framing`, or else of the scene itself."""
    camera, seats = aim(framing or scene, layout.field), seat_count(scene)
    field = draw_field(scene, camera, seats)
    if not layout.heading:
        return field
    canvas = blank((WIDTH, layout.heading + layout.field + layout.cards), seats)
    canvas.paste(field, (0, layout.heading))
    draw_heading(canvas, scene, camera, layout.heading, seats)
    seat_cards.draw_cards(canvas, layout.heading + layout.field, scene.standings, names, seats)
    return canvas


def seat_count(scene: Scene) -> int:
    """As many as its palette has paints for."""
    seats = [*(standing.seat for standing in scene.standings), *(piece.seat for piece in scene.pieces)]
    return 4 if all((seat or 0) < 4 for seat in seats) else 8


def draw_board(scene: Scene, names: Sequence[str]) -> bytes:
    """A PNG. `names` are the seats' display names, as their owners wrote them."""
    return png(compose(scene, names, PictureLayout.holding([scene])))
