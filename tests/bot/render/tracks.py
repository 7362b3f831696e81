"""Scenes on circuits and roads, built by hand."""

from dataclasses import replace

from rules.core.board.scene import Area, Circuit, Gauge, Mark, Overlay, Piece, Prop, Scene, Standing, Trace
from rules.core.model import SEAT_LETTERS
from tests.bot.render.scenes import curve

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
SCROLL = (-12, 0)


def racer(seat, sprite, at, length=4, width=2.5, **state):
    return replace(Piece(SEAT_LETTERS[seat], seat, sprite, at, length, width, 0, None), **state)


def walker(seat, x, y, **state):
    return replace(Piece("", seat, "ork", (x, y, 300), 1, 1, 0, None), **state)


def race(title, board, circuit, racers, others, areas, gauges):
    standings = tuple(Standing(p.seat, PLACES[p.seat], vehicles=(p,), gauges=gauges) for p in racers)
    lines = tuple(Trace("tracks", curve(p, 14, -1), p.seat) for p in racers)
    overlay = Overlay(lines, areas=areas)
    return Scene(title, "Round 7", "", (board,), (*racers, *others), (), overlay, standings, circuit)


def grand_prix():
    racers = [
        racer(0, "jetbike", (52, 45, 180), 2.5, 1, airborne=True),
        racer(1, "buggy", (66, 42, 160), damage=2),
        racer(2, "skimmer", (74, 39, 130), 2.5, 1.5),
        racer(3, "tank", (79, 29, 90), 5, 3, damage=1),
        racer(4, "biker", (73, 22, 55), 2.5, 1, note="spun"),
        racer(5, "trukk", (64, 13, 15), damage=3),
    ]
    racers = [replace(p, gauges=(Gauge("gear", 6 - p.seat),)) for p in racers]
    areas = (Area("ramp", (56, 42, 59, 48), "Ramp", heading=180), Area("rubble", (46, 38, 51, 48), "Rubble"))
    circuit = Circuit(((33, 30), (63, 30)), 6, ((48, 0), (48, 24)), 26)
    gauges = (Gauge("lap", 1, 2), Gauge("gear", 4, 6))
    return race("Grand Prix", (0, 0, 96, 60), circuit, racers, [walker(1, 82, 46)], areas, gauges)


def pit_race():
    racers = [
        racer(0, "trukk", (15, 22, 280), damage=1, active=True),
        racer(1, "trak", (24, 37, 185), 3.5, 2, fires=1, damage=2),
        racer(2, "bike", (40, 35, 175), 2.5, 1),
        racer(3, "buggy", (58, 30, 120), 3.5, 2, note="limping"),
        racer(4, "trukk", (56, 13, 40), wrecked=True),
        racer(5, "bike", (42, 11, 0), 2.5, 1),
    ]
    racers = [replace(p, gauges=(Gauge("fuel", 3 + p.seat),)) for p in racers]
    bays = [(x, y, x + 6, y + 4) for x in (0, 6) for y in (36, 40, 44)]
    crews = [walker(seat, bay[0] + x, bay[1] + 2) for seat, bay in enumerate(bays) for x in (2.5, 4.5)]
    others = [walker(4, 60, 10, down=True), walker(4, 52, 8, fires=1), *crews]
    others.append(Piece("Squig", None, "beast", (64, 41, 220), 2, 2, 1, 3))
    areas = (Area("pit", (0, 36, 12, 48), "Pit"), *(Area("bay", bay, seat=n) for n, bay in enumerate(bays)))
    circuit = Circuit(((24, 24), (48, 24)), 6, ((36, 0), (36, 18)))
    gauges = (Gauge("lap", 1, 2), Gauge("fuel", 7), Gauge("crew", 4, 6))
    return race("Pit Race", (0, 0, 72, 48), circuit, racers, others, areas, gauges)


def rolling_road():
    def unit(label, sprite, x, y, models=0, **state):
        length, width = (min(8, 2 + models / 2),) * 2 if models else (4.5, 3)
        seat = SEAT_LETTERS.index(label[0])
        return replace(
            Piece(label, seat, sprite, (x, y, 0), length, width, 0, models or 3, models=models), **state
        )

    pieces = (
        unit("A1", "trukk", 30, 8, damage=1),
        unit("A2", "buggy", 42, 14),
        unit("A3", "bike", 22, 17, 5),
        unit("A4", "ork", 18, 6, 10, drift=SCROLL),
        unit("A5", "trak", 52, 5, wrecked=True, drift=SCROLL),
        unit("B1", "tank", 28, 30, note="stunned", damage=2, drift=SCROLL),
        unit("B2", "skimmer", 47, 40),
        unit("B3", "biker", 38, 35, 3),
        unit("B4", "jetbike", 56, 28, 6),
        unit("B5", "flyer", 14, 40, width=4.5, airborne=True),
        unit("B6", "trooper", 26, 42, 5),
        unit("B7", "bug", 66, 20, 12),
    )
    props = (
        Prop("rocks", (53, 15, 0), 4, 4, armour=11, hull=2, drift=SCROLL),
        Prop("ruin", (66, 39, 0), 6, 6, armour=12, hull=3, drift=SCROLL),
        Prop("barricade", (64, 7, 0), 1, 8, armour=10, hull=2, drift=SCROLL),
        Prop("pile", (42, 24, 0), 3, 3, armour=9, hull=1, drift=SCROLL),
    )
    marks = (Mark("warning", pieces[1].at, length=4.5, width=3), Mark("objective", (60, 45, 0)))
    overlay = Overlay(marks=marks, areas=(Area("exit", (70, 0, 72, 48), "Exit"),))
    standings = tuple(Standing(n, "2 VP", vehicles=tuple(p for p in pieces if p.seat == n)) for n in (0, 1))
    return Scene(
        "Rolling Road", "Round 3 of 8", "", ((0, 0, 72, 48),), pieces, props, overlay, standings, road=True
    )
