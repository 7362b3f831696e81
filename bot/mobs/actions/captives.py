"""Captives whom a post-game left unsettled: ransoming, freeing and giving them up."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.campaigns.actions import noticeboard
from bot.mobs.actions.mob_campaign import MobCampaign, around
from bot.mobs.actions.roster_changes import current, put, require_at_rest, require_say
from bot.mobs.letters import RansomOffer
from bot.mobs.store.battle_rows import Battle
from bot.runtime import outbox
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from rules.core import wording
from rules.core.model import RefusedError
from rules.mobs import captives
from rules.mobs.roster import Mob, in_teef


async def _tell(tx: Transaction, camp: MobCampaign, text: str) -> None:
    await camp.chronicle(tx, text)
    await noticeboard.say(tx, camp.campaign, f"⛓️ {camp.campaign.title} · {text}")


async def forfeit_overdue(host: Host, tx: Transaction, camp: MobCampaign, battle: Battle) -> None:
    for player in battle.players:
        mob = camp.mob(player)
        for one in captives.overdue(mob, battle.players, battle.record.charter):
            if not mob.find(one.id):
                continue  # A special character and his vehicle go together.
            captor = await current(host, tx, camp, one.captor) if one.captor in camp.founded else None
            captives.give_up(mob, captor, one.id, camp.content)
            await camp.keep(tx, mob)
            text = f"{camp.name(player)} never came for {wording.plain(one.name)}, who is lost"
            await _tell(tx, camp, f"{text}.")
            if captor and one.is_vehicle:
                await put(host, tx, camp, captor, f"🛠️ {text}.")


@dataclass
class _Case:
    tx: Transaction
    camp: MobCampaign
    mob: Mob
    captor: Mob | None
    """None if he has left the campaign."""
    name: str


@asynccontextmanager
async def _settling(
    host: Host, caller: Caller, player: int, captive_id: int, *, by_captor: bool
) -> AsyncIterator[_Case]:
    async with host.db.write() as tx:
        camp = await around(tx, player, caller)
        mob = camp.mob(player)
        member = captives.captive(mob, captive_id)
        captor = camp.rows[member.captor].mob if member.captor in camp.founded else None
        acting = captor.id if by_captor and captor else player
        await camp.require_part(tx, caller, acting)
        if await require_say(tx, camp, caller, acting):
            await noticeboard.proclaim(
                tx, camp.campaign, caller, f"acted for {camp.name(acting)} over a captive"
            )
        for one in (mob, captor):
            require_at_rest(camp, one.id if one else player)
        yield _Case(tx, camp, mob, captor, wording.plain(member.name))
        for one in filter(None, (mob, captor)):
            await put(host, tx, camp, one, "")


async def ask(host: Host, caller: Caller, player: int, captive_id: int, teef: int) -> None:
    async with _settling(host, caller, player, captive_id, by_captor=True) as case:
        camp = case.camp
        if case.captor is None or not captives.talk(case.mob, case.captor, camp.content):
            raise RefusedError("There can be no ransom between these two.")
        camp.rows[player].ransoms[str(captive_id)] = teef
        lane = outbox.channel_lane(await noticeboard.home(case.tx, camp.campaign))
        await outbox.post(
            case.tx, caller.server, lane, RansomOffer(campaign=camp.id, player=player, captive=captive_id)
        )


async def pay(host: Host, caller: Caller, player: int, captive_id: int, teef: int) -> None:
    async with _settling(host, caller, player, captive_id, by_captor=False) as case:
        camp = case.camp
        if case.captor is None or camp.rows[player].ransoms.get(str(captive_id)) != teef:
            raise RefusedError("That ransom is no longer on offer. See `/mob captives`.")
        captives.ransom(case.mob, case.captor, captive_id, teef, camp.content)
        text = f"{camp.name(player)} paid {camp.name(case.captor.id)} a ransom of {in_teef(teef)} for {case.name}."
        await _tell(case.tx, camp, text)


async def release(host: Host, caller: Caller, player: int, captive_id: int) -> None:
    """For the captor to do, or for the owner once the captor has gone."""
    async with _settling(host, caller, player, captive_id, by_captor=True) as case:
        captives.release(case.mob, captive_id, case.camp.content)
        await _tell(case.tx, case.camp, f"{case.name} was let go, and is back with {case.camp.name(player)}.")


async def give_up(host: Host, caller: Caller, player: int, captive_id: int) -> None:
    async with _settling(host, caller, player, captive_id, by_captor=False) as case:
        captives.give_up(case.mob, case.captor, captive_id, case.camp.content)
        await _tell(case.tx, case.camp, f"{case.camp.name(player)} gave up {case.name} for lost.")
