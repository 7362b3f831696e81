"""The heading above the field, with its map of a long field."""

from PIL import Image, ImageDraw

from bot.render import circuit
from bot.render.camera import WIDTH, Camera, bounds
from bot.render.colours import (
    DANGER,
    EARTH,
    GOLD,
    INK,
    NIGHT,
    SAND,
    SAND_DARK,
    STONE,
    WHITE,
    mix,
)
from bot.render.fonts import write
from bot.render.icons import badge
from bot.render.pen import stamp
from rules.core.scene import Scene

HEADING = 76
HEADING_WITH_MAP = 164
_MARGIN = 20
_DANGEROUS = mix(SAND, DANGER, 0.4)
_MAPPED = {"hazard": _DANGEROUS, "doomed": _DANGEROUS, "ramp": GOLD, "rubble": STONE, "pit": STONE}


def draw_heading(canvas: Image.Image, scene: Scene, camera: Camera, height: int) -> None:
    title = scene.title.upper()
    if height == HEADING:
        used = write(canvas, (WIDTH - _MARGIN, 40), scene.caption, 40, room=640, align="right")
        write(canvas, (_MARGIN, 40), title, 50, GOLD, room=WIDTH - used - 3 * _MARGIN, slanted=True)
    else:
        inset = _whole_field(scene, camera, height - 20)
        canvas.paste(inset, (WIDTH - _MARGIN - inset.width, (height - inset.height) // 2))
        room = WIDTH - inset.width - 3 * _MARGIN
        write(canvas, (_MARGIN, 54), title, 56, GOLD, room=room, slanted=True)
        write(canvas, (_MARGIN, 116), scene.caption, 40, room=room)


def _whole_field(scene: Scene, shown: Camera, tallest: int) -> Image.Image:
    """A map, dimmed outside the part that the picture shows."""
    west, south, east, north = bounds(scene.boards)
    scale = max(1, int(3 * min(500 / (east - west), (tallest - 6) / (north - south))))
    size = (round((east - west) * scale) + 18, round((north - south) * scale) + 18)
    camera = Camera(scale, round(west * scale) - 9, round(-north * scale) - 9, size[1], size[0])
    image = Image.new("RGB", size, NIGHT)
    draw = ImageDraw.Draw(image)
    left, top, right, bottom = camera.frame(shown.view)
    seen = (max(left, 0), max(top, 0), min(right, size[0] - 1), min(bottom, size[1] - 1))
    for board in scene.boards:
        draw.rectangle(camera.frame(board), SAND, SAND_DARK, 3)
    if scene.circuit:
        circuit.sketch(draw, scene.circuit, camera)
    for area in scene.overlay.areas:
        if area.look in _MAPPED:
            draw.rounded_rectangle(camera.frame(area.box), area.rounding * scale, _MAPPED[area.look])
    for trace in scene.overlay.traces:
        if trace.look == "course":
            draw.line([camera.spot(point) for point in trace.points], SAND_DARK, 9)
    lit = image.crop(seen)
    image = Image.blend(image, Image.new("RGB", size, NIGHT), 0.4)
    image.paste(lit, seen[:2])
    draw = ImageDraw.Draw(image)
    for prop in scene.props:
        x, y = camera.spot(prop.at)
        if prop.objective and not prop.wrecked:
            for lean in (-18, 18):
                draw.line((x - 18, y - lean, x + 18, y + lean), INK, 13)
        elif not prop.wrecked:
            draw.circle((x, y), 11, EARTH, INK, 2)
    draw.rectangle(seen, outline=WHITE, width=9)
    image = image.reduce(3)
    for piece in scene.pieces:
        if piece.label and not piece.wrecked and piece.seat is not None:
            x, y = camera.spot(piece.at)
            stamp(
                image,
                badge(piece.seat, 18 if piece.length > 4 or scene.circuit else 13, lettered=False),
                (x / 3, y / 3),
            )
    return image
