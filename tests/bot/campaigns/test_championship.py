"""Fixtures, from the draw to the champion."""

from collections import Counter

import pytest

from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, answer_to, buttons, highlighted, privately


@pytest.mark.rule("SF-CAMP-LEAGUE-1", "SF-CAMP-LEAGUE-2")
async def test_three_players_with_byes_play_to_a_champion(club):
    members = [club.ann, club.bob, club.cat]
    league = await League.started(club, *members, kind="championship")
    assert "takes nobody new" in await league.ask(club.dan, "campaign join")
    assert (await league.ask(club.dan, "campaign fixtures")).count("Bye: ") == 3
    for number, pair in enumerate(await league.fixtures(), 1):
        bill = league.said("🗓️")[-1]
        assert (f"Round {number}" in bill.content, len(highlighted(bill))) == (True, 1)
        assert league.pinged_by("🗓️") == {member.id for member in pair}
        winner, loser = sorted(pair, key=members.index)
        if number == 1:
            await league.resign(await league.play(*pair), loser)
            assert "no fixture left" in (await league.report(winner, loser)).content
        else:
            await club.tap(loser, await league.report(winner, loser))
        assert not buttons(league.now(bill))

    assert await league.order() == members
    assert f"{club.ann.name} · 2W 0L · 6 pts" in await league.ask(club.bob, "campaign show")
    assert f"{club.ann.name} takes the title" in league.said("🏆")[-1].content

    await league.ask(club.admin, "campaign void")
    (again,) = await league.fixtures()
    assert "🏆" not in await league.ask(club.bob, "campaign list")
    await league.enter(*again)
    assert "🏆" in await league.ask(club.bob, "campaign list")


async def test_overdue_fixtures_are_chased_and_the_organiser_rules_on_each(club):
    extras = [club.member(name) for name in ("Eve", "Fay", "Gus", "Hal")]
    league = await League.started(
        club, club.ann, club.bob, club.cat, club.dan, *extras, kind="championship", settings={"games": "2"}
    )
    assert "Nothing is disputed or overdue" in await league.ask(club.admin, "campaign desk")
    first_round = (await league.fixtures())[:4]
    await club.env.advance_time(7 * DAY + HOUR)
    assert league.pinged_by("overdue") == {member.id for member in league.members}
    assert "Round 2" in league.said("🗓️")[-1].content
    assert "4 things" in await league.ask(club.admin, "campaign desk")

    await league.choose(club.admin, await league.desk(), f"{first_round[0][1].name} wins")
    await league.choose(club.admin, await league.desk(), "They all forfeit")
    await club.tap(club.admin, await league.desk(), "Give more time")
    desk = answer_to(await club.tap(club.admin, await league.desk(), "Cancel the fixture"))
    assert "Nothing is disputed or overdue" in desk.content
    assert (await league.order())[0] == first_round[0][1]
    assert [len(result.winners) for result in await league.results()] == [1, 0]
    assert [pair in await league.fixtures() for pair in first_round] == [False, False, True, False]
    log = await league.log()
    assert all(deed in log for deed in ("a walkover", "a forfeit", "until", "cancelled"))


@pytest.mark.parametrize("games", [3, 4])
async def test_a_withdrawal_keeps_results_and_everyone_elses_number_of_games(club, games):
    extras = [club.member(name) for name in ("Eve", "Fay")]
    league = await League.started(
        club,
        club.ann,
        club.bob,
        club.cat,
        club.dan,
        *extras,
        kind="championship",
        settings={"games": str(games)},
    )
    leaver, beaten = (await league.fixtures())[0]
    await league.enter(leaver, beaten)
    await league.insist(club.admin, "campaign remove", player=leaver.name)

    assert leaver not in await league.order()
    assert await league.record(beaten) == "0W 1L"
    campaign, results = await league.loaded(), await league.results()
    total = Counter(member.id for pair in await league.fixtures() for member in pair)
    assert leaver.id not in total
    total.update(user for result in results for user in campaign.users(result.players) if user != leaver.id)
    assert list(total.values()) == [games] * 5
    assert sum(result.source == "walkover" for result in results) == (games - 1) % 2


async def test_withdrawing_is_no_way_out_of_a_game_under_way(club):
    league = await League.started(club, kind="championship")
    loser, winner = (await league.fixtures())[0]
    game = await league.play(loser, winner)
    assert "count by itself" in (await league.report(winner, loser)).content
    await league.insist(loser, "campaign leave")
    await league.resign(game, loser)
    assert "It does not count" in game.last.content
    assert await league.record(winner) == "1W 0L"


async def test_a_later_fixture_can_be_played_early_from_the_list(club):
    league = await League.started(club, kind="championship", mode="horizon")
    listing = answer_to(await league.run(club.ann, "campaign fixtures"))
    label = next(label for label in buttons(listing) if label.startswith("Round 3"))
    await club.tap(club.ann, listing, label)
    (lobby,) = league.said("🏅 Ranked: round 3")
    assert "Horizon" in lobby.content
    assert "open already" in privately(await club.tap(club.ann, listing, label))
    await club.tap(club.ann, lobby, "Cancel")
    assert (len(await league.fixtures()), await league.results()) == (6, [])


async def test_a_server_runs_several_campaigns_at_once(club):
    ladder = await League.started(club)
    cup = await League.started(club, club.ann, club.bob, kind="championship", name="Squig Cup")
    story = await League.started(club, club.ann, club.cat, kind="narrative")
    await cup.enter(club.ann, club.bob)
    await story.enter(club.cat, club.ann)
    assert [len(await league.results()) for league in (ladder, cup, story)] == [0, 1, 1]
    assert "Say which campaign" in privately(await club.ann.slash(club.channel, "campaign show"))
    assert "**Ladder**" in privately(await club.dan.slash(club.channel, "campaign show"))
    offered = await club.ann.autocomplete(club.channel, "campaign show", "campaign", "squ")
    assert [choice["value"] for choice in offered] == ["Squig Cup"]
    listing = answer_to(await club.ann.slash(club.channel, "campaign list"))
    assert listing.content.count("🏆 Ann") == 1
    assert "3 pts" in privately(await club.tap(club.ann, listing, "Squig Cup"))
