"""Ordinary games on ten servers, with and without an eleventh that does its worst."""

import asyncio
import json
import random
import re
import shutil
import statistics
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench import crowd
from tests.bench.nuisance import Nuisance
from tests.standin.people import connected, query, until
from tests.standin.server import StandIn

*SERVERS, ELEVENTH = crowd.guild_ids(11)
SECONDS, THINKING, MEMORY_CAP = 60, 2, 10**9
"""A player takes up to `THINKING` seconds between goes."""


def run():
    with TemporaryDirectory() as folder:
        first = Path(folder, "first.db")
        asyncio.run(crowd.first_server(first))
        crowd.copy_server(first, len(SERVERS))
        asyncio.run(_prepare(first))
        alone, beside = (
            asyncio.run(_measure(shutil.copy(first, Path(folder, f"{noisy}.db")), noisy))
            for noisy in (False, True)
        )
    return beside | {
        "go_ratio": round(beside["go_ms"] / alone["go_ms"], 2),
        "alone": {key: alone[key] for key in ("go_ms", "ack_p99_ms", "loop_ms", "writer_ms", "rss_mb")},
    }


async def _prepare(path):
    async with StandIn([ELEVENTH]) as stand_in, crowd.bot_process(stand_in, path):
        await Nuisance(stand_in, path, ELEVENTH).prepare()


async def _play(stand_in, database, guild_id, confirmed, goes, end):
    rng = random.Random(guild_id)
    games = [row["id"] for row in query(database, "SELECT id FROM games WHERE guild_id = ?", guild_id)]
    while time.perf_counter() < end:
        if not (game := crowd.owing(database, rng.choice(games))):
            continue
        await asyncio.sleep(rng.uniform(0, THINKING))
        thread, mine = stand_in.channels[game["thread_id"]], []
        await crowd.answer(stand_in, database, rng, game, mine)
        await until(lambda: not query(database, "SELECT 1 FROM outbox WHERE guild_id = ?", guild_id))
        confirmed += mine
        # A secret that is locked in while others are awaited has no hand-off.
        if (
            mine
            and thread
            and (taken := stand_in.arrivals[thread[-1]["id"]] - stand_in.exchanges[mine[-1]].sent_at) > 0
        ):
            goes.append(taken)


async def _cap_memory(bot, peaks):
    """As a container does: past the cap, the bot is killed."""
    while True:
        with suppress(psutil.NoSuchProcess):
            peaks.append(crowd.family_bytes(bot))
            if peaks[-1] > MEMORY_CAP:
                bot.kill()
        await asyncio.sleep(0.1)


async def _measure(path, noisy):
    confirmed, goes, peaks, cases = [], [], [], Counter()
    async with (
        StandIn([*SERVERS, ELEVENTH]) as stand_in,
        crowd.bot_process(stand_in, path, "tests.bench.metered") as process,
    ):
        with connected(path) as database:
            cap = asyncio.create_task(_cap_memory(psutil.Process(process.pid), peaks))
            await crowd.settled(psutil.Process(process.pid))
            end = time.perf_counter() + SECONDS
            work = [_play(stand_in, database, guild_id, confirmed, goes, end) for guild_id in SERVERS]
            nuisance = Nuisance(stand_in, path, ELEVENTH)
            if noisy:
                work.append(nuisance.repeat(cases, end))
            playing, death = asyncio.gather(*work), asyncio.create_task(process.wait())
            await asyncio.wait([playing, death], return_when=asyncio.FIRST_COMPLETED)
            restarts = int(death.done())
            if not restarts:
                await playing
            for task in (cap, playing, death):
                task.cancel()
    stored = {row["cause"] for row in query(path, "SELECT cause FROM answers")}
    unanswered = sum(one.ack_seconds is None for one in stand_in.exchanges.values())
    log = path.with_suffix(".log").read_text()
    return {key: round(ms) for key, ms in json.loads(path.with_suffix(".holds").read_text()).items()} | {
        "ack_p99_ms": round(1000 * crowd.percentile(stand_in.ack_seconds, 0.99)),
        "go_ms": round(1000 * statistics.median(goes)),
        "goes": len(goes),
        "lost": unanswered + sum(cause not in stored for cause in confirmed),
        "restarts": restarts,
        "rss_mb": round(max(peaks) / 1e6),
        "errors": log.count("ERROR"),
        "holds_logged": re.findall(r"holds\S* (.* held the .*)", log),
        "cases": {name: {"times": times, **nuisance.heard[name]} for name, times in cases.items()},
    }
