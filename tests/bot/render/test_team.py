from dataclasses import replace

from bot.render.cards.team import draw_team
from rules.registry import TEAM_GAME
from tests.bot.render.pixels import changed

GARAGE = TEAM_GAME.garage(TEAM_GAME.stock())
CARD = GARAGE.card(GARAGE.ready_made(0))


def test_the_portrait_shows_the_vehicle_and_its_fate_within_its_frame():
    for other in (replace(CARD, sprite="flyer"), replace(CARD, wrecked=True)):
        left, top, right, bottom = changed(draw_team(CARD, "Gaz"), draw_team(other, "Gaz"))
        assert 16 <= left < right <= 592
        assert 176 <= top < bottom <= 576
