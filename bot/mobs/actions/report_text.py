"""A battle's report in words."""

from collections.abc import Sequence

from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.store.battle_rows import Battle
from rules.core.wording import clipped, plain, tallied
from rules.mobs import captives, labels
from rules.mobs.battles.report import Cause, Fallen, Report, ReportedHit, ReportedSide, ReportedWreck, blamed
from rules.mobs.roster import Mob, in_teef

_ROOM = 1300
"""What a report's message has left for its mobs."""
_STATES = {"out": "Out of action", "down": "Left Down", "wrecked": "Wrecked", "immobilised": "Immobilised"}
_RESULTS = {"win": "won", "draw": "drew", "lose": "lost"}


def _someone(mobs: Sequence[Mob], mob_id: int | None, member_id: int | None) -> str:
    mob = next((mob for mob in mobs if mob.id == mob_id), None)
    return plain((mob.find(member_id) or mob).name) if mob else ""


def _cause(camp: MobCampaign, mobs: Sequence[Mob], by: Cause) -> str:
    who = plain(camp.content.beasts[by.beast].name) if by.beast else _someone(mobs, by.mob, by.warrior)
    weapon = camp.content.gear.get(by.weapon)
    return who and f"by {who}" + (f"'s {plain(weapon.name.lower())}" if weapon else "")


def _fallen(camp: MobCampaign, mobs: Sequence[Mob], name: str, one: Fallen) -> str:
    notes = [_cause(camp, mobs, one.by), f"rolled {one.roll} at the table" if one.roll else ""]
    if isinstance(one, ReportedWreck) and one.state == "immobilised" and not one.friend_aboard:
        notes.append("nobody aboard")
    return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name


def _hit(mobs: Sequence[Mob], mob: Mob, hit: ReportedHit) -> str:
    target = _someone(mobs, hit.mob, hit.target)
    parts = [
        f"{_someone(mobs, mob.id, hit.warrior)} {hit.wounds}",
        f"+{hit.overkill} overkill" if hit.overkill else "",
        f"on {target}" if target else "",
        "(already Down)" if hit.already_down else "",
        "(slew a beast)" if hit.slew_beast else "",
    ]
    return " ".join(filter(None, parts))


def side(camp: MobCampaign, mobs: Sequence[Mob], mob: Mob, told: ReportedSide) -> list[str]:
    parts: dict[str, list[str]] = {heading: [] for heading in _STATES.values()}
    for member, fell in told.fallen.items():
        parts[_STATES[fell.state]].append(_fallen(camp, mobs, _someone(mobs, mob.id, member), fell))
    parts |= {
        "Eaten": [
            plain(f"{one.name}'s {labels.item_name(item, camp.content).lower()}")
            for one in mob.warriors
            for item in one.gear
            if item.id in told.eaten
        ],
        "Rescued": [_someone(mobs, mob.id, one) for one in told.rescued],
        "Not fielded": [_someone(mobs, mob.id, one) for one in told.absent],
        "Hits": [_hit(mobs, mob, hit) for hit in told.hits],
        "Other XP": [f"{_someone(mobs, mob.id, one)} {xp:+}" for one, xp in told.xp.items()],
    }
    result = f"bottled out and {_RESULTS[told.result]}" if told.bottled else _RESULTS[told.result]
    takings = {f"{told.scrap} scrap": told.scrap, f"{in_teef(told.income)} of other income": told.income}
    return [
        ", ".join([f"**{plain(mob.name)}** {result}", *(text for text, amount in takings.items() if amount)]),
        *(f"- {name}: {', '.join(listed)}" for name, listed in parts.items() if listed),
    ]


def beasts(camp: MobCampaign, told: Report) -> list[str]:
    names = [plain(camp.content.beasts[key].name) for key, count in told.beasts.items() for _ in range(count)]
    return [f"🦂 Beasts: {tallied(names)}"] if names else []


def stakes(camp: MobCampaign, battle: Battle) -> list[str]:
    """What the battle means for captives."""
    rescue = "⛓️ This is a rescue game: a captive of these mobs who is not rescued is lost."
    forfeits = [
        f"⚠️ {camp.name(player)} loses {plain(one.name)} by fighting this before a rescue."
        for player in battle.players
        for one in captives.overdue(camp.mob(player), battle.players, camp.charter)
    ]
    return [rescue] * battle.record.report.rescue + forfeits


def report(camp: MobCampaign, battle: Battle, mobs: Sequence[Mob]) -> list[str]:
    told = blamed(battle.record.report, battle.record.charter.xp_method)
    sides = ["\n".join(side(camp, mobs, mob, one)) for mob, one in zip(mobs, told.sides, strict=True)]
    if sum(map(len, sides)) > _ROOM:
        sides = [clipped(text, _ROOM // len(sides)) for text in sides] + ["-# `/mob report` shows all of it."]
    return [*sides, *beasts(camp, told), *stakes(camp, battle)]
