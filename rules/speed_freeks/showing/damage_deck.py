"""Damage cards for an attack on a real table."""

from collections import Counter
from random import Random

from rules.core.wording import counted
from rules.speed_freeks.content.model import Content


def draw_cards(content: Content, count: int, rng: Random) -> list[str]:
    """What is drawn from a whole deck that is shuffled again if it runs out (R-30)."""
    deck = [key for key, card in content.cards.items() for _ in range(card.count)]
    drawn: list[str] = []
    while len(drawn) < count:
        drawn += rng.sample(deck, min(len(deck), count - len(drawn)))
    lines = [f"{counted(count, 'card')}, **{sum(content.cards[key].damage for key in drawn)} damage** in all"]
    for key, times in Counter(drawn).items():
        card = content.cards[key]
        harm = f" ×{times}: {card.damage} damage each" if times > 1 else f": {card.damage} damage"
        lines.append(f"- {card.name}{harm}. Keep: {card.text}." if card.effect else f"- {card.name}{harm}.")
    if any(content.cards[key].house for key in drawn):
        lines.append("-# This deck has house cards, which are not the printed game's.")
    return lines
