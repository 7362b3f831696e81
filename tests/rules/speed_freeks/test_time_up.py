"""Who wins a Race to the Horizon that runs out of rounds."""

import pytest

from rules.speed_freeks.scenarios.ending import CheckEnd
from tests.rules.speed_freeks.builder import Game


@pytest.mark.rule("R-40")
@pytest.mark.parametrize(
    ("leader", "straggler", "winners"),
    [(51, 5, [0]), (50, 5, [0, 1]), (49, 48, [1])],
)
def test_only_the_centre_of_each_mobs_leading_vehicle_counts(leader, straggler, winners):
    game = Game("horizon").only(A1=(leader, 3, 0), A2=(straggler, 8, 0), B2=(45, 13, 0), B3=(50, 18, 0))
    game.state.round = 15
    assert game.do(CheckEnd(round_over=True)).winners == winners
