"""Calling off a battle that has not been fought."""

from bot.play import progress, words
from bot.play.campaigns import board
from bot.play.host import Caller, Host
from bot.play.loaded import load
from bot.play.mobs import battles
from bot.play.mobs.camp import Camp
from bot.store import games
from bot.store.database import Transaction
from bot.store.mobs.battles import Battle


async def call_off(host: Host, tx: Transaction, camp: Camp, battle: Battle) -> None:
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
            await board.say(tx, camp.campaign, f"{camp.campaign.title} · {words.mention(caller.id)} {deed}.")
        else:
            await board.proclaim(tx, camp.campaign, caller, deed)
