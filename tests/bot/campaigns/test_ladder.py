"""A server's ladder, from its first player to its champion."""

import asyncio

import pytest

from bot.campaigns.actions import ranked_games
from bot.campaigns.store import entries
from bot.games.actions import progress, seats
from bot.games.actions.clock.deadlines import on_deadline_due
from bot.games.store import owed
from bot.games.timers import DeadlineDue
from bot.runtime import timers
from bot.runtime.host import Caller
from bot.screens import markup
from bot.servers.store import log_lines
from rules.core.engine.setup import Outcome
from rules.core.model import RefusedError
from tests.bot.campaigns.league import League, ranked
from tests.club import DAY, answer_to, buttons, highlighted, privately


@pytest.mark.rule("SF-CAMP-LADDER-2")
async def test_a_confirmed_report_moves_the_ladder_once(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    report = await league.report(d, b)
    assert not report.ephemeral
    assert [button.label for button in highlighted(report)] == ["Confirm"]
    assert league.pinged_by("reports") == {b.id}
    assert await league.order() == [a, b, c, d]

    await club.tap(b, report)
    assert await league.order() == [a, d, c, b]
    assert f"{d.name} ▲ 4 → 2" in league.now(report).content
    assert not buttons(league.now(report))
    (standings,) = league.said("standings")
    assert ranked(standings.content) == [member.name for member in (a, d, c, b)]
    assert f"{d.name} ▲2 · 1W 0L" in standings.content
    assert standings.pinned
    assert "Recent moves" in standings.content
    assert d.user.name in standings.attachments[0].description


async def test_a_late_joiner_starts_at_the_bottom_and_so_does_one_who_comes_back(club):
    league = await League.started(club, club.ann, club.bob, club.cat)
    a, b, c = await league.order()
    league.members.append(club.dan)
    assert "rank 4" in await league.ask(club.dan, "ladder join")
    assert "already" in await league.ask(club.dan, "ladder join")
    await league.ask(a, "ladder leave")
    assert await league.order() == [b, c, club.dan]
    await league.ask(a, "ladder join")
    assert await league.order() == [b, c, club.dan, a]


async def test_commands_out_of_order_say_what_to_do(club):
    league = League(club, [club.ann, club.bob])
    assert "/ladder create" in await league.ask(club.ann, "ladder show")
    league = await League.opened(club, club.ann)
    assert "already" in await league.ask(club.admin, "ladder create")
    assert "needs 2 players" in await league.ask(club.admin, "ladder start")
    await league.ask(club.bob, "ladder join")
    assert "/ladder start" in await league.ask(club.ann, "ladder report", winner=club.ann, loser=club.bob)
    await league.ask(club.admin, "ladder start")
    assert "already" in await league.ask(club.admin, "ladder start")
    assert "/ladder join" in await league.ask(club.ann, "ladder report", winner=club.ann, loser=club.cat)
    assert "once" in await league.ask(club.ann, "ladder report", winner=club.ann, loser=club.ann)
    assert "yourself" in await league.ask(club.ann, "ladder challenge", opponent=club.ann)
    assert "no result" in await league.ask(club.admin, "ladder void")


async def test_fault_14_voiding_result_2_of_5_leaves_a_ladder_that_never_had_it(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    told = [await league.enter(*pair) for pair in [(d, b), (c, a), (b, d), (a, b), (d, c)]]
    with_it = await league.order()
    voided = answer_to(await league.run(club.admin, "ladder void", result=2))

    # abcd → adcb → abcd → abcd (rank 1 won) → abdc
    assert await league.order() == [a, b, d, c] != with_it
    assert await league.record(a) == "1W 0L"
    assert "void" in league.now(told[1]).content
    (_, logged), *_ = await log_lines.newest(club.host.db.read, club.guild.id, 1)
    assert f"{club.admin.name} voided result 2" in markup.shown(logged)
    assert "void already" in await league.ask(club.admin, "ladder void", result=2)

    await club.tap(club.admin, voided, "Restore it")
    assert await league.order() == with_it


async def test_an_accepted_challenge_opens_a_game_that_counts_by_itself(club):
    league = await League.started(club, club.ann, club.bob)
    top, bottom = await league.order()
    challenge = await league.challenge(bottom, top)
    assert [button.label for button in highlighted(challenge)] == ["Accept"]
    assert league.pinged_by("challenges") == {top.id}
    await club.tap(top, challenge)
    (lobby,) = league.said("🏅 Ranked")
    game = await club.start(lobby, top, bottom)
    await club.restart()
    await league.resign(game, top)

    assert await league.order() == [bottom, top]
    assert "result 1" in game.last.content
    assert await entries.last_number(club.host.db.read, league.id) == 1
    assert not highlighted(league.now(challenge))
    profile = answer_to(await league.run(top, "profile"))
    assert "The Big Brawl" in profile.attachments[0].description
    assert "By wagon" in profile.attachments[0].description


async def test_abandoning_a_seat_is_a_loss_though_its_substitute_wins(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    game = await club.game(a, c)
    await club.admin.slash(game.thread, "gm replace", seat="A", player=d)
    loaded = await game.loaded()
    async with club.host.db.write() as tx:
        won = Outcome(winners=[0], ending="kills", summary="")
        told = await ranked_games.record(club.host, tx, loaded.row, loaded.seats, won)
    assert f"{a.name} left their seat, which is a loss in the standings" in markup.shown(told[1])
    assert await league.order() == [c, b, a, d]
    assert await league.record(d) == "0W 0L"


async def test_a_player_who_goes_silent_loses_whoever_finishes_the_game(club):
    league = await League.started(club, club.ann, club.bob)
    top, bottom = await league.order()
    game = await club.game(top, bottom)
    while "The seat is on offer" not in game.text:
        if not await game.step(bottom):
            await club.env.advance_time(DAY + 60)
    await league.resign(game, bottom)
    assert f"{top.name} left their seat" in game.last.content
    assert await league.record(top) == "0W 1L"


async def test_a_game_that_everyone_leaves_is_a_loss_for_all_and_one_that_is_ended_counts_for_nobody(club):
    league = await League.started(club, club.ann, club.bob)
    ended, deserted = await club.game(), await club.game()
    await club.admin.slash(ended.thread, "gm end")
    for seat in "AB":
        await club.admin.slash(deserted.thread, "gm replace", seat=seat)
    assert await league.results() == []
    await club.env.advance_time(8 * DAY)
    assert (await league.ask(club.ann, "ladder show")).count("0W 1L") == 2


async def test_the_lobby_says_whether_a_game_is_ranked(club):
    assert "no ladder" in (await club.lobby()).content
    league = await League.started(club, club.ann, club.bob)
    assert "🏅 Ranked" in league.now(await club.lobby()).content
    assert "/ladder join" in league.now(await club.lobby(club.ann, club.cat)).content
    assert "friendly" in league.now(await club.lobby(options={"ranked": "off"})).content
    lobby = await club.lobby(computers=1)
    assert "Not ranked: a computer" in league.now(lobby).content
    game = await club.start(lobby, club.ann, club.bob)
    assert (await game.loaded()).row.campaign_id is None


@pytest.mark.parametrize("limit", ["on", "off"])
async def test_a_lower_players_resignation_in_round_1_promotes_nobody(club, limit):
    league = await League.started(club, settings={"early-resigning": limit})
    a, b, c, d = await league.order()
    game = await club.game(c, d)
    await league.resign(game, d)
    assert await league.order() == ([a, b, c, d] if limit == "on" else [a, c, b, d])
    assert ("House limit" in game.last.content) == (limit == "on")
    assert await league.record(c) == "1W 0L"


async def test_fault_13_a_resignation_races_a_deadline_and_the_finish_is_retried(club, monkeypatch):
    league = await League.started(club)
    a, b, c, d = await league.order()
    game = await club.game(d, a)
    host, game_id = club.host, (await game.loaded()).row.id
    resigner = Caller(a.id, "A", club.guild.id, game.thread.id)

    async def die(*_):
        raise OSError("killed")

    # It dies after the result is counted and before it is committed.
    with monkeypatch.context() as patch, pytest.raises(OSError, match="killed"):
        patch.setattr(progress, "stop_clocks", die)
        await seats.resign(host, resigner, game_id)
    assert await league.order() == [a, b, c, d]

    async def deadline():
        async with host.db.write() as tx:
            due = [
                DeadlineDue(game=game_id, decision=one.decision_id) for one in await owed.in_game(tx, game_id)
            ][:1]
            for timer in due:
                await timers.start(tx, club.guild.id, timer, tx.now)
        for timer in due:
            await on_deadline_due.fire(host, timer)

    racing = [
        deadline(),
        seats.resign(host, resigner, game_id),
        deadline(),
        seats.resign(host, resigner, game_id),
    ]
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes if outcome] == [RefusedError]
    await club.env.bot.tasks.finish(30)
    await club.restart()
    loaded = await game.loaded()
    async with club.host.db.write() as tx:
        assert await ranked_games.record(club.host, tx, loaded.row, loaded.seats, loaded.state.outcome) == []
    assert await entries.last_number(club.host.db.read, league.id) == 1
    assert await league.order() == [d, b, c, a]


@pytest.mark.rule("SF-CAMP-LADDER-4")
async def test_a_ladder_ends_on_its_date_once_its_last_report_is_settled(club):
    league = await League.started(club, ends="2 days")
    a, b, c, d = await league.order()
    await club.env.advance_time(2 * DAY + DAY // 2)
    report = await league.report(d, a)
    await club.env.advance_time(DAY)
    assert "Time is up" in await league.ask(b, "ladder report", winner=b, loser=c)
    assert "Not ranked: time is up" in (await club.lobby()).content
    assert not league.said("🏆")
    await club.tap(a, report)
    assert f"{d.name} takes the title" in league.said("🏆")[-1].content
    assert "has ended" in await league.ask(b, "ladder challenge", opponent=c)


@pytest.mark.rule("SF-CAMP-LADDER-4")
async def test_a_final_between_ranks_1_and_2_names_the_champion(club):
    league = await League.started(club, ends="tomorrow", final=True)
    a, b, c, d = await league.order()
    await league.enter(a, b)
    await club.env.advance_time(2 * DAY + 60)
    (final,) = league.said("Final:")
    assert league.pinged_by("Final:") == {a.id, b.id}
    assert "no fixture" in await league.ask(c, "ladder report", winner=c, loser=d)
    assert "nothing left to play" in privately(await club.tap(c, final))
    await club.tap(b, final)
    game = await club.start(league.said("🏅 Ranked")[-1], a, b)
    await league.resign(game, a)
    assert f"{b.name} takes the title" in game.last.content

    await league.ask(club.admin, "ladder void")
    assert "final" in await league.ask(a, "campaign list")
    assert f"{a.name} takes the title" in await league.insist(club.admin, "ladder close")


async def test_a_season_is_archived_with_its_champion_and_the_next_starts_in_one_command(club):
    league = await League.started(club, ends="10 weeks", settings={"idle-days": "off"})
    a, b, c, d = await league.order()
    await league.enter(d, a)
    await league.ask(c, "ladder leave")
    old = (await league.loaded()).row
    assert "**Ladder 2** has started with 3 players" in await league.insist(club.admin, "campaign season")

    assert set(await league.order()) == {a, b, d}
    assert "1W" not in await league.ask(a, "ladder show")
    assert f"🏆 {d.name}" in await league.ask(a, "campaign list")
    assert f"{d.name} ▲3 · 1W" in await league.ask(a, "campaign show", campaign=" ladder ")
    assert "🏆 Champion of Ladder" in await league.ask(a, "profile", player=d)
    league.id += 1
    new = (await league.loaded()).row
    assert (new.settings, new.ends_at - new.started_at) == (old.settings, old.ends_at - old.started_at)
