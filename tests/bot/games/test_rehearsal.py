"""Rules that search are played in a worker, and one that runs over leaves no game stuck."""

import asyncio
from random import Random

import pytest

from bot.games.actions import answers, jobs, rehearsal
from bot.games.actions.clock import pauses
from bot.runtime import sweep
from bot.runtime.host import Caller
from bot.runtime.workers import OverBudgetError
from rules.core.engine import runner
from tests.club import DAY, answer_to, privately

pytestmark = pytest.mark.usefixtures("no_pictures")


def run_over(monkeypatch, club, *names):
    """Makes these jobs run over their budgets. Returns the list of those that have."""
    run, stopped = club.host.workers.run, []

    async def limited(owner, budget, job, *args):
        if {job, *filter(callable, getattr(job, "args", ()))} & set(names):
            stopped.append(job)
            raise OverBudgetError("I couldn't do that in time.")
        return await run(owner, budget, job, *args)

    monkeypatch.setattr(club.host.workers, "run", limited)
    return stopped


@pytest.mark.parametrize("mode", ["grand-prix", "pit-race", "rolling-road"])
async def test_a_races_rules_never_run_under_the_writer(club, monkeypatch, mode):
    advance, held = runner.advance, []

    def watched(*args):
        held.append(club.host.db._lock.locked())
        advance(*args)

    monkeypatch.setattr(runner, "advance", watched)
    game = await club.game(mode=mode, computers=mode != "rolling-road")
    await game.step()
    await club.env.advance_time(DAY + 1)
    await club.admin.slash(game.thread, "gm rewind", answers=1)
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game resign")), "Resign")
    assert (await game.loaded()).seats[0].resigned
    assert len(held) > 3 and not any(held)


async def test_answers_given_at_once_all_count_and_come_to_what_playing_in_place_does(club):
    game = await club.game(club.ann, club.bob, club.cat, mode="grand-prix")
    loaded, sent = await game.loaded(), []
    for decision in loaded.state.owed():
        text = loaded.game.steady(loaded.view(decision.seat), decision, Random(0))
        who = Caller(loaded.seats[decision.seat].user_id, "", loaded.row.guild_id, 0)
        sent.append(answers.answer(club.host, who, loaded.row.id, decision.id, text, cause=str(decision.id)))
        runner.answer(loaded.game, loaded.table, decision.id, text)
    await asyncio.gather(*sent)
    assert len(sent) == 3
    assert (await game.loaded()).row.snapshot == loaded.game.save(loaded.state)


async def test_an_autopilot_that_runs_over_makes_a_plain_choice_and_says_so(club, monkeypatch):
    run_over(monkeypatch, club, jobs.think)
    game = await club.game(club.ann, mode="grand-prix", computers=1)
    await game.play_until(lambda: "Round 2" in game.text or "round 2" in game.text)
    assert "chose without thinking" in game.text


async def test_a_turn_that_runs_over_stops_the_clock_until_the_players_try_again(club, monkeypatch):
    game = await club.game(mode="rolling-road")
    with monkeypatch.context() as patch:
        run_over(patch, club, rehearsal._rehearse)
        player = next(player for player in game.players if game.prompt_for(player))
        assert "in time" in privately(await club.tap(player, game.prompt_for(player)))
        assert "the game is paused" in game.last.content
        await club.env.advance_time(2 * DAY)
    for one in game.players:
        await one.slash(game.thread, "game resume")
    assert await game.step(player)
    assert [seat.misses for seat in (await game.loaded()).seats] == [0, 0]


async def test_a_game_that_no_autopilot_can_play_is_not_tried_again_and_closes(club, monkeypatch):
    monkeypatch.setattr(sweep, "HEARTBEAT", DAY)
    stopped = run_over(monkeypatch, club, jobs.think, jobs.think_hastily)
    game = await club.game(club.ann, computers=1)
    assert "the game is paused" in game.last.content
    await club.env.advance_time(pauses.PAUSE_DAYS * DAY + 1)
    assert "too much for me to work out" in game.last.content
    assert len(stopped) == 2
