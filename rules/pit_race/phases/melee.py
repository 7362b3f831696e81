"""The melee phase."""

from typing import Literal

from rules.core.carry.crews import Blame
from rules.core.engine.decisions import Choose
from rules.core.model import Seat
from rules.core.wording import option, plain
from rules.pit_race.advice import might
from rules.pit_race.events.fighting import Fought
from rules.pit_race.nerve import initiative, ld_test, stat_test
from rules.pit_race.orders import MELEE
from rules.pit_race.phases.crashes import hit_car
from rules.pit_race.phases.damage import any_of
from rules.pit_race.phases.ending import Acts, AsksAndJudges
from rules.pit_race.phases.injuries import Hit, hit_body, set_down
from rules.pit_race.position import Race, added, apart, blame, exposed, knack, note, shape_of, weapons_of, who
from rules.pit_race.state import Body, Car
from rules.pit_race.travel import ahead

ARMS_LENGTH, BEAST_REACH = 1, 2
_BOWLED_OVER = 0.3


def engaged(table: Race, body: Body) -> list[Body]:
    """The standing foes whom someone on foot can fight, the nearest first."""
    if not exposed(table, body):
        return []
    foes = [foe for foe in table.state.on_foot() if foe.seat != body.seat and foe.up and exposed(table, foe)]
    near = [
        foe for foe in foes if apart(table, body, foe) <= (BEAST_REACH if foe.seat is None else ARMS_LENGTH)
    ]
    return sorted(near, key=lambda foe: apart(table, body, foe))


def defenders(table: Race, car: Car) -> list[Body]:
    """The driver fights last."""
    standing = [body for body in table.state.riders(car) if body.up]
    return [body for body in standing if body.id != car.driver] or standing


class Melee(Acts, kind="melee"):
    seat: Seat

    def act(self, table: Race) -> None:
        for body in table.state.bodies.values():
            if body.boarder and knack(table, body, "wrecka"):
                table.then(*[WreckWheels(body=body.id)] * (body.seat == self.seat))
            elif body.boarder and self.seat in (body.seat, body.host):
                table.then(Repel(body=body.id))
            elif body.where == "foot" and body.seat == self.seat and not table.state.cars[self.seat].just_out:
                table.then(Brawl(body=body.id))


