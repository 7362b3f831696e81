"""Races on a simulated server."""

import secrets

import discord
import simcord

from bot.games.actions import records, replays
from bot.games.screens.hand_offs import LOCKS_WAIT
from rules.core.engine.export import verify
from tests.club import (
    DAY,
    Club,
    all_of,
    answer_to,
    buttons,
    highlighted,
    new_bot,
    privately,
    text_of,
)


async def test_highlighted_buttons_finish_a_race_across_a_restart(club):
    club.close_dms(club.bob)
    game = await club.game(mode="grand-prix")
    await game.play_until(lambda: "round 4" in game.last.content)
    await club.restart()
    await game.finish()
    loaded, db = await game.loaded(), club.host.db.read
    assert loaded.state.outcome.ending == "line"
    assert "finishes 1st" in game.text
    assert f"**1st** {loaded.names[loaded.state.outcome.winners[0]]}" in game.last.content
    assert verify(await records.export(club.host, loaded))[0] == loaded.state.drawn
    assert len(await replays.steps(db, loaded)) == loaded.state.round + 1


async def to_first_routes(club, **options):
    game = await club.game(mode="grand-prix", **options)
    await game.play_until(lambda: "pick your route" in game.last.content)
    return game


async def test_a_locked_gear_or_route_is_shown_to_its_owner_and_changed_until_the_last_lock(club):
    game = await club.game(mode="grand-prix")
    await club.tap(club.ann, game.dm(club.ann), "Gear 1 + turbo")
    assert "Locked in: **Gear 1 + turbo**" in game.dm(club.ann).content
    for label in ("Change", "Gear 1"):
        await club.tap(club.ann, game.dm(club.ann), label)
    await club.tap(club.bob, game.dm(club.bob))
    assert "turbo of" not in game.text

    for label in ("Go 2", "Change"):
        await club.tap(club.ann, game.dm(club.ann), label)
    assert "Still locked in: **2. " in game.dm(club.ann).content
    await club.env.advance_time(LOCKS_WAIT + 1)
    assert "Ann has locked in" in game.last.content
    typed = answer_to(await club.ann.slash(game.thread, "move", route="right 1, left 2"))
    locked = answer_to(await club.tap(club.ann, typed, "Lock in"))
    assert "Locked in: Right 1, left 2, straight 2" in text_of(locked)
    assert not highlighted(locked)
    reopened = answer_to(await club.tap(club.ann, locked, "Change"))
    assert "Take back" in buttons(reopened)

    await club.tap(club.bob, game.dm(club.bob))
    assert "has passed" in privately(await club.tap(club.ann, reopened, "Lock in"))
    assert round((await game.loaded()).state.racers[0].pose[2]) == 11


async def everything_bob_sees(monkeypatch, database, anns_route):
    monkeypatch.setenv("SPEEDBOSS_DATABASE", str(database))
    monkeypatch.setattr(secrets, "token_bytes", bytes)
    monkeypatch.setattr(secrets, "choice", min)
    async with simcord.run(new_bot(), approved_intents=discord.Intents.none(), settle_timeout=30) as env:
        club = Club(env)
        game = await to_first_routes(club, pace="none")
        await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "move", route=anns_route)))
        # Bob's routes must be searched again, now that Ann's is locked in.
        club.host.suggestions.clear()
        asked = [
            ("board", {}),
            ("board", {"text": True}),
            ("turn", {}),
            ("game export", {}),
            ("game recap", {}),
            ("board", {"vehicle": "A"}),
            ("move", {"route": "ram A"}),
        ]
        messages = [answer_to(await club.bob.slash(game.thread, name, **options)) for name, options in asked]
        for shown, label in ((0, "Threats"), (0, "Replay"), (2, "Threats")):
            messages.append(answer_to(await club.tap(club.bob, messages[shown], label)))
        seen = [
            await all_of(m) for m in (*messages, *game.thread.history(viewer=club.bob), game.dm(club.bob))
        ]
        seen.append(await club.bob.autocomplete(game.thread, "move", "route", ""))
        loaded = await game.loaded()
        await env.bot.sweep.sleep()
        await club.host.close()
    return loaded.decision_of(0).answer, (seen, loaded.view(1))


async def test_a_secret_route_changes_nothing_that_others_or_autopilots_get(monkeypatch, tmp_path):
    one_route, one = await everything_bob_sees(monkeypatch, tmp_path / "1.db", "left")
    other_route, other = await everything_bob_sees(monkeypatch, tmp_path / "2.db", "straight")
    assert (one_route, other_route) == ("l5", "s5")
    assert one == other


async def test_a_missed_deadline_is_driven_by_the_autopilot(club):
    game = await to_first_routes(club)
    await club.tap(club.ann, game.dm(club.ann))
    await club.env.advance_time(DAY + 60)
    assert "round 2 · pick your gear" in game.last.content
