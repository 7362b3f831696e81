"""A battle before its result: opening it, and its pre-game rolls."""

import secrets
from collections.abc import Mapping, Sequence

from bot.campaigns.actions import noticeboard, schedule
from bot.campaigns.store import reports
from bot.campaigns.store.posts import Post
from bot.mobs.actions import mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.actions.roster_changes import require_at_rest
from bot.mobs.store import battle_rows, mob_rows
from bot.mobs.store.battle_rows import Battle, BattleRecord
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Caller, Host
from rules.core.engine.dice import SEED_BYTES, SeededDice
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import captives
from rules.mobs.battles import muster
from rules.mobs.battles.brief import Brief
from rules.mobs.battles.report import MOST_MOBS, Report, ReportedSide
from rules.mobs.roster import Mob
from rules.mobs.specials import Legends
from rules.mobs.steps import pregame

POST = "mob-battle"


async def find(db: Reader, battle_id: int, caller: Caller | None) -> tuple[MobCampaign, Battle]:
    battle = await battle_rows.get(db, battle_id)
    camp = await mob_campaign.load(db, battle.campaign_id if battle else None, caller)
    assert battle
    return camp, battle


async def keep(tx: Transaction, camp: MobCampaign, battle: Battle) -> None:
    """Its mobs are locked for as long as it is unfinished."""
    await battle_rows.save(tx, battle)
    holds = battle.state not in ("done", "called-off")
    for player, row in camp.rows.items():
        if (row.battle_id == battle.id) != (held := holds and player in battle.players):
            row.battle_id = battle.id if held else None
            await mob_rows.save(tx, row)
    await noticeboard.refresh(tx, camp.campaign, POST, battle.id)


async def legends(db: Reader, camp: MobCampaign) -> Legends:
    hired = [key for mob in camp.founded.values() for key in mob.specials]
    return Legends(hired=hired, injuries=await battle_rows.legends(db, camp.id))


def fielded(camp: MobCampaign, battle: Battle) -> list[Mob]:
    """The rosters that its report speaks of."""
    return [muster.with_guest(camp.mob(one.mob), one, camp.content) for one in battle.record.musters]


async def is_reached(db: Reader, camp: MobCampaign) -> bool:
    """Whether a post-game has left a mob at the rating that ends the campaign."""
    return camp.charter.is_reached(await battle_rows.peak(db, camp.id))


async def require_fit(tx: Transaction, camp: MobCampaign, players: Sequence[int]) -> None:
    campaign = camp.campaign
    if campaign.row.status == "final":
        if not await schedule.between(tx, campaign, players):
            raise RefusedError(f"Only the final is left in {campaign.title}. See `/campaign fixtures`.")
    else:
        campaign.require_running(tx.now)
        if await is_reached(tx, camp):
            raise RefusedError(
                f"A mob has reached the charter's rating, so {campaign.title} takes no new battle."
            )
    fought = await battle_rows.fought(tx, camp.id)
    for player in players:
        if camp.mob(player).draft or not campaign.players[player].entered:
            raise RefusedError(f"{camp.name(player)} is not ready. It must be finished, and in the campaign.")
        require_at_rest(camp, player)
        if campaign.row.status != "final":
            times = [at for _, there, at in fought if player in there]
            camp.charter.require_game_left(camp.mob(player), times, tx.now)


async def lineup(
    db: Reader, camp: MobCampaign, caller: Caller, typed: str | None, *, others: bool
) -> list[int]:
    """The caller and those named. With `others`, an organiser names everyone."""
    if others:
        await camp.campaign.require_organiser(db, caller)
    named = camp.players(caller, typed) if typed else []
    return sorted({*named, *([] if others else [camp.me(caller)])})


async def under_way(
    db: Reader, camp: MobCampaign, caller: Caller, typed: str | None, *, others: bool
) -> int | None:
    """The battle that all these mobs are in already."""
    theirs = {camp.row(player).battle_id for player in await lineup(db, camp, caller, typed, others=others)}
    return theirs.pop() if len(theirs) == 1 else None


