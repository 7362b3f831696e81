"""What workers do with spreadsheets."""

from collections.abc import Mapping
from dataclasses import replace

from bot.mobs.actions.sheets import sheet_layout, sheet_reader, sheet_writer
from bot.mobs.actions.sheets.sheet_layout import MobSheet
from bot.runtime import spreadsheets
from rules.mobs.content.model import Content
from rules.mobs.roster import Mob, MobId


def read(data: bytes, blank: Mob, content: Content, mobs: Mapping[MobId, str]) -> tuple[Mob, MobSheet]:
    """With what there is to say about the sheet, but not its rows."""
    table = sheet_layout.table(data)
    mob = sheet_reader.read(table, blank, content, mobs)
    return mob, replace(table, rows=[], skipped=list(dict.fromkeys(table.skipped)))


def write(mob: Mob, content: Content, mobs: Mapping[MobId, str]) -> tuple[bytes, bytes]:
    """As xlsx, and as CSV."""
    rows = sheet_writer.rows(mob, content, mobs)
    return spreadsheets.write_xlsx(rows, "Mob"), spreadsheets.write_csv(rows)
