"""SPEEDBOSS_SOAK sets the number of campaigns. Run this module to print how many taps a post-game takes."""

from statistics import mean, median, quantiles

import pytest

from tests.rules.mobs.campaigns import Campaign
from tests.rules.soak import how_many

CAMPAIGNS = how_many(15)
BATTLES = 10


def taps(campaigns):
    return [count for seed in range(campaigns) for count in Campaign(seed, typical=True).play(BATTLES).taps]


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
def test_a_campaign_of_random_reports_keeps_every_invariant(seed):
    campaign = Campaign(seed, reloading=seed % 5 == 0).play(BATTLES)
    assert campaign.seen["fought"] == BATTLES


def test_a_typical_post_game_takes_twelve_taps_or_fewer():
    assert median(taps(6)) <= 12


if __name__ == "__main__":
    counts = taps(200)
    print(
        f"{len(counts)} players' post-games: median {median(counts):g}, mean {mean(counts):.1f}, "
        f"90th percentile {quantiles(counts, n=10)[-1]:g}, most {max(counts)}, "
        f"{mean(n <= 12 for n in counts):.0%} at 12 or fewer"
    )