async def begin(
    tx: Transaction,
    camp: MobCampaign,
    players: list[int],
    beasts: Mapping[str, int],
    *,
    rolled: bool,
    race: bool = False,
) -> Battle:
    """Unless `rolled`, the pre-game is taken to have been rolled at the table."""
    if not (1 if beasts else 2) <= len(players) <= MOST_MOBS:
        raise RefusedError(
            f"A battle takes 2 to {MOST_MOBS} mobs, or one against beasts. Name your `opponents`."
        )
    await require_fit(tx, camp, players)
    mobs = [camp.mob(player) for player in players]
    earlier = await _called_off(tx, camp, players)
    seed = earlier.seed if earlier else secrets.token_bytes(SEED_BYTES)
    musters, rolls = [muster.unrolled(mob, camp.content) for mob in mobs], None
    if rolled:
        brief = Brief(mobs=mobs, charter=camp.charter, legends=await legends(tx, camp))
        wishes = {key: pregame.Wishes(row.wanted, row.brew_first) for key, row in camp.rows.items()}
        table = pregame.roll(brief, camp.content, SeededDice(seed), wishes, scenario=not race)
        names = [plain(mob.name) for mob in mobs]
        musters = table.state.settled().musters
        rolls = [said for event in table.events if (said := event.words(names))]
    sides = [ReportedSide(mob=player) for player in players]
    report = Report(sides=sides, beasts=dict(beasts), rescue=captives.could_rescue(mobs))
    record = BattleRecord(charter=camp.charter, musters=musters, rolls=rolls, report=report)
    record.undone = earlier.record.undone if earlier else None
    battle = Battle(0, camp.id, players, seed, record.model_dump_json(), tx.now)
    await keep(tx, camp, battle)
    return battle


async def _called_off(db: Reader, camp: MobCampaign, players: list[int]) -> Battle | None:
    """Calling a battle off and opening it again gives the same dice."""
    fought = await battle_rows.fought(db, camp.id)
    last = max((battle_id for battle_id, there, _ in fought if set(there) & set(players)), default=0)
    return await battle_rows.called_off(db, camp.id, players, last)


def read_beast(camp: MobCampaign, typed: str | None) -> dict[str, int]:
    if typed is None:
        return {}
    for key, beast in camp.content.beasts.items():
        if typed.strip().casefold() in (key, beast.name.casefold()):
            return {key: 1}
    raise RefusedError(
        f"Pick a beast: {', '.join(plain(beast.name) for beast in camp.content.beasts.values())}."
    )


async def at_a_table(
    host: Host,
    caller: Caller,
    campaign_id: int,
    typed: str | None,
    beast: str | None,
    channel_id: int,
    *,
    others: bool,
    rolled: bool,
) -> Post:
    async with host.db.write() as tx:
        camp = await mob_campaign.load(tx, campaign_id, caller)
        players = await lineup(tx, camp, caller, typed, others=others)
        battle = await begin(tx, camp, players, read_beast(camp, beast), rolled=rolled)
        return await noticeboard.reserve(tx, camp.campaign, POST, battle.id, channel_id)


async def is_reported(db: Reader, battle: Battle) -> bool:
    """Whether its report waits to be confirmed."""
    report = await reports.get(db, battle.report_id or 0)
    return report is not None and report.is_open


async def require_open(
    db: Reader, camp: MobCampaign, battle: Battle, caller: Caller, *, or_lobby: bool = False
) -> None:
    """At a table with no report sent, or if allowed a race that has not started."""
    await camp.require_part(db, caller, *battle.players)
    camp.campaign.require_live()
    if battle.state in ("done", "called-off"):
        raise RefusedError("That battle is over. Start another with `/mob battle`.")
    if battle.state == "post-game":
        raise RefusedError("That battle is in its post-game. Use `/turn` to see what you owe.")
    if battle.state == "racing" or (battle.race_id and not or_lobby):
        raise RefusedError("That battle is a race here on Discord, which reports itself. See `/game list`.")
    if await is_reported(db, battle):
        raise RefusedError("Its report has been sent. To change it, its sender must withdraw it first.")
