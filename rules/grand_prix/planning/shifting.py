"""The choice of gear, with advice."""

import numpy as np

from rules.core.board.prospects import Prospect, chance_of
from rules.core.engine import combat
from rules.core.engine.decisions import Choose, Option
from rules.core.wording import counted, option
from rules.grand_prix import odds
from rules.grand_prix.gears import Shift, shifts
from rules.grand_prix.ground import first_met
from rules.grand_prix.planning.lookahead import Lookahead, start
from rules.grand_prix.position import Position, track_of
from rules.grand_prix.routes import TIGHT, Stretch
from rules.grand_prix.showing.sheets import span
from rules.grand_prix.state import PHASE_LENGTH, Racer

_USUAL_TURBO = 7.0


def heads_for_a_crash(at: Position, racer: Racer, shift: Shift) -> bool:
    """On an average roll, however it steers. `Lookahead` is too rough to see this from close by."""
    if racer.stopped:
        return False
    speed = sum(racer.team.speed_range(at.content, shift.gear)) // 2

    def crashes(stretch: Stretch) -> bool:
        return first_met(at, racer, racer.pose, stretch.leg(speed), None, traffic=False).solid

    if shift.turbo:
        return crashes(Stretch(_USUAL_TURBO))
    return all(crashes(Stretch(min(speed, PHASE_LENGTH), bend)) for bend in (0, TIGHT, -TIGHT))


def best_shift(at: Position, racer: Racer, offered: list[Shift]) -> Shift:
    ahead, (x, y, heading) = Lookahead(at, racer), racer.pose
    z, u = start([(x, y, track_of(at).direction((x, y)) if racer.stopped else heading)])
    # A turbo is worth keeping for as long as a better moment may come. On the grid it only rams the row ahead.
    keep = 0.4 * min(1.0, ahead.to_go / ahead.lap * 3 / max(1, racer.team.pools["turbo"])) + (
        at.state.round == 1
    )

    def cost(shift: Shift) -> float:
        [rounds] = ahead.in_gear(
            z, u, np.array([ahead.to_go]), shift.gear, turbo=_USUAL_TURBO * shift.turbo, deep=True
        )
        braking = ahead.risk(racer.gear, extra=0.5) * shift.brakes(racer)
        crash = shift.gear * ahead.damage * heads_for_a_crash(at, racer, shift)
        return float(rounds + keep * shift.turbo + braking + crash)

    return min(offered, key=cost) if offered[1:] else offered[0]


def _prospect(at: Position, racer: Racer, shift: Shift) -> Prospect:
    least, most = racer.team.speed_range(at.content, shift.gear)
    gain = f'{span(least + 2 * shift.turbo, most + 12 * shift.turbo)}"'
    mishaps = (
        *chance_of(float(1 - odds.chance(at, racer)) * shift.brakes(racer), "to fail braking"),
        *chance_of(float(1 - combat.chance(odds.need(at, racer, shift.gear))), "to fail turns"),
    )
    if not heads_for_a_crash(at, racer, shift):
        return Prospect(gain, mishaps)
    wreck = odds.loss(at, racer.model_copy(update={"gear": shift.gear}), shift.gear)
    return Prospect(gain, (*mishaps, "likely to crash"), wreck, wreck)


def _option(at: Position, racer: Racer, shift: Shift) -> Option:
    name = f"{'Brake to' if shift.brakes(racer) else 'Gear'} {shift.gear}"
    return option(shift.key, f"{name} + turbo" if shift.turbo else name, str(_prospect(at, racer, shift)))


def gear_choice(at: Position, racer: Racer, *, secret: bool) -> Choose:
    offered, turbos = shifts(at, racer), racer.team.pools["turbo"]
    now = "Stopped" if racer.stopped else f"In gear {racer.gear}"
    hint = f"{now}, with {counted(turbos, 'turbo')}." if turbos else f"{now}."
    return Choose(
        seat=racer.seat,
        task="pick your gear",
        hint=hint if at.state.round > 1 else "",
        lesson='A higher gear is faster, but turns wider and fails more tests. A turbo adds 2D6" straight ahead.',
        secret=secret,
        options=[_option(at, racer, shift) for shift in offered],
        default=best_shift(at, racer, offered).key,
    )
