"""Standing orders, and orders for one round."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.board.shapes import gap
from rules.core.engine.decisions import Choose, Decision, Place, Split, Steer, dice_count
from rules.core.engine.setup import OFF, ON, Setting, standing_order
from rules.core.wording import MOST_OPTIONS, option
from rules.speed_freeks.advice import vroom_shares
from rules.speed_freeks.combat import loaded_guns, quarry
from rules.speed_freeks.content.model import NONE
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.planning.placing import SpotPlanner
from rules.speed_freeks.position import BattleView, name_of, profile_of, shape_of
from rules.speed_freeks.state import MOST_VROOM, Target, Vehicle
from rules.speed_freeks.turn_taking import (
    AIM,
    ASSIGN,
    FIGHT,
    OBSTACLES,
    PICK,
    SMALL_CHOICES,
    SPREAD,
    target_option,
)

AUTO = "auto"
PREFERENCE = Setting(
    "prefer",
    "Target preference",
    "Who to attack when targets are picked for you.",
    (
        option("odds", "Best odds", "Whoever the attack should hurt most."),
        option("weakest", "Weakest", "Whoever is closest to being destroyed."),
        option("nearest", "Nearest", "Whoever is closest."),
        option("wagon", "Wagon first", "A wagon if one is in reach, or else the best odds."),
    ),
    "odds",
)
OBSTACLE_TOGGLE = Setting(
    OBSTACLES,
    "Attack obstacles",
    "Whether obstacles count as targets for your guns and fights.",
    (
        option(AUTO, "When it is the goal", "Only as the attacker, whose job is to smash them."),
        option(ON, "Always", "They take their share of your Shooting dice."),
        option(OFF, "Never"),
    ),
    AUTO,
)
PICKING = replace(
    standing_order(
        PICK, "Pick my next vehicle", "Choose which of my vehicles moves next, so that a move is one tap."
    ),
    default=OFF,
)
STANDING_ORDERS = (
    standing_order(ASSIGN, "Assign Vroom dice", "Share my Vroom dice among my vehicles for me."),
    standing_order(SPREAD, "Spread Shooting dice", "Share my Shooting dice among vehicles and guns for me."),
    standing_order(AIM, "Pick guns and targets", "Choose who shoots next, and at what, for me."),
    standing_order(FIGHT, "Fight", "Choose who fights next, and whom, for me."),
    standing_order(
        SMALL_CHOICES, "Abilities and small choices", "Use abilities for me, where that risks nothing."
    ),
    PICKING,
    PREFERENCE,
    OBSTACLE_TOGGLE,
)


def round_orders(view: BattleView) -> list[Setting]:
    state, auto = view.state, option(AUTO, "Decide for me")
    if view.seat is None or state.phase not in ("Cunning", "Vroom", "Shooting"):
        return []
    mob, settings = state.mob_of(view.seat), []
    unassigned = state.phase == "Cunning" and len(mob) > 1
    for vehicle in mob if unassigned else []:
        options = (auto, *(option(str(n), dice_count(n)) for n in range(1, MOST_VROOM + 1)))
        about = f"This round's Vroom dice for {name_of(view, vehicle)}."
        settings.append(Setting(f"vroom-{vehicle.id}", f"{vehicle.id} Vroom dice", about, options, AUTO))
    for vehicle in mob:
        targets = quarry(view, vehicle, obstacles=state.attacker == view.seat)[: MOST_OPTIONS - 1]
        options = (auto, *(target_option(view, target) for target in targets))
        about = f"Who {name_of(view, vehicle)} attacks this round."
        settings.append(Setting(f"target-{vehicle.id}", f"{vehicle.id} target", about, options, AUTO))
    return settings


def obey(view: BattleView, decision: Decision, orders: Mapping[str, str]) -> str | None:
    """An order for this round counts even where the standing order is off."""
    if not decision.order or isinstance(decision, Steer):
        return None
    standing = (
        PICKING.chosen(orders).key == ON if decision.order == PICK else orders.get(decision.order) != OFF
    )
    if isinstance(decision, Place):
        return SpotPlanner(view, decision.subject).best_answer() if standing else None
    if decision.order == OBSTACLES:
        toggle = OBSTACLE_TOGGLE.chosen(orders).key
        return decision.default if toggle == AUTO else toggle
    if isinstance(decision, Split) and decision.order == ASSIGN:
        return _assignment(view, decision, orders, standing)
    if isinstance(decision, Choose) and isinstance(step := view.state.stack[-1], Fire | Strike):
        return _target(view, decision, view.state.vehicles[step.vehicle], orders, standing)
    return decision.default if standing else None


def _assignment(view: BattleView, split: Split, orders: Mapping[str, str], standing: bool) -> str | None:
    allowed = [str(n) for n in range(1, MOST_VROOM + 1)]
    given = {b.key: int(n) for b in split.bins if (n := orders.get(f"vroom-{b.key}", AUTO)) in allowed}
    rest = [view.state.vehicles[b.key] for b in split.bins if b.key not in given]
    dice = split.total - sum(given.values())
    if not (given or standing) or not len(rest) <= dice <= MOST_VROOM * len(rest):
        return None
    given |= zip((vehicle.id for vehicle in rest), vroom_shares(view, rest, dice), strict=True)
    return Split.write([given[b.key] for b in split.bins])


def _target(
    view: BattleView, choice: Choose, attacker: Vehicle, orders: Mapping[str, str], standing: bool
) -> str | None:
    keys = [offered.key for offered in choice.options if offered.key != NONE]
    named = orders.get(f"target-{attacker.id}", AUTO)
    if named in keys:
        return named
    if named != AUTO and choice.order == AIM:
        # One gun being unable to bear is no reason to stop, so long as another can.
        in_reach = loaded_guns(view, attacker, quarry(view, attacker)).values()
        if not any(target.id == named for targets in in_reach for target in targets):
            return None
    if not standing:
        return None
    base, preference = shape_of(view, attacker), PREFERENCE.chosen(orders).key

    def cost(target: Target) -> float:
        if preference == "weakest":
            return target.health
        if preference == "nearest":
            return gap(base, shape_of(view, target))
        return -(
            preference == "wagon" and isinstance(target, Vehicle) and profile_of(view, target).kind == "wagon"
        )

    # The options stand in order of their odds, which settles ties.
    return min(map(view.state.target, keys), key=cost).id
