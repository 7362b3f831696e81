"""Standing orders. Each decision's default is the sensible answer, and most orders just take it."""

from collections.abc import Mapping

from rules.core.engine.decisions import Choose, Decision
from rules.core.engine.setup import Setting
from rules.core.model import SEAT_LETTERS
from rules.core.wording import option
from rules.pit_race.course import running_order
from rules.pit_race.position import RaceView

PUSH, SHOOT, DODGE, BOARD, MELEE, CREW, FOOT = (
    "push",
    "shooting",
    "dodge",
    "boarding",
    "melee",
    "crew",
    "foot",
)
AUTO, ASK, NEVER, LEADER, WHEN_OUT = "auto", "ask", "never", "leader", "when-out"
NO = "no"
"""The key of the option that declines."""

_ASK = option(ASK, "Ask me")
STANDING_ORDERS = (
    Setting(
        PUSH,
        "Pushing on",
        "Whether to make each thrust of the route that you picked.",
        (_ASK, option(AUTO, "Follow my route", "Make every thrust without asking.")),
        ASK,
    ),
    Setting(
        SHOOT,
        "Shooting",
        "What each of your crew shoots at.",
        (
            option(AUTO, "Best odds", "Whatever the shot should hurt most."),
            option(LEADER, "Best-placed rival", "The vehicle in range that is furthest round."),
            option(NEVER, "Hold fire"),
            _ASK,
        ),
        AUTO,
    ),
    Setting(
        DODGE,
        "Dodging",
        "Whether your driver tries to dodge a ram, sideswipe or rake.",
        (option(AUTO, "Always"), option(NEVER, "Never"), option(ASK, "Ask me", "The race waits for you.")),
        AUTO,
    ),
    Setting(
        BOARD,
        "Boarding",
        "Whether your warriors jump onto a rival in reach.",
        (
            option(AUTO, "In a fair fight", "When he is a match for its best defender."),
            option(NEVER, "Never"),
            _ASK,
        ),
        AUTO,
    ),
    Setting(
        MELEE,
        "Melee",
        "Who meets a boarder.",
        (option(AUTO, "My best fighter"), option(ASK, "Ask me", "The race waits for you.")),
        AUTO,
    ),
    Setting(
        CREW,
        "Crew changes",
        "Who takes over the wheel, and who swaps in the pit.",
        (option(AUTO, "Decide for me"), _ASK),
        AUTO,
    ),
    Setting(
        FOOT,
        "On foot",
        "Where your warriors on foot go.",
        (option(WHEN_OUT, "Ask once I am wrecked"), option(AUTO, "Decide for me"), _ASK),
        WHEN_OUT,
    ),
)
_BY_KEY = {order.key: order for order in STANDING_ORDERS}


def obey(view: RaceView, decision: Decision, orders: Mapping[str, str]) -> str | None:
    if not decision.order or not isinstance(decision, Choose):
        return None
    order = _BY_KEY[decision.order].chosen(orders).key
    if order == ASK or (order == WHEN_OUT and view.state.cars[decision.seat].out):
        return None
    if decision.order == PUSH:
        return decision.options[0].key
    if order == NEVER:
        return NO
    if order == LEADER:
        for seat in running_order(view):
            # The options stand in order of their odds, so the first at a vehicle is the best gun for it.
            for offered in decision.options:
                if offered.key.endswith(f":{SEAT_LETTERS[seat]}"):
                    return offered.key
    return decision.default
