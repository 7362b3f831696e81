"""A server for each kind of campaign with tables of its own, left in mid-play, and what its people see."""

import discord
import simcord

from bot.app import build
from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, reports
from bot.mobs.actions import mob_campaign
from bot.settings import Settings
from bot.teams import store as teams
from rules.mobs.rating import rating
from tests.bot.campaigns.league import League
from tests.bot.mobs.mob_league import MobLeague
from tests.club import Club, answer_to


async def _ladder(club):
    league = await League.started(club)
    await league.enter(club.dan, club.ann)
    await league.enter(club.cat, club.bob)
    await league.report(club.ann, club.cat)
    await club.game(club.ann, club.bob)


async def _linear(club):
    league = await League.started(club, club.ann, club.bob, kind="linear")
    await league.play(club.ann, club.bob)


async def _season(club):
    await club.tap(club.ann, answer_to(await club.ann.slash(club.channel, "team")))
    league = await League.started(club, club.ann, club.bob, kind="season", settings={"races": "2"})
    await (await league.play(club.ann, club.bob)).finish()
    await league.play(club.ann, club.bob)


async def _tournament(club, kind, **options):
    """Its first round is over, and its second is under way."""
    league = await League.started(club, kind=kind, **options)
    for table in await league.fixtures():
        await league.enter(*table, score="12-7")
    await league.report(*(await league.fixtures())[0])


async def _mobs(club):
    league = await MobLeague.ready(club, club.ann, club.bob, club.cat, club.dan)
    await league.played(club.ann, club.bob)
    await league.do(club.bob, "note", text="We was robbed")
    await league.fight(club.cat, club.dan)
    return await (await league.open(club.ann, "export")).attachments[1].read()


async def fill(path):
    """Returns the export of Ann's mob."""
    bot = build(Settings(_env_file=None, speedboss_database=path, speedboss_shards=1))
    try:
        async with simcord.run(bot, approved_intents=discord.Intents.none(), settle_timeout=30) as env:
            clubs = [Club(env) for _ in range(6)]
            await env.settle()
            await _ladder(clubs[0])
            await _linear(clubs[1])
            await _season(clubs[2])
            await _tournament(clubs[3], "swiss", game="Chess")
            await _tournament(clubs[4], "knockout")
            return await _mobs(clubs[5])
    finally:
        await bot.host.close()


async def seen(db):
    """By kind of campaign: what must read the same after any upgrade."""
    found = {}
    for (guild_id,) in await db.all("SELECT DISTINCT guild_id FROM campaigns"):
        (row,) = await campaigns.on_server(db, guild_id)
        campaign = await load(db, row.id)
        ranks = (await campaign.kind.table(db, campaign)).ranks
        camp = await mob_campaign.of(db, campaign) if row.kind == mob_campaign.KEY else None
        mobs = {key: camp.rows[key].mob for key in camp.founded} if camp else {}
        found[row.kind] = {
            "reports": [len(one.result.players) for one in await reports.unsettled(db, row.id)]
        }
        for key, player in campaign.players.items():
            record = campaign.standings.record(key)
            found[row.kind][player.name] = {
                "rank": ranks[key],
                "games": record.games,
                "wins": record.wins,
                "has_team": bool((await teams.in_season(db, key))[1]),
                "mob": key in mobs and [rating(mobs[key]).total, *(one.name for one in mobs[key].warriors)],
            }
    return found
