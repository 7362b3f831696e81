import json

import pytest

from bot.games.store import owed
from rules.core.engine.export import verify
from tests.club import HOUR, Club, answer_to, privately

COMMANDS = [("act", {"seat": "A"}), ("replace", {"seat": "A"}), ("extend", {}), ("rewind", {}), ("end", {})]


@pytest.mark.parametrize(("command", "options"), COMMANDS)
async def test_each_power_is_an_organisers_and_is_announced_and_logged(club, command, options):
    game = await club.game()
    await club.tap(club.bob, game.dm(club.bob))
    before = (await game.loaded()).row
    assert "Only an organiser" in privately(await club.bob.slash(game.thread, f"gm {command}", **options))
    elsewhere = Club(club.env, "Elsewhere")
    assert "game's thread" in privately(
        await elsewhere.admin.slash(elsewhere.channel, f"gm {command}", **options)
    )
    assert (await game.loaded()).row == before

    assert "Done" in privately(await club.admin.slash(game.thread, f"gm {command}", **options))
    assert game.text.count("Organiser Admin") == 1
    assert before.name in privately(await club.admin.slash(club.channel, "gm log"))
    assert "empty" in privately(await elsewhere.admin.slash(elsewhere.channel, "gm log"))
    assert "Only an organiser" in privately(await club.bob.slash(club.channel, "gm log"))


async def test_an_answer_for_a_seat_is_checked_and_stays_secret(club):
    game = await club.game()
    refusal = privately(await club.admin.slash(game.thread, "gm act", seat="ann", answer="4 3 3"))
    assert "Vroom needs at least 4 dice" in refusal
    assert "Organiser" not in game.text
    await club.admin.slash(game.thread, "gm act", seat=club.ann.mention, answer="1 9 0")
    assert (await game.loaded()).decision_of(0).answer == "1,9,0"
    assert "1,9,0" not in game.text + privately(await club.admin.slash(game.thread, "gm log"))


async def test_an_extension_moves_the_deadline(club):
    game = await club.game()
    before = (await owed.by(club.host.db.read, club.ann.id))[0].due
    await club.admin.slash(game.thread, "gm extend", hours=5)
    assert f"<t:{before + 5 * HOUR}:R>" in game.last.content


async def test_a_rewind_asks_secrets_again_kills_old_buttons_and_repeats_no_die(club):
    game = await club.game(mode="big-race")
    mover, _ = await game.to_first_move()
    panel = answer_to(await mover.slash(game.thread, "turn"))
    drawn = (await game.loaded()).state.drawn
    await club.admin.slash(game.thread, "gm rewind", answers=1)

    state = (await game.loaded()).state
    assert [(d.secret, d.answer) for d in state.decisions] == [(True, None)] * 2
    assert state.drawn == drawn
    assert "passed" in privately(await club.tap(mover, panel))
    await game.to_first_move()
    await club.admin.slash(game.thread, "gm end")
    export = await answer_to(await club.tap(mover, game.last, "Check the dice")).attachments[0].read()
    assert verify(export)[0] > drawn
    assert any(event.get("abandoned") for event in json.loads(export)["events"])
