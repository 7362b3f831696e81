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
    goes, refused, modes, peak = [], [], set(), 0

    async def play(number):
        rng, mine = random.Random(number), game_ids[number::PLAYERS]
        while time.perf_counter() < end:
            if game := crowd.owing(database, rng.choice(mine)):
                confirmed = []
                if refusal := await crowd.answer(stand_in, database, rng, game, confirmed):
                    refused.append(refusal["content"])
                goes.append(confirmed)
                modes.update([game["mode"]] if confirmed else [])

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
    is_route = dict(query(database, "SELECT cause, is_move FROM answers"))
    confirmed = [cause for go in goes for cause in go]
    moves, routes = sum(map(bool, goes)), sum(is_route.get(cause, 0) for cause in confirmed)
    requests = stand_in.rate_limited_requests - requests
    return {
        "games": len(game_ids),
        "modes": len(modes),
        "moves_per_s": round(moves / seconds, 1),
        "answers_per_s": round(len(confirmed) / seconds, 1),
        "ack_p99_ms": round(1000 * crowd.percentile(stand_in.ack_seconds, 0.99)),
        "rss_mb": round(peak / 1e6),
        "lost": sum(cause not in is_route for cause in confirmed),
        "requests_per_move": round(requests / moves, 2),
        "routes_per_s": round(routes / seconds, 1),
        "requests_per_route": round(requests / routes, 2),
        "cpu_ms_per_move": round(1000 * cpu / moves),
        "refused": len(refused),
        "errors": database.with_suffix(".log").read_text().count("ERROR"),
    }
