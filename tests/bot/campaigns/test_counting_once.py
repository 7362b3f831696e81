"""A game that was played counts once, for the people who played it."""

import csv
import io
from importlib.resources import files

import pytest

from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.real_tables import club_nights
from bot.campaigns.store import campaigns
from bot.campaigns.timers import DeparturesDue
from bot.people import actions as people_actions
from bot.runtime import timers
from bot.runtime.host import Caller
from rules.core.model import RefusedError
from tests.bot.campaigns.backstage import fire_timers
from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, answer_to, highlighted, privately

MIGRATION = files("migrations") / "008_standings.sql"


async def test_the_losers_report_of_a_game_confirms_the_winners(club):
    league = await League.started(club, club.ann, club.bob)
    first = await league.report(club.ann, club.bob)
    assert "reported already" in (await league.report(club.ann, club.bob)).content
    await club.env.advance_time(30 * HOUR)
    assert "confirming it" in (await league.report(club.ann, club.bob, by=club.bob)).content
    assert "✅" in league.now(first).content
    await club.env.advance_time(3 * DAY)
    assert len(await league.results()) == 1


async def test_reports_that_disagree_or_repeat_a_result_never_confirm_themselves(club):
    league = await League.started(club)
    await league.report(club.ann, club.bob)
    await league.report(club.bob, club.ann)
    await league.enter(club.cat, club.dan)
    again = await league.report(club.cat, club.dan)
    assert not highlighted(again)
    await club.env.advance_time(3 * DAY)
    assert len(await league.results()) == 1
    assert (await league.ask(club.admin, "campaign desk")).count("looks like a duplicate") == 3
    await club.tap(club.dan, again, "Confirm")
    assert await league.record(club.cat) == "2W 0L"


async def test_an_organisers_command_sent_twice_acts_once(club):
    league = await League.started(club, kind="narrative")
    await league.report(club.ann, club.bob)
    for _ in range(3):
        await league.report(club.ann, club.bob, by=club.admin)
        await league.run(club.admin, "campaign award", player="Cat", reason="Style", points=2)
    await league.enter(club.cat, club.dan)
    for _ in range(2):
        await league.run(club.admin, "campaign void")
        await league.run(club.admin, "campaign battle", story="Dust")
    await club.env.advance_time(3 * DAY)
    assert (len(await league.results()), len(await league.fixtures())) == (1, 1)
    assert f"{club.cat.name} · 0W 0L · 2 pts" in await league.ask(club.cat, "campaign show")


@pytest.mark.parametrize("kind", ["championship", "linear", "season"])
async def test_a_loser_who_leaves_before_confirming_still_lost(club, kind):
    league = await League.started(club, club.ann, club.bob, kind=kind)
    await league.report(club.ann, club.bob)
    await league.insist(club.bob, "campaign leave")
    await club.env.advance_time(2 * DAY + HOUR)
    assert [result.source for result in await league.results()].count("table") == 1
    assert f"{club.ann.name} takes the title" in league.said("🏆")[-1].content


async def test_a_leavers_fixture_is_settled_once_its_report_is_withdrawn(club):
    league = await League.started(club, club.ann, club.bob, kind="championship")
    report = await league.report(club.ann, club.bob)
    await league.insist(club.bob, "campaign leave")
    await club.tap(club.ann, report, "Withdraw")
    assert [result.source for result in await league.results()] == ["walkover"]
    assert league.said("no champion")


