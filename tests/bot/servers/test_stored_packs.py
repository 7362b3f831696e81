"""A server's packs after an upgrade, which may change the content under them."""

import json

from bot.games.actions import jobs
from bot.servers.actions import content
from rules.registry import MAIN_GAME
from tests.club import privately


async def hits(club):
    return (await content.for_server(club.host.db.read, club.guild.id, MAIN_GAME)).sheets["dragsta"].hits


async def upgrade(club, *statements):
    async with club.host.db.write() as tx:
        for statement in statements:
            await tx.run(statement)
    await club.restart()


async def test_packs_are_merged_again_and_those_that_no_longer_fit_keep_their_content(club):
    await club.admin.slash(club.channel, "pack add", file=("ours.toml", b"sheets.dragsta.hits = 23"))
    await upgrade(club, "DELETE FROM merged_packs")
    assert await hits(club) == 23

    unfit = """UPDATE packs SET changes = '{"sheets": {"dragsta": {"guns": ["gone"]}}}'"""
    await upgrade(club, "UPDATE merged_packs SET stock = 'older'", unfit)
    assert await hits(club) == 23
    assert "gone is not among guns" in privately(await club.ann.slash(club.channel, "pack list"))
    assert "Removed" in privately(await club.admin.slash(club.channel, "pack remove", name="ours"))
    assert await hits(club) == MAIN_GAME.stock().sheets["dragsta"].hits


def test_a_worker_opens_stored_content_that_todays_checks_would_refuse():
    body = MAIN_GAME.stock().model_dump(mode="json")
    body["sheets"]["dragsta"]["guns"] = ["gone"]
    assert jobs.content_of(MAIN_GAME.key, json.dumps(body)).sheets["dragsta"].guns == ("gone",)
