"""Two games that differ only in one player's secret look the same to everyone else."""

import secrets

import discord
import simcord

from bot.games.actions import jobs
from tests.club import Club, all_of, answer_to, new_bot


async def everything_bob_sees(monkeypatch, database, anns_taps):
    monkeypatch.setenv("SPEEDBOSS_DATABASE", str(database))
    monkeypatch.setattr(secrets, "token_bytes", bytes)
    monkeypatch.setattr(secrets, "choice", min)
    async with simcord.run(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=30) as env:
        club = Club(env)
        game = await club.game(pace="none")
        for label in (*anns_taps, "Lock in"):
            await club.tap(club.ann, game.dm(club.ann), label)
        asked = [("board", {}), ("board", {"text": True}), ("board", {"vehicle": "A1"}), ("turn", {})]
        asked += [
            ("game export", {}),
            ("game recap", {}),
            ("game list", {}),
            ("odds", {"shots": 3, "armour": 2}),
        ]
        messages = [answer_to(await club.bob.slash(game.thread, name, **options)) for name, options in asked]
        for label in ("Threats", "Replay", "Help"):
            messages.append(answer_to(await club.tap(club.bob, messages[0], label)))
        await club.tap(club.bob, game.dm(club.bob), "Go first")
        seen = [await all_of(m) for m in (*messages, *game.thread.history(), game.dm(club.bob))]
        suggested = await club.bob.autocomplete(game.thread, "rules", "topic", "split")
        loaded = await game.loaded()
        view, decision = loaded.view(1), loaded.decision_of(1)
        await env.bot.sweep.sleep()
        await club.host.close()
    return loaded.decision_of(0).answer, (seen, suggested, view, decision)


async def test_a_secret_split_changes_nothing_that_others_or_autopilots_get(monkeypatch, tmp_path):
    one_split, one = await everything_bob_sees(monkeypatch, tmp_path / "1.db", ["+ Cunning"])
    other_split, other = await everything_bob_sees(monkeypatch, tmp_path / "2.db", ["Flat out"])
    assert one_split != other_split
    assert one == other


async def test_an_autopilot_is_given_only_its_view(club, monkeypatch):
    given = []

    async def spy(owner, budget, job, *arguments):
        if arguments:
            return job(*arguments)
        given.append(job.args)
        return job()

    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    monkeypatch.setattr(club.host.workers, "run", spy)
    await club.admin.slash(game.thread, "gm act", seat="B")
    _, _, view, _, _, pilot, _ = next(one for one in given if jobs.think in one)
    assert pilot == "steady"
    assert [(d.answered, d.answer) for d in view.state.decisions] == [(True, None), (False, None)]
