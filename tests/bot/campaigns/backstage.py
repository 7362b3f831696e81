"""Campaigns run through their actions, with no Discord, for tests and benchmarks that need many results."""

from bot.app import WIRING
from bot.campaigns.actions import seasons
from bot.campaigns.actions.campaign import Kind
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.store import campaigns, fixtures
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime import timers
from bot.runtime.hooks import TimerHook
from bot.runtime.host import HOUR, Caller
from rules.campaigns.history import Played


async def fire_timers(host):
    """All that campaigns and their reports have due, as the sweep would."""
    while due := [
        one
        for one in await timers.due(host.db.read, host.db.now(), 1000)
        if one.kind.startswith(("report", "campaign"))
    ]:
        for timer in due:
            hook = WIRING[TimerHook][timer.kind]
            await hook.fire(host, hook.shape.from_key(timer.key))


class Backstage:
    def __init__(self, host, server):
        self.host, self.boss = host, Caller(1, "Boss", server, 1, manages_server=True)

    async def open(self, kind, players, **settings):
        plan = seasons.CampaignPlan(
            WIRING[Kind][kind], settings={k.replace("_", "-"): v for k, v in settings.items()}
        )
        self.id = (await seasons.create(self.host, self.boss, plan, 1)).campaign_id
        async with self.host.db.write() as tx:
            for number in range(players):
                await campaigns.save_player(tx, PlayerRow(0, self.id, 100 + number, f"Ork {number}"))
        self.players = await campaigns.players(self.host.db.read, self.id)
        return self

    async def start(self):
        await seasons.start(self.host, self.boss, self.id)
        await fire_timers(self.host)
        return self

    async def loaded(self):
        return await load(self.host.db.read, self.id)

    def caller(self, player):
        return Caller(self.players[player].user_id, self.players[player].name, self.boss.guild_id, 1)

    async def fill(self, count, rng):
        """Results an hour apart, up to last week, as release 1 would have left them."""
        ids, last = list(self.players), self.host.db.now() - 168 * HOUR
        pairs = (rng.sample(ids, 2) for _ in range(count))
        played = (
            Played(players=two, winners=two[:1], at=last - (count - n) * HOUR) for n, two in enumerate(pairs)
        )
        rows = [(self.id, number, one.model_dump_json()) for number, one in enumerate(played, 1)]
        async with self.host.db.write() as tx:
            await tx.many(
                "INSERT INTO campaign_history (campaign_id, number, body, voided) VALUES (?, ?, ?, 0)", rows
            )
            await tx.run("UPDATE campaigns SET revision = revision / 2 WHERE id = ?", self.id)

    async def play(self, winner, *losers):
        """Reported by the winner, and confirmed."""
        claim = Claim([winner], losers, None, None)
        post = await reported_games.report(self.host, self.caller(winner), self.id, claim, 1)
        for loser in losers:
            await reported_games.confirm(self.host, self.caller(loser), post.subject)

    async def tables(self):
        return [one.players for one in await fixtures.unplayed(self.host.db.read, self.id)]
