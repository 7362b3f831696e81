"""People who have read nothing, and press only what is highlighted."""

import pytest

from tests.club import answer_to, buttons, highlighted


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
