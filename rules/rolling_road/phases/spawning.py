"""What comes onto the road at the far edge (ROAD-13, ROAD-25)."""

from rules.core.board.scene import Point
from rules.core.board.shapes import Shape, overlap
from rules.core.engine.plans import NOTHING
from rules.rolling_road.layout import Layout
from rules.rolling_road.position import Race
from rules.rolling_road.state import FAR_STRIP, WIDTH, Terrain

LANES, TRIES = 3, 3
_OBJECTIVE_X, _OBJECTIVE_YS = 71.0, (3.0, 45.0)


def _anywhere(table: Race, label: str, low: float, high: float) -> float:
    """Evenly, to a tenth of an inch."""
    [tenths] = table.roll(label, int((high - low) * 10 + 1e-6) + 1)
    return round(low + (tenths - 1) / 10, 4)


def lay(table: Race, scenery: str, centre: Point) -> list[Terrain]:
    """Each section is a piece of its own."""
    state, kind = table.state, table.content.scenery[scenery]
    width, pieces = kind.width / len(kind.armour), []
    for number, armour in enumerate(kind.armour):
        state.spawned += 1
        piece = Terrain(
            id=f"T{state.spawned}",
            name=kind.name,
            scenery=scenery,
            pose=(centre[0], centre[1] + kind.width / 2 - width * (number + 0.5), 0),
            length=kind.length,
            width=width,
            armour=armour,
            hull=kind.hull,
            blocks_sight=kind.blocks_sight,
        )
        state.terrain[piece.id] = piece
        pieces.append(piece)
    return pieces


def spawn_terrain(table: Race) -> list[Terrain]:
    west, _, east, _ = FAR_STRIP
    pieces = []
    for lane, face in enumerate(table.roll("terrain", 6, LANES)):
        if (key := table.content.spawns[face - 1]) == NOTHING:
            continue
        a, b = table.content.scenery[key].length / 2, table.content.scenery[key].width / 2
        for _ in range(TRIES):
            x = _anywhere(table, "along", west + a, east - a)
            y = _anywhere(table, "across", lane * WIDTH / LANES + b, (lane + 1) * WIDTH / LANES - b)
            if not any(
                overlap(Shape(x, y, 0, a, b, False), other) for other in Layout(table).shapes.values()
            ):
                pieces += lay(table, key, (x, y))
                break
    return pieces


def spawn_objective(table: Race) -> None:
    table.state.objectives.append((_OBJECTIVE_X, _anywhere(table, "objective", *_OBJECTIVE_YS)))
