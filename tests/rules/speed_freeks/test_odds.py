from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.core.wording import percent
from rules.speed_freeks import odds
from rules.speed_freeks.combat import prospects
from rules.speed_freeks.phases.damage import inflict
from tests.rules.speed_freeks.builder import GAME, STOCK, brawl, every_way

COIN = icepool.Die([0, 1])


def with_rerolls(dice, rerolls):
    return (dice @ COIN).map(lambda hits: hits + min(rerolls, dice - hits) @ COIN)


@pytest.mark.parametrize(("shots", "armour", "rerolls"), list(product((1, 4, 6), (0, 3), (0, 2, 9))))
def test_attacks_agree_with_icepool(shots, armour, rerolls):
    net = (with_rerolls(shots, rerolls) - armour @ COIN).clip(0, None)
    assert GAME.attack_odds(shots, armour, rerolls) == {n: net.probability(n) for n in net.outcomes()}
    net = (shots @ COIN - with_rerolls(armour, rerolls)).clip(0, None)
    shielded = odds.net_hits(odds.Attack(shots, armour, defence_rerolls=rerolls))
    assert shielded == {n: net.probability(n) for n in net.outcomes()}


@pytest.mark.parametrize("cards", [1, 2, 3, 4, 5])
def test_kills_from_a_fresh_deck_agree_with_icepool(cards):
    deck = icepool.Deck([card.damage for card in STOCK.cards.values() for _ in range(card.count)])
    game = brawl()
    _, kill = prospects(game, game["B4"], {0: Fraction(0), cards: Fraction(1)})
    assert kill == deck.deal(cards).sum().probability(">=", 5)


def test_kills_across_a_reshuffle_agree_with_the_real_draws():
    game = brawl()

    def position():
        game.state.deck, game.state.discards = {"big-hole": 1}, {"dent": 1, "on-fire": 1}
        return game.set("B4", damage=0, lost=None, kept=[])

    def play(roll):
        # Six ways make a fair pick among 1, 2 or 3 cards.
        game.roll = lambda label, sides, seat: [roll(label, 6)[0] % sides + 1]
        inflict(position(), game["B4"], 3, "guns")
        return bool(game["B4"].lost)

    _, kill = prospects(position(), game["B4"], {0: Fraction(0), 3: Fraction(1)})
    assert kill == every_way(play, lambda label: dict.fromkeys(range(6), 1))[True] == Fraction(2, 3)


def test_only_a_certainty_is_shown_as_one():
    chances = [Fraction(0), Fraction(1, 999), Fraction(3, 8), Fraction(998, 999), Fraction(1)]
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "38%", ">99%", "100%"]
