"""A person's own data: handing it over, and deleting it while leaving everyone else's whole."""

import json
from dataclasses import asdict

from bot.campaigns.actions.players.personal_data import export_person, forget_person
from bot.games.actions import progress, seats
from bot.games.actions.loaded import load
from bot.games.actions.lobby import lobbies
from bot.games.store import owed, personal_rows
from bot.mobs.store import chronicle_rows
from bot.people import store as people
from bot.runtime.database import Transaction
from bot.runtime.host import Host

FORMER = "Former player"


async def export(host: Host, user_id: int) -> bytes:
    db = host.db.read
    record = {
        "format": 1,
        "settings": asdict(await people.get(db, user_id)),
        **await personal_rows.everything(db, user_id),
        "campaigns": await export_person(db, user_id),
        **await chronicle_rows.everything(db, user_id),
    }
    return json.dumps(record, ensure_ascii=False, indent=1).encode()


async def delete(host: Host, user_id: int) -> None:
    """Their lobbies are left and their seats offered to others. Finished games keep a nameless seat."""
    async with host.db.write() as tx:
        for game_id in await personal_rows.open_games(tx, user_id):
            loaded = await load(host, tx, game_id)
            seat = next(seat for seat in loaded.seats if seat.user_id == user_id)
            seat.name = FORMER
            if loaded.row.status == "lobby":
                await lobbies.vacate(host, tx, loaded, seat)
                await progress.post(tx, loaded.row, "lobby")
            else:
                progress.announce(
                    loaded, "🪑 A player has left. An autopilot keeps the seat for a substitute."
                )
                await seats.offer(host, tx, loaded, seat)
        await chronicle_rows.forget(tx, user_id)
        await forget_person(host, tx, user_id)
        told_of = await personal_rows.games_told_of(tx, user_id)
        await personal_rows.forget(tx, user_id, FORMER)
        for game_id in told_of:
            await _retell(host, tx, game_id)
    await host.db.scrub()


async def _retell(host: Host, tx: Transaction, game_id: int) -> None:
    """A prompt keeps its story in words, names and all."""
    loaded = await load(host, tx, game_id)
    for prompt in await owed.prompts(tx, game_id):
        if prompt.story:
            said = await loaded.story(tx, prompt.first_event, prompt.end_event)
            told = [line for _, text in said for line in text.splitlines()]
            prompt.story = "\n".join(told[-len(prompt.story.splitlines()) :])
            await owed.add_prompt(tx, prompt)
