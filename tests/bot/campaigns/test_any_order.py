"""Every kind of campaign, under reports, duplicates, withdrawals, deletions, closings and repeated taps."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.app import WIRING
from bot.campaigns.actions import amendments, endings, seasons
from bot.campaigns.actions.campaign import Kind
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.real_tables import club_nights, reported_games
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.campaigns.store import entries, fixtures, reports
from bot.mobs.actions import battles, building, mob_campaign
from bot.mobs.actions import reports as mob_reports
from bot.people import actions as people_actions
from bot.runtime.host import DAY, Caller
from rules.campaigns.history import ENTRY, Played
from rules.core.model import RefusedError
from rules.mobs.founding import ready_made_for
from tests.bot.campaigns.backstage import fire_timers
from tests.club import new_bot

RUNS, STEPS = 3, 14
VARIANTS = {
    **{kind: (kind, {}) for kind in sorted(WIRING[Kind])},
    "swiss with a cut": ("swiss", {"settings": {"top-cut": "4", "rounds": "1"}}),
    "ladder with a cut": ("ladder", {"settings": {"top-cut": "4"}, "game": "Chess"}),
    "heats": ("knockout", {"settings": {"heat-size": "3", "go-through": "2"}, "mode": "big-race"}),
}


class Season:
    """What people do to one campaign. Each deed is a call that may be made twice."""

    def __init__(self, host, server, kind, rng):
        self.host, self.kind, self.rng = host, kind, rng
        self.boss = Caller(99, "Boss", server, 1, manages_server=True)
        self.people = [Caller(server * 100 + n, f"P{n}", server, 1) for n in range(min(4, kind.most_players))]
        self.games = Counter()
        """How often each set of people has really played."""
        self.last = None

    async def open(self, plan):
        host = self.host
        self.id = (
            await seasons.create(host, self.boss, seasons.CampaignPlan(self.kind, **plan), 1)
        ).campaign_id
        for person in self.people:
            await entrants.join(host, person, self.id)
        with suppress(RefusedError):
            await seasons.start(host, self.boss, self.id)
        await fire_timers(host)
        campaign = await self.campaign()
        self.who = {campaign.find(person.id).id: person for person in self.people}
        if self.kind.key == "mobs":
            content = (await mob_campaign.load(host.db.read, self.id, None)).content
            faction = next(iter(content.factions))
            for player, person in self.who.items():
                await building.create(host, person, player, faction, ready_made_for(faction, content)[0])

    async def campaign(self):
        return await load(self.host.db.read, self.id)

    async def play(self):
        arranged = await fixtures.unplayed(self.host.db.read, self.id)
        players = list(arranged[0].players) if arranged else self.rng.sample(list(self.who), 2)
        self.rng.shuffle(players)
        self.games[frozenset(players)] += 1
        self.last = players
        return await self.report_again()

    async def report_again(self):
        if not self.last:
            return await self.play()
        winner, *losers = table = [self.who[player] for player in self.last]
        by = self.rng.choice([*table, *table, self.boss])
        claim = Claim(winner.name, ", ".join(one.name for one in losers), None, None)
        if self.kind.key != "mobs":
            return lambda: reported_games.report(self.host, by, self.id, claim, 1)
        camp = await mob_campaign.load(self.host.db.read, self.id, None)
        if not (battle := camp.rows[self.last[0]].battle_id if self.last[0] in camp.rows else None):
            opened = battles.at_a_table(
                self.host, winner, self.id, claim.losers, None, 1, others=False, rolled=True
            )
            battle, self.last = (await opened).subject, None
        return lambda: mob_reports.send(self.host, by, battle, 1)

    async def answer(self):
        """Nobody vouches for a likely duplicate as another game."""
        waiting = [one for one in await reports.unsettled(self.host.db.read, self.id) if not one.duplicate]
        if not waiting:
            return await self.play()
        report = self.rng.choice(waiting)
        deed = self.rng.choice(
            [reported_games.confirm] * 3 + [reported_games.dispute, reported_games.withdraw, None]
        )
        if deed is None:
            ruling = self.rng.choice([reported_games.throw_out, reported_games.settle])
            return lambda: ruling(self.host, self.boss, report.id)
        by = self.who[self.rng.choice(report.result.players)]
        return lambda: deed(self.host, by, report.id)

    async def come_or_go(self):
        person, deed = self.rng.choice(self.people), self.rng.choice([entrants.leave, entrants.join, None])
        return lambda: (
            deed(self.host, person, self.id) if deed else people_actions.delete(self.host, person.id)
        )

    async def void(self):
        """The latest result or an earlier one, with whatever was built on it."""
        last = await entries.last_number(self.host.db.read, self.id)
        number = self.rng.choice([None, self.rng.randint(1, last or 1)])

        async def insist():
            try:
                await amendments.void(self.host, self.boss, self.id, number)
            except amendments.LaterRoundsError as asked:
                consent = amendments.Consent(asked.checksum, undo=True)
                await amendments.void(self.host, self.boss, self.id, asked.stored.number, consent)

        return insist

    async def pair(self):
        present = ", ".join(player.name for player in (await self.campaign()).entered)
        night = (await club_nights.open_night(self.host, self.boss, self.id, present, 1)).subject
        return lambda: club_nights.pair(self.host, self.boss, night, 1)

    async def close(self):
        status = (await self.campaign()).row.status
        if self.rng.random() < 0.5:
            return lambda: seasons.next_season(self.host, self.boss, self.id, None, None)
        return lambda: seasons.close(self.host, self.boss, self.id, True, status)

    async def wait(self):
        """Long enough for reports to confirm themselves. A game is reported within that time or never."""
        self.last = None
        for _ in range(2):
            self.host.clock += DAY
            await fire_timers(self.host)

    async def counts(self):
        await fire_timers(self.host)
        tables = ("campaign_history", "campaigns", "fixtures")
        return [await self.host.db.read.value(f"SELECT count(*) FROM {table}") for table in tables] + [
            await self.host.db.read.value("SELECT total(json_array_length(rounds)) FROM nights"),
            await self.host.db.read.value("SELECT total(voided) FROM campaign_history"),
            (await self.campaign()).row.status,
        ]

    async def step(self, deed):
        with suppress(RefusedError):
            if call := await deed():
                await call()
                once = await self.counts()
                with suppress(RefusedError):
                    await call()
                assert await self.counts() == once, deed
        await self.check()

    async def check(self):
        campaign, db = await self.campaign(), self.host.db.read
        history = [ENTRY.validate_json(body) for _, body in await entries.standing(db, self.id)]
        played = [one for one in history if isinstance(one, Played) and one.source != "walkover"]
        assert Counter(frozenset(one.players) for one in played) <= self.games
        records = [campaign.standings.record(player) for player in campaign.standings.listed]
        counted = [one for one in history if isinstance(one, Played)]
        assert sum(one.wins + one.shared for one in records) == sum(
            len(one.winners) for one in counted if one.losers or one.source != "walkover"
        )
        assert sum(one.losses for one in records) == sum(len(one.losers) for one in counted)
        assert sorted(campaign.standings.order) == [player.id for player in campaign.entered]
        if not campaign.row.ended_at:
            assert all(player.user_id for player in campaign.entered)
        for player in campaign.players.values():
            if player.champion:
                assert campaign.row.ended_at
                assert player.entered
                assert any(player.id in one.players for one in played)
        if campaign.kind.scheduled and not campaign.row.ended_at:
            assert await fixtures.count_unplayed(db, self.id), "It can never end."
        if campaign.standings.seeded:
            playing = [one for fixture in await fixtures.unplayed(db, self.id) for one in fixture.players]
            assert len(set(playing)) == len(playing)
        self.counted = len(played)


@pytest.mark.parametrize(("kind", "plan"), VARIANTS.values(), ids=VARIANTS)
async def test_games_count_once_and_a_champion_has_played_and_stayed(monkeypatch, kind, plan):
    monkeypatch.setattr(endings, "SystemRandom", lambda: Random(0))
    host, counted = new_bot().host, 0
    host.clock = 10**9
    monkeypatch.setattr(host.db, "now", lambda: host.clock)
    await host.db.open()
    try:
        for seed in range(1, RUNS + 1):
            run = Season(host, seed, WIRING[Kind][kind], Random(seed))
            await run.open(plan)
            deeds = [
                run.play,
                run.report_again,
                run.answer,
                run.wait,
                run.come_or_go,
                run.void,
                run.pair,
                run.close,
            ]
            for deed in [*run.rng.choices(deeds, (10, 4, 10, 3, 3, 2, 1, 0.5), k=STEPS), run.close]:
                await run.step(deed)
            counted += run.counted
    finally:
        await host.close()
    assert counted
