"""Calling off a battle that has not been fought."""

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import acting
from bot.games.actions import progress
from bot.games.actions.loaded import load
from bot.games.store import games
from bot.mobs.actions import battles
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.store.battle_rows import Battle
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host


async def call_off(host: Host, tx: Transaction, camp: MobCampaign, battle: Battle) -> None:
    """With its lobby, if it is a race."""
    game = await games.get(tx, battle.race_id or 0)
    if game and game.status == "lobby":
        await progress.end(host, tx, await load(host, tx, game.id), "It was called off.")
    battle.state = "called-off"
    await battles.keep(tx, camp, battle)


async def ask(host: Host, caller: Caller, battle_id: int) -> None:
    """Any player in it may call off a battle that has no report and has not begun."""
    async with host.db.write() as tx:
        camp, battle = await battles.find(tx, battle_id, caller)
        await battles.require_open(tx, camp, battle, caller, or_lobby=True)
        await call_off(host, tx, camp, battle)
        deed = f"called off the battle of {camp.names(battle.players)}"
        if camp.campaign.includes(battle.players, caller):
            news = camp.campaign.sentence("{title} · {who} {deed}.", who=acting(caller), deed=deed)
            await noticeboard.say(tx, camp.campaign, news)
        else:
            await noticeboard.proclaim(tx, camp.campaign, caller, deed)
