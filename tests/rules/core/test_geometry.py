"""The geometry, against shapely and against looking at every hundredth of a path."""

from random import Random

import numpy as np
import pytest
from shapely import Point, Polygon, affinity, box

from rules.core.board.batch import CLEAR, EDGE, Traffic, headings, places
from rules.core.board.ground import ground_of
from rules.core.board.paths import Leg, Path, first_contact
from rules.core.board.shapes import TOLERANCE, Shape, gap, overlap, touch_point, within
from rules.core.board.sight import ARCS, arcs_holding, in_arcs, in_sight


def bike(x, y, heading=0):
    return Shape(x, y, heading, 1.5, 0.8, True)


def wall(x, y, a, b, heading=0):
    return Shape(x, y, heading, a, b, False)


def any_shape(rng, oval):
    a = rng.uniform(1, 4)
    return Shape(rng.uniform(-6, 6), rng.uniform(-6, 6), rng.uniform(0, 360), a, rng.uniform(0.3, a), oval)


def pairs(count):
    rng = Random(1)
    return [(any_shape(rng, rng.random() < 0.7), any_shape(rng, rng.random() < 0.5)) for _ in range(count)]


def polygon(shape):
    unit = Point(0, 0).buffer(1, quad_segs=64) if shape.oval else box(-1, -1, 1, 1)
    turned = affinity.rotate(affinity.scale(unit, shape.a, shape.b), shape.heading)
    return affinity.translate(turned, shape.x, shape.y)


@pytest.mark.rule("SF-GEN-2")
def test_gaps_agree_with_shapely():
    for one, other in pairs(600):
        distance = polygon(one).distance(polygon(other))
        assert max(0, gap(one, other)) == pytest.approx(distance, abs=0.001)
        assert overlap(one, other) == (polygon(one).intersection(polygon(other)).area > 1e-4)


@pytest.mark.rule("R-02")
def test_within_includes_the_limit_and_touching_is_no_overlap():
    assert within(bike(0, 0), bike(5, 0), 2)
    assert not within(bike(0, 0), bike(5.002, 0), 2)
    assert not overlap(bike(0, 0), bike(3, 0))
    assert touch_point(bike(0, 0), bike(3, 0)) == pytest.approx((1.5, 0), abs=0.001)


@pytest.mark.rule("SF-ARC-1", "R-03")
def test_arcs_agree_with_shapely():
    for viewer, target in pairs(300):
        if gap(viewer, target) > 0:
            wedges = [Polygon([(0, 0), (50, -50), (50, 50)])] * 4
            wedges = [
                affinity.rotate(w, viewer.heading + 90 * i, origin=(0, 0)) for i, w in enumerate(wedges)
            ]
            held = [affinity.translate(w, viewer.x, viewer.y).intersects(polygon(target)) for w in wedges]
            assert arcs_holding(viewer, target) == [
                arc for arc, inside in zip(ARCS, held, strict=True) if inside
            ]


def test_sight_is_blocked_only_when_every_line_is_cut():
    one, other = bike(0, 0), bike(20, 0)
    assert in_sight(one, other, [wall(10, 0, 1, 0.7)])
    assert not in_sight(one, other, [wall(10, 0, 1, 0.9)])
    assert not in_sight(one, other, [bike(10, 0, 90)])
    assert not in_sight(one, other, [wall(10, 1, 1, 1.1), wall(10, -1, 1, 1.1)])
    assert in_sight(one, other, [wall(10, 1.2, 1, 1.1), wall(10, -1.2, 1, 1.1)])


def test_a_fast_base_never_tunnels_through_a_thin_wall():
    path = Path((0, 0, 0), [Leg(100)])
    time, struck = first_contact(path, bike(0, 0), [wall(70, 0, 0.001, 3)], 0, path.end)
    assert (path.pose(time)[0], struck) == (pytest.approx(68.499, abs=0.001), [0])


def test_the_first_contact_is_the_first():
    rng = Random(2)
    for _ in range(60):
        turns = [rng.choice([0, 45, -90, 180]) for _ in range(3)]
        path, solid = Path((-12, 0, 0), [Leg(8, turn, turn) for turn in [0, *turns]]), any_shape(rng, False)
        time, struck = first_contact(path, bike(0, 0), [solid], 0, path.end)
        assert not any(overlap(bike(*path.pose(t)), solid) for t in np.linspace(0, time, 100))
        assert not struck or abs(gap(bike(*path.pose(time)), solid)) <= 0.001


def test_the_notch_of_an_l_shaped_field_is_off_the_edge():
    ground = ground_of(((0, 0, 20, 10), (10, 10, 20, 20)))
    assert ground.room(bike(15, 10)) == pytest.approx(3.5, abs=0.001)
    assert ground.room(bike(5, 9.5)) < 0
    assert ground.room(bike(1.5, 5)) == pytest.approx(0)


def test_a_batch_misses_no_overlap_and_invents_few():
    rng = Random(3)
    solids = [any_shape(rng, oval) for oval in (True, False)]
    ground = ground_of(((-9, -9, 9, 9),))
    poses = [bike(rng.uniform(-9, 9), rng.uniform(-9, 9), rng.uniform(0, 360)) for _ in range(400)]
    found = Traffic(poses[0], solids, ground).met(places(poses), headings(poses))
    for pose, met in zip(poses, found, strict=True):
        assert (met == EDGE) == (ground.room(pose) < 0)
        if met != EDGE:
            assert min(gap(pose, s) for s in solids) > 0 if met == CLEAR else gap(pose, solids[met]) < 0.25


def test_a_gap_cut_short_still_tells_touching_from_overlapping():
    rng = Random(4)
    for one, other in pairs(300):
        if (apart := gap(one, other)) > 0:
            # Brought to about the point of touching, where the answer is closest.
            x, y = touch_point(one, other)
            to_x, to_y = touch_point(other, one)
            share = 1 + rng.uniform(-0.01, 0.01) / apart
            moved = one.at((one.x + (to_x - x) * share, one.y + (to_y - y) * share, one.heading))
            whole, short = gap(moved, other), gap(moved, other, close=0.05)
            assert (short >= 0, short >= -TOLERANCE) == (whole >= 0, whole >= -TOLERANCE)
            assert short == whole or whole < 0.05


def test_the_quick_test_of_an_arc_agrees_with_the_whole():
    for viewer, target in pairs(500):
        assert [arc for arc in ARCS if in_arcs(viewer, target, [arc])] == arcs_holding(viewer, target)
