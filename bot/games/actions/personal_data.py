"""What games hold about one person."""

from collections.abc import Mapping

from bot.games.actions import progress, seats
from bot.games.actions.loaded import load
from bot.games.actions.lobby import lobbies
from bot.games.letters import RedrawLobby
from bot.games.store import owed, personal_rows
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host

FORMER = "Former player"


class GamesData(PersonalData):
    key = "games"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        return await personal_rows.everything(db, user_id)

    async def withdraw(self, host: Host, tx: Transaction, user_id: int) -> None:
        """Their lobbies are left and their seats offered to others. Finished games keep a nameless seat."""
        for game_id in await personal_rows.open_games(tx, user_id):
            loaded = await load(host, tx, game_id)
            seat = next(seat for seat in loaded.seats if seat.user_id == user_id)
            seat.name = FORMER
            if loaded.row.status == "lobby":
                await lobbies.vacate(host, tx, loaded, seat)
                await progress.post(tx, loaded.row, RedrawLobby())
            else:
                progress.announce(
                    loaded, "🪑 A player has left. An autopilot keeps the seat for a substitute."
                )
                await seats.offer(host, tx, loaded, seat)

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        told_of = await personal_rows.games_told_of(tx, user_id)
        await personal_rows.forget(tx, user_id, FORMER)
        for game_id in told_of:
            await _retell(host, tx, game_id)


async def _retell(host: Host, tx: Transaction, game_id: int) -> None:
    """A prompt keeps its story in words, names and all."""
    loaded = await load(host, tx, game_id)
    for prompt in await owed.prompts(tx, game_id):
        if prompt.story:
            said = await loaded.story(tx, prompt.first_event, prompt.end_event)
            told = [line for _, text in said for line in text.splitlines()]
            prompt.story = "\n".join(told[-len(prompt.story.splitlines()) :])
            await owed.add_prompt(tx, prompt)
