"""A turn on a phone, in a first game, when its panels say the most."""

import pytest

from bot.games.screens import story
from bot.screens import phone
from tests.club import answer_to, buttons, menus, privately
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


async def test_grand_prixs_build_and_its_eight_gears_fit_whole(club, monkeypatch):
    game, heights, squeezed = await club.game(mode="grand-prix"), [], phone.squeezed

    def measured(*parts):
        heights.append(phone.excess(screen := squeezed(*parts)))
        return screen

    async def until(label):
        await game.play_until(lambda: label in buttons(game.prompt_for(club.ann) or game.last))
        return game.prompt_for(club.ann)

    monkeypatch.setattr(phone, "squeezed", measured)
    panel = answer_to(await club.tap(club.ann, await until("Build"), "Build"))
    assert heights[-1] <= 0
    await club.tap(club.ann, answer_to(await club.tap(club.ann, panel, "Suggestions")))
    for gear in ("Gear 2", "Gear 3"):
        await club.tap(club.ann, await until(gear), gear)
    await until("Gear 4")
    panel = answer_to(await club.ann.slash(game.thread, "turn"))
    assert heights[-1] <= 0
    (more,) = menus(panel)
    assert {"Gear 2 + turbo", "Gear 4 + turbo"} <= {*buttons(panel), *(one.label for one in more.options)}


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
