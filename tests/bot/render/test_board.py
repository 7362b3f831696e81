import itertools
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
import shapely

from bot.render.art import sprites
from bot.render.art.icons import badge
from bot.render.board.camera import Camera, aim
from bot.render.board.field import arrange, bare_ground
from bot.render.board.ground import ground
from bot.render.board.picture import PictureLayout, draw_board
from bot.render.board.placer import Placer
from bot.render.board.tag_order import place_tags
from bot.render.canvas.colours import SEAT_COLOURS
from bot.render.canvas.pen import oval, placed
from rules.core.board.scene import Overlay, Scene, Sprite, Trace
from tests.bot.render import scenes, tracks
from tests.bot.render.pixels import changed, opened
from tests.bot.render.scenes import NAMES, piece

SCENES = {
    "brawl": scenes.brawl(),
    "routes": scenes.brawl().under(scenes.ghosts()),
    "race": scenes.race(),
    "horizon": scenes.horizon(),
    "smash": scenes.smash(),
    "grand-prix": tracks.grand_prix(),
    "pit-race": tracks.pit_race(),
    "rolling-road": tracks.rolling_road(),
}
each_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def camera_on(scene):
    return aim(scene, PictureLayout.holding([scene]).field)


@each_scene
def test_a_picture_is_small_squarish_and_true_to_its_colours(scene):
    png = draw_board(scene, NAMES)
    picture = opened(png)
    assert len(png) <= 300_000
    assert picture.width == 1200
    assert 900 <= picture.height <= 1400
    camera, top = camera_on(scene), PictureLayout.holding([scene]).heading
    bare = bare_ground(scene, camera, 4)
    field = arrange(scene, camera).patch(bare, (0, 0, camera.width, camera.height))
    error = np.abs(np.asarray(picture, int)[top : top + field.height] - np.asarray(field, int))
    assert error.mean() < 2.5
    assert (error.max(axis=2) > 32).mean() < 0.003


@each_scene
def test_tags_stay_in_view_and_off_each_other_and_the_vehicles(scene):
    camera = camera_on(scene)
    placer = Placer(camera)
    place_tags(scene, placer)
    tags = []
    for tag in placer.tags:
        (x, y), (width, height) = tag.centre, tag.image.size
        tags.append(shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    live = [each for each in scene.pieces if each.label and not each.wrecked]
    bases = [
        placed(
            oval(0, 0, p.length * camera.scale / 2, p.width * camera.scale / 2), *camera.spot(p.at), -p.at[2]
        )
        for p in live
    ]
    assert len(tags) >= len(live) + sum(mark.look == "ghost" for mark in scene.overlay.marks)
    assert all(shapely.box(0, 0, camera.width, camera.height).contains(tag) for tag in tags)
    assert all((one & other).area < 10 for one, other in itertools.combinations(tags, 2))
    assert all((tag & base).area < 0.05 * base.area for tag in tags for base in bases)


def test_a_brawl_is_shown_whole_and_a_long_field_follows_the_action():
    brawl = camera_on(scenes.scene([piece("A1", "bike", 3, 3)]))
    assert all(map(brawl.sees, [(0, 0), (44, 32)]))
    horizon = camera_on(SCENES["horizon"])
    assert all(horizon.sees(each.at) for each in SCENES["horizon"].pieces)
    assert not horizon.sees((90, 11))
    assert camera_on(SCENES["horizon"].under(Overlay(grid=True))).sees((100, 22))


def test_the_map_shows_what_is_out_of_view_and_covers_no_ground():
    near = SCENES["horizon"]
    far = replace(near, props=(replace(SCENES["brawl"].props[0], at=(95, 11, 0)),))
    assert (
        changed(draw_board(near, NAMES), draw_board(far, NAMES))[3] <= PictureLayout.holding([near]).heading
    )


def test_north_is_up_and_the_pointer_leads():
    camera = camera_on(SCENES["brawl"])
    assert camera.spot((0, 10))[1] < camera.spot((0, 0))[1]
    cover = sprites.vehicle(piece("A1", "buggy", 0, 0, 90), 26).getchannel("a")
    _, top, _, bottom = cover.point(lambda alpha: 255 * (alpha > 200)).getbbox()
    assert top + 10 < cover.height - bottom


@pytest.mark.parametrize("change", [{"damage": 1}, {"fires": 1}, {"wrecked": True}, {"active": True}])
def test_a_vehicles_state_shows_on_the_field_and_on_its_card(change):
    fresh = [piece("A1", "buggy", 20, 16), piece("A2", "bike", 5, 5)]
    before, after = scenes.scene(fresh), scenes.scene([replace(fresh[0], **change), fresh[1]])
    layout = PictureLayout.holding([before])
    _, top, _, bottom = changed(draw_board(before, NAMES), draw_board(after, NAMES))
    assert top < layout.heading + layout.field < bottom


@pytest.mark.parametrize(
    "change", [{"initiative": True}, {"winner": True}, {"out": True}, {"note": "attacker"}]
)
def test_a_seats_state_shows(change):
    before = scenes.scene([piece("A1", "buggy", 20, 16)])
    after = replace(before, standings=(replace(before.standings[0], **change),))
    assert draw_board(before, NAMES) != draw_board(after, NAMES)


def test_every_sprite_has_its_own_drawing():
    drawn = {sprites.vehicle(piece("A1", sprite, 0, 0), 26).tobytes() for sprite in get_args(Sprite)}
    assert len(drawn) == len(get_args(Sprite))


def test_badges_differ_in_outline_alone():
    outlines = [np.asarray(badge(seat, 40).getchannel("a").reduce(3)) > 127 for seat in range(8)]
    assert min((one ^ other).sum() for one, other in itertools.combinations(outlines, 2)) >= 12


@pytest.mark.parametrize("red_share", [0.11, 0.29], ids=["protan", "deutan"])
def test_seat_colours_stay_apart_when_red_and_green_are_one(red_share):
    linear = (np.array(SEAT_COLOURS) / 255) ** 2.2
    seen = np.stack([linear @ (red_share, 1 - red_share, 0), linear[:, 2]], axis=1) ** (1 / 2.2) * 255
    assert min(np.linalg.norm(one - other) for one, other in itertools.combinations(seen, 2)) > 35


def test_an_empty_field_is_drawn():
    bare = Scene("", "", "", ((0, 0, 200, 200),))
    assert len(opened(draw_board(bare, [])).getcolors()) > 10


def test_paths_that_go_nowhere_are_harmless():
    still = SCENES["horizon"]
    looks = ("tracks", "plan", "fatal", "shot", "course")
    dots = Overlay(tuple(Trace(look, ((44, 11),)) for look in looks))
    stubs = Overlay(tuple(Trace(look, ((44, 11), (44, 11))) for look in looks))
    assert (
        opened(draw_board(still.under(dots).under(stubs), NAMES)).size
        == opened(draw_board(still, NAMES)).size
    )


def test_the_drop_lies_outside_every_edge_of_a_field_with_a_notch():
    boards = ((0, 0, 30, 10), (0, 10, 12, 20))
    camera = Camera(26, -120, -640, 760)
    lightness = ground(boards, camera, 4).convert("L").getpixel
    assert min(lightness(camera.spot(at)) for at in ((1, 1), (29, 9), (11, 19), (11, 9))) > 130
    cliffs = (
        (-0.6, 5),
        (6, 20.6),
        (12.6, 16),
        (20, 10.6),
        (30.6, 5),
        (15, -0.6),
        (-0.5, -0.5),
        (15, 10.45),
        (12.45, 13),
    )
    assert all(35 < lightness(camera.spot(at)) < 100 for at in cliffs)
