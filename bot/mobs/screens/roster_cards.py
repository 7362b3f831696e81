"""A roster as a picture, as a sheet to print, and in words."""

from bot.mobs.actions import races
from bot.mobs.actions.mob_campaign import Camp
from bot.mobs.actions.sheets.sheet_files import mob_names
from bot.render.cards import roster as drawing
from bot.render.cards.roster import RosterCard, RosterNote, RosterStat
from bot.runtime.painters import paint
from bot.screens.screen import Attachment
from rules.core.wording import counted, plain
from rules.mobs import crewing, sheets
from rules.mobs.content.parts import stats_of
from rules.mobs.rating import rating
from rules.mobs.roster import Member, Mob, Vehicle, Warrior, in_teef


def _stats(camp: Camp, warrior: Warrior) -> list[RosterStat]:
    """One who has risen in rank may be below his new type's stats, and only an injury is marked as a loss."""
    kinds = camp.content.specials if warrior.special else camp.content.types
    usual, now = stats_of(kinds[warrior.type].stats), warrior.stats
    return [
        RosterStat(stat, str(now[stat]), now[stat] - warrior.profile[stat] or max(0, now[stat] - value))
        for stat, value in usual.items()
    ]


def _notes(camp: Camp, mob: Mob, member: Member) -> list[RosterNote]:
    content = camp.content
    notes = [RosterNote("Gear", sheets.gear_names(member.gear, content))]
    if isinstance(member, Vehicle):
        posts = ["driver", *["gunner"] * crewing.needs_gunner(member, content)]
        crew = {post: mob.find(getattr(member, post)) for post in posts}
        seated = ", ".join(f"{one.name} ({post})" if one else f"no {post}" for post, one in crew.items())
        notes += [
            RosterNote("Crew", seated, bad=not all(crew.values())),
            RosterNote("Kustom", sheets.mark_names(member.kustom, content)),
            RosterNote("Damage", sheets.mark_names(member.damage, content), bad=True),
        ]
    else:
        notes += [
            RosterNote("Skills", sheets.skill_names(member, content)),
            RosterNote("Injuries", sheets.mark_names(member.injuries, content), bad=True),
            RosterNote("Bioniks", ", ".join(member.bioniks)),
            RosterNote("Hates", ", ".join(member.hates)),
            RosterNote("Due", counted(member.advances_due, "advance") * bool(member.advances_due)),
            RosterNote("Away", "Misses the next battle" * member.recovering, bad=True),
        ]
    if member.captor is not None:
        notes.append(RosterNote("Captive", f"Held by {mob_names(camp)[member.captor]}", bad=True))
    return [note for note in notes if note.text]


def box(camp: Camp, mob: Mob, member: Member) -> drawing.RosterEntry:
    xp = f"{member.xp} XP · " if isinstance(member, Warrior) and not member.special else ""
    return drawing.RosterEntry(
        member.name,
        sheets.type_name(member, camp.content),
        xp + in_teef(member.worth),
        _stats(camp, member) if isinstance(member, Warrior) else (),
        _notes(camp, mob, member),
    )


def roster(camp: Camp, mob: Mob) -> RosterCard:
    content, members = camp.content, [box(camp, mob, member) for member in mob.members]
    if mob.stash:
        worth = in_teef(sum(item.cost for item in mob.stash))
        members.append(
            drawing.RosterEntry(
                "Stash", "Stash", worth, notes=[RosterNote("Gear", sheets.gear_names(mob.stash, content))]
            )
        )
    if idle := races.idle(camp, mob):
        members.append(
            drawing.RosterEntry(
                "In a race", "In a race", "", notes=[RosterNote("No effect", ", ".join(idle))]
            )
        )
    money = f"{in_teef(mob.hoard)} {'left to spend' if mob.draft else 'in the hoard'}"
    return RosterCard(
        mob.name,
        f"{content.factions[mob.faction].name} · {counted(len(mob.warriors), 'warrior')} · {money}",
        f"Rating {rating(mob)}",
        members,
        [RosterNote(rule.name, rule.text) for rule in sheets.glossary(mob, content)],
    )


def in_words(member: drawing.RosterEntry) -> list[str]:
    return [
        f"**{plain(member.name)}**{f' · {plain(member.kind)}' * (member.kind != member.name)} · {member.figures}",
        *[f"`{' '.join(stat.heading + stat.value for stat in member.stats)}`"] * bool(member.stats),
        *(f"{note.heading}: {plain(note.text)}" for note in member.notes),
    ]


async def card(camp: Camp, mob: Mob) -> Attachment:
    shown = roster(camp, mob)
    members = "; ".join(f"{one.name}, {one.kind}, {one.figures}" for one in shown.members)
    picture = await paint(lambda: drawing.draw_card(shown))
    return Attachment("mob.png", picture, f"{shown.name}. {shown.subtitle}. {shown.total}. {members}")


async def printable(camp: Camp, mob: Mob) -> Attachment:
    shown = roster(camp, mob)
    return Attachment("mob.pdf", await paint(lambda: drawing.draw_sheet(shown)))
