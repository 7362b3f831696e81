"""One patch of desert that repeats without a join. Its litter is small and faint, unlike any obstacle."""

import math
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.render.art.props import boulder
from bot.render.canvas.cache import bulky
from bot.render.canvas.colours import CREAM, EARTH, RUST, SAND, SAND_DARK, SAND_LIGHT, STONE, mix
from bot.render.canvas.palette import blank, earthen, indexed
from bot.render.canvas.pen import Pen, box, oval, placed, polygon, rod, stamp, star

_INCHES = (48, 36)
_SCALE = 32
_WIDTH, _HEIGHT = (inches * _SCALE for inches in _INCHES)
_BAND = 32


def _swell(seed: int, waves: float) -> Image.Image:
    """Smooth noise that wraps round, with about `waves` humps across, at an eighth of the size and with a rim."""
    rows, columns = _HEIGHT // 8, _WIDTH // 8
    pitch = np.hypot(np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)) * columns
    spectrum = np.fft.rfft2(np.random.default_rng(seed).normal(size=(rows, columns)))
    noise = np.fft.irfft2(spectrum * np.exp(-((pitch / waves) ** 2)))
    return Image.fromarray(np.pad((noise - noise.mean()) / noise.std(), 2, "wrap").astype(np.float32))


def _tones(swells: list[Image.Image], top: int) -> NDArray[np.uint8]:
    """One band of the dunes, since all at once they would take 100 MB."""
    band = (2, 2 + top / 8, 2 + _WIDTH / 8, 2 + (top + _BAND) / 8)
    bend, kink, rise, wobble, rippled, cloud = (
        np.asarray(swell.resize((_WIDTH, _BAND), Image.Resampling.BICUBIC, band)) for swell in swells
    )
    x = np.linspace(0, 1, _WIDTH, endpoint=False, dtype=np.float32)
    y = np.arange(top, top + _BAND, dtype=np.float32)[:, None] / _HEIGHT
    wind = 2 * x + 4 * y + 0.24 * bend + 0.03 * kink
    phase = wind % 1
    # A long slope brightens to the crest, and the lee side drops into shade.
    slope, lee = (phase / 0.7) ** 2.5 * 0.55, -0.75 * ((1 - phase) / 0.3) ** 1.6
    dune = slope + (lee - slope) * np.clip((phase - 0.7) / 0.012, 0, 1)
    height = np.clip(0.6 + 0.45 * rise, 0, 1)
    ripples = np.sin(math.tau * (wind * 15 + 0.22 * wobble)) * np.clip(0.15 + 0.7 * rippled, 0, 1)
    tone = dune * height + 0.1 * ripples + 0.12 * cloud
    levels: NDArray[np.uint8] = np.clip(128 + tone * 127, 0, 255).astype(np.uint8)
    return levels


def _dunes() -> Image.Image:
    swells = [_swell(seed, waves) for seed, waves in enumerate((3, 9, 4, 26, 6, 5), 1)]
    image = Image.fromarray(np.vstack([_tones(swells, top) for top in range(0, _HEIGHT, _BAND)]))
    shades = [
        mix(SAND, SAND_LIGHT if level > 128 else SAND_DARK, abs(level - 128) / 128) for level in range(256)
    ]
    image.putpalette([channel for shade in shades for channel in shade])
    return image.convert("RGB")


def _cracks(draw: ImageDraw.ImageDraw, rng: Random, x: float, y: float) -> None:
    reach = rng.uniform(150, 260)
    seeds = shapely.MultiPoint([(rng.uniform(-reach, reach), rng.uniform(-reach, reach)) for _ in range(150)])
    for edge in shapely.get_parts(shapely.voronoi_polygons(seeds, only_edges=True)):
        (x0, y0), (x1, y1) = edge.coords
        strength = 1 - max(math.hypot(x0, y0), math.hypot(x1, y1)) / reach
        if strength > rng.uniform(0, 0.25):
            kink = ((x0 + x1) / 2 + rng.uniform(-4, 4), (y0 + y1) / 2 + rng.uniform(-4, 4))
            points = [(x + dx, y + dy * 0.75) for dx, dy in ((x0, y0), kink, (x1, y1))]
            draw.line(points, round(40 + 110 * strength), 3 if strength < 0.5 else 4)


def _old_tracks(draw: ImageDraw.ImageDraw, rng: Random, x: float, y: float) -> None:
    heading, bend, gauge = rng.uniform(0, math.tau), rng.uniform(-0.03, 0.03), rng.choice((0, 55, 55))
    for step in range(90):
        heading += bend
        bend += rng.uniform(-0.004, 0.004)
        dx, dy = math.cos(heading), math.sin(heading)
        x, y = x + 15 * dx, y + 15 * dy
        for side in {-gauge, gauge}:
            tread = [(x - dy * (side + across), y + dx * (side + across)) for across in (-12, 12)]
            draw.line(tread, round(52 * math.sin(math.pi * step / 90)), 9)


