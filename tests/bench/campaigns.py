"""A ladder at 1,000 and at 10,000 results, and the largest tournaments, through their actions and real workers."""

import asyncio
import gc
import statistics
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.app import WIRING
from bot.campaigns.actions import amendments, ledger, replays, seasons
from bot.campaigns.actions.players import entrants
from bot.campaigns.screens import fixture_posts, standings_post
from bot.runtime import holds
from bot.runtime.database import Database
from bot.runtime.host import Host
from rules.campaigns import pairing
from tests.bot.campaigns.backstage import Backstage, fire_timers
from tests.rules.campaigns.test_pairing import Tournament

SIZES, PLAYERS, REPORTS = (1000, 10_000), 100, 150


def run():
    with TemporaryDirectory() as folder:
        return asyncio.run(_watched(Path(folder) / "bench.db")) | _pairing()


async def _watched(path):
    holds.watch(asyncio.get_running_loop())
    host = Host(Database(path, lambda: int(time.time()), WIRING))
    await host.db.open()
    gc.freeze()  # As the bot does once it has started.
    try:
        figures = await asyncio.create_task(_ladders(host))
        return figures | await asyncio.create_task(_crowds(host))
    finally:
        await host.close()


@contextmanager
def _holds(figures, name):
    """The longest holds of the loop and of the writer, in milliseconds."""
    holds.LOOP.longest = holds.WRITER.longest = 0
    yield
    figures[f"{name}_holds_ms"] = [round(1000 * meter.longest) for meter in (holds.LOOP, holds.WRITER)]


async def _ladders(host):
    rng, ladders, seconds, figures = Random(1), {}, defaultdict(list), {}
    for size in SIZES:
        ladders[size] = await (await Backstage(host, size).open("ladder", PLAYERS)).start()
        await ladders[size].fill(size, rng)
        await replays.catch_up(host, ladders[size].id)
    with _holds(figures, "ladder"):
        for number in range(REPORTS):
            for size, ladder in ladders.items():
                name = "report" if number % 10 else "first_report"
                if name == "first_report":
                    ledger._KEPT.clear()
                    await ladders[sum(SIZES) - size].loaded()
                began = time.process_time()
                await ladder.play(*rng.sample(list(ladder.players), 2))
                await fire_timers(host)
                await standings_post.table(host, await ladder.loaded(), 0, None)
                seconds[name, size].append(time.process_time() - began)
        await amendments.void(host, ladder.boss, ladder.id, 17)
        await fire_timers(host)
    for name in ("report", "first_report"):
        small, large = (1000 * statistics.mean(seconds[name, size]) for size in SIZES)
        figures |= {
            f"{name}_ms": [round(small, 1), round(large, 1)],
            f"{name}_ratio": round(large / small, 2),
        }
    return figures


async def _crowds(host):
    figures = {}
    for server, (kind, count) in enumerate([("championship", 1000), ("knockout", 1000), ("swiss", 256)], 1):
        event = await Backstage(host, server).open(kind, count)
        with _holds(figures, kind):
            await event.start()
            for table in (await event.tables())[: 128 if kind == "swiss" else 3]:
                await event.play(*table)
            await entrants.leave(host, event.caller(max(event.players)), event.id)
            await fire_timers(host)
            await fixture_posts.listing(host, event.caller(min(event.players)), event.id, 0)
            await standings_post.table(host, await event.loaded(), 0, event.boss)
            await seasons.close(host, event.boss, event.id, False, "running")
    return figures


def _pairing():
    """The slowest round, in the worker's own time."""
    figures = {}
    pairing.pairs([1, 2], {})
    for count, rounds in ((256, 8), (1000, 4)):
        event, taken = Tournament(count, 1), []
        for _ in range(rounds):
            began = time.process_time()
            tables = event.pair()
            taken.append(time.process_time() - began)
            assert event.faults(tables)[:2] == (0, 0)
            event.play(tables)
        figures[f"pairing_{count}_s"] = round(max(taken), 2)
    return figures
