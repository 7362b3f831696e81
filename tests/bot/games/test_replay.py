"""Stepping through a game."""

from bot.games.screens import pictures
from tests.club import answer_to, buttons, menus, privately, text_of


async def test_an_onlooker_steps_through_a_game_in_play(club, monkeypatch):
    monkeypatch.setattr(pictures, "draw_board", lambda scene, _: scene.alt.encode())
    game = await club.game(mode="big-race")
    await game.play_until(lambda: "round 3" in game.last.content)
    replay = answer_to(await club.tap(club.cat, game.thread.pinned_messages()[0], "Replay"))
    assert replay.ephemeral
    assert buttons(replay)["▶"].disabled
    assert await replay.attachments[0].read() == await game.last.attachments[0].read()

    await club.tap(club.cat, replay, "⏮")
    assert "the start" in text_of(replay)
    boards = [await replay.attachments[0].read()]
    while not buttons(replay)["▶"].disabled:
        await club.tap(club.cat, replay, "▶")
        assert text_of(replay).count(" drives") == 1
        boards.append(await replay.attachments[0].read())
    recap = privately(await club.cat.slash(game.thread, "game recap"))
    assert len(set(boards)) == recap.count(" drives") + 1

    await club.pick(club.cat, replay, menus(replay)[0].options[1].value)
    assert b"Round 2" in await replay.attachments[0].read()
