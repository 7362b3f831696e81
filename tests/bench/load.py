"""A crowd of random players against the real bot, with 10,000 games stored."""

import asyncio
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.bench import crowd
from tests.standin.people import query, until
from tests.standin.server import StandIn

SERVERS, PLAYERS, SECONDS = 1000, 32, 60


def run():
    with TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder, "load.db")))


async def _measure(database):
    await crowd.first_server(database)
    crowd.copy_server(database, SERVERS)
    game_ids = [row["id"] for row in query(database, "SELECT id FROM games WHERE status = 'playing'")]
    confirmed, refused, peak = [], [], 0

    async def play(number):
        rng, mine = random.Random(number), game_ids[number::PLAYERS]
        while time.perf_counter() < end:
            game = crowd.owing(database, rng.choice(mine))
            if game and (refusal := await crowd.answer(stand_in, database, rng, game, confirmed)):
                refused.append(refusal["content"])

    async with (
        StandIn(crowd.guild_ids(SERVERS)) as stand_in,
        crowd.bot_process(stand_in, database) as process,
    ):
        bot, start, requests = (
            psutil.Process(process.pid),
            time.perf_counter(),
            stand_in.rate_limited_requests,
        )
        end = start + SECONDS
        players = asyncio.gather(*map(play, range(PLAYERS)))
        while not players.done():
            family = [bot, *bot.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
            await asyncio.wait([players], timeout=0.5)
        await players
        # The clock runs until every message has been delivered.
        await until(lambda: not query(database, "SELECT 1 FROM outbox LIMIT 1"), 120)
        seconds = time.perf_counter() - start
        cpu = sum(sum(member.cpu_times()[:2]) for member in family)
    stored = {row["cause"] for row in query(database, "SELECT cause FROM answers")}
    moves = len(
        set(confirmed) & {row["cause"] for row in query(database, "SELECT cause FROM answers WHERE is_move")}
    )
    return {
        "games": len(game_ids),
        "moves_per_s": round(moves / seconds, 1),
        "answers_per_s": round(len(confirmed) / seconds, 1),
        "ack_p99_ms": round(1000 * crowd.percentile(stand_in.ack_seconds, 0.99)),
        "rss_mb": round(peak / 1e6),
        "lost": sum(cause not in stored for cause in confirmed),
        "requests_per_move": round((stand_in.rate_limited_requests - requests) / moves, 2),
        "cpu_ms_per_move": round(1000 * cpu / moves),
        "refused": len(refused),
        "errors": database.with_suffix(".log").read_text().count("ERROR"),
    }
