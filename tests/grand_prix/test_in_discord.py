"""Races on a simulated server."""


async def to_lines(club, game):
    """Round 2's lines, which everybody owes."""
    await game.play_until(lambda: "round 2 · pick your line" in game.last.content)
    return [game.dm(player) for player in game.players]


async def test_highlighted_buttons_finish_a_race_across_a_restart(club):
    club.close_dms(club.bob)
    game = await club.game(mode="grand-prix")
    await game.play_until(lambda: "round 4" in game.last.content)
    await club.restart()
    await game.finish()
    print(game.text)
    assert (await game.loaded()).state.outcome.ending == "line"
    assert "finishes 1st" in game.text
