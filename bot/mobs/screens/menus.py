"""What the mob panels share: menus of warriors and wares, and the campaign that a tap names."""

from collections.abc import Iterable, Iterator

from bot.mobs.actions import mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.screens import taps
from bot.screens.requests import Tap
from rules.core.engine.decisions import Option
from rules.mobs import labels
from rules.mobs.roster import Member, Mob, in_teef


async def by_player(tap: Tap, player: int) -> MobCampaign:
    return await mob_campaign.around(tap.host.db.read, player, tap.caller)


async def by_id(tap: Tap, campaign_id: int) -> MobCampaign:
    return await mob_campaign.load(tap.host.db.read, campaign_id, tap.caller)


def priced(mob: Mob, key: str, name: str, cost: int, faults: Iterator[str], about: str) -> Option:
    """Something for sale, with the reason beside it if the mob can't have it now."""
    why = next(faults, f"The mob has only {in_teef(mob.hoard)}." if cost > mob.hoard else "")
    label = f"{name} · {in_teef(cost) if cost else 'free'}"
    return Option(key=key, label=f"🚫 {label}" if why else label, detail=why or about)


def signed(text: str) -> int:
    """A guest's ids are below 0."""
    return -taps.number(text[1:]) if text.startswith("-") else taps.number(text)


def members(camp: MobCampaign, listed: Iterable[Member]) -> list[Option]:
    content = camp.content
    return [
        Option(
            key=str(one.id),
            label=" · ".join(dict.fromkeys((one.name, labels.type_name(one, content)))),
            detail=labels.gear_names(one.gear, content),
        )
        for one in listed
    ]
