"""The menus of a turn's plans, each with a sensible default."""

from collections.abc import Sequence
from functools import cached_property

from rules.core.board.shapes import within
from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.engine.plans import NOTHING, Drafter
from rules.core.wording import option
from rules.rolling_road.aiming import (
    BOARDING_REACH,
    CHARGE_REACH,
    aim,
    assault_targets,
    ball_of,
    can_assault,
    can_fire,
    quarry,
)
from rules.rolling_road.layout import Layout
from rules.rolling_road.moves import Move
from rules.rolling_road.orders import AUTO
from rules.rolling_road.planning.chances import of_assault, of_shots
from rules.rolling_road.planning.lines import Lookout, RacingLine
from rules.rolling_road.planning.odds import INCHES_A_POINT, best_assault, best_shot
from rules.rolling_road.planning.outcomes import outcome, reason
from rules.rolling_road.position import (
    Position,
    guns_of,
    health,
    hops,
    movers,
    name_of,
    party,
    squad_of,
    vehicle_of,
)
from rules.rolling_road.state import Leg, Terrain, Thing, Unit

GUNS, ASSAULT = "-guns", "-assault"
"""What follows a unit's id in the key of a choice. The id alone is its move."""
FLAT_OUT, BEST, HOLD, HOP = "flat", "best", "hold", "hop"

_ALWAYS_LISTED = (0, 30, -30, 65, -65, 90, -90, 180)
_MOST_TARGETS = 20


def turn_parts(at: Position) -> list[Part]:
    """Each unit's whole turn. Those that move later allow for where the earlier ones should end."""
    layout, parts = Layout(at), []
    able, shooting = movers(at, at.state.active), {}
    for unit in able:
        lookout = Lookout(layout, unit)
        racing, fighting = lookout.lines("move", more_to_come=True), lookout.lines("move")
        layout.put(unit, fighting[0].course)
        leaves = fighting[0].course.leaves
        races = (
            not leaves and fighting[0].value + INCHES_A_POINT * _firepower(layout, unit) <= racing[0].value
        )
        lines = racing if races else fighting
        layout.shapes[unit.id] = lookout.start
        move = _move_choice(lookout, lines, "move")
        guns = _intended_guns(layout, unit, FLAT_OUT if races else BEST, moves=True)
        parts.append(_part(at, unit, [move, guns, *_intended_assault(layout, unit)]))
        layout.put(unit, lines[0].course)
        if not (races or leaves):
            shooting[unit.id] = guns
    # With nothing to attack once all have moved, going flat out costs nothing: it may still stay where it is.
    for key, guns in shooting.items():
        if not (_firepower(layout, at.state.units[key]) or _fighting(at, at.state.units[key])):
            guns.default = FLAT_OUT
    for unit in at.state.on_table(at.state.active):
        if unit not in able and _firepower(layout, unit):
            guns = _intended_guns(layout, unit, BEST, moves=False)
            parts.append(_part(at, unit, [guns, *_intended_assault(layout, unit)]))
    return sorted(parts, key=lambda part: (len(part.key), part.key))


def _fighting(at: Position, carrier: Unit) -> bool:
    return any(map(at.state.fighting, party(at, carrier)))


def move_parts(at: Position, leg: Leg) -> list[Part]:
    """For the units that have just rolled for this leg."""
    layout, parts = Layout(at), []
    for unit in movers(at, at.state.active):
        if unit.speed:
            lookout = Lookout(layout, unit)
            lines = lookout.lines(leg)
            parts.append(_part(at, unit, [_move_choice(lookout, lines, leg)]))
            layout.put(unit, lines[0].course)
    return parts


