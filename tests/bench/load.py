"""A crowd of random players against the real bot, with 10,000 games stored."""

import asyncio
import random
import time
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench import crowd
from tests.standin.people import connected, query, until
from tests.standin.server import StandIn

SERVERS, TABLES, WARM_UP, SECONDS = 1000, 32, 20, 60
GOES_A_VISIT = 8
"""About a round, so that the mix of decisions is a game's, and not that of the stored moments."""


@dataclass
class Tally:
    confirmed: list = field(default_factory=list)
    modes: set = field(default_factory=set)
    refused: int = 0
    peak_bytes: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    requests: int = 0


def run():
    with TemporaryDirectory() as folder:
        path = Path(folder, "load.db")
        asyncio.run(crowd.first_server(path))
        crowd.copy_server(path, SERVERS)
        # The crowd shares the bot's two cores, so it keeps its connection open.
        with connected(path) as database:
            return asyncio.run(_measure(path, database))


async def _visit(stand_in, database, rng, game_id, tally, end):
    for _ in range(GOES_A_VISIT):
        if time.perf_counter() >= end or not (game := crowd.owing(database, game_id)):
            return
        tally.refused += bool(await crowd.answer(stand_in, database, rng, game, tally.confirmed))
        tally.modes.add(game["mode"])
        while query(database, "SELECT 1 FROM outbox WHERE guild_id = ?", game["guild_id"]):  # noqa: ASYNC110
            await asyncio.sleep(0.25)


def _requests(stand_in, database):
    """With the edits that are put off, which would fall after the run."""
    return stand_in.rate_limited_requests + len(query(database, "SELECT 1 FROM timers WHERE kind = 'locks'"))


async def _rush(stand_in, database, bot, game_ids, seconds):
    tally, start = Tally(), time.perf_counter()
    requests, cpu = _requests(stand_in, database), crowd.family_seconds(bot)

    async def play():
        while time.perf_counter() < start + seconds:
            game_id = next(game_ids)
            await _visit(stand_in, database, random.Random(game_id), game_id, tally, start + seconds)

    tables = asyncio.gather(*(play() for _ in range(TABLES)))
    while not tables.done():
        tally.peak_bytes = max(tally.peak_bytes, crowd.family_bytes(bot))
        await asyncio.wait([tables], timeout=0.5)
    await tables
    # The clock runs until every message has been delivered.
    await until(lambda: not query(database, "SELECT 1 FROM outbox LIMIT 1"), 120)
    tally.seconds, tally.cpu_seconds = time.perf_counter() - start, crowd.family_seconds(bot) - cpu
    tally.requests = _requests(stand_in, database) - requests
    return tally


def _in_turn(stored):
    """Each visit is to the next server and the next of its games, so the mix is the same at any speed."""
    each = len(stored) // SERVERS
    for visit in range(len(stored)):
        yield stored[visit % SERVERS * each + (visit + visit // SERVERS) % each]


async def _wake_autopilots(stand_in, database):
    """No autopilot plays in the mix, but the memory of its workers counts."""
    for guild_id in crowd.guild_ids(SERVERS)[-4:]:
        sql = "SELECT thread_id FROM games WHERE guild_id = ? AND status = 'playing' ORDER BY id DESC"
        for game in query(database, sql, guild_id)[-4:]:
            await stand_in.slash(guild_id, guild_id + 10, game["thread_id"], "gm act", seat="A")
            await stand_in.slash(guild_id, guild_id + 10, game["thread_id"], "gm act", seat="B")


async def _measure(path, database):
    stored = [
        row["id"] for row in query(database, "SELECT id FROM games WHERE status = 'playing' ORDER BY id")
    ]
    game_ids = _in_turn(stored)
    async with StandIn(crowd.guild_ids(SERVERS)) as stand_in, crowd.bot_process(stand_in, path) as process:
        bot = psutil.Process(process.pid)
        await crowd.settled(bot)
        await _wake_autopilots(stand_in, database)
        await crowd.settled(bot)
        cold = await _rush(stand_in, database, bot, game_ids, WARM_UP)
        warm = await _rush(stand_in, database, bot, game_ids, SECONDS)
    is_route = dict(query(database, "SELECT cause, is_move FROM answers"))
    answers, routes = len(warm.confirmed), sum(is_route.get(cause, 0) for cause in warm.confirmed)
    return {
        "games": len(stored),
        "modes": len(warm.modes),
        "answers_per_s": round(answers / warm.seconds, 1),
        "ack_p99_ms": round(1000 * crowd.percentile(stand_in.ack_seconds, 0.99)),
        "rss_mb": round(max(cold.peak_bytes, warm.peak_bytes) / 1e6),
        "lost": sum(cause not in is_route for cause in cold.confirmed + warm.confirmed),
        "requests_per_answer": round(warm.requests / answers, 2),
        "routes_per_s": round(routes / warm.seconds, 1),
        "requests_per_route": round(warm.requests / routes, 2),
        "cpu_ms_per_route": round(1000 * warm.cpu_seconds / routes),
        "refused": cold.refused + warm.refused,
        "errors": path.with_suffix(".log").read_text().count("ERROR"),
    }
