"""People who have read nothing, and press only what is highlighted."""

import io

import pytest
from PIL import Image

from rules.core.engine.export import verify
from tests.bot.chat import schema
from tests.club import answer_to, buttons, highlighted, privately


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("dms_closed", [False, True])
async def test_two_people_finish_a_brawl_across_a_restart(club, dms_closed):
    if dms_closed:
        club.close_dms(club.bob)
    lobby = (await club.ann.slash(club.channel, "game new", mode="brawl")).response
    await club.tap(club.bob, lobby)
    await club.tap(club.ann, lobby)
    game = club.playing(club.ann, club.bob)
    for _ in range(9):
        await game.step()
    await club.restart()
    await game.finish()

    assert "🏆" in game.last.content
    assert (await game.loaded()).row.seed.hex() in game.last.content
    assert bool(club.bob.user.dm_channel.history()) is not dms_closed
    left = game.thread.history() + club.ann.user.dm_channel.history() + club.channel.history()
    assert not [message.content for message in left if highlighted(message)]
    assert {label for m in game.thread.history()[1:-1] for label in buttons(m)} <= {"Why?", "My turn"}
    export = answer_to(await club.tap(club.bob, game.last, "Check the dice"))
    assert export.ephemeral
    assert export.attachments[0].filename == "game.json"
    _, fingerprint = verify(await export.attachments[0].read())
    assert fingerprint in game.text.partition("round 1")[0]
    schema.check(club.env.http_requests)


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize(
    ("mode", "options"),
    [("smash", {}), ("horizon", {}), ("big-race", {}), ("random", {"whole-mob": "on"})],
)
async def test_a_person_finishes_each_scenario_against_the_computer(club, mode, options):
    game = await club.game(club.ann, mode=mode, computers=1, options=options)
    await game.finish()
    assert (await game.loaded()).state.outcome.summary in game.last.content


async def test_the_end_shows_luck_and_offers_a_replay_and_a_rematch(club):
    game = await club.game(club.ann, club.bob, pace="48")
    await game.play_until(lambda: "round 2" in game.last.content)
    await club.tap(club.bob, answer_to(await club.bob.slash(game.thread, "game resign")), "Resign")

    assert "Ann wins" in game.last.content
    assert "Luck" in game.last.content
    assert club.pings("game over") == [{club.ann.id, club.bob.id}]
    replay = answer_to(await club.tap(club.cat, game.last, "Replay"))
    assert Image.open(io.BytesIO(await replay.attachments[0].read())).n_frames > 4
    assert "the start" in privately(await club.tap(club.cat, replay, "▶"))
    await club.tap(club.bob, game.last, "Rematch")
    lobby = club.channel.history()[-1]
    assert "Ann · seat reserved" in lobby.content
    assert "48 hours" in lobby.content
    assert "The rematch is" in answer_to(await club.tap(club.ann, game.last, "Rematch")).content
