"""Filling in a battle's report, a mob at a time, and sending it to be confirmed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pydantic import Field

from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.store.posts import Post
from bot.mobs.actions import battles, report_text
from bot.mobs.actions.mob_campaign import MobCampaign, member_called
from bot.mobs.store import battle_rows
from bot.mobs.store.battle_rows import Battle
from bot.runtime.database import Reader
from bot.runtime.host import Caller, Host
from rules.campaigns.history import Played
from rules.core.model import Model, RefusedError
from rules.mobs.battles.report_draft import ReportDraft


@dataclass
class OpenReport(ReportDraft):
    camp: MobCampaign
    battle: Battle


async def draft(db: Reader, caller: Caller, battle_id: int, place: int) -> OpenReport:
    camp, battle = await battles.find(db, battle_id, caller)
    await battles.require_open(db, camp, battle, caller)
    record, mobs = battle.record, battles.fielded(camp, battle)
    place %= len(mobs)
    return OpenReport(record.report, mobs, record.musters, camp.charter, camp.content, place, camp, battle)


@asynccontextmanager
async def filling(host: Host, caller: Caller, battle_id: int, place: int) -> AsyncIterator[OpenReport]:
    async with host.db.write() as tx:
        opened = await draft(tx, caller, battle_id, place)
        yield opened
        await battle_rows.save(tx, opened.battle)


def own_place(camp: MobCampaign, battle: Battle, caller: Caller) -> int:
    return next(
        (at for at, player in enumerate(battle.players) if camp.campaign.includes([player], caller)), 0
    )


async def type_roll(
    host: Host, caller: Caller, camp: MobCampaign, player: int, who: str, typed: str
) -> tuple[int, int]:
    """Returns the battle, and the mob's place in it."""
    battle = await battle_rows.get(host.db.read, camp.row(player).battle_id)
    if battle is None:
        raise RefusedError("That mob is not in a battle. Start its report with `/mob report`.")
    async with filling(host, caller, battle.id, battle.players.index(player)) as opened:
        opened.set_roll(member_called(opened.mob, who).id, typed)
    return battle.id, opened.place


class BattleDetails(Model):
    """What a mob campaign keeps with a result. A walkover has no battle."""

    battle: int | None = None
    told: list[str] = Field(default_factory=list)
    """The report in words, if it came from a real table."""


async def battle_of(db: Reader, result: Played) -> Battle | None:
    return await battle_rows.get(db, BattleDetails(**result.details).battle)


def overrule(camp: MobCampaign, battle: Battle, result: Played) -> None:
    """An organiser may have settled a dispute with other winners, or a racer's win be forfeit."""
    if set(result.winners) != set(battle.record.report.winners):
        battle.record.report.overrule(result.winners)
        if BattleDetails(**result.details).told:
            result.details = _details(camp, battle)


def _details(camp: MobCampaign, battle: Battle) -> dict[str, object]:
    told = report_text.report(camp, battle, battles.fielded(camp, battle))
    return BattleDetails(battle=battle.id, told=told).model_dump()


async def send(host: Host, caller: Caller, battle_id: int, channel_id: int) -> Post:
    async with host.db.write() as tx:
        opened = await draft(tx, caller, battle_id, 0)
        camp, battle, report = opened.camp, opened.battle, opened.report
        battle.record.charter = camp.charter
        opened.finish()
        await battle_rows.save(tx, battle)
        result = Played(
            players=battle.players, winners=report.winners, at=tx.now, details=_details(camp, battle)
        )
        post = await reported_games.submit(host, tx, caller, camp.campaign, result, channel_id)
        if camp.campaign.includes(battle.players, caller):
            battle.report_id = post.subject
            await battles.keep(tx, camp, battle)
        return post
