"""Whether a Vroom roll leaves a vehicle a way to stay out of trouble."""

from rules.core.board.batch import CLEAR
from rules.speed_freeks.planning.appraisal import Appraisal
from rules.speed_freeks.planning.search import Search
from rules.speed_freeks.position import Position
from rules.speed_freeks.routes import Kit, Route
from rules.speed_freeks.state import Vehicle


def is_safe(at: Position, vehicle: Vehicle, points: int) -> bool:
    """With these points it stalls, or has a route that meets nothing and stays on the board."""
    if points <= 0:
        return True
    rolled = vehicle.model_copy(update={"points": points})
    return bool((Search(Kit(at, rolled), Appraisal(at, rolled), Route()).ends.met == CLEAR).any())
