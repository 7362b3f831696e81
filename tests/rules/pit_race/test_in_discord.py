"""Races on a simulated server."""

from bot.games.store import games
from tests.club import answer_to, buttons, privately, text_of


async def test_highlighted_buttons_finish_a_race_across_a_restart(club):
    game = await club.game(mode="pit-race")
    await game.play_until(lambda: "round 4" in game.last.content)
    await club.restart()
    await game.finish()
    assert (await game.loaded()).state.outcome.ending == "line"
    assert "pits for" in game.text and "crosses the line" in game.text


async def test_a_typed_swipe_at_a_computer_is_settled_within_one_sitting(club):
    game = await club.game(club.ann, mode="pit-race", computers=1)
    loaded = await game.loaded()
    ann, computer = loaded.state.cars
    loaded.state.round, ann.pose, computer.pose = 2, (10, 10, 0), (16, 13.4, 0)
    loaded.row.snapshot = loaded.game.save(loaded.state)
    async with club.host.db.write() as tx:
        await games.save(tx, loaded.row)
    assert 'Gas is at most 12"' in privately(await club.ann.slash(game.thread, "move", route="20"))
    preview = answer_to(await club.ann.slash(game.thread, "move", route="12, thrust 12, swipe B"))
    panel = answer_to(await club.tap(club.ann, preview))
    assert "sideswipe" in text_of(panel) and "Thrust (58%)" in buttons(panel)
