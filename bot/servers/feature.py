"""What servers hand to the bot."""

from collections.abc import Mapping

from bot.runtime.database import Database, Reader
from bot.runtime.hooks import PersonalData
from bot.runtime.wiring import Feature, hooks_in
from bot.screens.markup import shown
from bot.servers.actions import pack_changes
from bot.servers.screens import printed_form, setup_panel
from bot.servers.store import log_lines


class LogData(PersonalData):
    key = "log"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        lines = await log_lines.naming(db, user_id)
        return {"organisers_log": [{"server": id, "at": at, "text": shown(words)} for id, at, words in lines]}

    async def forget_slowly(self, db: Database, user_id: int) -> None:
        await log_lines.forget(db, user_id)


FEATURE = Feature(
    taps=hooks_in(printed_form, setup_panel), listeners=[pack_changes.NewStock()], personal_data=[LogData()]
)
