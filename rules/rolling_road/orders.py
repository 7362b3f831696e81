"""Standing orders: they carry out the rest of a turn's plan, and react to the other side's."""

from collections.abc import Mapping

from rules.core.engine.decisions import Choose, Decision, Plan
from rules.core.engine.setup import OFF, Setting, standing_order
from rules.core.wording import option
from rules.rolling_road.position import RaceView

AUTO, FIGHT, HULL, ASK = "auto", "fight", "hull", "ask"

STEER = standing_order(
    "steer", "Steer flat out", "Once it is rolled, pick each flat-out or assault move for me."
)
AIM = standing_order("aim", "Pick targets", "After my moves, shoot as I planned, without asking again.")
ASSAULT = standing_order(
    "assault", "Assault", "After shooting, charge and board as I planned, without asking."
)
ENTER = standing_order("enter", "Place waves", "Pick where my Wave Attack infantry comes on.")
BOARDERS = Setting(
    "boarders",
    "Boarders",
    "What my passengers do when their closed transport is boarded.",
    (
        option(AUTO, "Best odds", "Fight if they should win."),
        option(FIGHT, "Always fight", "The whole of both units fight."),
        option(HULL, "Stay inside", "One boarder attacks the vehicle instead."),
        option(ASK, "Ask me", "The other player waits for my answer."),
    ),
    AUTO,
)
STANDING_ORDERS = (STEER, AIM, ASSAULT, BOARDERS, ENTER)


def obey(view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
    if isinstance(decision, Choose) and decision.order:
        wish = BOARDERS.chosen(orders).key
        return None if wish == ASK else decision.default if wish == AUTO else wish
    if isinstance(decision, Plan) and decision.order and orders.get(decision.order) != OFF:
        return Plan.AS_IT_STANDS
    return None
