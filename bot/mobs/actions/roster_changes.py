"""The one door to a roster: who may change it, when, and who is told."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.campaigns.actions import endings, noticeboard
from bot.campaigns.actions.campaign import acting
from bot.games.actions import loaded as loading
from bot.games.actions import progress
from bot.games.actions.loaded import Loaded
from bot.games.store import history
from bot.games.store.history import Answer
from bot.mobs.actions.mob_campaign import GAME, MobCampaign, around
from bot.mobs.store import battle_rows
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Words, sentence
from rules.core.model import RefusedError
from rules.mobs import limits
from rules.mobs.roster import Mob


@dataclass
class Change:
    tx: Transaction
    camp: MobCampaign
    mob: Mob
    """Change it in place, or replace it."""
    deed: str = ""
    """What was done, to follow "You". An organiser's is posted."""


async def post_game_of(host: Host, db: Reader, camp: MobCampaign, player: int) -> tuple[Loaded, int] | None:
    """The post-game that a mob is in, and its seat."""
    battle = await battle_rows.get(db, camp.row(player).battle_id)
    if battle is None or battle.post_game_id is None:
        return None
    return await loading.load(host, db, battle.post_game_id), battle.players.index(player)


async def current(host: Host, db: Reader, camp: MobCampaign, player: int) -> Mob:
    """A copy of the roster. During a post-game, the post-game has the latest."""
    live = await post_game_of(host, db, camp, player)
    mob: Mob = live[0].table.state.mobs[live[1]] if live else camp.mob(player)
    return mob.model_copy(deep=True)


async def require_say(db: Reader, camp: MobCampaign, caller: Caller, player: int) -> bool:
    """Returns whether they act as an organiser, for someone else."""
    camp.campaign.require_live()
    if camp.owns(caller, player):
        return False
    if not await camp.campaign.is_organiser(db, caller):
        raise RefusedError("That is not your mob. See yours with `/mob show`.")
    return True


def require_at_rest(camp: MobCampaign, player: int) -> None:
    if player in camp.rows and camp.rows[player].battle_id:
        raise RefusedError(
            f"{camp.name(player)} is in a battle or its post-game. Finish it first: see `/mob report`."
        )


@asynccontextmanager
async def changing(host: Host, caller: Caller, player: int, *, ruling: bool = False) -> AsyncIterator[Change]:
    """A `ruling` is for organisers alone, on any mob, and need not wait for a battle to end."""
    async with host.db.write() as tx:
        camp = await around(tx, player, caller)
        if ruling:
            await camp.campaign.require_organiser(tx, caller)
        for_another = await require_say(tx, camp, caller, player)
        if not ruling:
            require_at_rest(camp, player)
        change = Change(tx, camp, await current(host, tx, camp, player))
        yield change
        if ruling:
            await noticeboard.proclaim(tx, camp.campaign, caller, change.deed)
        elif for_another and not change.mob.draft:
            await noticeboard.proclaim(
                tx, camp.campaign, caller, f"acted for {camp.name(player)}: {change.deed}"
            )
        await put(host, tx, camp, change.mob, by_organiser(caller, change.deed))


def by_organiser(caller: Caller, deed: str) -> Words:
    return sentence("🛠️ Organiser {who} {deed}.", who=acting(caller), deed=deed)


async def put(host: Host, tx: Transaction, camp: MobCampaign, mob: Mob, why: Words) -> None:
    """Store a roster. If it is in a post-game it goes there instead, and the thread is told `why`."""
    limits.check(mob, camp.content)
    camp.require_free_name(mob)
    row = camp.rows.get(mob.id)
    if row and (live := await post_game_of(host, tx, camp, mob.id)):
        await _answer(host, tx, *live, mob, why)
        return
    if row and row.battle_id and _cast(row.mob) != _cast(mob):
        raise RefusedError(
            f"{camp.name(mob.id)} is in a battle, so nobody can join or leave it. Wait for the post-game."
        )
    if await camp.keep(tx, mob):
        await endings.carry_on(tx, camp.campaign)


def _cast(mob: Mob) -> dict[int, object]:
    return {member.id: (type(member), member.captor) for member in mob.members} | {0: mob.draft}


async def _answer(host: Host, tx: Transaction, loaded: Loaded, seat: int, mob: Mob, why: Words) -> None:
    """It is stored as an answer, so that a player's undo cannot take it back."""
    row = loaded.row
    record = Answer(
        id=0,
        game_id=row.id,
        cause=f"{row.id}:correction:{row.events}",
        seat=seat,
        decision_id=0,
        text="correction",
        in_person=False,
        is_move=False,
        undoable=False,
        events_before=row.events,
        before=Answer.pack(row.snapshot or ""),
    )
    await history.add_answer(tx, record)
    progress.announce(loaded, why)
    GAME.correct(loaded.table, seat, mob)
    await progress.carry_on(host, tx, loaded, tell=True)
