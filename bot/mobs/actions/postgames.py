"""A post-game: it copies its rosters in, holds those mobs, and writes them all back as it ends."""

import secrets

from bot.campaigns.actions import endings, noticeboard, results, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.store import fixtures
from bot.games.actions import loaded as loading
from bot.games.actions import progress
from bot.games.actions.loaded import Loaded
from bot.games.actions.lobby import lobbies
from bot.games.store import games
from bot.games.store.games import GameRow, SeatRow
from bot.mobs.actions import battles, captives, races
from bot.mobs.actions.mob_campaign import GAME, KEY, MobCampaign
from bot.mobs.store import chronicle_rows, mob_rows
from bot.mobs.store.battle_rows import Battle, Undone
from bot.runtime.database import Reader, Transaction
from bot.runtime.host import Host
from bot.runtime.sentences import Words
from bot.servers.store import servers
from rules.core import wording
from rules.core.engine.dice import SEED_BYTES, SeededDice
from rules.core.engine.game import STEADY, content_hash
from rules.core.model import RefusedError
from rules.mobs.battles import chronicle
from rules.mobs.battles.brief import Brief
from rules.mobs.captives import held
from rules.mobs.rating import rating
from rules.mobs.state import POST_GAME


async def channel_for(db: Reader, campaign: Campaign) -> int:
    return (await servers.get(db, campaign.row.guild_id)).games_channel or campaign.row.channel_id


async def start(host: Host, tx: Transaction, camp: MobCampaign, battle: Battle, number: int) -> None:
    record, campaign = battle.record, camp.campaign
    await captives.forfeit_overdue(host, tx, camp, battle)
    record.before = [camp.mob(player).copied() for player in battle.players]
    row = GameRow(
        id=0,
        guild_id=campaign.row.guild_id,
        channel_id=await channel_for(tx, campaign),
        creator_id=0,
        name=f"Battle {number}",
        game=KEY,
        mode=POST_GAME,
        content_hash=content_hash(camp.content),
        created_at=tx.now,
        seed=bytes.fromhex(record.undone.seed) if record.undone else secrets.token_bytes(SEED_BYTES),
        status="playing",
        settings=races.settings(campaign),
        campaign_id=camp.id,
        verdict=f"It counts in {campaign.title}.",
    )
    await games.keep_content(tx, row.content_hash, camp.content.model_dump_json())
    await games.save(tx, row)
    loaded = Loaded(row, [_seat(camp, player) for player in battle.players], GAME, camp.content)
    await games.reseat(tx, row.id, loaded.seats)
    battle.state, battle.post_game_id, battle.number, battle.at = "post-game", row.id, number, tx.now
    await battles.keep(tx, camp, battle)
    brief = Brief(
        mobs=record.before,
        charter=record.charter,
        report=record.report,
        musters=record.musters,
        legends=await battles.legends(tx, camp),
        standing=record.undone.d66 if record.undone else {},
    )
    loaded.table = GAME.open_table(brief, camp.content, SeededDice(row.seed))
    await progress.carry_on(host, tx, loaded)


def _seat(camp: MobCampaign, player: int) -> SeatRow:
    """An autopilot chooses for a guest."""
    name, user_id = camp.rows[player].mob.name, camp.campaign.players[player].user_id
    seat = lobbies.person(user_id, name) if user_id else SeatRow(0, 0, name, autopilot=STEADY)
    seat.first_user_id = user_id
    return seat


async def write_back(tx: Transaction, camp: MobCampaign, battle: Battle, row: GameRow) -> list[Words]:
    loaded = Loaded(row, [], GAME, camp.content)
    settled, record = loaded.table.state.settled(), battle.record
    known = (await battles.legends(tx, camp)).injuries
    involved = {one.type for mob in (*record.before, *settled.mobs) for one in mob.warriors if one.special}
    involved |= {one.guest for one in record.musters if one.guest}
    record.legends = {
        k: hurt for k, hurt in settled.legends.injuries.items() if k in involved and hurt != known.get(k)
    }
    record.after, battle.state = settled.mobs, "done"
    battle.peak = max(rating(mob).total for mob in settled.mobs)
    for mob in settled.mobs:
        await camp.keep(tx, mob, battle.id)
    await battles.keep(tx, camp, battle)
    for text in chronicle.entries(await loaded.events(tx)):
        await camp.chronicle(tx, text, battle.id)
    await noticeboard.refresh(tx, camp.campaign, noticeboard.RESULT, battle.number or 0)
    await endings.carry_on(tx, camp.campaign)
    if camp.campaign.row.ended_at:
        return [endings.verdict(camp.campaign)]
    if held(*settled.mobs):
        return ["The rosters are saved. Shop with `/mob show`, and see `/mob captives`."]
    return ["The rosters are saved. Shop with `/mob show`."]


async def _reopen(tx: Transaction, camp: MobCampaign, battle: Battle) -> None:
    """Back to its report, which the players can mend and send again."""
    if (row := await games.get(tx, battle.post_game_id or 0)) and row.snapshot:
        kept = {books.side.mob: books.d66 for books in GAME.load(row.snapshot).books}
        battle.record.undone = Undone(seed=row.seed.hex(), d66=kept)
    battle.state = "called-off" if camp.campaign.row.ended_at else "open"
    battle.report_id = battle.race_id = battle.post_game_id = battle.number = None
    await battles.keep(tx, camp, battle)


async def abandon(tx: Transaction, camp: MobCampaign, battle: Battle) -> list[str]:
    """Its game was closed before the end, so the battle never counted."""
    campaign = camp.campaign
    stored = await results.numbered(tx, campaign, battle.number)
    stored.voided = True
    await campaign.rewrite(tx, stored)
    await noticeboard.refresh(tx, campaign, noticeboard.RESULT, stored.number or 0)
    if (fixture := await fixtures.get(tx, stored.fixture_id)) and not campaign.row.ended_at:
        await schedule.mark(tx, campaign, fixture, "open")
    await _reopen(tx, camp, battle)
    await endings.carry_on(tx, campaign)
    return [f"No roster has changed, and result {stored.number} is void. Send it again with `/mob report`."]


async def undo(host: Host, tx: Transaction, camp: MobCampaign, battle: Battle, *, was_final: bool) -> None:
    """For every mob in it, unless one has changed since."""
    running = battle.post_game_id if battle.state == "post-game" else None
    if not running:
        for mob in battle.record.after:
            row = camp.rows.get(mob.id)
            if row is None or row.mob != mob or row.battle_id:
                raise RefusedError(
                    f"**{wording.plain(mob.name)}** has changed or gone into another battle since, so that "
                    "post-game stands. Put things right with `/mob correct` or `/mob award`."
                )
        for mob in battle.record.before:
            await mob_rows.forget_ratings(tx, mob.id, battle.id)
            await camp.keep(tx, mob)
        await chronicle_rows.strike(tx, camp.id, battle.id)
    campaign = camp.campaign
    await endings.reopen(tx, campaign)
    if was_final and not campaign.row.ended_at:
        campaign.row.status = "final"
        await campaign.save(tx)
    await _reopen(tx, camp, battle)
    if running:
        await progress.end(host, tx, await loading.load(host, tx, running), "An organiser undid it.")
