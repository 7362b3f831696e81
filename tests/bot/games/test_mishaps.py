"""Lost threads, lost permissions, and trouble on the host."""

import re

import pytest

from bot.games.actions import presence
from bot.games.store import games
from bot.games.timers import PauseOver
from bot.runtime import timers
from bot.servers.store import servers
from tests.club import DAY, HOUR, answer_to, highlighted, privately


def fail_posts(club, channel, status, code, times=None):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, code=code, times=times)


async def both_lock_in(club, game):
    for player in game.players:
        await club.tap(player, game.dm(player))


async def test_an_archived_thread_is_reopened(club):
    game = await club.game()
    fail_posts(club, game.thread, 400, 50083, times=1)
    await both_lock_in(club, game)
    assert len(club.channel.threads) == 1
    assert "move" in game.last.content
    assert {"archived": False} in [request.json for request in club.env.http_requests]


@pytest.mark.usefixtures("no_pictures")
async def test_a_long_pause_ends_with_a_fresh_prompt_in_the_archived_thread(club):
    game = await club.game(mode="pit-race", pace="none")
    mover, _ = await game.to_first_move()
    for player in game.players:
        await player.slash(game.thread, "game pause")
    paused = game.last
    fail_posts(club, game.thread, 400, 50083, times=1)
    async with club.host.db.write() as tx:
        await timers.start(tx, club.guild.id, PauseOver(game=(await game.loaded()).row.id), tx.now + 60)
    await club.env.advance_time(120)
    assert game.last.id > paused.id
    assert club.pings("play resumes")[-1] == {mover.id}
    assert await game.step() is mover


@pytest.mark.parametrize(("status", "code"), [(403, 160005), (404, 10003)])
async def test_a_locked_or_deleted_thread_is_replaced(club, status, code):
    game = await club.game()
    fail_posts(club, game.thread, status, code)
    await both_lock_in(club, game)
    moved = club.playing(*game.players)
    assert moved.thread.id != game.thread.id
    assert "carries on here" in moved.text
    assert await moved.step()


async def test_a_thread_deleted_while_waiting_is_replaced_at_once(club):
    game = await club.game()
    await club.env.bot.http.delete_channel(game.thread.id)
    await club.env.settle()
    assert highlighted(club.playing(*game.players).last)


async def test_a_game_that_loses_its_permissions_is_paused_until_they_are_back(club):
    game = await club.game(pace="12")
    fail_posts(club, game.thread, 403, 50013)
    await both_lock_in(club, game)
    tried = len(club.env.http_requests)
    await club.env.advance_time(DAY)
    assert sum(r.path == f"/channels/{game.thread.id}/messages" for r in club.env.http_requests[tried:]) == 2
    assert "Send Messages in Threads" in game.dm(club.ann).content
    assert [seat.misses for seat in (await game.loaded()).seats] == [0, 0]
    club.env.backend.faults.clear()
    assert "carries on" in privately(await club.ann.slash(club.channel, "game resume"))
    assert await game.step()


async def test_a_player_who_leaves_the_server_is_played_for(club):
    game = await club.game(pace="12")
    club.guild.remove_member(club.bob)
    fail_posts(club, club.bob.user.dm_channel, 403, 50278)
    game.players = (club.ann,)
    while (await game.loaded()).row.round < 2 and not game.over:
        if not await game.step():
            await club.env.advance_time(12 * HOUR + 1)
    assert "Bob confirmed nothing in time" in game.text


async def test_a_servers_data_goes_a_month_after_the_bot_does(club):
    await club.game(pace="none")
    await presence.Presence().left(club.host, club.guild.id)
    club.env.bot._connection._guilds.clear()
    club.env.bot.sweep._beaten += 10 * presence.KEPT_DAYS * DAY
    await club.env.advance_time(presence.KEPT_DAYS * DAY - 1)
    assert await games.get(club.host.db.read, 1)
    await club.env.advance_time(2)
    assert not await servers.ids(club.host.db.read)
    for table in ("games", "seats", "events", "prompts", "contents"):
        assert not await club.host.db.read.all(f"SELECT * FROM {table}")


async def test_a_full_disk_refuses_an_answer_and_loses_nothing(club, logged_errors):
    game = await club.game()
    async with club.host.db.write() as tx:
        await tx.run("CREATE TABLE filler (bytes)")
        await tx.run(
            "CREATE TRIGGER grow AFTER INSERT ON answers BEGIN INSERT INTO filler VALUES (zeroblob(1e6)); END"
        )
        await tx.run("PRAGMA max_page_count = 1")
    before = (await game.loaded()).row
    assert "nothing has changed" in privately(await club.tap(club.ann, game.dm(club.ann)))
    assert "disk is full" in logged_errors.pop()
    assert (await game.loaded()).row == before
    async with club.host.db.write() as tx:
        await tx.run("PRAGMA max_page_count = 1000000")
    await club.tap(club.ann, game.dm(club.ann))
    assert "Locked in" in game.dm(club.ann).content


async def test_a_snapshot_that_will_not_load_stops_only_its_own_game(club, logged_errors):
    broken = await club.game()
    await club.tap(club.bob, broken.dm(club.bob), "+ Cunning")
    await club.tap(club.bob, broken.dm(club.bob))
    loaded = await broken.loaded()
    async with club.host.db.write() as tx:
        await tx.run("""UPDATE games SET snapshot = replace(snapshot, '"kind":"split"', '"kind":"?"')""")
    reference = re.search("`(.+)`$", privately(await club.ann.slash(broken.thread, "turn")))[1]
    logged = logged_errors.pop()
    assert reference in logged
    assert not logged_errors
    assert loaded.decision_of(1).answer not in logged
    assert loaded.row.seed.hex() not in logged

    sound = await club.game(club.cat, club.dan)
    await sound.to_first_move()
    assert broken.thread.mention in answer_to(await club.ann.slash(club.channel, "game list")).content
    await club.admin.slash(broken.thread, "gm end")
    assert "is closed" in broken.last.content
