"""Which drafter reads which plan."""

from typing import get_args

from rules.core.engine.decisions import Plan
from rules.core.engine.plans import Drafter
from rules.rolling_road.planning import building, placing
from rules.rolling_road.planning.driving import DrivingDrafter
from rules.rolling_road.position import RaceView
from rules.rolling_road.state import Leg


def drafter(view: RaceView, plan: Plan) -> Drafter:
    if plan.subject == building.SUBJECT:
        return building.ForceDrafter(view, plan.seat)
    if plan.subject == placing.SUBJECT:
        return placing.PlacingDrafter(view, plan)
    leg = next((leg for leg in get_args(Leg) if leg == plan.subject), None)
    return DrivingDrafter(view, plan, leg) if leg else Drafter(plan)
