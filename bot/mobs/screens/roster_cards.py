"""A roster as a picture, as a sheet to print, and in words."""

from bot.mobs.actions import races
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.actions.sheets.sheet_files import mob_names
from bot.render.cards import roster as drawing
from bot.render.cards.roster import RosterCard, RosterNote, RosterStat
from bot.runtime.host import Host
from bot.runtime.workers import REPLAY
from bot.screens.pictures import drawn
from bot.screens.screen import Attachment
from rules.core.wording import counted, plain
from rules.mobs import crewing, labels
from rules.mobs.content.parts import stats_of
from rules.mobs.rating import rating
from rules.mobs.roster import Member, Mob, Vehicle, Warrior, in_teef


def _stats(camp: MobCampaign, warrior: Warrior) -> list[RosterStat]:
    """One who has risen in rank may be below his new type's stats, and only an injury is marked as a loss."""
    kinds = camp.content.specials if warrior.special else camp.content.types
    usual, now = stats_of(kinds[warrior.type].stats), warrior.stats
    return [
        RosterStat(stat, str(now[stat]), now[stat] - warrior.profile[stat] or max(0, now[stat] - value))
        for stat, value in usual.items()
    ]


def _notes(camp: MobCampaign, mob: Mob, member: Member) -> list[RosterNote]:
    content = camp.content
    notes = [RosterNote("Gear", labels.gear_names(member.gear, content))]
    if isinstance(member, Vehicle):
        crew = {post: mob.find(getattr(member, post)) for post in crewing.posts(member, content)}
        seated = ", ".join(f"{one.name} ({post})" if one else f"no {post}" for post, one in crew.items())
        notes += [
            RosterNote("Crew", seated, bad=not all(crew.values())),
            RosterNote("Kustom", labels.mark_names(member.kustom, content)),
            RosterNote("Damage", labels.mark_names(member.damage, content), bad=True),
        ]
    else:
        notes += [
            RosterNote("Skills", labels.skill_names(member, content)),
            RosterNote("Injuries", labels.mark_names(member.injuries, content), bad=True),
            RosterNote("Bioniks", ", ".join(member.bioniks)),
            RosterNote("Hates", ", ".join(member.hates)),
            RosterNote("Due", counted(member.advances_due, "advance") if member.advances_due else ""),
            RosterNote("Away", "Misses the next battle" if member.recovering else "", bad=True),
        ]
    if member.captor is not None:
        notes.append(RosterNote("Captive", f"Held by {mob_names(camp)[member.captor]}", bad=True))
    return [note for note in notes if note.text]


def box(camp: MobCampaign, mob: Mob, member: Member) -> drawing.RosterEntry:
    xp = f"{member.xp} XP · " if isinstance(member, Warrior) and not member.special else ""
    return drawing.RosterEntry(
        member.name,
        labels.type_name(member, camp.content),
        xp + in_teef(member.worth),
        _stats(camp, member) if isinstance(member, Warrior) else (),
        _notes(camp, mob, member),
    )


def roster(camp: MobCampaign, mob: Mob) -> RosterCard:
    content, members = camp.content, [box(camp, mob, member) for member in mob.members]
    if mob.stash:
        worth = in_teef(sum(item.cost for item in mob.stash))
        spare = RosterNote("Gear", labels.gear_names(mob.stash, content))
        members.append(drawing.RosterEntry("Stash", "Stash", worth, notes=[spare]))
    if idle := races.idle(camp, mob):
        unused = RosterNote("No effect", ", ".join(idle))
        members.append(drawing.RosterEntry("In a race", "In a race", "", notes=[unused]))
    money = f"{in_teef(mob.hoard)} {'left to spend' if mob.draft else 'in the hoard'}"
    return RosterCard(
        mob.name,
        f"{content.factions[mob.faction].name} · {counted(len(mob.warriors), 'warrior')} · {money}",
        f"Rating {rating(mob)}",
        members,
        [RosterNote(rule.name, rule.text) for rule in labels.glossary(mob, content)],
    )


def in_words(member: drawing.RosterEntry) -> list[str]:
    kind = "" if member.kind == member.name else f" · {plain(member.kind)}"
    return [
        f"**{plain(member.name)}**{kind} · {member.figures}",
        *[f"`{' '.join(stat.heading + stat.value for stat in member.stats)}`"] * bool(member.stats),
        *(f"{note.heading}: {plain(note.text)}" for note in member.notes),
    ]


async def card(host: Host, camp: MobCampaign, mob: Mob) -> Attachment:
    shown = roster(camp, mob)
    members = "; ".join(f"{one.name}, {one.kind}, {one.figures}" for one in shown.members)
    alt = f"{shown.name}. {shown.subtitle}. {shown.total}. {members}"
    return await drawn(host, camp.campaign.row.guild_id, "mob.png", alt, drawing.draw_card, shown)


async def printable(host: Host, camp: MobCampaign, mob: Mob) -> Attachment:
    sheet = await host.workers.run(camp.campaign.row.guild_id, REPLAY, drawing.draw_sheet, roster(camp, mob))
    return Attachment("mob.pdf", sheet)
