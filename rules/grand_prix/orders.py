"""Standing orders, and orders for one round."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.engine.decisions import Choose, Decision, Place
from rules.core.engine.setup import Setting
from rules.core.wording import counted, option
from rules.grand_prix.asking import FANS, JINK, MECHANIC, NO, RAM, SHOOT, SKILL, YES
from rules.grand_prix.odds import USUAL_SPEND
from rules.grand_prix.phases.damage import OfferPatch
from rules.grand_prix.phases.manoeuvre import Manoeuvre
from rules.grand_prix.planning.placing import FanPlanner
from rules.grand_prix.position import RaceView

AUTO, ALWAYS, NEVER, ASK, TO_SURVIVE, USUAL = "auto", "always", "never", "ask", "survive", "usual"
_NEVER, _ASK = option(NEVER, "Never"), option(ASK, "Ask me", "Everyone waits for your answer.")


def _daring(key: str, label: str, about: str) -> Setting:
    pays = option(AUTO, "When it pays", "When the odds of gain beat the odds of a failed test.")
    return Setting(key, label, about, (pays, option(ALWAYS, "At every chance"), _NEVER, _ASK), AUTO)


STANDING_ORDERS = (
    Setting(
        SKILL,
        "Spend skill points",
        "To save a failed test. Spent points never come back.",
        (
            *(
                option(
                    str(n), f"Up to {n}", f"{counted(n, 'point')} a test, or more to avoid being destroyed."
                )
                for n in (1, USUAL_SPEND, 3)
            ),
            option(ALWAYS, "Whatever it takes"),
            _NEVER,
            _ASK,
        ),
        str(USUAL_SPEND),
    ),
    Setting(
        MECHANIC,
        "Spend mechanic points",
        "To lower a damage roll. Spent points never come back.",
        (
            option(AUTO, "On serious damage", "When it would destroy or cripple the vehicle."),
            option(TO_SURVIVE, "Only to survive", "As few as keep the vehicle in the race."),
            _NEVER,
            _ASK,
        ),
        AUTO,
    ),
    _daring(SHOOT, "Shoot", "A driver must pass a test to fire. A passenger need not."),
    _daring(RAM, "Ram", "It takes a test, and both vehicles are hit."),
    _daring(JINK, "Jink", "A test that softens an attack."),
    Setting(FANS, "Fans", "Where they stand, and whom they shoot.", (option(AUTO, "For me"), _ASK), AUTO),
)
_BY_KEY = {order.key: order for order in STANDING_ORDERS}


def _this_round(order: Setting) -> Setting:
    return replace(
        order, key=f"{order.key}-now", options=(option(USUAL, "As usual"), *order.options), default=USUAL
    )


def round_orders(view: RaceView) -> list[Setting]:
    if view.seat is None or not view.state.racers[view.seat].running:
        return []
    return [_this_round(order) for order in STANDING_ORDERS if order.key != FANS]


def obey(view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
    if not decision.order:
        return None
    order, step = _BY_KEY[decision.order], view.state.stack[-1]
    wish = _this_round(order).chosen(orders).key
    wish = order.chosen(orders).key if wish == USUAL else wish
    if wish == ASK:
        return None
    if isinstance(decision, Place):
        return FanPlanner(view, decision).suggest()[0].answer
    assert isinstance(decision, Choose)
    if wish == order.default:
        return decision.default
    if wish in (ALWAYS, NEVER):
        return decision.options[0].key if wish == ALWAYS else NO
    if isinstance(step, OfferPatch):
        return step.to_survive(view)
    assert isinstance(step, Manoeuvre)
    return YES if step.worth_it(view, int(wish)) else NO
