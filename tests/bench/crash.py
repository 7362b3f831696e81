"""`kill -9` at random moments in play, and a restart each time."""

import asyncio
import multiprocessing
import os
import random
import time
from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.runtime.workers import Workers
from tests.bench import crowd
from tests.inline_workers import InlineWorkers
from tests.standin.people import buttons, highlighted, query, take_a_go, until
from tests.standin.process import run_bot
from tests.standin.server import StandIn

KILLS, TABLES = 200, 4
(GUILD,) = crowd.guild_ids(1)


def run():
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder, "crash.db")))


def _quiet_bot(port, database):
    log = os.open(database.with_suffix(".log"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.dup2(log, 1)
    os.dup2(log, 2)
    # A worker keeps nothing, and starting one would take longer than most of these lives last.
    Workers.start, Workers.run = InlineWorkers.start, InlineWorkers.run
    run_bot(port, database)


async def _start(context, stand_in, database):
    stand_in.sockets.clear()
    process = context.Process(target=_quiet_bot, args=(stand_in.port, database))
    process.start()
    await until(lambda: stand_in.sockets, 60)
    return process


async def _play(stand_in, database, rng, pair, confirmed):
    """Two people play ranked game after ranked game, going by the database as they would by the screen."""
    while True:
        sql = "SELECT * FROM games WHERE creator_id = ? AND status IN ('lobby', 'playing')"
        game = next(iter(query(database, sql, pair[0])), None)
        anywhere = {**stand_in.create(0, {}), "channel_id": str(GUILD + 1)}
        if game is None:
            await crowd.command(stand_in, GUILD, pair[0], "game new", mode="brawl")
        elif game["status"] == "lobby":
            seated = len(query(database, "SELECT 1 FROM seats WHERE game_id = ?", game["id"]))
            await stand_in.tap(
                GUILD, pair[seated % 2], anywhere, f"{'join' if seated < 2 else 'start'}|{game['id']}"
            )
            await asyncio.sleep(0.1)
        elif rng.random() < 0.04:
            await (await stand_in.tap(GUILD, rng.choice(pair), anywhere, f"resign|{game['id']}")).reply()
        elif waiting := crowd.owing(database, game["id"]):
            await take_a_go(stand_in, rng, waiting, waiting["user_id"], confirmed)
        else:
            await asyncio.sleep(0.05)


def _has_grown(confirmed, so_far):
    return len(confirmed) > so_far


async def _measure(database):
    # Forking from a server that has done the imports is what fits 200 restarts in the time.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bot.cli.serving", "tests.bench.crash", "tests.bench.warm"])
    rng, confirmed, kills, began = random.Random(1), [], 0, time.perf_counter()
    pairs = [(GUILD + 10 + 2 * table, GUILD + 11 + 2 * table) for table in range(TABLES)]
    async with StandIn([GUILD]) as stand_in:
        process = await _start(context, stand_in, database)
        await crowd.open_ladder(stand_in, GUILD, [user_id for pair in pairs for user_id in pair])
        for _ in range(KILLS):
            players = [asyncio.create_task(_play(stand_in, database, rng, pair, confirmed)) for pair in pairs]
            # However slow the machine, nine lives in ten see an answer stored. The tenth may end in start-up.
            if rng.random() < 0.9:
                await until(partial(_has_grown, confirmed, len(confirmed)))
            done, _ = await asyncio.wait(players, timeout=rng.uniform(0, 0.6))
            assert not done, [task.exception() for task in done]
            process.kill()
            for task in players:
                task.cancel()
            await asyncio.gather(*players, return_exceptions=True)
            process.join()
            kills += process.exitcode == -9
            process = await _start(context, stand_in, database)
        await until(lambda: not query(database, "SELECT 1 FROM outbox"), 60)
        playing = query(database, "SELECT * FROM games WHERE status = 'playing'")
        stuck = sum([not await _has_live_prompt(stand_in, database, game) for game in playing])
        process.terminate()
        await until(lambda: not process.is_alive())
    answers = query(database, "SELECT cause, game_id, decision_id, text FROM answers")
    stored = {answer["cause"] for answer in answers}
    # A secret that is locked in twice keeps its first tap's row, with the second's text.
    buttons_stored = {f"answer|{one['game_id']}|{one['decision_id']}|{one['text']}" for one in answers}
    stored |= {cause for cause, one in stand_in.exchanges.items() if one.custom_id in buttons_stored}
    results = Counter(
        row["game_id"] for row in query(database, "SELECT game_id FROM campaign_history WHERE game_id")
    )
    finished = [row["id"] for row in query(database, "SELECT id FROM games WHERE status = 'over'")]
    repeats = Counter((answer["game_id"], answer["decision_id"]) for answer in answers)
    return {
        "kills": kills,
        "answers": len(confirmed),
        "results": len(finished),
        "lost": sum(cause not in stored for cause in confirmed) + sum(not results[game] for game in finished),
        "doubled": sum(count - 1 for count in [*repeats.values(), *results.values()]),
        "stuck": stuck,
        "errors": database.with_suffix(".log").read_text().count("ERROR"),
        "seconds": round(time.perf_counter() - began),
    }


async def _has_live_prompt(stand_in, database, game):
    """The thread's last message has a button that leads its player to a decision."""
    waiting = crowd.owing(database, game["id"])
    last = stand_in.channels[game["thread_id"]][-1:]
    ways_in = [
        b for message in last for b in buttons(message) if b["custom_id"].startswith(("turn", "answer"))
    ]
    if not (waiting and ways_in):
        return False
    panel = await (await stand_in.tap(GUILD, waiting["user_id"], last[0], f"turn|{game['id']}")).reply()
    return bool(highlighted(panel))
