"""Hits on a warrior or a beast: wounds, saves, injuries and fire."""

from dataclasses import dataclass

from rules.core.board.scene import Point
from rules.core.board.shapes import Shape, rectangle
from rules.core.carry.crews import Blame, Harm
from rules.core.engine.combat import successes, to_wound
from rules.pit_race.events.fighting import Hurt, Injury
from rules.pit_race.nerve import stat_test
from rules.pit_race.position import Position, Race, Target, knack, note, shape_of, who
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import footing, nearest_free

KNOCK, FLAME = 3, 4
"""The strength of a crash or a fall, and of a fire."""


@dataclass(frozen=True)
class Hit:
    by: Blame
    strength: int = KNOCK
    save: int = 0
    damage_die: int = 1
    flame: bool = False
    injury_dice: int = 1
    blast: bool = False


def damage_of(table: Race, hit: Hit) -> int:
    return table.roll("damage", hit.damage_die, 1, hit.by.seat)[0] if hit.damage_die > 1 else 1


def credit(table: Race, by: Blame, victim: Target, **facts: bool) -> None:
    """Only a warrior's own doing earns experience, and only against someone else's mob."""
    if by.fighter is None or by.seat == victim.seat or (isinstance(victim, Body) and victim.borrowed):
        return
    harm = Harm(by=by, seat=victim.seat, victim=_roster_id(victim), vehicle=isinstance(victim, Car), **facts)
    table.state.harms.append(harm)


def _roster_id(victim: Target) -> str:
    if isinstance(victim, Car):
        return victim.motor.id
    return victim.fighter.type if victim.seat is None else victim.fighter.id


def credit_finish(table: Race, by: Blame | None, victim: Target) -> None:
    wanted = (by, victim.seat, _roster_id(victim), isinstance(victim, Car))
    for harm in reversed(table.state.harms):
        if (harm.by, harm.seat, harm.victim, harm.vehicle) == wanted and not harm.overkill:
            harm.finished = True
            return


def wound_needed(at: Position, body: Body, strength: int) -> int | None:
    if plating := knack(at, body, "plating"):
        return plating - strength if plating - strength <= 6 else None
    return to_wound(strength, body.fighter.stats.t)


def _saved(table: Race, body: Body, hit: Hit) -> bool:
    worn = [
        trait.save for key in body.fighter.traits if (trait := table.content.traits.get(key)) and trait.save
    ]
    bonus = knack(table, body, "save") + (hit.flame or hit.blast) * knack(table, body, "template-save")
    needs = (min(worn, default=7) - bonus - hit.save, 7 - min(3, knack(table, body, "dodge-save")))
    return any(need <= 6 and successes(table, "save", max(2, need), 1, body.seat) for need in needs)


def hit_body(table: Race, body: Body, hit: Hit) -> None:
    if table.state.first_home is not None or (body.state == "down" and knack(table, body, "play-dead")):
        return
    if not successes(table, "to wound", wound_needed(table, body, hit.strength), 1, hit.by.seat):
        table.emit(Hurt(who=who(body), injury="unhurt"))
    elif _saved(table, body, hit):
        table.emit(Hurt(who=who(body), injury="saved"))
    else:
        for _ in range(damage_of(table, hit)):
            _wound(table, body, hit)
    if hit.flame and body.state != "out":
        ignite(table, body, hit.by)


def _wound(table: Race, body: Body, hit: Hit) -> None:
    if body.state == "out":
        credit(table, hit.by, body, overkill=True)
        return
    already_down = not body.up
    credit(table, hit.by, body, already_down=already_down)
    body.wounds = min(body.wounds + 1, body.fighter.stats.w)
    injury: Injury = "wounded"
    if knack(table, body, "plating"):
        injury = "out" if successes(table, "injury", 4, 1, hit.by.seat) else "unhurt"
    elif body.wounds >= body.fighter.stats.w:
        injury = _injury(table, body, max(table.roll("injury", 6, hit.injury_dice, hit.by.seat)))
    if injury in ("down", "out"):
        body.felled_by = hit.by
        _fell(table, body, injury)
    table.emit(Hurt(who=who(body), injury=injury, already_down=already_down))


def _injury(table: Race, body: Body, die: int) -> Injury:
    if die > 2 + knack(table, body, "flesh-wound"):
        return "out" if die == 6 else "down"
    body.flesh_wounds += 1
    stats = body.fighter.stats
    # A skill that was 0 to begin with cannot be lost.
    return "out" if body.flesh_wounds >= min(stats.ws or 9, stats.bs or 9) else "flesh-wound"


def _fell(table: Race, body: Body, injury: Injury) -> None:
    body.state = "down" if injury == "down" else "out"
    if injury == "out":
        body.burning = None
        credit_finish(table, body.felled_by, body)
        for other in table.state.bodies.values():
            other.eaten = {place: beast for place, beast in other.eaten.items() if beast != body.id}


def ignite(table: Race, target: Target, by: Blame) -> None:
    if not target.burning and successes(table, "ignite", 4, 1, by.seat):
        target.burning = by.model_copy(update={"weapon": "fire"})
        note(table, "ignited", target)


def still_burning(table: Race, target: Target) -> Hit | None:
    """The recovery roll for a fire, and the hit that it deals if it burns on."""
    if not (by := target.burning):
        return None
    if successes(table, "fire", 4, 1, target.seat):
        target.burning = None
    note(table, "burning" if target.burning else "extinguished", target)
    return Hit(by, FLAME) if target.burning else None


def entangle(table: Race, body: Body) -> None:
    body.entangled = body.dazed = True
    note(table, "entangled", body)


def recover(table: Race, body: Body) -> None:
    if body.entangled and body.up:
        body.entangled = body.dazed = not stat_test(table, body, "break free", body.fighter.stats.s)
        note(table, "struggled" if body.entangled else "broke-free", body)
    if body.state == "down":
        injury = _injury(table, body, table.roll("recovery", 6, 1, body.seat)[0])
        if injury == "flesh-wound":
            body.state = "up"
        else:
            _fell(table, body, injury)
        table.emit(Hurt(who=who(body), injury=injury, recovery=True))
    if hit := still_burning(table, body):
        hit_body(table, body, hit)


def set_down(table: Race, body: Body, near: Point | None = None, *, outside_pit: bool = False) -> None:
    """Put him on foot, by default beside wherever he is."""
    spot = Shape(*(near or shape_of(table, body)[:2]), 0, 0.5, 0.5, True)
    if outside_pit:
        spot = spot.at(nearest_free(table, spot, [rectangle(table.content.track.pit)]))
    body.at, body.where, body.host = footing(table, spot, body.id), "foot", None
