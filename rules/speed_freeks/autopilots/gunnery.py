"""Picks shooters and targets by how the rest of the round's shots and blows would then go."""

from rules.core.engine.decisions import Choose
from rules.speed_freeks import odds
from rules.speed_freeks.autopilots.skirmish import Skirmish, alternately, spot_of
from rules.speed_freeks.combat import blow, volley
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.position import profile_of
from rules.speed_freeks.state import Vehicle


def _outcome(skirmish: Skirmish, shooters: list[Vehicle]) -> float:
    spots = {key: spot_of(thing) for key, thing in skirmish.things.items()}
    return float(skirmish.value(skirmish.fought(spots, {}, shooters), spots).item())


def _shooting_after(skirmish: Skirmish, shooter: Vehicle) -> list[Vehicle]:
    seats = len(skirmish.view.state.mobs)
    waiting = [vehicle for vehicle in skirmish.shooters if vehicle.shooting and vehicle.id != shooter.id]
    order = [(shooter.seat + step) % seats for step in range(1, seats + 1)]
    return alternately([[vehicle for vehicle in waiting if vehicle.seat == seat] for seat in order])


def next_shooter(skirmish: Skirmish, choice: Choose) -> str:
    ready = [v for v in skirmish.shooters if any(option.key == v.id for option in choice.options)]
    return max(ready, key=lambda v: _outcome(skirmish, [v, *_shooting_after(skirmish, v)])).id


def target(skirmish: Skirmish, choice: Choose, step: Fire | Strike) -> str:
    view, attacker = skirmish.view, skirmish.view.state.vehicles[step.vehicle]
    later = _shooting_after(skirmish, attacker)

    def outcome(key: str) -> float:
        thing, stake, total = skirmish.things[key], skirmish.stakes[key], 0.0
        if isinstance(step, Fire):
            attack = volley(view, attacker, profile_of(view, attacker).guns[step.gun], thing, step.dice)
        else:
            attack = blow(view, attacker, thing)
        for cards, chance in odds.cards_due(attack).items():
            skirmish.stakes[key] = stake.after(cards)
            total += chance * _outcome(skirmish, later)
        skirmish.stakes[key] = stake
        return total

    foes = [option.key for option in choice.options if skirmish.is_foe(option.key)]
    return max(foes, key=outcome, default=choice.default)