async def test_leaving_the_ladder_does_not_cost_your_conqueror_the_promotion(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    report = await league.report(d, a)
    await league.ask(a, "ladder leave")
    await club.tap(a, report)
    assert await league.order() == [d, b, c]


async def test_leaving_a_campaign_is_no_way_out_of_a_game_under_way(club):
    league = await League.started(club, club.ann, club.bob, kind="narrative")
    await league.ask(club.admin, "campaign battle", story="Dust")
    game = await league.play(club.ann, club.bob)
    await league.ask(club.bob, "campaign leave")
    await league.resign(game, club.bob)
    assert await league.record(club.ann) == "1W 0L"


async def test_someone_who_withdraws_keeps_a_marked_row(club):
    league = await League.started(club, kind="narrative")
    await league.enter(club.ann, club.bob)
    for leaver in (club.ann, club.dan):
        await league.ask(leaver, "campaign leave")
    shown = await league.ask(club.bob, "campaign show")
    assert f"{club.ann.name} · 1W 0L · 3 pts · withdrawn" in shown
    sheet = answer_to(await league.run(club.bob, "campaign export")).attachments[0]
    rows = list(csv.DictReader(io.StringIO((await sheet.read()).decode("utf-8-sig"))))
    assert [(row["name"], row["rank"], row["wins"], row["status"]) for row in rows[2:]] == [
        ("Ann", "", "1", "withdrawn")
    ]


async def test_deleting_your_data_withdraws_you_from_every_running_campaign(club):
    ladder, cup = await League.started(club), await League.started(club, kind="championship")
    a, b, c, d = await ladder.order()
    await ladder.enter(a, d)
    await ladder.enter(b, d)
    await ladder.enter(a, c)
    await people_actions.delete(club.host, a.id)
    await fire_timers(club.host)
    assert await ladder.order() == [b, c, d]
    assert all(a not in fixture for fixture in await cup.fixtures())
    assert f"{b.name} takes the title" in await ladder.insist(club.admin, "ladder close")


async def test_someone_whom_release_1_left_nameless_on_a_ladder_is_withdrawn(club):
    league = await League.started(club)
    a, *others = await league.order()
    async with club.host.db.write() as tx:
        player = (await league.loaded()).find(a.id)
        player.user_id = None
        await campaigns.save_player(tx, player)
        await tx.run(MIGRATION.read_text().rpartition("withdraws them.")[2])
        assert await timers.running(tx, DeparturesDue) == [DeparturesDue(campaign=league.id)]
    await club.restart()
    await club.env.advance_time(60)
    assert "**1** " + others[0].name in await league.ask(club.admin, "ladder show")


async def test_an_organiser_is_asked_which_campaign_wherever_they_play(club):
    ladder = await League.started(club, club.admin, club.ann, club.bob)
    await League.started(club, kind="narrative")
    for command, options in [
        ("close", {}),
        ("void", {}),
        ("season", {}),
        ("guest", {"name": "Zog"}),
        ("report", {"winner": "Ann", "loser": "Bob"}),
    ]:
        asked = privately(await club.admin.slash(club.channel, f"campaign {command}", **options))
        assert "Say which campaign" in asked
    question = answer_to(await ladder.run(club.admin, "campaign close"))
    assert ("End **Ladder** now?" in question.content, highlighted(question)) == (True, [])
    await club.tap(club.admin, question, "Change nothing")
    assert not (await ladder.loaded()).row.ended_at


async def test_a_second_tap_does_not_end_the_final_that_the_first_called(club):
    league = await League.started(club, final=True)
    await league.enter(club.ann, club.bob)
    questions = [answer_to(await league.run(club.admin, "ladder close")) for _ in range(2)]
    for question in questions:
        await club.tap(club.admin, question, "End it")
    assert (await league.loaded()).row.status == "final"


async def test_a_season_is_followed_once_and_no_games_make_no_champion(club):
    league = await League.started(club)
    *_, c, d = await league.order()
    await league.enter(d, c)
    options = {"name": "Dust | Rust", "ends": "3 weeks"}
    questions = [answer_to(await league.run(club.admin, "campaign season", **options)) for _ in range(2)]
    first, second = [answer_to(await club.tap(club.admin, one, "End it")).content for one in questions]
    assert f"{d.name} takes the title" in first
    assert "open already" in second
    assert "no results yet" in privately(await club.admin.slash(club.channel, "campaign season"))
    rows = await campaigns.on_server(club.host.db.read, club.guild.id)
    assert [(row.name, bool(row.ends_at)) for row in rows] == [("Dust | Rust", True), ("Ladder", False)]
    assert "no champion" in await league.insist(club.admin, "ladder close")


async def test_a_round_is_paired_once_and_a_table_that_counts_is_no_friendly(club):
    league = await League.started(club, club.ann, club.bob, kind="championship", settings={"games": "2"})
    sheet = (await league.run(club.admin, "campaign night", present="Ann, Bob")).response
    night, boss = await club.host.db.read.value("SELECT id FROM nights"), caller(club)
    await club.tap(club.admin, sheet, "Pair round 1")
    for stale in (1, None):
        with pytest.raises(RefusedError, match="Round 1 is paired"):
            await club_nights.pair(club.host, boss, night, stale)
    await league.enter(club.ann, club.bob)
    for number in (2, 3):
        await club.tap(club.admin, sheet, f"Pair round {number}")
    assert ["friendly" in one.content for one in league.said("club night, round")] == [False, False, True]


def caller(club):
    return Caller(club.admin.id, "Admin", club.guild.id, club.channel.id, manages_server=True)


async def test_accepting_a_challenge_and_closing_its_lobby_is_a_refusal(club):
    league = await League.started(club, settings={"refusals": "2"})
    a, b, c, d = await league.order()
    for quitter, label in [(d, "Leave"), (a, "Leave"), (a, "Cancel")]:
        assert await league.order() == [a, b, c, d]
        await club.tap(a, await league.challenge(d, a))
        await club.tap(quitter, league.said("🏅 Ranked")[-1], label)
        await club.env.advance_time(DAY + 60)
    assert await league.order() == [b, a, c, d]


async def test_everyone_can_be_named(club):
    league = await League.started(club, club.ann, club.bob, kind="narrative")
    for name in ("Cat", "Grot and Git"):
        await league.ask(club.admin, "campaign guest", name=name)
    await league.ask(club.cat, "campaign join")
    offered = await club.ann.autocomplete(club.channel, "campaign report", "winner", "cat")
    assert {choice["value"] for choice in offered} == {club.cat.mention, "Cat (guest)"}
    await club.env.bot.http.edit_member(club.guild.id, club.bob.id, nick="Big Mek")
    named = {"winner": "cat (guest)", "loser": f"Grot and Git and big mek, {club.cat.mention}"}
    result = answer_to(await league.run(club.admin, "campaign report", **named))
    assert f"Cat (guest) beat Grot and Git (guest), Big Mek and {club.cat.name}" in result.content


async def test_any_of_30_guests_can_be_ticked_in(club):
    league = await League.started(club, club.ann, club.bob)
    for number in range(30):
        await entrants.enter_guest(club.host, caller(club), league.id, f"Grot {number}")
    sheet = (await league.run(club.admin, "campaign night")).response
    panel = answer_to(await club.tap(club.admin, sheet, "Guests"))
    panel = await league.choose(club.admin, await league.choose(club.admin, panel, "More"), "Grot 29")
    assert "Grot 29" in league.now(sheet).content


async def test_a_profile_needs_no_mob_and_says_what_it_counts(club):
    league = await League.started(club, club.ann, club.bob, kind="narrative")
    async with club.host.db.write() as tx:
        await tx.run("UPDATE campaigns SET kind = 'mobs'")
    profile = await league.ask(club.ann, "profile")
    assert "Ranked games on this server: 0 won" in profile
    assert "not friendlies" in profile


async def test_a_tie_break_is_named(club):
    league = await League.started(club, kind="narrative")
    await league.enter(club.ann, club.bob)
    await league.enter(club.bob, club.cat)
    assert "Level on points: head-to-head decides" in await league.ask(club.ann, "campaign show")
    verdict = await league.insist(club.admin, "campaign close")
    assert f"{club.ann.name} takes the title" in verdict
    assert "head-to-head decides" in verdict


async def test_an_organiser_cannot_throw_out_their_own_loss_or_cancel_their_own_fixture(club):
    league = await League.started(club, club.admin, club.ann, kind="championship")
    report = await league.report(club.ann, club.admin)
    await club.tap(club.admin, report, "Dispute")
    assert "another organiser" in privately(await club.tap(club.admin, await league.desk(), "Throw it out"))
    await club.tap(club.ann, report, "Withdraw")
    await club.env.advance_time(8 * DAY)
    assert "another organiser" in privately(
        await club.tap(club.admin, await league.desk(), "Cancel the fixture")
    )
    assert len(await league.fixtures()) == 1


@pytest.mark.parametrize("where", ["here", "on a table"])
async def test_leaving_and_joining_again_does_not_cost_your_conqueror_the_promotion(club, where):
    league = await League.started(club)
    a, b, c, d = await league.order()
    game = await (club.game(a, d) if where == "here" else league.report(d, a))
    for command in ("leave", "join") * 2:
        await league.ask(a, f"ladder {command}")
    await (league.resign(game, a) if where == "here" else club.tap(a, game))
    told = (game.last if where == "here" else league.now(game)).content
    assert f"the rank that {a.name} held" in told
    assert "below you" not in told
    assert await league.order() == [d, b, c, a]
    await league.enter(c, a)
    assert await league.order() == [d, c, b, a]


@pytest.mark.parametrize(
    "second", [{"mode": "smash"}, {"mode": "random"}, {"mode": "brawl", "loser2": "cat"}]
)
async def test_the_other_sides_report_that_differs_a_little_is_not_a_second_game(club, second):
    league = await League.started(club)
    await league.report(club.ann, club.bob, mode="brawl")
    options = {key: getattr(club, value, value) for key, value in second.items()}
    assert "duplicate" in (await league.report(club.ann, club.bob, by=club.bob, **options)).content
    await club.env.advance_time(3 * DAY)
    assert [result.mode for result in await league.results()] == ["brawl"]


async def test_races_that_nobody_ran_are_walkovers_and_not_wins(club):
    league = await League.started(club, club.ann, club.bob, kind="season")
    await league.enter(club.bob, club.ann)
    await league.insist(club.bob, "campaign leave")
    assert len(league.said("Ann had a walkover")) == 3
    assert not league.said("1st Ann")
    assert await league.record(club.ann) == "0W 1L"
    profile = await league.ask(club.ann, "profile")
    assert "0 won, 0 shared, 1 lost" in profile
    assert "Walkovers, which are not games: 3–0" in profile


async def test_finalists_have_played_and_the_verdict_says_who_was_passed_over(club):
    league = await League.started(club, final=True, ends="tomorrow")
    a, b, c, d = await league.order()
    await league.enter(d, c)
    await club.env.advance_time(2 * DAY + 60)
    assert await league.fixtures() == [[d, c]]
    await league.insist(d, "ladder leave")
    verdict = league.said("🏆")[-1].content
    assert f"{c.name} takes the title" in verdict
    assert f"must have played a game, which rules out {a.name} and {b.name}" in verdict


async def test_a_dispute_pings_the_reporter_and_calls_an_organiser(club):
    league = await League.started(club)
    await club.tap(club.bob, await league.report(club.ann, club.bob), "Dispute")
    assert league.pinged_by("disputes a report") == {club.ann.id, club.admin.id}
    await people_actions.delete(club.host, club.admin.id)
    await club.tap(club.dan, await league.report(club.cat, club.dan), "Dispute")
    owner = club.env.bot.get_guild(club.guild.id).owner_id
    assert league.pinged_by("disputes a report") == {club.cat.id, owner}
