"""Going out of control, crashes and collisions. Each can lead to the others, so they share a file."""

from functools import partial

from rules.core.board.paths import Leg
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import option, percent
from rules.grand_prix import odds
from rules.grand_prix.asking import JINK, NO, YES, small_choice
from rules.grand_prix.events.damage import Collided
from rules.grand_prix.events.driving import Blocked, Crashed, LostControl, Stopped
from rules.grand_prix.ground import Met, first_met
from rules.grand_prix.moving import forfeit, glance_off, stop, swing, travel
from rules.grand_prix.phases.damage import Penetrate, RollDamage
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.position import Race
from rules.grand_prix.routes import LEFT, RIGHT
from rules.grand_prix.showing.sheets import mishap_words
from rules.grand_prix.state import Racer


class Risky(Manoeuvre):
    """A test whose failure is a roll for going out of control."""

    def failed(self, table: Race, racer: Racer) -> None:
        table.then(LoseControl(seat=self.seat))


class Rattling(Manoeuvre):
    """A test within an attack, which ends in one such roll at most (GP-R12)."""

    def failed(self, table: Race, racer: Racer) -> None:
        racer.rattled = True


class Settle(Step, kind="settle"):
    seat: Seat

    def run(self, table: Race) -> None:
        if table.state.racers[self.seat].rattled:
            table.then(LoseControl(seat=self.seat))


class LoseControl(Step, kind="lose_control"):
    seat: Seat
    plus: int = 0
    turning: int = 0
    """The side of the turn that it was attempting."""

    def run(self, table: Race) -> None:
        racer, seat = table.state.racers[self.seat], self.seat
        racer.rattled = racer.airborne
        if racer.airborne or not racer.running:
            return
        row = table.content.mishap(table.roll("out of control", 6, seat=seat)[0] + self.plus)
        turning = self.turning or (racer.route[0].side if racer.route and racer.grip else 0)
        racer.shaken, racer.grip = True, 0
        racer.astray |= bool(row.slide or row.swerve)
        any_side = partial(table.pick, "side", (LEFT, RIGHT), seat)
        if row.missed_shift:
            racer.gear, racer.left = max(1, racer.gear - 1), racer.left / 2
            racer.stint = min(racer.stint, racer.left)
        if row.swerve:
            swing(table, racer, racer.pose[2] + row.swerve * any_side())
        if row.slide:
            table.then(Skid(seat=seat, length=row.slide, slant=90 * (-turning or any_side())))
        if row.spin:
            table.then(Skid(seat=seat, length=table.roll("slide", 6, seat=seat)[0]))
            table.then(SpinToRest(seat=seat, heading=table.roll("heading", 360, seat=seat)[0]))
        table.then(*(RollDamage(seat=seat) for _ in range(row.damage_rolls)))
        table.emit(LostControl(seat=seat, result=row.name, effect=mishap_words(row)))


class SpinToRest(Step, kind="spin_to_rest"):
    seat: Seat
    heading: int

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if racer.running:
            swing(table, racer, self.heading)
            stop(racer)


class Skid(Step, kind="skid"):
    """A move that nobody chose: a slide or a rebound."""

    seat: Seat
    length: float
    slant: float = 0.0
    rebound: bool = False
    resumed: bool = False

    def run(self, table: Race) -> None:
        racer = table.state.racers[self.seat]
        if not racer.running or (self.resumed and racer.stopped):
            return
        leg = Leg(self.length, slant=self.slant)
        met = first_met(table, racer, racer.pose, leg, racer.crossed)
        travel(table, racer, leg, met.share)
        if self.rebound and met.solid and racer.running:
            stop(racer)
            table.emit(Stopped(seat=self.seat, by="second crash", rules=["GP-R10"]))
            return
        meet(table, racer, met)
        if met.what == "ground":
            table.then(self.model_copy(update={"length": self.length * (1 - met.share), "resumed": True}))


