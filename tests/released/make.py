"""`python -m tests.released.make N` writes release N's fixtures. Those of earlier releases never change."""

import asyncio
import gzip
import json
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.app import WIRING
from bot.dice import actions as rolls
from bot.games.actions import answers, records
from bot.games.actions.loaded import load
from bot.games.actions.lobby import lobbies
from bot.games.actions.rehearsal import rehearsed
from bot.people import actions as people_actions
from bot.runtime import database_file
from bot.runtime.database import Database
from bot.runtime.host import Caller, Host
from bot.servers.actions import pack_changes
from tests.inline_workers import InlineWorkers
from tests.released import campaigns, promises

HERE = Path(__file__).parent
GUILD, CHANNEL, PEOPLE = 100, 101, (11, 12)


def caller(user_id, guild_id=GUILD):
    return Caller(user_id, f"Player {user_id}", guild_id, CHANNEL, manages_server=True)


async def play_on(host, game_id, stop=lambda loaded: False):
    """The seats' people answer as `steady` would."""
    while not (loaded := await load(host, host.db.read, game_id)).row.ended and not stop(loaded):
        decision = loaded.state.owed()[0]
        text = loaded.game.autopilot("steady", loaded.view(decision.seat), decision, Random(decision.id))
        who = caller(loaded.seats[decision.seat].user_id, loaded.row.guild_id)
        await answers.answer(host, who, game_id, decision.id, text, cause=f"{game_id}/{decision.id}")
    return loaded


@rehearsed
async def start(host, mode, **settings):
    async with host.db.write() as tx:
        seats = [lobbies.person(user_id, caller(user_id).name) for user_id in PEOPLE]
        loaded = await lobbies.open_lobby(host, tx, GUILD, CHANNEL, mode, seats, settings=settings)
        await lobbies.begin(host, tx, loaded)
    return loaded.row.id


def asks(kind, in_round):
    def stop(loaded):
        decision = loaded.state.owed()[0]
        half_answered = len(loaded.state.owed()) < len(loaded.state.decisions)
        return loaded.state.round >= in_round and decision.kind == kind and half_answered == decision.secret

    return stop


def _write_json(name, data):
    (HERE / name).write_text(json.dumps(data, indent=0, sort_keys=True) + "\n")


async def fill(path, release):
    (HERE / f"mob-{release}.csv").write_bytes(await campaigns.fill(path))
    host = Host(Database(path, lambda: int(time.time()), WIRING), InlineWorkers())
    await host.db.open()
    await pack_changes.NewStock().opened(host)
    try:
        _write_json(f"campaigns-{release}.json", await campaigns.seen(host.db.read))
        await pack_changes.add(host, caller(PEOPLE[0]), "pack", (HERE / "pack-1.toml").read_bytes())
        await people_actions.change_settings(host, PEOPLE[0], "Europe/Paris", "23-7", False)
        await rolls.save(host, await rolls.to_save(host.db.read, PEOPLE[0], "axe", "2d6+3"))
        finished = await play_on(host, await start(host, "duel"))
        (HERE / f"export-{release}.json.gz").write_bytes(gzip.compress(await records.export(host, finished)))
        stops = {"brawl": asks("split", 2), "smash": asks("choose", 2), "horizon": asks("steer", 2)}
        stops |= {
            "grand-prix": asks("steer", 2),
            "pit-race": asks("steer", 2),
            "rolling-road": asks("plan", 2),
        }
        for mode, stop in stops.items():
            await play_on(host, await start(host, mode), stop)
        await play_on(host, await start(host, "big-race", **{"set-up": "full"}), asks("place", 0))
    finally:
        await host.close()


def main(release):
    with TemporaryDirectory() as folder:
        path, copy = Path(folder, "made.db"), Path(folder, "copy.db")
        asyncio.run(fill(path, release))
        database_file.copy(path, copy)
        (HERE / f"database-{release}.db.gz").write_bytes(gzip.compress(copy.read_bytes()))
    _write_json(f"promises-{release}.json", promises.today())


if __name__ == "__main__":
    main(int(sys.argv[1]))
