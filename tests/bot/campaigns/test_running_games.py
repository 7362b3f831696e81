"""Whoever holds a ranked game up past the last day gains nothing by it."""

import pytest

from bot.games.store import games
from tests.bot.campaigns.league import League
from tests.club import DAY, answer_to, privately


@pytest.fixture
async def stalled(club):
    """Rank 1 has a win, and is away in a game with rank 4 as the ladder ends."""
    league = await League.started(club, club.admin, club.ann, club.bob, club.cat, ends="tomorrow")
    order = await league.order()
    top, *_, low = [member for member in order if member is not club.admin]
    await league.enter(top, next(one for one in order if one not in (top, low, club.admin)))
    game = await club.game(top, low)
    assert "end by <t:" in game.text
    for member in (top, low):
        await member.slash(club.channel, "away", until="20 days")
    return league, game, top, low


async def test_the_ladder_waits_and_an_organiser_is_called(club, stalled):
    league, game, top, low = stalled
    await club.env.advance_time(10 * DAY)
    assert not league.said("has ended")
    assert league.pinged_by("past its last day") == {club.admin.id}
    assert "It still counts" in game.text
    await league.resign(game, top)
    assert f"{low.name} takes the title" in game.last.content


async def test_an_organiser_decides_it_at_the_desk(club, stalled):
    league, game, _, low = stalled
    assert "Nothing is disputed" in await league.ask(club.admin, "campaign desk")
    await club.env.advance_time(10 * DAY)
    panel = await league.desk()
    await league.choose(club.admin, panel, f"{low.name} wins by walkover")
    assert f"walkover for {low.name}" in game.last.content
    assert [result.source for result in await league.results()] == ["table", "walkover"]
    assert league.said("has ended")


@pytest.mark.parametrize("ending", ["date", "close"])
async def test_a_seat_that_was_left_is_a_loss_though_the_game_is_unfinished(club, stalled, ending):
    league, game, top, low = stalled
    loaded = await game.loaded()
    loaded.seat_of(top.id).abandoned = True
    async with club.host.db.write() as tx:
        await games.reseat(tx, loaded.row.id, loaded.seats)
    await (club.env.advance_time(10 * DAY) if ending == "date" else league.insist(club.admin, "ladder close"))
    assert f"{low.name} takes the title" in league.said("🏆")[-1].content
    assert f"Only {low.name} kept their seat" in game.text
    await league.resign(game, low)
    assert len(await league.results()) == 2


async def test_a_thread_is_told_when_its_game_stops_counting(club, stalled):
    league, game, *_ = stalled
    await league.insist(club.admin, "ladder close")
    assert "no longer counts" in game.last.content


async def test_a_game_six_weeks_old_is_at_the_desk_but_not_for_its_own_player(club):
    league = await League.started(club, club.admin, club.ann)
    await club.game(club.admin, club.ann)
    async with club.host.db.write() as tx:
        await tx.run("UPDATE games SET created_at = created_at - ?", 42 * DAY)
    assert "is running long" in answer_to(await league.run(club.admin, "campaign desk")).content
    assert "another organiser" in privately(
        await club.tap(club.admin, await league.desk(), "End it with no result")
    )
