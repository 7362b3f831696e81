from dataclasses import replace
from typing import get_args, get_type_hints

import pytest

from bot.render.art import sprites
from bot.render.board.camera import aim
from bot.render.board.heading import HEADING
from bot.render.board.picture import PictureLayout, compose, draw_board
from bot.render.canvas.colours import SEAT_COLOURS
from rules.core.board.scene import Area, Circuit, Gauge, Mark, Overlay, Prop
from tests.bot.render import tracks
from tests.bot.render.pixels import changed, opened
from tests.bot.render.scenes import NAMES
from tests.bot.render.tracks import racer

PRIX, PIT, ROAD = tracks.grand_prix(), tracks.pit_race(), tracks.rolling_road()


def alone(piece, scene=PIT):
    standing = replace(scene.standings[0], vehicles=(piece,))
    return replace(scene, pieces=(piece,), props=(), overlay=Overlay(), standings=(standing,))


def camera_on(scene):
    return aim(scene, PictureLayout.holding([scene]).field)


def picture(scene):
    return compose(scene, NAMES, PictureLayout.holding([scene]))


def inches_changed(before, after):
    """West, south, east and north of what differs."""
    camera, heading = camera_on(before), PictureLayout.holding([before]).heading
    left, top, right, bottom = changed(draw_board(before, NAMES), draw_board(after, NAMES))
    (x, y), scale = camera.spot((0, 0)), camera.scale
    return (
        (left - x) / scale,
        (y + heading - bottom) / scale,
        (right - x) / scale,
        (y + heading - top) / scale,
    )


@pytest.mark.parametrize("scene", [PIT, ROAD], ids=["pit", "road"])
def test_a_small_track_is_shown_whole_without_a_map(scene):
    huddle = alone(racer(0, "bike", (30, 10, 0)), scene)
    assert all(map(camera_on(huddle).sees, [(0, 0), (72, 48)]))
    assert PictureLayout.holding([huddle]).heading == HEADING


def test_a_big_circuit_follows_the_racers_and_the_way_ahead_but_not_the_fans():
    start = alone(racer(0, "buggy", (45, 14, 0)), PRIX)
    watched = replace(start, pieces=(*start.pieces, tracks.walker(0, 3, 57)))
    camera = camera_on(watched)
    assert camera.sees((45, 14))
    assert camera.sees((59, 14))
    assert not camera.sees((3, 57))
    assert PictureLayout.holding([watched]).heading > HEADING


def test_numbered_lines_are_shown_close_up():
    ghost = Mark("ghost", (25, 10, 330), "1", 0, 4, 2.5)
    camera = camera_on(PIT.under(Overlay(marks=(ghost,))))
    assert camera.scale > camera_on(PIT).scale
    assert camera.sees(ghost.at)
    assert camera.sees(PIT.pieces[0].at)


def test_the_smallest_racer_reads_on_a_phone_and_is_still_the_smallest():
    bike, tank = (sprites.size(racer(0, "bike", (0, 0, 0), length), 12)[0] for length in (2.5, 5))
    assert 72 <= bike < tank
    assert sprites.size(racer(0, "tank", (0, 0, 0), 5), 32)[0] == 160


def test_a_sprite_takes_its_seats_paint():
    for seat, paint in enumerate(SEAT_COLOURS):
        tank = sprites.vehicle(racer(seat, "tank", (0, 0, 0), 5, 3), 32)
        armour = tank.getpixel((tank.width // 2 + 36, tank.height // 2 + 12))
        assert max(abs(a - b) for a, b in zip(armour, paint, strict=False)) < 75


@pytest.mark.parametrize(
    "change",
    [
        {"damage": 1},
        {"gauges": (Gauge("gear", 3),)},
        {"note": "spun"},
        {"airborne": True},
        {"down": True},
        {"models": 3},
        {"seat": None},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_racers_state_shows_on_the_field(change):
    fresh = racer(0, "buggy", (30, 10, 0))
    _, _, _, north = inches_changed(alone(fresh), alone(replace(fresh, **change)))
    assert 7 < north < 18


def test_damage_with_no_limit_never_reads_as_wrecked():
    battered = racer(0, "buggy", (30, 10, 0), damage=40)
    cards = (0, HEADING + PictureLayout.holding([PIT]).field, 600, 990)
    shown, lost = (
        picture(alone(replace(battered, wrecked=wrecked))).crop(cards) for wrecked in (False, True)
    )
    assert shown.tobytes() != lost.tobytes()


@pytest.mark.parametrize("index", range(3))
def test_each_gauge_shows_on_its_card(index):
    gauges = list(PIT.standings[0].gauges)
    gauges[index] = replace(gauges[index], value=0)
    after = replace(PIT, standings=(replace(PIT.standings[0], gauges=tuple(gauges)), *PIT.standings[1:]))
    assert inches_changed(PIT, after)[3] < 0


@pytest.mark.parametrize("look", get_args(get_type_hints(Area)["look"]))
def test_an_area_is_drawn_where_it_lies(look):
    bare = alone(racer(0, "buggy", (10, 10, 0)))
    box = (50, 4, 58, 10)
    drawn = inches_changed(bare, bare.under(Overlay(areas=(Area(look, box, seat=0, heading=90),))))
    assert drawn == pytest.approx(box, abs=0.8)


def test_terrain_is_outlined_where_it_will_be():
    rocks = Prop("rocks", (60, 30, 0), 4, 4)
    still = replace(alone(racer(0, "buggy", (10, 10, 0)), ROAD), props=(rocks,))
    west, south, _, north = inches_changed(still, replace(still, props=(replace(rocks, drift=(-12, 0)),)))
    assert (west, south, north) == pytest.approx((46, 28, 32), abs=0.3)


@pytest.mark.parametrize("change", [{"armour": 9}, {"hull": 1}])
def test_terrain_shows_how_tough_it_is(change):
    after = replace(ROAD, props=(replace(ROAD.props[0], **change), *ROAD.props[1:]))
    assert draw_board(ROAD, NAMES) != draw_board(after, NAMES)


def test_a_circuit_shows_which_way_it_runs():
    assert draw_board(PIT, NAMES) != draw_board(
        replace(PIT, circuit=replace(PIT.circuit, clockwise=True)), NAMES
    )


@pytest.mark.parametrize(
    ("board", "circuit"),
    [
        ((0, 0, 40, 40), Circuit(((20, 20), (20, 20)), 0.5, ((20, 0), (20, 19)), 2)),
        ((0, 0, 300, 200), Circuit(((90, 60), (200, 130)), 20, ((90, 10), (90, 40)), 50, clockwise=True)),
    ],
    ids=["round", "vast"],
)
def test_a_packs_odd_circuit_is_drawn(board, circuit):
    scene = replace(alone(racer(0, "buggy", (20, 10, 0))), boards=(board,), circuit=circuit)
    assert camera_on(scene).sees((20, 10))
    assert len(opened(draw_board(scene, NAMES)).getcolors()) > 50


def test_a_dozen_units_a_side_fit():
    sides = [replace(side, vehicles=(side.vehicles * 3)[:12]) for side in ROAD.standings]
    assert picture(replace(ROAD, standings=tuple(sides))).height <= 1200