def meet(table: Race, racer: Racer, met: Met, *, landing: bool = False) -> None:
    """What comes of running into something."""
    if met.what is None or not racer.running:
        return
    if met.what == "ground":
        racer.crossed.append(met.key)
        table.then(GroundTest(seat=racer.seat))
    elif met.what == "fence":
        racer.rattled = False
        stop(racer)
        swing(table, racer, racer.pose[2])
        table.emit(Stopped(seat=racer.seat, by="fence", rules=["GP-B8"]))
    elif met.solid:
        _crash(table, racer, met)
    else:
        assert met.other is not None
        _collide(table, racer, table.state.racers[met.other], met, landing)


def _crash(table: Race, racer: Racer, met: Met) -> None:
    assert met.what in ("wall", "boulder", "vehicle")
    seat, unspent, gear = racer.seat, racer.left, racer.gear
    heading = met.away - 90.5 + table.roll("rebound", 180, seat=seat)[0]
    table.emit(Crashed(seat=seat, into=met.what, point=racer.pose[:2], gear=gear, other=met.other))
    if met.other is not None:
        strength = odds.impact(table, racer, odds.velocity(racer))
        table.then(Penetrate(seat=met.other, by=seat, strength=strength))
    racer.left = racer.stint = racer.turbo = 0
    swing(table, racer, heading)
    table.then(
        Skid(seat=seat, length=unspent / 2, rebound=True), *(RollDamage(seat=seat) for _ in range(gear))
    )
    if met.other is not None:
        table.then(Settle(seat=met.other))


def _collide(table: Race, racer: Racer, other: Racer, met: Met, landing: bool) -> None:
    forfeit(table, racer)
    glance_off(table, racer, met.away)
    racer.astray = True
    if other.seat in racer.collided:
        table.emit(Blocked(seat=racer.seat, by=other.seat))
        return
    racer.collided.append(other.seat)
    other.collided.append(racer.seat)
    closing = odds.closing_speed(racer, other, landing=landing)
    point = ((racer.pose[0] + other.pose[0]) / 2, (racer.pose[1] + other.pose[1]) / 2)
    table.emit(Collided(seat=racer.seat, other=other.seat, closing=closing, point=point))
    dealt, taken = odds.impact(table, racer, closing), odds.impact(table, other, closing)
    table.then(
        OfferJink(seat=other.seat, by=racer.seat, strength=dealt, hits=1),
        Penetrate(seat=other.seat, by=racer.seat, strength=dealt),
        Penetrate(seat=racer.seat, by=other.seat, strength=taken),
        *(ControlTest(seat=one.seat) for one in (racer, other)),
        *(Settle(seat=one.seat) for one in (racer, other)),
    )


class GroundTest(Risky, kind="ground_test"):
    RULES, WHY = ("GP-26", "GP-R16"), "ground"


class ControlTest(Rattling, kind="control_test"):
    RULES, WHY = ("GP-30",), "control"

    def run(self, table: Race) -> None:
        if not table.state.racers[self.seat].rattled:
            super().run(table)


class OfferJink(Asks, kind="offer_jink"):
    seat: Seat
    by: Seat
    strength: int
    hits: float
    """How many to expect."""

    def question(self, table: Race) -> Choose | None:
        racer = table.state.racers[self.seat]
        plain = odds.harm(table, racer, self.strength, self.hits)
        if not (racer.running and plain) or racer.stopped:
            return None
        chance = odds.chance(table, racer)
        softened = odds.harm(table, racer, self.strength - 1, self.hits)
        return small_choice(
            table,
            racer,
            JINK,
            "jink or hold your route",
            f"{table.state.racers[self.by].letter}'s team attacks you at Strength {self.strength}. A jink takes 1 off "
            f"that if you pass a test ({percent(chance)}), and puts you out of control if you fail.",
            [option(YES, "Jink"), option(NO, "Hold my route")],
            YES if chance * (plain - softened) > (1 - chance) * odds.OUT_OF_CONTROL else NO,
        )

    def answered(self, table: Race, seat: Seat, answer: str) -> None:
        if answer == YES:
            table.then(JinkTest(seat=seat))


class JinkTest(Rattling, kind="jink_test"):
    RULES, WHY = ("GP-25", "GP-R8"), "jink"

    def passed(self, table: Race, racer: Racer) -> None:
        racer.jinking = True
