"""A mob as rows that read back as the same mob."""

from collections.abc import Mapping

from bot.mobs.actions.sheets import cells as c
from rules.core.wording import tallied
from rules.mobs import labels, trading
from rules.mobs.content.model import Content
from rules.mobs.roster import Item, Member, Mob, MobId, Vehicle, in_teef

Cells = dict[str, str | int]


def _gear(items: list[Item], holder: Member | None, content: Content) -> str:
    written = []
    for number, item in enumerate(items):
        so_far = holder and holder.model_copy(update={"gear": items[:number]})
        notes = [content.marks[mark].name for mark in labels.item_marks(item)]
        notes += [in_teef(item.cost)] * (item.cost != trading.usual_price(item, so_far, content))
        name = content.gear[item.key].name
        written.append(f"{name} ({', '.join(notes)})" if notes else name)
    # The stash can be long, and its order changes no price.
    return ", ".join(written) if holder else tallied(written)


def member_cells(mob: Mob, member: Member, content: Content, mobs: Mapping[MobId, str]) -> Cells:
    def marks(keys: list[str]) -> str:
        return ", ".join(content.marks[key].name for key in keys)

    row: Cells = {
        c.TYPE: labels.type_name(member, content),
        c.NAME: member.name,
        c.GEAR: _gear(member.gear, member, content),
        c.COST: member.cost,
        c.CAPTOR: "" if member.captor is None else mobs[member.captor],
    }
    if isinstance(member, Vehicle):
        seats = {c.DRIVER: mob.find(member.driver), c.GUNNER: mob.find(member.gunner)}
        return row | {
            c.INJURIES: marks([*member.damage]),
            c.KUSTOM: marks([*member.kustom]),
            c.STATUS: "" if member.fought else c.NEW,
            **{column: crew.name if crew else "" for column, crew in seats.items()},
        }
    status = [c.RECOVERING] * member.recovering + [f"{c.CAME_WITH} {member.came_with}"] * member.special
    return row | {
        c.XP: member.xp,
        **{str(stat): value for stat, value in member.stats.items()},
        c.SKILLS: ", ".join(content.skills[key].name for key in member.skills),
        c.INJURIES: marks([*member.injuries]),
        c.BIONIKS: c.write_names(member.bioniks),
        c.HATES: c.write_names(member.hates),
        c.STATUS: ", ".join(status),
        c.DUE: member.advances_due or "",
    }


def mob_cells(mob: Mob, content: Content) -> Cells:
    status = [c.DRAFT] * mob.draft + [f"{c.SCRAP_DICE} {mob.scrap_dice}"] * bool(mob.scrap_dice)
    return {
        c.TYPE: content.factions[mob.faction].name,
        c.NAME: mob.name,
        c.GEAR: _gear(mob.stash, None, content),
        c.STATUS: ", ".join(status),
        c.TEEF: mob.hoard,
    }


def rows(mob: Mob, content: Content, mobs: Mapping[MobId, str]) -> list[list[str | int]]:
    """The header, the mob's own row, its members and its stash. `mobs` names any captor."""
    own = mob_cells(mob, content)
    stash: Cells = {c.TYPE: c.STASH, c.GEAR: own.pop(c.GEAR)}
    written = [own, *(member_cells(mob, member, content, mobs) for member in mob.members), stash]
    return [list(c.COLUMNS), *([row.get(column, "") for column in c.COLUMNS] for row in written)]
