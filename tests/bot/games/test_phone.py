"""A turn on a phone, in a first game, when its panels say the most."""

import pytest

from tests.club import answer_to
from tests.screenshots import BROWSER, Album


@pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is installed")
async def test_the_split_and_the_routes_each_fit_whole(club, tmp_path):
    game, album = await club.game(), Album(club.env, club.ann, club.bob)
    await club.tap(club.ann, game.dm(club.ann), "+ Vroom")
    await album.add(game.dm(club.ann))
    await album.add(answer_to(await club.bob.slash(game.thread, "turn")))
    mover, _, routes = await game.to_routes(private=True)
    await album.add(routes)
    await album.add(answer_to(await club.tap(mover, routes, "Threats")))
    assert [shot.fits for shot in await album.save(tmp_path)] == [True] * 4
