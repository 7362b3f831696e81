"""The pictures by which a player chooses: routes, threats, leads and goals."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from bot.render.board import margins
from bot.render.board.camera import aim
from bot.render.board.field import bare_ground
from bot.render.board.picture import PictureLayout, draw_board
from bot.render.board.placer import Placer
from bot.render.board.tag_order import place_tags
from bot.render.board.tags import lead_tag
from rules.core.board.scene import Area, Fan, Mark, Overlay, Prop, Trace
from tests.bot.render import scenes, tracks
from tests.bot.render.pixels import changed, opened
from tests.bot.render.scenes import NAMES, piece

ME = replace(piece("A1", "bike", 10, 16), active=True)
DUEL = replace(scenes.scene([ME, piece("B1", "buggy", 40, 28, 180)]), compact=True)
STRIP = replace(DUEL, boards=((0, 0, 110, 32),))


def route(label, y=16, look="plan"):
    return Overlay(
        (Trace(look, ((10, 16), (14, y), (22, y)), 0, label),), (Mark("ghost", (22, y, 0), label, 0, 3, 1.6),)
    )


def camera_on(scene):
    return aim(scene, PictureLayout.holding([scene]).field)


def grey(scene, box):
    """A part of the field, as a phone without colour shows it."""
    part = opened(draw_board(scene, NAMES)).crop(camera_on(scene).frame(box))
    return np.asarray(part.convert("L").reduce(3), int)


def tags_of(scene):
    placer = Placer(camera_on(scene))
    place_tags(scene, placer)
    return placer.tags


@pytest.mark.parametrize("look", ["plan", "fatal"])
def test_four_routes_differ_at_400_pixels_in_greyscale(look):
    paths = [grey(DUEL.under(route(label, look=look)), (14, 15.7, 19, 16.3)) for label in "1234"]
    assert min((abs(one - other) > 40).mean() for one, other in itertools.combinations(paths, 2)) > 0.15


def test_a_panels_picture_is_short_and_close_up_on_its_routes():
    choice = DUEL.under(route("1", 12)).under(route("2", 22))
    assert opened(draw_board(choice, NAMES)).size == (1200, 880)
    assert camera_on(choice).scale > camera_on(DUEL).scale
    assert all(map(camera_on(choice).sees, [ME.at, (23.5, 12), (23.5, 22)]))
    assert all(map(camera_on(DUEL).sees, [(0, 0), (44, 32)]))


def test_a_rival_outside_a_close_up_is_pointed_to():
    choice = DUEL.under(route("1"))
    assert not camera_on(choice).sees(choice.pieces[1].at)
    left, *_ = changed(draw_board(choice, NAMES), draw_board(replace(choice, pieces=(ME,)), NAMES))
    assert left > 1000


@pytest.mark.parametrize(
    "far",
    [
        STRIP.under(Overlay(areas=(Area("goal", (88, 0, 110, 32), "East board"),))),
        replace(STRIP, props=(Prop("pile", (100, 16, 0), 3, 3, "X1", objective=True),)),
        STRIP.under(Overlay(marks=(Mark("step", (100, 16, 0), "M2", length=3, wanted_by=(0,)),))),
    ],
    ids=["ground", "obstacle", "marker"],
)
def test_a_goal_out_of_view_is_pointed_to_from_its_side(far):
    before, after = (replace(scene, pieces=(ME,)).under(route("1")) for scene in (STRIP, far))
    left, _, right, _ = changed(draw_board(before, NAMES), draw_board(after, NAMES))
    assert 850 < left < 1150 < right


def test_guns_shade_their_arc_and_range_and_no_more():
    armed = DUEL.under(Overlay(fans=(Fan("guns", (40, 28, 180), 90, 20, 1),)))
    darker = {
        name: (grey(DUEL, box) - grey(armed, box)).mean()
        for name, box in {
            "ahead": (24, 24, 28, 28),
            "too far": (14, 24, 18, 28),
            "aside": (38, 12, 42, 16),
        }.items()
    }
    assert darker["ahead"] > 20
    assert darker["too far"] == darker["aside"] == 0


def test_those_yet_to_move_and_reach_are_marked_differently_without_colour():
    looks = ("guns", "unmoved", "reach")
    guns, unmoved, reach = (
        grey(DUEL.under(Overlay(fans=(Fan(look, (40, 28, 180), 360, 20, 1),))), (26, 20, 32, 26))
        for look in looks
    )
    assert unmoved.std() > 2 * guns.std()
    assert reach.mean() > guns.mean() + 35


def test_every_next_piece_is_named_where_it_leads():
    leads = [
        Trace("lead", ((10, 16), (18, y)), 0, name) for name, y in (("left", 22), ("long", 16), ("right", 10))
    ]
    scene = DUEL.under(Overlay(tuple(leads)))
    anchors = {id(tag.image): tag.anchor for tag in tags_of(scene)}
    for lead in leads:
        assert anchors[id(lead_tag(lead.label))] == pytest.approx(
            camera_on(scene).spot(lead.points[-1]), abs=2
        )


@pytest.mark.parametrize("scene", [DUEL, scenes.brawl(), tracks.grand_prix(), tracks.rolling_road()])
def test_every_board_has_a_true_scale(scene):
    scale = camera_on(scene).scale
    ruler = margins.ruler(scale)
    assert any(tag.image is ruler for tag in tags_of(scene))
    bar = (np.asarray(ruler.convert("RGBA"))[47, :, 0] > 128).sum()
    assert bar == pytest.approx((6 if scale >= 24 else 10 if scale >= 14 else 20) * scale, abs=2)


def test_the_builder_is_closer_still_and_shows_a_piece_that_leaves_the_field():
    edge = replace(DUEL, pieces=(replace(ME, at=(10, 30, 90)),))
    built = edge.under(Overlay((Trace("lead", ((10, 31), (10, 37)), 0, "long"),)))
    assert camera_on(built).scale > camera_on(DUEL.under(route("1"))).scale
    assert camera_on(built).sees((10, 37))


def test_ground_that_will_fall_cannot_be_taken_for_a_line_of_fire():
    armed = DUEL.under(Overlay(fans=(Fan("guns", (40, 28, 180), 90, 10, 1),)))
    doomed, west = Overlay(areas=(Area("doomed", (0, 0, 22, 32)),)), (2, 2, 20, 12)
    assert np.median(grey(DUEL, west) - grey(DUEL.under(doomed), west)) > 10
    assert np.median(grey(armed, west) - grey(armed.under(doomed), west)) == 0


def test_a_crawl_on_a_circuit_is_shown_close_up_over_the_same_ground():
    race = replace(tracks.grand_prix(), compact=True, overlay=Overlay())
    mover = replace(race.pieces[0], active=True)
    (x, y, _), race = mover.at, replace(race, pieces=(mover,))
    crawl, dash = (race.under(Overlay((Trace("plan", ((x, y), (x + far, y)), 0, "1"),))) for far in (5, 15))
    assert camera_on(crawl).scale == 2 * camera_on(dash).scale
    close, far = (
        bare_ground(race, camera, 4)(camera.frame((x - 3, y - 3, x + 3, y + 3))).convert("L").resize((30, 30))
        for camera in map(camera_on, (crawl, dash))
    )
    assert abs(np.asarray(close, int) - np.asarray(far, int)).mean() < 3
