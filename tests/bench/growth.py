"""The same work with 100 and with 1,000 servers. The two sizes take turns, so that noise falls on both."""

import asyncio
import random
import shutil
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import WIRING
from bot.runtime.database import Database
from bot.runtime.host import Host
from bot.runtime.sweep import Sweep
from bot.runtime.tasks import Tasks
from tests.bench import crowd
from tests.inline_workers import InlineWorkers
from tests.standin.people import query, take_a_go, until
from tests.standin.server import StandIn

SIZES, STARTS, REPEATS = (100, 1000), 5, 60


def run():
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder)))


async def _measure(folder):
    await crowd.first_server(folder / "first.db")
    paths = {size: shutil.copy(folder / "first.db", folder / f"{size}.db") for size in SIZES}
    for size, path in paths.items():
        crowd.copy_server(path, size)
    seconds = defaultdict(list)
    async with AsyncExitStack() as stack:
        stand_ins = {size: await stack.enter_async_context(StandIn(crowd.guild_ids(size))) for size in SIZES}
        for size in SIZES * STARTS:
            start = time.perf_counter()
            async with crowd.bot_process(stand_ins[size], paths[size]):
                seconds["start_up", size].append(time.perf_counter() - start)
        async with AsyncExitStack() as running:
            for size in SIZES:
                await running.enter_async_context(crowd.bot_process(stand_ins[size], paths[size]))
            for guild_id in crowd.guild_ids(REPEATS):
                for size in SIZES:
                    for name, taken in await _one_server(stand_ins[size], paths[size], guild_id):
                        seconds[name, size].append(taken)
    for size in SIZES * 3:
        seconds["sweep", size] += await _sweeps(paths[size])
    ms = {key: 1000 * statistics.median(taken) for key, taken in seconds.items()}
    ratios = {name: ms[name, SIZES[1]] / ms[name, SIZES[0]] for name, _ in ms}
    return {f"{name}_ms": [round(ms[name, size], 2) for size in SIZES] for name in ratios} | {
        "worst_ratio": round(max(ratios.values()), 2)
    }


async def _one_server(stand_in, path, guild_id):
    sql = "SELECT games.*, user_id FROM games JOIN owed ON game_id = id WHERE guild_id = ? AND task LIKE '%move%'"
    game = query(path, f"{sql} ORDER BY id LIMIT 1", guild_id)[0]
    user_id = game["user_id"]

    async def move():
        await take_a_go(stand_in, random.Random(1), game, user_id, [])
        await until(lambda: not query(path, "SELECT 1 FROM outbox LIMIT 1"))

    return [
        ("turn", await crowd.timed(crowd.command(stand_in, guild_id, user_id, "turn"))),
        ("ladder_show", await crowd.timed(crowd.command(stand_in, guild_id, user_id, "ladder show"))),
        ("move", await crowd.timed(move())),
    ]


async def _sweeps(path):
    """Each sweep finds one deadline due, and carries it out."""
    host, tasks = Host(Database(path, lambda: int(time.time()), WIRING), InlineWorkers()), Tasks()
    await host.db.open()
    sweep, taken = Sweep(host, tasks, lambda: None), []

    async def once():
        await sweep.run()
        await tasks.finish(30)

    for _ in range(REPEATS // 3):
        async with host.db.write() as tx:
            await tx.run("DELETE FROM timers WHERE kind = 'autopilot'")
            await tx.run(
                "UPDATE timers SET due = 0, downtime = NULL WHERE rowid = "
                "(SELECT rowid FROM timers WHERE kind = 'deadline' ORDER BY guild_id, key LIMIT 1)"
            )
        taken.append(await crowd.timed(once()))
        assert not query(path, "SELECT 1 FROM timers WHERE kind = 'deadline' AND due = 0")
    await host.close()
    return taken
