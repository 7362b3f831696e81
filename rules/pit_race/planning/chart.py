"""A rough, quick picture of the track for searching. Places and headings are complex numbers."""

from cmath import phase, rect
from math import acos, degrees, inf, pi, radians, sqrt

from rules.core.board.sight import wrapped
from rules.pit_race.position import Position, shape_of
from rules.pit_race.state import Car
from rules.pit_race.travel import cars_round

_MARGIN, _APEX = 0.2, 0.9
_ROOM_TO_TURN, _STUCK = 4.5, 12


class Chart:
    def __init__(self, at: Position, car: Car) -> None:
        track, shape = at.content.track, shape_of(at, car)
        self._track, self._nose, wide = track, shape.a - shape.b, shape.b + _MARGIN
        self._west, self._east = (complex(*end) for end in track.circuit().spine)
        self._kerb = track.infield + wide
        self._radius = self._kerb + _APEX
        self.lap = track.length(self._radius)
        self._fence = (wide, wide, track.width - wide, track.height - wide)
        west, south, east, north = track.pit
        self._pit = (west - shape.b, south - shape.b, east + shape.b, north + shape.b)
        self._discs = [(self._west, self._kerb, "infield"), (self._east, self._kerb, "infield")]
        for other in cars_round(at, car):
            solid = shape_of(at, other)
            middle, along = complex(solid.x, solid.y), rect(solid.a - solid.b, radians(solid.heading))
            self._discs += [(middle + end, solid.b + wide, "car") for end in (along, -along)]
        # The way to the pit is the way from it, seen in a mirror.
        leaves, tail, _ = self._tangent(complex(track.width - east, south))
        self._leaves, self._tail = -leaves, tail

    def _tangent(self, z: complex) -> tuple[float, float, float]:
        """Of the shortest way on round the infield: where it joins the lap, how far off that is, and its heading."""
        radius, straight = self._radius, self._track.straight
        spine = complex(min(self._east.real, max(self._west.real, z.real)), self._west.imag)
        if (offset := abs(z - spine)) < radius + 0.01:
            z = spine + (z - spine) * (radius + 0.01) / offset
        for end, turned in ((self._east, 0.0), (self._west, pi)):
            far = abs(z - end)
            angle = (phase(z - end) + acos(radius / far) + pi / 2 - turned) % (2 * pi)
            if angle <= pi or turned:
                station = straight / 2 + radius * angle + (self.lap / 2 if turned else 0)
                return station, sqrt(far * far - radius * radius), degrees(angle + turned)
        raise AssertionError

    def way(self, z: complex, pitting: bool) -> tuple[float, float]:
        """How far round a place is, give or take whole laps, and the heading to take from it."""
        station, short, heading = self._tangent(z)
        if pitting and z.imag > self._west.imag and (station - self._leaves) % self.lap < self.lap * 0.6:
            west, south, east, north = self._pit
            gate = complex(min(east, max(west, z.real)), min(north, max(south, z.imag))) - z
            return self._leaves + self._tail - abs(gate), degrees(phase(gate))
        return station - short, heading

    def awkwardness(self, z: complex, heading: float, wanted: float) -> float:
        """The inches that it will lose next turn by facing this way."""
        off = wrapped(wanted - heading)
        cost = abs(off) * 0.012 + max(0.0, abs(off) - 45) * 0.06 + max(0.0, abs(off) - 110) * 0.15
        room, thing = self.clear(z, heading + max(-45, min(45, off)), cars=False)
        return cost + (_STUCK * (1 - room / _ROOM_TO_TURN) if room < _ROOM_TO_TURN and thing != "pit" else 0)

    def clear(self, z: complex, heading: float, *, cars: bool = True) -> tuple[float, str]:
        """How far it can go straight on, and what it meets then."""
        u = rect(1, radians(heading))
        dx, dy = u.real or 1e-12, u.imag or 1e-12
        west, south, east, north = self._fence
        x, y = z.real, z.imag
        best = min(((east if dx > 0 else west) - x) / dx, ((north if dy > 0 else south) - y) / dy)
        thing = "fence"
        west, south, east, north = self._pit
        near_x, far_x = (west, east) if dx > 0 else (east, west)
        near_y, far_y = (south, north) if dy > 0 else (north, south)
        enters = max((near_x - x) / dx, (near_y - y) / dy)
        if -self._nose <= enters < best and enters < min((far_x - x) / dx, (far_y - y) / dy):
            best, thing = enters, "pit"
        above = y - self._west.imag
        side = (abs(above) - self._kerb) / abs(dy) if above * dy < -1e-6 else inf
        if side < best and self._west.real <= x + max(side, 0) * dx <= self._east.real:
            best, thing = side, "infield"
        back = u.conjugate()
        for centre, radius, what in self._discs if cars else self._discs[:2]:
            local = (centre - z) * back
            if local.real > 0 and abs(local.imag) < radius:
                reach = local.real - sqrt(radius * radius - local.imag * local.imag)
                if reach < best:
                    best, thing = reach, what
        return max(0.0, best - self._nose), thing