class Repel(AsksAndJudges, kind="repel"):
    body: str

    def question(self, table: Race) -> Choose | None:
        state, body = table.state, table.state.bodies[self.body]
        if not body.boarder or not body.up or body.host is None or body.seat is None:
            return None
        car, picks = state.cars[body.host], bool(knack(table, body, "pick-foe"))
        foes = [foe for foe in state.riders(car) if foe.up] if picks else defenders(table, car)
        if not foes:
            return None
        best = max(foes, key=lambda foe: (picks and foe.id == car.driver, might(table, foe)))
        return Choose(
            seat=body.seat if picks else car.seat,
            task="pick a foe" if picks else "repel a boarder",
            hint=f"{plain(str(who(body)))} is aboard {plain(str(who(car)))}. Who does he fight?",
            options=[option(f.id, f.fighter.name, f"WS {f.fighter.stats.ws - f.flesh_wounds}") for f in foes],
            default=best.id,
            order=MELEE,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        fight(table, table.state.bodies[self.body], table.state.bodies[answer])


class Brawl(Acts, kind="brawl"):
    body: str

    def act(self, table: Race) -> None:
        body = table.state.bodies[self.body]
        if body.up and (foes := engaged(table, body)):
            fight(table, body, foes[0])


class WreckWheels(Acts, kind="wreck"):
    """A boarder who clings to the outside."""

    body: str

    def act(self, table: Race) -> None:
        body = table.state.bodies[self.body]
        if not body.boarder or not body.up or body.host is None:
            return
        car = table.state.cars[body.host]
        if not body.charged and car.moved and not stat_test(table, body, "hold on", body.fighter.stats.s):
            set_down(table, body, ahead(car.pose, -shape_of(table, car).a - 1)[:2])
            note(table, "thrown-off", body)
            hit_body(table, body, Hit(Blame(weapon="fall")))
            return
        note(table, "wrecking", body, car)
        for _ in range(body.fighter.stats.a):
            hit_car(table, car, blow_of(table, body), "wheels")


def blow_of(table: Race, body: Body, foe: Body | None = None) -> Hit:
    """With his best weapon."""
    strength, piercing, _, weapon = _best_blow(table, body)
    taken = knack(table, foe, "melee-taken") if foe else 0
    return Hit(blame(body, weapon), max(0, strength + taken), -piercing)


def _best_blow(table: Race, body: Body) -> tuple[int, int, int, str]:
    """Its strength, what it takes off a save, what it adds to his score, and the weapon."""
    held = weapons_of(table, body)
    own = body.fighter.stats.s + knack(table, body, "melee-strength")
    # A pistol is a melee weapon too (MOB-01).
    if not any(w.blow.strength or w.blow.save if w.blow else w.one_hand for w in held.values()):
        own += knack(table, body, "bare-strength")
    # He strikes with what he holds, even a whip that is weaker than his fists.
    armed = any(w.blow for w in held.values()) and not any(w.one_hand and not w.blow for w in held.values())
    blows = [] if armed else [(own, 0, 0, "melee")]
    for place, weapon in held.items():
        if blow := weapon.blow:
            arm = body.fighter.weapons[place]
            strength = (
                blow.strength + (0 if blow.own_strength else own) + added(table, arm.traits, "strength")
            )
            blows.append((strength, -blow.save, added(table, arm.traits, "aim"), arm.key))
    return max(blows, key=lambda blow: blow[:3])


def _attack_dice(table: Race, body: Body, foe: Body) -> list[int]:
    if body.dazed or (foe.charged and knack(table, foe, "daze") and not ld_test(table, body, "daze")):
        return []
    doubled = knack(table, body, "double-attacks") or (
        body.charged and knack(table, body, "double-on-charge")
    )
    attacks = body.fighter.stats.a * (2 if doubled else 1) + knack(table, body, "attacks")
    held = weapons_of(table, body).values()
    hindered = any(not w.one_hand and not (w.shot and (w.shot.thrown or w.shot.entangles)) for w in held)
    two_hands = sum(weapon.one_hand for weapon in held) >= 2 and not hindered
    return table.roll(
        "melee", 6, attacks + two_hands + body.charged * knack(table, body, "charge-attacks"), body.seat
    )


def _score(table: Race, body: Body, foe: Body, dice: list[int], theirs: list[int]) -> int:
    state = table.state
    score = max(dice, default=0) + body.fighter.stats.ws - body.flesh_wounds + theirs.count(1)
    score += max(0, dice.count(6) - 1) * (1 + knack(table, body, "critical"))
    score += body.charged * (1 + knack(table, body, "charge")) + _best_blow(table, body)[2]
    colours = () if foe.seat is None else (state.cars[foe.seat].mob, state.cars[foe.seat].faction)
    score += bool(knack(table, foe, "hated") or set(colours) & set(body.fighter.hates))
    if knack(table, foe, "fear") and not knack(table, body, "fear"):
        score -= not ld_test(table, body, "fear")
    if knack(table, foe, "swarm"):
        near = [
            other for other in state.bodies.values() if other.up and apart(table, body, other) <= BEAST_REACH
        ]
        friends = sum(other.seat == body.seat and other is not body for other in near)
        score -= max(0, sum(other.seat is None for other in near) - friends)
    return score


def fight(table: Race, body: Body, foe: Body) -> None:
    table.state.beasts_roused |= None in (body.seat, foe.seat)
    if body.charged and (strength := knack(table, body, "pounce")):
        hit_body(table, foe, Hit(blame(body, "melee"), strength))
    loser = foe
    if foe.up:
        pair = body, foe
        dice = _attack_dice(table, body, foe), _attack_dice(table, foe, body)
        scores = _score(table, body, foe, *dice), _score(table, foe, body, *dice[::-1])
        merits = [
            (s, knack(table, one, "win-draws"), initiative(one)) for s, one in zip(scores, pair, strict=True)
        ]
        won: Literal[0, 1] | None = None if merits[0] == merits[1] else 0 if merits[0] > merits[1] else 1
        table.emit(Fought(who=who(body), foe=who(foe), scores=scores, winner=won))
        if won is not None:
            loser = pair[1 - won]
            _beat(table, pair[won], loser, max(1, abs(scores[0] - scores[1])))
    body.charged = foe.charged = False
    # A beast has not climbed on, so it throws nobody off: a driver who is only down is not out (PIT-R11).
    if not loser.up and loser.host is not None and None not in (body.seat, foe.seat):
        set_down(table, loser)
        if loser.state == "down":
            note(table, "thrown-off", loser)


def _beat(table: Race, winner: Body, loser: Body, hits: int) -> None:
    if knack(table, winner, "chuck"):
        [inches] = table.roll("chuck", 6, 1, winner.seat)
        here = shape_of(table, loser)
        set_down(
            table, loser, ahead((here.x, here.y, table.content.track.outward(here)), inches + here.b)[:2]
        )
        note(table, "chucked", loser, amount=inches)
        struck = [one for one in table.state.on_foot() if one not in (loser, winner) and exposed(table, one)]
        struck = [one for one in struck if apart(table, loser, one) <= _BOWLED_OVER][:1]
        for victim in (loser, *struck):
            hit_body(table, victim, Hit(blame(winner, "melee"), -(-inches // 2) if struck else inches))
        return
    for _ in range(hits):
        hit_body(table, loser, blow_of(table, winner, loser))
    held = list(weapons_of(table, loser))
    if knack(table, winner, "eat") and held and not stat_test(table, loser, "snatch", initiative(loser)):
        [place] = any_of(table, held, "weapon")
        loser.eaten[place] = winner.id
        note(table, "ate", winner, loser)
