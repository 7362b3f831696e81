"""An organiser's correction: one cell of a mob's spreadsheet, written again."""

from bot.mobs.actions.mob_campaign import MobCampaign, member_called
from bot.mobs.actions.sheets import cells as c
from bot.mobs.actions.sheets import sheet_writer
from bot.mobs.actions.sheets.cells import Row
from bot.mobs.actions.sheets.row_reader import RowReader
from bot.mobs.actions.sheets.sheet_files import mob_names
from rules.core.model import RefusedError
from rules.core.wording import listed, plain
from rules.mobs.content.parts import STATS
from rules.mobs.roster import Item, Member, Mob, Vehicle, Warrior

ADD, REMOVE = "Add to the mob", "Remove from the mob"
FIELDS = (*c.COLUMNS, ADD, REMOVE)
_NUMBERS = (c.XP, *STATS, c.DUE, c.COST, c.TEEF)


def cells_of(camp: MobCampaign, mob: Mob, member: Member | None) -> dict[str, str]:
    """With no member, the mob's own, whose gear is its stash."""
    content = camp.content
    row = (
        sheet_writer.member_cells(mob, member, content, mob_names(camp))
        if member
        else sheet_writer.mob_cells(mob, content)
    )
    return {column: str(cell) for column, cell in row.items()}


def correct(camp: MobCampaign, mob: Mob, who: str | None, typed_field: str, value: str) -> str:
    """Changes the mob in place, and says what was done."""
    field = c.find(typed_field, {"add": ADD, "remove": REMOVE, "teef": c.TEEF} | c.HEADINGS)
    field = field or c.look_up(typed_field, {name: name for name in FIELDS}, "field")
    reader, of = RowReader(mob, camp.content, mob_names(camp)), camp.name(mob.id)
    if field == ADD:
        new = reader.member(Row(0, {c.TYPE: value, c.NAME: who or ""}), mob.new_id())
        _place(mob, new)
        return f"added {plain(new.name)} ({plain(value)}) to {of}"
    member = member_called(mob, who) if who else None
    if field == REMOVE and member:
        mob.strike_off(member)
        return f"took {plain(member.name)} off the roster of {of}"
    cells, whose = cells_of(camp, mob, member), f"{plain(member.name)} of {of}" if member else of
    if field not in cells:
        hint = "" if member else " For a warrior or a vehicle, give `who`."
        raise RefusedError(f"For {whose} you can correct {listed(cells, 'or')}.{hint}")
    if not value:
        raise RefusedError(
            f"Give the new `value`, or - for nothing. It is now: {plain(cells[field]) or 'nothing'}"
        )
    if (change := c.change(value)) is not None and field in _NUMBERS:
        value = str(int(cells[field] or 0) + change)
    row = Row(0, cells | {field: "" if value == "-" else value})
    if member:
        member = _rewrite(reader, row, member, field)
    else:
        old, mob.stash = mob.stash, []
        mob.faction = c.look_up(
            row[c.TYPE], {one.name: key for key, one in camp.content.factions.items()}, "faction"
        )
        reader.own(row)
        _keep_ids(mob.stash, old)
    reader.refuse()
    was, now = (plain(text[:300]) or "nothing" for text in (cells[field], cells_of(camp, mob, member)[field]))
    return f"changed {field} for {whose} from {was} to {now}"


def _rewrite(reader: RowReader, row: Row, old: Member, field: str) -> Member:
    if isinstance(old, Warrior) and field == c.INJURIES:
        row.cells |= dict.fromkeys(STATS, "")
    new = reader.member(row, old.id)
    if type(new) is not type(old) or new.special != old.special or (new.special and new.type != old.type):
        raise RefusedError("That is another sort of thing altogether. Remove this one, and add the other.")
    if isinstance(new, Warrior) and isinstance(old, Warrior) and field not in STATS:
        new.profile = old.profile
    if isinstance(new, Vehicle):
        reader.seat(row, new)
    _keep_ids(new.gear, old.gear)
    _place(reader.mob, new)
    if field in (c.DRIVER, c.GUNNER) and (seated := getattr(new, field.lower())) is not None:
        reader.mob.unseat(seated)
        setattr(new, field.lower(), seated)
    return new


def _place(mob: Mob, new: Member) -> None:
    if isinstance(new, Vehicle):
        mob.vehicles = list(({one.id: one for one in mob.vehicles} | {new.id: new}).values())
    else:
        mob.warriors = list(({one.id: one for one in mob.warriors} | {new.id: new}).values())


def _keep_ids(new: list[Item], old: list[Item]) -> None:
    """Buttons and a post-game's steps name items by their ids."""
    spare = list(old)
    for item in new:
        if same := next((one for one in spare if one.key == item.key), None):
            spare.remove(same)
            item.id = same.id