def gun_parts(at: Position, *, odds: bool = False) -> list[Part]:
    """With the moves made, and passengers apart from their transports. `odds` are for one who is asked."""
    layout, parts = Layout(at), []
    able = movers(at, at.state.active)
    for carrier in at.state.on_table(at.state.active):
        for unit in party(at, carrier):
            targets = [
                _target(at, "Shoot", thing, str(of_shots(at, thing, aimed)) if odds else "")
                for thing in (quarry(layout, unit) if can_fire(at, unit) else ())
                if (aimed := aim(layout, unit, thing))
            ]
            if targets or unit in able:
                intent = at.state.intents.get(carrier.id + GUNS, BEST)
                if unit in able and intent not in (HOLD, FLAT_OUT) and carrier.id + GUNS in at.state.intents:
                    intent = intent if _can_attack(layout, carrier) else FLAT_OUT
                parts.append(_part(at, unit, [_guns(unit, targets, intent, moves=unit in able)]))
    return parts


def assault_parts(at: Position) -> list[Part]:
    layout, parts = Layout(at), []
    able = movers(at, at.state.active)
    for carrier in at.state.on_table(at.state.active):
        for unit in party(at, carrier):
            targets = assault_targets(layout, unit) if can_assault(at, unit) else []
            options = [
                *_no_assault(hopping=hops(at, unit) and unit in able),
                *(_target(at, _verb(at, unit), t, of_assault(layout, unit, t)) for t in targets),
            ]
            intent = at.state.intents.get(carrier.id + ASSAULT, AUTO)
            if intent not in [one.key for one in options]:
                value, best = best_assault(at, unit, targets)
                intent = best.id if best and value > 0.3 * hops(at, unit) else options[0].key
            if len(options) > 1:
                choice = Choice(key=unit.id, label="Assault", options=options[:_MOST_TARGETS], default=intent)
                parts.append(_part(at, unit, [choice]))
    return parts


def _part(at: Position, unit: Unit, choices: list[Choice]) -> Part:
    rolled = f" (rolled {unit.speed})" if unit.speed else ""
    return Part(key=unit.id, label=name_of(at, unit) + rolled, choices=choices)


def _can_attack(layout: Layout, carrier: Unit) -> bool:
    """Whether it or its passengers would give anything up by going flat out."""
    at = layout.at
    return _fighting(at, carrier) or any(
        (can_fire(at, unit) and any(aim(layout, unit, thing) for thing in quarry(layout, unit)))
        or (can_assault(at, unit) and assault_targets(layout, unit))
        for unit in party(at, carrier)
    )


def _firepower(layout: Layout, carrier: Unit) -> float:
    """The victory points that its shots and assaults are worth from where it stands."""
    at, worth = layout.at, 0.0
    for unit in party(at, carrier):
        worth += best_shot(layout, unit)[0] if can_fire(at, unit) else 0
        worth += best_assault(at, unit, assault_targets(layout, unit))[0] if can_assault(at, unit) else 0
    return worth


def _move_choice(lookout: Lookout, lines: Sequence[RacingLine], leg: Leg) -> Choice:
    unit, rams = lookout.unit, {move: key for key, move in lookout.rams(leg).items()}
    listed = [line for line in lines if line is lines[0] or line.move in rams or _is_plain(line.move)]

    def detail(line: RacingLine) -> str:
        why = reason(lookout.layout, unit, line.move) if line is lines[0] and not line.course.leaves else []
        deeds, hazards = outcome(lookout.layout, unit, line.move, line.course, leg)
        return ", ".join([*why, *deeds, *hazards]) or "clear road"

    options = {
        str(line.move): option(
            str(line.move), f"Ram {rams[line.move]}" if line.move in rams else line.move.label, detail(line)
        )
        for line in listed
    }
    notation = f"Such as `{unit.id} {unit.speed} left 20`. Left and right are as the racers see them."
    return Choice(
        key=unit.id,
        label="Move",
        options=list(options.values()),
        default=str(lines[0].move),
        notation=notation,
    )


def _is_plain(move: Move) -> bool:
    return move.bearing in _ALWAYS_LISTED and not move.facing


