"""A turn on a phone, in a first game, when its panels say the most."""

import pytest

from bot.games.screens import story
from bot.screens import phone
from tests.club import answer_to, privately
from tests.screenshots import BROWSER, Album


@pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is installed")
async def test_the_split_the_routes_and_build_each_fit_whole(club, tmp_path):
    game, album = await club.game(), Album(club.env, club.ann, club.bob)
    await club.tap(club.ann, game.dm(club.ann), "+ Vroom")
    await album.add(game.dm(club.ann))
    await album.add(answer_to(await club.bob.slash(game.thread, "turn")))
    mover, _, routes = await game.to_routes(private=True)
    await album.add(routes)
    for label in ("Threats", "Build"):
        routes = answer_to(await club.tap(mover, routes, label))
        await album.add(routes)

    race = await club.game(mode="big-race")
    await race.to_routes(private=False)
    assert "Cunning" in race.last.content
    await album.add(race.last)
    assert [shot.fits for shot in await album.save(tmp_path)] == [True] * 6


def test_a_story_too_long_for_its_choices_keeps_its_wrecks_and_its_end():
    told = ["A1 fires.", "↳ It hits.", "**B1 is wrecked**", "A2 fires.", "A3 fires.", "B2 rolls 2 trails"]
    kept = story.abridged("\n".join(told), 36).replace("-# ", "").splitlines()
    assert kept == ["More happened: tap **Why?**", told[2], *told[4:]]


async def test_an_abridged_story_is_told_whole_once_its_choice_is_made(club, monkeypatch, no_pictures):
    monkeypatch.setattr(phone, "_ROOM", 0)
    game = await club.game(mode="big-race")
    mover, _ = await game.to_first_move()
    hand_off = game.last
    assert "More happened" in hand_off.content
    assert "Shooting" not in hand_off.content
    assert "Shooting" in privately(await club.tap(club.cat, hand_off, "Why?"))
    await game.step(mover)
    assert "Shooting" in game.text
