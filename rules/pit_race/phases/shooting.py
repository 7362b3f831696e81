"""The shooting phase."""

from dataclasses import replace

from rules.core.engine.combat import chance, confirmed, successes
from rules.core.engine.decisions import Choose
from rules.core.model import Seat
from rules.core.wording import MOST_OPTIONS, option, percent, plain
from rules.pit_race.events.fighting import Shot
from rules.pit_race.gunnery import FIXED, SUSTAINED, Volley, can_act, in_sight, volleys
from rules.pit_race.nerve import ld_test
from rules.pit_race.orders import NO, SHOOT
from rules.pit_race.phases.crashes import strike
from rules.pit_race.phases.ending import Acts, AsksAndJudges
from rules.pit_race.phases.injuries import Hit, entangle, hit_body
from rules.pit_race.position import Race, Target, apart, blame, exposed, knack, note, shape_of, who
from rules.pit_race.state import Body

_FLAME_SPREAD, _ZZAP_REACH = 1, 6
_WORTH_THE_AMMO = 0.02


class Shoot(Acts, kind="shoot"):
    seat: Seat

    def act(self, table: Race) -> None:
        for body in table.state.mob_of(self.seat):
            if can_act(table, body) and not table.state.cars[self.seat].just_out:
                table.then(*[Zzap(body=body.id)] * bool(knack(table, body, "zzap")), PickTarget(body=body.id))


class PickTarget(AsksAndJudges, kind="aim"):
    body: str
    again: bool = False

    def question(self, table: Race) -> Choose | None:
        body = table.state.bodies[self.body]
        if body.seat is None or not (offered := volleys(table, body)[: MOST_OPTIONS - 1]):
            return None
        options = [
            option(
                one.key,
                f"{one.name} at {who(one.target)}",
                f'{one.distance:.0f}" away. Each shot hits {percent(chance(one.need))} of the time.',
            )
            for one in offered
        ]
        return Choose(
            seat=body.seat,
            task="pick a target",
            hint=f"{plain(body.fighter.name)} has a shot.",
            options=[*options, option(NO, "Hold fire")],
            default=options[0].key if offered[0].worth >= _WORTH_THE_AMMO else NO,
            order=SHOOT,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        body = table.state.bodies[self.body]
        for volley in (one for one in volleys(table, body) if one.key == answer):
            fire(table, volley, reroll=not self.again)
            still = not body.moved and (body.host is None or not table.state.cars[body.host].moved)
            if still and volley.place != FIXED and volley.edge("rapid-fire") and not self.again:
                body.reloading = 0
                table.then(PickTarget(body=self.body, again=True))


def _sustained(table: Race, volley: Volley, reroll: bool) -> list[int]:
    dice = table.roll("sustained fire", 6, volley.sustained, volley.firer.seat)
    worst = min(dice, key=lambda die: SUSTAINED[die - 1], default=5)
    if reroll and volley.edge("sustained-reroll") and SUSTAINED[worst - 1] <= 1:
        dice[dice.index(worst)] = table.roll("sustained fire re-roll", 6, 1, volley.firer.seat)[0]
    return dice


def _runs_out(table: Race, volley: Volley) -> bool:
    firer, shot = volley.firer, volley.shot
    if shot.thrown:
        first, firer.has_thrown = not firer.has_thrown, True
        if first and volley.edge("first-grenade"):
            return False
    if successes(table, "ammo", shot.ammo, 1, firer.seat, reroll=bool(volley.edge("ammo-reroll"))):
        return False
    return not (volley.edge("ammo-save") and successes(table, "ammo save", 4, 1, firer.seat))


def fire(table: Race, volley: Volley, *, reroll: bool) -> None:
    firer, shot, target, need = volley.firer, volley.shot, volley.target, volley.need
    sustained = _sustained(table, volley, reroll)
    shots = sum(SUSTAINED[die - 1] for die in sustained) if sustained else 1
    dice = [] if shot.flame else table.roll("to hit", 6, shots, firer.seat)
    hits = shots if shot.flame else confirmed(table, "to hit", need, dice, firer.seat)
    emptied = shot.once or ((shot.flame or shot.thrown or 6 in sustained + dice) and _runs_out(table, volley))
    if emptied and volley.place == FIXED:
        table.state.cars[firer.host or 0].jammed = True
    elif emptied:
        firer.empty.append(volley.place)
    if shot.reloads:
        firer.reloading = table.state.round + 1
    table.emit(
        Shot(
            who=who(firer),
            weapon=volley.name,
            target=who(target),
            line=(shape_of(table, firer)[:2], shape_of(table, target)[:2]),
            shots=shots,
            hits=hits,
            expected=float(shots * chance(need)),
            emptied=emptied,
        )
    )
    if shot.entangles:
        if hits and isinstance(target, Body):
            entangle(table, target)
        return
    by, dice_count = blame(firer, volley.arm.key), 1 + volley.edge("injury-dice")
    hit = Hit(by, volley.strength, shot.save, shot.damage_die, shot.flame, dice_count, shot.blast)
    caught = [
        body
        for body in (table.state.on_foot() if shot.flame else ())
        if body not in (target, firer)
        and exposed(table, body)
        and apart(table, body, target) <= _FLAME_SPREAD
    ]
    for victim in [target] * hits + [*caught]:
        extra = table.roll("strength", 6, 1, firer.seat)[0] if shot.strength_die else 0
        strike(table, victim, replace(hit, strength=hit.strength + extra), volley.location)


class Zzap(Acts, kind="zzap"):
    body: str

    def act(self, table: Race) -> None:
        state, body = table.state, table.state.bodies[self.body]
        if not can_act(table, body):
            return
        mobs = [other for seat in state.order for other in state.mob_of(seat) if other is not body]
        near = [other for other in mobs if apart(table, body, other) <= _ZZAP_REACH]
        energy = sum((other.fighter.type != "grot") + other.boarder for other in near)
        if table.roll("zzap", 6, 1, body.seat)[0] > energy:
            return
        reach = sum(table.roll("zzap range", 6, 4, body.seat))
        hit = Hit(blame(body, "zzap"), table.roll("strength", 6, 1, body.seat)[0] + 1, save=-2, damage_die=3)
        foes = [foe for foe in in_sight(table, body) if apart(table, body, foe) <= reach]
        target: Target | None = min(foes, key=lambda foe: apart(table, body, foe), default=None)
        if target and ld_test(table, body, "zzap aim"):
            note(table, "zzap", body, target)
            strike(table, target, hit)
        else:
            note(table, "zzap-wild", body)
        hit_body(table, body, Hit(hit.by, hit.strength))
