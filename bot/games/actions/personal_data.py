"""What games hold about one person."""

from collections.abc import Mapping

from bot.games.actions import progress, seats
from bot.games.actions.loaded import load
from bot.games.actions.lobby import lobbies, seating
from bot.games.store import games, personal_rows
from bot.runtime.database import Database, Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host
from bot.runtime.sentences import FORMER


class GamesData(PersonalData):
    key = "games"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        return await personal_rows.everything(db, user_id)

    async def withdraw(self, host: Host, tx: Transaction, user_id: int) -> None:
        """Their lobbies are left and their seats offered to others. Finished games keep a nameless seat."""
        for row in await games.open_for(tx, user_id, or_invited=True):
            loaded = await load(host, tx, row.id)
            seat = loaded.find_seat(user_id)
            assert seat
            seat.name = FORMER
            if loaded.row.status == "lobby":
                await seating.vacate(host, tx, loaded, seat)
                await lobbies.keep(tx, loaded, user_id)
            else:
                progress.announce(
                    loaded, "🪑 A player has left. An autopilot keeps the seat for a substitute."
                )
                await seats.offer(host, tx, loaded, seat)

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        await personal_rows.forget(tx, user_id)

    async def forget_slowly(self, db: Database, user_id: int) -> None:
        await personal_rows.forget_slowly(db, user_id)
