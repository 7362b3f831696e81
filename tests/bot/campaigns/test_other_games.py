"""Ladders and championships of games that have no Speed Freeks rosters or kustom jobs."""

import pytest

from rules.registry import GAMES, MAIN_GAME
from tests.bot.campaigns.league import League
from tests.club import answer_to, buttons

MODES = [
    mode
    for game in GAMES.values()
    if game is not MAIN_GAME
    for mode in game.modes(game.stock())
    if mode.listed
]

pytestmark = pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.key)


async def test_a_challenge_counts_on_a_ladder_and_leaves_its_lasting_mobs_alone(club, mode):
    league = await League.started(club, club.ann, club.bob, mobs=True)
    top, bottom = await league.order()
    await club.tap(top, answer_to(await league.run(bottom, "ladder challenge", opponent=top, mode=mode.key)))
    game = await club.start(league.said("🏅 Ranked")[-1], top, bottom)
    assert await game.step()
    await league.resign(game, top)

    assert await league.order() == [bottom, top]
    assert f"{mode.title} 1–0" in answer_to(await league.run(bottom, "profile")).attachments[0].description
    assert "until its first battle" in await league.ask(top, "campaign mob")
    assert not buttons(await league.enter(top, bottom, mode=mode.key))
    assert "until its first battle" in await league.ask(top, "campaign mob")


async def test_a_championship_has_no_mobs_to_keep(club, mode):
    league = await League.started(club, club.ann, club.bob, kind="championship", mode=mode.key)
    assert list(buttons(league.said("🗓️")[-1])) == ["Play", "Report"]
    assert "Rosters" not in await league.ask(club.admin, "campaign settings")
    game = await league.play(club.ann, club.bob)
    await league.resign(game, club.bob)
    assert f"{club.ann.name} takes the title" in game.last.content
