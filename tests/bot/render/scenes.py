"""Scenes built by hand, which between them hold everything that can be drawn."""

import math
from dataclasses import replace
from typing import get_args

from rules.core.board.scene import Area, Mark, Overlay, Piece, Prop, Scene, Sprite, Standing, Trace
from rules.core.model import SEAT_LETTERS

NAMES = ["Gazrukk", "Mad Snikka", "Big Zogwort", "Grubnutz", "Skidmork", "Wazgob", "Old Rustjaw", "Dregs"]
BRAWL_BOARDS = ((0, 0, 22, 16), (22, 0, 44, 16), (0, 16, 22, 32), (22, 16, 44, 32))
WAGONS = get_args(Sprite)[2:8]


def piece(label, sprite, x, y, heading=0, **state):
    length, width, hits = (2.95, 1.65, 5) if "bike" in sprite else (5.9, 3.74, 12)
    built = Piece(label, SEAT_LETTERS.index(label[0]), sprite, (x, y, heading), length, width, 0, hits)
    return replace(built, **state)


def scene(pieces, boards=BRAWL_BOARDS, note="", **parts):
    standings = tuple(
        Standing(seat, f"{seat} pts", note, seat == 1, vehicles=tuple(p for p in pieces if p.seat == seat))
        for seat in sorted({p.seat for p in pieces})
    )
    return Scene(
        "The Big Brawl", "Round 2 of 5 · Vroom", "", boards, tuple(pieces), standings=standings, **parts
    )


def curve(to, length, bend):
    """A path that ends at a piece."""
    x, y, heading = to.at
    points = []
    for _ in range(length * 2):
        points.append((x, y))
        x, y = x - math.cos(math.radians(heading)) / 2, y - math.sin(math.radians(heading)) / 2
        heading += bend
    return tuple(reversed(points))


def brawl():
    pieces = [
        piece("A1", "buggy", 17, 12, 30, damage=3, active=True),
        piece("A2", "nob-bike", 8, 9, 75),
        piece("A3", "bike", 21, 6, 0, damage=4, fires=1),
        piece("A4", "bike", 5, 20, 100, damage=5, wrecked=True),
        piece("B1", "dragster", 29, 13, 150, damage=7, fires=2),
        piece("B2", "nob-bike", 36, 8, 120, damage=1),
        piece("B3", "bike", 25, 8.5, 200),
        piece("B4", "bike", 40, 14, 90),
        piece("C1", "jet", 15, 21, -30),
        piece("C2", "nob-bike", 9, 27, -15, damage=2),
        piece("C3", "bike", 21, 24, -60),
        piece("C4", "bike", 22.5, 21.5, -45, damage=3),
        piece("D1", "truck", 35, 24, 200, damage=12, wrecked=True),
        piece("D2", "nob-bike", 27, 21, 215),
        piece("D3", "bike", 30, 29, 180),
        piece("D4", "bike", 40, 21, 260, damage=2),
    ]
    props = (
        Prop("pile", (16, 5, 0), 2, 2),
        Prop("barricade", (29, 4, 0), 3, 1, damaged=True),
        Prop("pile", (10, 16, 0), 3, 2, "P2", objective=True),
        Prop("pile", (35, 17, 0), 3, 3),
        Prop("barricade", (16, 28, 20), 4, 1),
        Prop("ruin", (40, 29, 0), 5, 4),
        Prop("rocks", (4, 3, 0), 5, 3),
    )
    traces = [
        Trace("tracks", curve(pieces[i], 12, bend), pieces[i].seat) for i, bend in ((0, 1), (4, -3), (8, 2))
    ]
    traces.append(Trace("shot", ((26.5, 20.5), (18, 13)), 3))
    return scene(pieces, props=props, overlay=Overlay(tuple(traces), (Mark("crash", (23, 7, 0)),)))


def ghosts(length=5.9, width=3.74):
    ends = (
        (24, 16, 30),
        (25, 17, 45),
        (23, 18, 90),
        (26, 16, 0),
        (24, 16.5, 120),
        (20, 17, 150),
        (34, 12, -30),
        (12, 9, 30),
    )
    return Overlay(marks=tuple(Mark("ghost", at, str(n), 0, length, width) for n, at in enumerate(ends, 1)))


def race():
    steps = ((41, 33), (55, 31), (55, 13), (41, 11), (23, 33), (9, 31), (9, 13), (23, 11))
    pieces = [
        piece(
            f"{letter}1",
            WAGONS[seat % 6],
            22 + seat * 3.5,
            12 + seat % 3 * 7,
            30,
            damage=seat,
            fires=seat % 4 // 3,
        )
        for seat, letter in enumerate(SEAT_LETTERS)
    ]
    wanted = {1: (0, 1, 2, 3, 4, 6), 2: (5, 7)}
    marks = tuple(
        Mark("step", (*at, 0), f"M{n}", length=3, wanted_by=wanted.get(n, ()))
        for n, at in enumerate(steps, 1)
    )
    overlay = Overlay((Trace("course", (*steps, steps[0])),), marks)
    return scene(pieces, ((0, 0, 64, 44),), "lap 1, next M4", overlay=overlay)


def horizon():
    pieces = [piece("A1", "trike", 36, 6), piece("B1", "hot-rod", 50, 15, 15), piece("B2", "bike", 44, 11)]
    boards = tuple((x, 0, x + 20, 22) for x in range(20, 100, 20))
    return scene(pieces, boards, overlay=Overlay(areas=(Area("doomed", boards[0], "Falls next"),)))


def smash():
    pieces = [piece("A1", "truck", 38, -12, 270), piece("B1", "jet", 30, 5, -20), piece("B2", "bike", 42, 2)]
    areas = (
        Area("zone", (16, 11, 24, 22), "Attacker", 1),
        Area("hazard", (34, 10, 42, 18), "Squigs", rounding=4),
    )
    path = ((30, 5), (36, 3), (40, -2), (46, -4), (49, -4))
    traces = (Trace("fatal", path, 1), Trace("plan", curve(pieces[0], 9, 3), 0))
    overlay = Overlay(
        traces, (Mark("sights", pieces[0].at, "60%", length=5.9, width=3.74),), areas, grid=True
    )
    return scene(
        pieces,
        ((0, 0, 16, 22), (16, 0, 32, 22), (32, 0, 48, 22), (32, -22, 48, 0)),
        "attacker",
        overlay=overlay,
    )
