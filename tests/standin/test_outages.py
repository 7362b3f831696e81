"""Real discord.py against the stand-in, with things going wrong."""

import asyncio
import random
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.app import create_bot
from bot.chat import commands, delivery
from bot.chat.permissions import invite_link
from bot.cli.checks import findings
from bot.games.store import owed
from bot.help.arrivals import Arrivals
from bot.runtime import outbox
from bot.screens.screen import Attachment, Screen
from bot.servers.store import servers
from bot.settings import Settings
from tests.inline_workers import InlineWorkers
from tests.standin import payloads
from tests.standin.people import highlighted, query, take_a_go, until
from tests.standin.process import TOKEN
from tests.standin.server import Fault, StandIn, point_discord_at

GUILD, CHANNEL, OTHER_GUILD, ANN, BOB = 1 << 23, (1 << 23) + 1, 3 << 22, 11, 12


@pytest.fixture
async def stand_in(monkeypatch):
    for owner, name in ((discord.http.Route, "BASE"), (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    async with StandIn([GUILD, OTHER_GUILD]) as server:
        point_discord_at(server.port)
        yield server


@pytest.fixture
async def bot(stand_in, monkeypatch):
    monkeypatch.setattr(delivery, "_LONGEST_WAIT", 0.05)
    monkeypatch.setattr(delivery, "_WAITS_WHEN_REFUSED", (0.05, 0.05))
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0.05)
    async with create_bot() as bot:
        bot.host.workers = InlineWorkers()
        bot._connection.guild_ready_timeout = 0.01
        bot.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
        running = asyncio.create_task(bot.start(TOKEN))
        await until(bot.is_ready)
        yield bot
    await running


async def post(bot, channel_id, *texts):
    async with bot.host.db.write() as tx:
        await servers.ensure(tx, GUILD)
        for text in texts:
            await outbox.post(tx, GUILD, outbox.channel_lane(channel_id), outbox.Notice(text=text))


def texts(stand_in, channel_id=CHANNEL):
    return [message["content"] for message in stand_in.channels[channel_id]]


async def start_game(stand_in, guild_id=GUILD, **options):
    lobby = await (
        await stand_in.slash(guild_id, ANN, guild_id + 1, "game new", mode="brawl", **options)
    ).reply()
    await stand_in.tap(guild_id, BOB, lobby, highlighted(lobby)["custom_id"])
    await until(lambda: highlighted(lobby)["label"] == "Start")
    await stand_in.tap(guild_id, ANN, lobby, highlighted(lobby)["custom_id"])
    thread = stand_in.channels[int(lobby["id"])]
    await until(lambda: thread and highlighted(thread[-1]))
    return thread


@pytest.mark.parametrize(("status", "times"), [(429, 7), (500, 1), (503, 3)])
async def test_messages_arrive_in_order_after_errors(stand_in, bot, status, times):
    stand_in.faults.append(Fault("POST .*/messages", status, times=times))
    await post(bot, CHANNEL, "one", "two", "three")
    await until(lambda: len(texts(stand_in)) == 3)
    assert texts(stand_in) == ["one", "two", "three"]


async def test_a_send_that_timed_out_after_arriving_is_not_doubled(stand_in, bot, monkeypatch):
    monkeypatch.setattr(delivery, "_PATIENCE", 0.5)
    stand_in.faults.append(Fault("POST .*/messages", hang=True, times=1))
    await post(bot, CHANNEL, "one", "two")
    await until(lambda: "two" in texts(stand_in))
    assert texts(stand_in) == ["one", "two"]


async def test_a_failing_channel_holds_up_no_other(stand_in, bot):
    stand_in.faults.append(Fault(f"/{CHANNEL}/", 503))
    await post(bot, CHANNEL, "stuck")
    await post(bot, OTHER_GUILD + 1, "free")
    await until(lambda: texts(stand_in, OTHER_GUILD + 1))
    assert not texts(stand_in)


async def test_a_403_is_given_up_on(stand_in, bot):
    stand_in.faults.append(Fault(f"/{CHANNEL}/", 403, 50013))
    await post(bot, CHANNEL, "refused")
    await until(lambda: not query(bot.host.db.path, "SELECT * FROM outbox"))
    assert stand_in.requests.count(f"POST /channels/{CHANNEL}/messages") == 3


async def test_a_dropped_gateway_is_resumed(stand_in, bot):
    await stand_in.drop_gateway()
    await until(lambda: stand_in.resumes)
    assert "**7**" in (await (await stand_in.slash(GUILD, ANN, CHANNEL, "roll", dice="7")).reply())["content"]


async def test_ten_minutes_of_outage_cost_a_live_game_nothing(stand_in, bot):
    """The bot's clock is moved on ten minutes while the gateway and the API are both down."""
    thread = await start_game(stand_in, pace="live")
    db, real_now = bot.host.db, bot.host.db.now
    stand_in.faults.append(Fault("", 503))
    stand_in.gateway_open = False
    await stand_in.drop_gateway()
    await post(bot, CHANNEL, "one", "two")
    await until(lambda: stand_in.requests.count(f"POST /channels/{CHANNEL}/messages") > 3)
    db.now = lambda: real_now() + 600
    stand_in.faults.clear()
    stand_in.gateway_open = True
    await until(
        lambda: "two" in texts(stand_in) and query(db.path, "SELECT 1 FROM uptime WHERE downtime >= 600")
    )

    await bot.sweep.run()
    assert texts(stand_in)[-2:] == ["one", "two"]
    assert (await owed.by(db.read, ANN))[0].due > db.now() + 500
    assert not any("autopilot" in message["content"] for message in thread)


async def test_a_prompt_that_was_tapped_is_tidied_without_a_rate_limited_request(stand_in, bot):
    thread = await start_game(stand_in)
    prompt, (game,) = thread[-1], query(bot.host.db.path, "SELECT * FROM games")
    await take_a_go(stand_in, random.Random(1), game, ANN, [])
    await until(lambda: "🔒" in prompt["content"])
    assert f"PATCH /channels/{prompt['channel_id']}/messages/{prompt['id']}" not in stand_in.requests


async def test_commands_are_acknowledged_while_the_writer_is_held(stand_in, bot, monkeypatch):
    monkeypatch.setattr(commands, "_SECONDS_TO_PUBLISH", 3600)
    async with bot.host.db.write():
        new_game = await stand_in.slash(GUILD, ANN, CHANNEL, "game new", mode="brawl")
        await until(lambda: new_game.ack_seconds)
        await stand_in.slash(GUILD, ANN, CHANNEL, "roll", dice="7", save="seven")
        await until(lambda: any("**7**" in text for text in texts(stand_in)))
    await until(lambda: any("The Big Brawl" in text for text in texts(stand_in)))


async def test_an_edit_that_falls_back_to_the_channel_uploads_its_picture_again(bot, monkeypatch):
    uploaded = []

    async def upload(*_, attachments, **__):
        uploaded.append(attachments[0].fp.read())
        if len(uploaded) == 1:
            raise discord.NotFound(SimpleNamespace(status=404, reason="Not Found"), "Unknown Webhook")

    monkeypatch.setattr(discord.PartialMessage, "edit", upload)
    bot.channels.last_taps[1] = SimpleNamespace(is_expired=lambda: False, edit_original_response=upload)
    assert await bot.channels.edit(
        CHANNEL, 1, Screen("Board", files=[Attachment("board.png", b"picture", "A")])
    )
    assert uploaded == [b"picture", b"picture"]


async def test_a_kicked_bot_pauses_that_servers_games(stand_in, bot):
    await start_game(stand_in)
    await stand_in.emit(GUILD, "GUILD_DELETE", {"id": str(GUILD)})
    await until(lambda: query(bot.host.db.path, "SELECT 1 FROM games WHERE status = 'blocked'"))
    assert not await owed.by(bot.host.db.read, ANN)


async def test_doctor_checks_login_and_permissions(stand_in):
    settings = Settings(discord_token=TOKEN)
    assert all(good for good, _ in await findings(settings))
    stand_in.permissions &= ~discord.Permissions(attach_files=True).value
    assert (False, f"Server 'Club {GUILD}': the bot lacks Attach Files") in await findings(settings)
    stand_in.faults.append(Fault("/users/@me", 401))
    assert "Discord refused DISCORD_TOKEN" in (await findings(settings))[-1][1]


async def launch(stand_in, database, shards):
    arguments = (
        sys.executable,
        "-m",
        "tests.standin.process",
        str(stand_in.port),
        str(database),
        str(shards),
    )
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    return await asyncio.create_subprocess_exec(*arguments, cwd=Path(__file__).parents[2], **pipes)


async def test_run_with_two_shards_refuses_a_second_copy_and_finishes_its_work_on_sigterm(stand_in, tmp_path):
    database = tmp_path / "run.db"
    process = await launch(stand_in, database, shards=2)
    try:
        assert b"permissions=" in await asyncio.wait_for(process.stdout.readline(), 60)
        assert set(stand_in.sockets) == {0, 1}
        second = await launch(stand_in, database, shards=2)
        assert b"Another Speedboss is already using" in (await second.communicate())[1]
        assert second.returncode == 2

        await start_game(stand_in, GUILD)
        thread = await start_game(stand_in, OTHER_GUILD)
        (game,) = query(database, "SELECT * FROM games WHERE guild_id = ?", OTHER_GUILD)
        await take_a_go(stand_in, random.Random(1), game, ANN, [])
        panel = await (await stand_in.slash(OTHER_GUILD, BOB, game["thread_id"], "turn")).reply()
        last = await stand_in.tap(OTHER_GUILD, BOB, panel, highlighted(panel)["custom_id"])
        await until(lambda: last.ack_seconds)
        process.send_signal(signal.SIGTERM)
        log = (await asyncio.wait_for(process.communicate(), 60))[1].decode()
    finally:
        if process.returncode is None:
            process.kill()
    assert process.returncode == 0
    assert "done" in (await last.reply())["components"][0]["content"]
    assert "⏳" not in thread[-1]["content"]
    assert not query(database, "SELECT * FROM outbox")
    assert "ERROR" not in log
    assert TOKEN not in log


async def test_errors_while_a_thread_opens_leave_one_thread(stand_in, bot, monkeypatch):
    """The first try opens it but is never answered. Then the greeting fails three times."""
    monkeypatch.setattr(delivery, "_PATIENCE", 1)
    stand_in.faults += [
        Fault("POST .*/threads", hang=True, times=1),
        Fault(rf"POST /channels/(?!{CHANNEL}/)\d+/messages", 503, times=3),
    ]
    await stand_in.slash(GUILD, ANN, CHANNEL, "tutorial")
    (thread_id,) = await until(lambda: stand_in.threads)
    thread = stand_in.channels[int(thread_id)]
    await until(lambda: thread and highlighted(thread[-1]))
    assert not any(fault.times for fault in stand_in.faults)
    assert (len(stand_in.threads), len(texts(stand_in))) == (1, 1)
    assert sum("How to win" in message["content"] for message in thread) == 1


async def test_in_an_announcement_channel_discord_picks_the_kind_of_thread(stand_in, bot):
    """It does so for a thread under a message. The stand-in has no other route."""
    await stand_in.emit(GUILD, "CHANNEL_UPDATE", payloads.channel(GUILD) | {"type": 5})
    await until(lambda: bot.get_channel(CHANNEL).is_news())
    await stand_in.slash(GUILD, ANN, CHANNEL, "tutorial")
    (thread_id,) = await until(lambda: stand_in.threads)
    assert await until(lambda: stand_in.channels[int(thread_id)])
    assert stand_in.channels[CHANNEL][0]["id"] == thread_id


async def test_a_lobby_whose_command_missed_its_three_seconds_is_posted(stand_in, bot, logged_errors):
    stand_in.faults.append(Fault("/callback", 404, 10062))
    await stand_in.slash(GUILD, ANN, CHANNEL, "game new", mode="brawl")
    (lobby,) = await until(lambda: stand_in.channels[CHANNEL])
    assert highlighted(lobby)["label"] == "Join"


@pytest.mark.parametrize(("name", "options"), [("game new", {"mode": "brawl"}), ("ladder create", {})])
async def test_a_server_with_the_commands_but_no_bot_user_gets_the_invite_link(stand_in, bot, name, options):
    stranger = 5 << 22
    reply = await (await stand_in.slash(stranger, ANN, stranger + 1, name, **options)).reply()
    assert f"<{invite_link(payloads.BOT)}>" in reply["content"]


async def test_a_server_is_welcomed_once_however_the_bot_learns_of_it(stand_in, bot):
    new = 5 << 22
    for _ in range(2):
        await stand_in.emit(new, "GUILD_CREATE", payloads.guild(new) | {"unavailable": None})
    await until(lambda: texts(stand_in, new + 1))
    # The two that were there at the start stand for those that added it while it was down.
    for _ in range(2):
        await Arrivals().roll_call(bot.host, {guild.id for guild in bot.guilds})
    await until(lambda: not query(bot.host.db.path, "SELECT * FROM outbox"))
    assert [len(texts(stand_in, guild_id + 1)) for guild_id in (new, GUILD, OTHER_GUILD)] == [1, 1, 1]


async def test_dice_and_rules_work_on_a_server_that_the_bot_is_not_in(stand_in, bot):
    away = 9 << 23

    async def ask(name, **options):
        return await (await stand_in.slash(away, ANN, away + 1, name, **options)).reply()

    attack = await ask("roll", dice="30sf vs 0sf")
    (again, _), (draw,) = (row["components"] for row in attack["components"])
    for button, wanted in (again, "Rolled by"), (draw, "Damage?"):
        tapped = await stand_in.tap(away, BOB, attack, button["custom_id"])
        assert wanted in (await tapped.reply())["content"]
    assert "average" in (await ask("odds", dice="2d6"))["content"]
    assert "Armour" in (await ask("rules", topic="Dragsta"))["content"]
    assert not query(bot.host.db.path, "SELECT 1 FROM servers WHERE id = ?", away)