def _litter(rng: Random, kind: int) -> Image.Image:
    pen = Pen(64, 64, line=0.9)
    outline, degrees = mix(SAND_DARK, EARTH, 0.55), rng.uniform(0, 360)
    bone, scrap = mix(SAND_LIGHT, CREAM, 0.6), mix(rng.choice((RUST, STONE)), SAND, 0.35)
    if kind == 0:
        pen.inked(placed(star(0, 0, 9, 6.5, 8), 0, 0, degrees), scrap, outline)
        pen.flat(oval(0, 0, 3), outline)
    elif kind == 1:
        pen.inked(
            placed(polygon((-11, -6), (9, -7), (11, 1), (5, 2), (6, 7), (-10, 6)), 0, 0, degrees),
            scrap,
            outline,
        )
        for x in (-7, -2, 3):
            pen.flat(placed(oval(x, -3, 1), 0, 0, degrees), outline)
    elif kind == 2:
        for rib in range(-12, 13, 6):
            reach = 11 - abs(rib) * 0.3
            pen.inked(
                placed(rod(2, (rib + 4, -reach), (rib, -4), (rib, 4), (rib + 4, reach)), 0, 0, degrees),
                bone,
                SAND_DARK,
            )
        pen.inked(placed(rod(3, (-20, 0), (16, 0)) | oval(21, 0, 7, 5), 0, 0, degrees), bone, SAND_DARK)
        for side in (-2.3, 2.3):
            pen.flat(placed(oval(21, side, 1.6), 0, 0, degrees), outline)
    elif kind < 6:
        for twig in range(0, 360, 33):
            blade = box(0, -0.6, rng.uniform(5, 12), 0.6)
            pen.flat(placed(blade, 0, 0, twig + rng.uniform(0, 20)), outline)
    else:
        for stone in range(rng.randint(1, 4)):
            size = rng.uniform(3, 7) if stone == 0 else rng.uniform(1.5, 3)
            shape = boulder(rng, rng.uniform(-20, 20), rng.uniform(-20, 20), size)
            pen.flat(placed(shape.buffer(0.6), size * 0.3, size * 0.4), EARTH, 0.55)
            pen.flat(shape, mix(SAND_DARK, SAND, 0.25))
            pen.flat(placed(shape.buffer(-size * 0.3), -size * 0.15, -size * 0.2), SAND_LIGHT)
    return pen.image()


@bulky
def _patch() -> Image.Image:
    rng, sand = Random(7), _dunes()
    marks = Image.new("L", (2 * _WIDTH, 2 * _HEIGHT))
    draw = ImageDraw.Draw(marks)
    for _ in range(7):
        _old_tracks(draw, rng, rng.uniform(0.2, 1.8) * _WIDTH, rng.uniform(0.2, 1.8) * _HEIGHT)
    for x, y in ((0.3, 0.5), (1.05, 1.1), (1.6, 0.45), (0.45, 1.55), (1.55, 1.7), (0.95, 0.35)):
        _cracks(draw, rng, x * _WIDTH, y * _HEIGHT)
    for _ in range(700):
        draw.circle(
            (rng.uniform(0, 2 * _WIDTH), rng.uniform(0, 2 * _HEIGHT)), rng.uniform(1, 3), rng.randint(40, 110)
        )
    sand.paste(EARTH, mask=marks.reduce(2))
    for index in range(130):
        kind = index % 26 if index < 104 else 6
        stamp(sand, _litter(rng, kind), (rng.uniform(32, _WIDTH - 32), rng.uniform(32, _HEIGHT - 32)))
    return earthen(sand)


@bulky
def tile(scale: int, seats: int) -> Image.Image:
    """Indexed for that many seats."""
    patch, width = _patch(), _INCHES[0] * scale
    image = blank((width, _INCHES[1] * scale), seats)
    # An inch at a time, with its neighbours for the filter. All at once could take 60 MB.
    for inch in range(_INCHES[1]):
        top = inch * _SCALE
        above = min(top, _SCALE)
        source = patch.crop((0, top - above, _WIDTH, min(top + 2 * _SCALE, _HEIGHT))).convert("RGB")
        band = source.resize((width, scale), Image.Resampling.HAMMING, (0, above, _WIDTH, above + _SCALE))
        image.paste(indexed(earthen(band).convert("RGB"), seats), (0, inch * scale))
    return image