def _near(layout: Layout, carrier: Unit, reach: float) -> list[Thing]:
    """What some move could bring within `reach`: the enemy, then the terrain."""
    ours = layout.shapes[carrier.id]
    reach += 2 * carrier.speed
    return [thing for thing in quarry(layout, carrier) if within(ours, layout.shapes[thing.id], reach)]


def _intended_guns(layout: Layout, carrier: Unit, default: str, *, moves: bool) -> Choice:
    at = layout.at
    ranges = [gun.range for unit in party(at, carrier) for gun in guns_of(at, unit).values()]
    near = _near(layout, carrier, max(ranges)) if ranges else []
    return _guns(carrier, [_target(at, "Shoot", thing) for thing in near], default, moves=moves)


def _guns(unit: Unit, targets: Sequence[Option], intent: str, *, moves: bool) -> Choice:
    options = [
        *[option(FLAT_OUT, "Flat out", "Roll for speed and move again, with no shooting or assault.")]
        * moves,
        option(BEST, "Shoot", "At the best target in reach."),
        *targets[:_MOST_TARGETS],
        option(HOLD, "Hold fire"),
    ]
    default = intent if any(one.key == intent for one in options) else BEST
    return Choice(key=unit.id + GUNS, label="Then", options=options, default=default)


def _intended_assault(layout: Layout, carrier: Unit) -> list[Choice]:
    """A menu only when something could be in reach after its move, or it has an assault move."""
    at = layout.at
    unit = party(at, carrier)[-1]
    if not (squad_of(at, unit) or ball_of(at, unit)):
        return []
    charges = squad_of(at, unit) and not unit.aboard
    near = _near(layout, carrier, CHARGE_REACH if charges else BOARDING_REACH)
    # Passengers can only board a vehicle. Anything else is for their transport's wreckin' ball.
    attackers = [(carrier if unit.aboard and not vehicle_of(at, thing) else unit, thing) for thing in near]
    targets = [
        _target(at, _verb(at, by), thing) for by, thing in attackers if squad_of(at, by) or ball_of(at, by)
    ]
    options = [
        option(AUTO, "If it pays", "Only with a target in reach, and good odds."),
        *_no_assault(hopping=hops(at, carrier)),
        *targets[:_MOST_TARGETS],
    ]
    if not (targets or hops(at, carrier)):
        return []
    return [Choice(key=carrier.id + ASSAULT, label="Assault", options=options, default=AUTO)]


def _no_assault(*, hopping: bool) -> list[Option]:
    """An Eldar jetbike that makes no charge still has its move (ROAD-9), unless its owner gives that up."""
    if not hopping:
        return [option(NOTHING, "No assault")]
    return [
        option(HOP, "Move on", "Another D6 inches, with no charge."),
        option(NOTHING, "Stay put", "No charge, and no assault move."),
    ]


def _verb(at: Position, unit: Unit) -> str:
    return "Board" if unit.aboard else "Charge" if squad_of(at, unit) else "Swing at"


def _target(at: Position, verb: str, thing: Thing, odds: str = "") -> Option:
    armour = f", armour {thing.armour}" if isinstance(thing, Terrain) else ""
    detail = f"{name_of(at, thing)} (♥{health(at, thing)[0]} left{armour})"
    return option(thing.id, f"{verb} {thing.id}", f"{detail}: {odds}" if odds else detail)


class GunsDrafter(Drafter):
    """A standing order usually answers this plan, so its odds are worked out only when it is shown."""

    SUBJECT = "guns"

    def __init__(self, at: Position, plan: Plan) -> None:
        super().__init__(plan)
        self.at = at

    @cached_property
    def _with_odds(self) -> list[Part]:
        return gun_parts(self.at, odds=True)

    def parts(self, picks: Picks) -> list[Part]:
        return self._with_odds

    def read(self, text: str) -> str:
        return Drafter(self.plan).read(text)
