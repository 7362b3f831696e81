"""What mob campaigns hold about one person."""

from collections.abc import Mapping

from bot.mobs.store import chronicle_rows
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host


class MobsData(PersonalData):
    key = "mobs"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        return await chronicle_rows.everything(db, user_id)

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        await chronicle_rows.forget(tx, user_id)
