"""What the benchmarks of the whole bot share: a big database, and the bot as a process."""

import asyncio
import json
import os
import random
import sqlite3
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, closing

from rules.registry import GAMES
from tests.standin.people import buttons, connected, highlighted, next_tap, play_on, query, take_a_go, until
from tests.standin.server import StandIn

GAMES_A_SERVER = 10
_STEP = 1 << 22
"""Between servers' ids. A server's channel, people and threads have ids just above its own."""


def guild_ids(count):
    return [_STEP * number for number in range(1, count + 1)]


@asynccontextmanager
async def bot_process(stand_in, database, module="tests.standin.process"):
    arguments = (sys.executable, "-m", module, str(stand_in.port), str(database), "1")
    checkout = os.environ.get("BENCH_CHECKOUT")
    with database.with_suffix(".log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(*arguments, stdout=PIPE, stderr=log, cwd=checkout)
    try:
        assert await process.stdout.readline(), database.with_suffix(".log").read_text()
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


def _family(bot):
    return [bot, *bot.children(recursive=True)]


def family_bytes(bot):
    return sum(member.memory_info().rss for member in _family(bot))


def family_seconds(bot):
    return sum(sum(member.cpu_times()[:2]) for member in _family(bot))


async def settled(bot):
    """Until its workers have started."""
    before = -1
    while (spent := family_seconds(bot)) > before + 0.05:
        before = spent
        await asyncio.sleep(0.5)


async def command(stand_in, guild_id, user_id, name, **options):
    return await (await stand_in.slash(guild_id, user_id, guild_id + 1, name, **options)).reply()


async def open_ladder(stand_in, guild_id, people):
    await command(stand_in, guild_id, people[0], "ladder create")
    for user_id in people:
        await command(stand_in, guild_id, user_id, "ladder join")
    await command(stand_in, guild_id, people[0], "ladder start")


def owing(database, game_id):
    """The game and someone who owes it a decision that its thread has been told of, or None."""
    sql = (
        "SELECT games.*, user_id, decision_id FROM games JOIN owed ON game_id = id WHERE id = ? AND thread_id "
        "ORDER BY decision_id"
    )
    return next(iter(query(database, sql, game_id)), None)


async def answer(stand_in, database, rng, game, confirmed):
    """One go, begun as a player would: on the panel that asks for a secret, or else on the thread's prompt."""
    user_id, state = game["user_id"], json.loads(game["snapshot"])["state"]
    decision = next(one for one in state["decisions"] if one["id"] == game["decision_id"])
    sql = (
        "SELECT * FROM prompts WHERE game_id = ? AND (decision_id = ? OR NOT personal) ORDER BY personal DESC"
    )
    posted = next(iter(query(database, sql, game["id"], decision["id"])), None)
    # A message from before this run is not known, so only its id can be tapped.
    prompt = posted and (
        stand_in.messages.get(str(posted["message_id"]))
        or stand_in.create(posted["channel_id"], {}, posted["message_id"])
    )
    if posted and posted["personal"] and (draft := decision.get("default")):
        exchange = await stand_in.tap(None, user_id, prompt, f"answer|{game['id']}|{decision['id']}|{draft}")
        if (reply := await exchange.reply()) is not prompt:
            return reply
        return confirmed.append(str(exchange.id))
    whispered = posted and decision["secret"] and stand_in.followups.get(user_id)
    own = f"answer|{game['id']}|{decision['id']}|"
    if (
        whispered
        and not posted["personal"]
        and any(b["custom_id"].startswith(own) for b in buttons(whispered))
    ):
        return await play_on(stand_in, rng, game, user_id, confirmed, whispered)
    if posted and posted["personal"] and highlighted(prompt) and decision["secret"]:
        return await play_on(stand_in, rng, {"guild_id": None}, user_id, confirmed, prompt)
    in_the_open = posted and len(state["decisions"]) == 1 and not decision["secret"]
    if in_the_open and decision["kind"] == "choose":
        custom_id = f"answer|{game['id']}|{decision['id']}|{rng.choice(decision['options'])['key']}"
    elif in_the_open and any(button["label"] == "Go 1" for button in buttons(prompt)):
        custom_id = next_tap(rng, prompt)
    else:
        return await take_a_go(stand_in, rng, game, user_id, confirmed, prompt)
    exchange = await stand_in.tap(game["guild_id"], user_id, prompt, custom_id)
    reply = await exchange.reply()
    if not custom_id.startswith("answer|") and highlighted(reply):
        return await play_on(stand_in, rng, game, user_id, confirmed, reply, looked=True)
    if reply is not prompt:
        return reply
    confirmed.append(str(exchange.id))
    if not any(button["custom_id"].startswith("turn|") for button in buttons(prompt)):
        return None
    return await play_on(stand_in, rng, game, user_id, confirmed, await exchange.reply())


def _seed(number):
    """Every run has the same dice, and so the same mix."""
    return random.Random(number).randbytes(32)


async def start_game(stand_in, database, guild_id, people, mode):
    await command(stand_in, guild_id, people[0], "game new", mode=mode)
    sql = "SELECT max(game_id) FROM seats JOIN games ON games.id = game_id WHERE guild_id = ? AND user_id = ?"
    ((game_id,),) = query(database, sql, guild_id, people[0])
    # On a busy bot, the lobby follows the answer.
    shown = "SELECT lobby_message FROM games WHERE id = ? AND lobby_message"
    await until(lambda: query(database, shown, game_id))
    lobby = stand_in.create(guild_id + 1, {}, query(database, shown, game_id)[0][0])
    for user_id in people[1:]:
        await stand_in.tap(guild_id, user_id, lobby, f"join|{game_id}")
    await until(lambda: len(query(database, "SELECT 1 FROM seats WHERE game_id = ?", game_id)) == len(people))
    with connected(database) as db, db:
        db.execute("UPDATE games SET seed = ? WHERE id = ?", (_seed(game_id), game_id))
    await stand_in.tap(guild_id, people[0], lobby, f"start|{game_id}")
    await until(lambda: owing(database, game_id))
    return game_id


async def first_server(database):
    """One server, made by playing: ten ranked results, and ten games of every mode at different stages."""
    rng, (guild_id,) = random.Random(1), guild_ids(1)
    people = [guild_id + 10 + number for number in range(8)]
    modes = [mode for game in GAMES.values() for mode in game.modes(game.stock()) if mode.listed]
    async with StandIn([guild_id]) as stand_in, bot_process(stand_in, database):
        await open_ladder(stand_in, guild_id, people)
        for _ in range(GAMES_A_SERVER):
            pair = rng.sample(people, 2)
            game_id = await start_game(stand_in, database, guild_id, pair, "brawl")
            await (
                await stand_in.tap(guild_id, pair[0], stand_in.create(guild_id + 1, {}), f"resign|{game_id}")
            ).reply()
        for number in range(GAMES_A_SERVER):
            mode = modes[number % len(modes)]
            seated = rng.sample(people, min(mode.most, 4 if number % 3 == 0 else 2))
            game_id = await start_game(stand_in, database, guild_id, seated, mode.key)
            for _ in range(number + 2):
                await until(lambda: not query(database, "SELECT 1 FROM outbox"))
                if game := owing(database, game_id):
                    await take_a_go(stand_in, rng, game, game["user_id"], [])
        await until(lambda: not query(database, "SELECT 1 FROM outbox"))
    # The stored games are at rest: an edit that is put off for a minute would fall due in every copy at once.
    with connected(database) as db, db:
        db.execute("DELETE FROM timers WHERE kind = 'locks'")
    playing = {row["mode"] for row in query(database, "SELECT mode FROM games WHERE status = 'playing'")}
    assert playing == {mode.key for mode in modes}, "A mode is missing from the mix."


def copy_server(database, servers):
    """Repeat every row of the first server until there are `servers`, shifting its ids each time."""
    with closing(sqlite3.connect(database)) as db, db:
        db.create_function("seed", 1, _seed)
        db.create_function("shift_players", 2, _shift_players)
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(1, servers)])
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        for table in set(tables) - {"uptime", "contents", "sqlite_sequence"}:
            columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(_shifted(table, column) for column in columns)
            db.execute(f"INSERT INTO {table} SELECT {shifted} FROM copies, {table} AS t")


def _shifted(table, column):
    value = f't."{column}"'
    if (table, column) == ("timers", "key"):
        return f"(CAST({value} AS INTEGER) + 100000 * copies.n) || ltrim({value}, '0123456789')"
    if (table, column) == ("campaign_history", "body"):
        return f"shift_players({value}, 100000 * copies.n)"
    if column in ("cause", "seed"):
        return "seed(t.id + 100000 * copies.n)" if column == "seed" else f"{value} || '/' || copies.n"
    if column != "decision_id" and (column == "id" or column.endswith(("_id", "_channel", "_message"))):
        return f"{value} + copies.n * CASE WHEN {value} >= {_STEP} THEN {_STEP} ELSE 100000 END"
    return value


def _shift_players(body, by):
    entry = json.loads(body)
    for key in entry.keys() & {"players", "winners", "quitters"}:
        entry[key] = [player + by for player in entry[key]]
    if "wagons" in entry:
        entry["wagons"] = {int(player) + by: wagon for player, wagon in entry["wagons"].items()}
    return json.dumps(entry)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start
