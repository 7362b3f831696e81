"""The heading above the field, with its map of a long field."""

from PIL import Image, ImageDraw

from bot.render.art.icons import badge
from bot.render.board import circuit
from bot.render.board.camera import Camera, bounds
from bot.render.canvas.cache import fleeting
from bot.render.canvas.colours import DANGER, EARTH, GOLD, INK, NIGHT, SAND, SAND_DARK, STONE, WHITE, mix
from bot.render.canvas.fonts import write
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import WIDTH, stamp
from rules.core.board.scene import Box, Circuit, Overlay, Prop, Scene

HEADING = 76
HEADING_WITH_MAP = 164
_MARGIN = 20
_DANGEROUS = mix(SAND, DANGER, 0.4)
_MAPPED = {
    "hazard": _DANGEROUS,
    "doomed": _DANGEROUS,
    "goal": mix(GOLD, WHITE, 0.4),
    "ramp": GOLD,
    "rubble": STONE,
    "pit": STONE,
}


@fleeting
def _words(title: str, caption: str, height: int, map_width: int, seats: int) -> Image.Image:
    strip = Image.new("RGB", (WIDTH, height), NIGHT)
    if map_width:
        room = WIDTH - map_width - 3 * _MARGIN
        write(strip, (_MARGIN, 54), title, 56, GOLD, room=room, slanted=True)
        write(strip, (_MARGIN, 116), caption, 40, room=room)
    else:
        used = write(strip, (WIDTH - _MARGIN, 40), caption, 40, room=640, align="right")
        write(strip, (_MARGIN, 40), title, 50, GOLD, room=WIDTH - used - 3 * _MARGIN, slanted=True)
    return indexed(strip, seats)


def draw_heading(canvas: Image.Image, scene: Scene, camera: Camera, height: int, seats: int) -> None:
    """The canvas is indexed for that many seats."""
    inset = None if height == HEADING else _whole_field(scene, camera, height - 20)
    canvas.paste(_words(scene.title.upper(), scene.caption, height, inset.width if inset else 0, seats))
    if inset:
        canvas.paste(indexed(inset, seats), (WIDTH - _MARGIN - inset.width, (height - inset.height) // 2))


def _map_camera(boards: tuple[Box, ...], tallest: int) -> Camera:
    """At three times the map's size."""
    west, south, east, north = bounds(boards)
    scale = max(1, int(3 * min(500 / (east - west), (tallest - 6) / (north - south))))
    width, height = round((east - west) * scale) + 18, round((north - south) * scale) + 18
    return Camera(scale, round(west * scale) - 9, round(-north * scale) - 9, height, width)


@fleeting
def _land(
    boards: tuple[Box, ...], track: Circuit | None, lasting: Overlay, props: tuple[Prop, ...], tallest: int
) -> Image.Image:
    camera = _map_camera(boards, tallest)
    image = Image.new("RGB", (camera.width, camera.height), NIGHT)
    draw = ImageDraw.Draw(image)
    for board in boards:
        draw.rectangle(camera.frame(board), SAND, SAND_DARK, 3)
    if track:
        circuit.sketch(draw, track, camera)
    for area in lasting.areas:
        draw.rounded_rectangle(camera.frame(area.box), area.rounding * camera.scale, _MAPPED[area.look])
    for trace in lasting.traces:
        draw.line([camera.spot(point) for point in trace.points], SAND_DARK, 9)
    for prop in props:
        x, y = camera.spot(prop.at)
        if prop.objective:
            for lean in (-18, 18):
                draw.line((x - 18, y - lean, x + 18, y + lean), INK, 13)
        else:
            draw.circle((x, y), 11, EARTH, INK, 2)
    return image.reduce(3)


def _whole_field(scene: Scene, shown: Camera, tallest: int) -> Image.Image:
    """A map, dimmed outside the part that the picture shows."""
    lasting = Overlay(
        tuple(trace for trace in scene.overlay.traces if trace.look == "course"),
        areas=tuple(area for area in scene.overlay.areas if area.look in _MAPPED),
    )
    standing = tuple(prop for prop in scene.props if not prop.wrecked)
    land, camera = (
        _land(scene.boards, scene.circuit, lasting, standing, tallest),
        _map_camera(scene.boards, tallest),
    )
    left, top, right, bottom = (edge // 3 for edge in camera.frame(shown.view))
    seen = (max(left, 0), max(top, 0), min(right, land.width - 1), min(bottom, land.height - 1))
    image = Image.blend(land, Image.new("RGB", land.size, NIGHT), 0.4)
    image.paste(land.crop(seen), seen[:2])
    ImageDraw.Draw(image).rectangle(seen, outline=WHITE, width=3)
    for piece in scene.pieces:
        if piece.label and not piece.wrecked and piece.seat is not None:
            (x, y), size = camera.spot(piece.at), 18 if piece.length > 4 or scene.circuit else 13
            stamp(image, badge(piece.seat, size, lettered=False), (x / 3, y / 3))
    return image
