"""Any order of joins, leaves, reports, corrections and voids, through the real use cases and database."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.app import WIRING
from bot.campaigns.actions import amendments, endings, ledger, seasons
from bot.campaigns.actions.kinds import ladder, narrative
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players import entrants
from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.actions.real_tables.reported_games import Claim
from bot.runtime.database import Database
from bot.runtime.host import Caller, Host
from rules.core.model import RefusedError
from tests.inline_workers import InlineWorkers

PEOPLE = st.integers(1, 6)
TABLES = st.tuples(st.lists(PEOPLE, min_size=2, max_size=3, unique=True), st.sampled_from([1, 1, 1, 2]))
REPORT = st.tuples(st.just("report"), TABLES)
DEEDS = st.one_of(
    st.tuples(st.sampled_from(["join", "leave"]), PEOPLE),
    st.tuples(st.just("correct"), st.tuples(st.integers(0, 30), TABLES)),
    st.tuples(st.just("void"), st.integers(0, 30)),
)
SCRIPTS = st.lists(st.tuples(REPORT, st.lists(DEEDS, max_size=2)), min_size=3, max_size=8).map(
    lambda parts: [deed for report, others in parts for deed in (report, *others)]
)


class Run:
    """A campaign on a server of its own, which four people start."""

    def __init__(self, host, server):
        self.host, self.boss = host, Caller(99, "Boss", server, 1, manages_server=True)
        self.entered, self.numbers = set(), {}

    async def open(self, kind):
        self.id = (await seasons.create(self.host, self.boss, seasons.CampaignPlan(kind), 1)).campaign_id
        for person in range(1, 5):
            await self.join(person)
        await seasons.start(self.host, self.boss, self.id)

    def caller(self, person):
        return Caller(person, f"P{person}", self.boss.guild_id, 1)

    async def join(self, person):
        await entrants.join(self.host, self.caller(person), self.id)
        self.entered.add(person)

    async def leave(self, person):
        await entrants.leave(self.host, self.caller(person), self.id)
        self.entered.remove(person)

    def typed(self, table):
        names, winners = [f"P{person}" for person in table[0]], table[1]
        return ", ".join(names[:winners]), ", ".join(names[winners:])

    async def do(self, step, deed, subject):
        """Returns the step of the report that this made, or was about."""
        if deed in ("join", "leave"):
            return await getattr(self, deed)(subject)
        if deed == "report":
            claim = Claim(*self.typed(subject), None, None)
            self.numbers[step] = (
                await reported_games.report(self.host, self.boss, self.id, claim, 1)
            ).subject
            return step
        about = subject if deed == "void" else subject[0]
        number = self.numbers.get(about, 10**6)
        if deed == "void":
            await amendments.void(self.host, self.boss, self.id, number)
        else:
            await amendments.correct(self.host, self.boss, self.id, number, *self.typed(subject[1]), None)
        return about

    async def standings(self, *, afresh=False):
        campaign = await load(self.host.db.read, self.id)
        row = replace(campaign.row, revision=ledger.new_revision()) if afresh else campaign.row
        standings = await ledger.standings(self.host.db.read, row, campaign.kind.climbs)
        return [
            (campaign.players[player].user_id, rank, replace(standings.record(player), last_played=0))
            for player, rank in standings.ranks().items()
        ]


async def check(path, kind, script):
    host = Host(Database(path, lambda: 10**9, WIRING), InlineWorkers())
    await host.db.open()
    try:
        server = 1 + await host.db.read.value("SELECT count(*) FROM servers")
        real, twin, done, voided = Run(host, server), Run(host, server + 1), [], set()
        await real.open(kind)
        for step, (deed, subject) in enumerate(script):
            if deed in ("void", "correct"):
                reports = list(real.numbers) or [0]
                pick = reports[(subject if deed == "void" else subject[0]) % len(reports)]
                subject = pick if deed == "void" else (pick, subject[1])
            with suppress(RefusedError):
                about = await real.do(step, deed, subject)
                done.append((about, step, deed, subject))
                voided |= {about} if deed == "void" else set()
            standings = await real.standings()
            assert sorted(person for person, _, _ in standings) == sorted(real.entered)
            assert kind is not ladder.KIND or [rank for _, rank, _ in standings] == [
                *range(1, len(standings) + 1)
            ]

        await twin.open(kind)
        for about, *deed in done:
            if about not in voided:
                await twin.do(*deed)
        assert await real.standings() == await real.standings(afresh=True) == await twin.standings()
    finally:
        await host.close()


@pytest.mark.parametrize("kind", [ladder.KIND, narrative.KIND], ids=lambda kind: kind.key)
@settings(derandomize=True, max_examples=12, deadline=None, suppress_health_check=list(HealthCheck))
@given(script=SCRIPTS)
def test_ranks_are_a_permutation_and_a_voided_result_never_happened(tmp_path, monkeypatch, kind, script):
    monkeypatch.setattr(endings, "SystemRandom", lambda: Random(0))
    asyncio.run(check(tmp_path / "properties.db", kind, script))
