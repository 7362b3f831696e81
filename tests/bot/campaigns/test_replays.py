"""A long history is replayed, and fixtures are drawn, in a worker and never under the writer."""

from random import Random

import pytest

from bot.campaigns.actions import amendments, ledger, replays, seasons
from bot.campaigns.actions.players import entrants
from bot.campaigns.store import entries
from rules.campaigns import replay
from rules.campaigns.standings import Standings
from rules.core.model import RefusedError
from tests.bot.campaigns.backstage import Backstage, fire_timers
from tests.club import new_bot


@pytest.fixture
async def host():
    """Its workers note their jobs, refuse to work under the writer, and run `meanwhile` once in mid-job."""
    host = new_bot().host
    run, host.jobs, host.meanwhile = host.workers.run, [], []

    async def watched(owner, budget, job, *inputs):
        assert not host.db._lock.locked()
        host.jobs.append(job.__name__)
        while host.meanwhile:
            await host.meanwhile.pop()()
        return await run(owner, budget, job, *inputs)

    host.workers.run = watched
    await host.db.open()
    yield host
    await host.close()


async def assert_exact(run):
    campaign = await run.loaded()
    whole = Standings(campaign.kind.climbs).after(
        replay.parsed(await entries.standing(run.host.db.read, run.id))
    )
    assert (campaign.standings, list(campaign.standings.shifts)) == (whole, list(whole.shifts))


@pytest.mark.parametrize("kind", ["ladder", "narrative", "mobs"])
async def test_an_old_void_shows_exactly_and_the_writer_applies_only_the_latest_entries(
    host, monkeypatch, kind
):
    run = await (await Backstage(host, 1).open(kind, 6)).start()
    await run.fill(250, Random(1))
    await replays.catch_up(host, run.id)
    apply, under_the_writer = Standings._apply, []

    def counted(standings, *entry):
        under_the_writer.extend([entry] * host.db._lock.locked())
        apply(standings, *entry)

    monkeypatch.setattr(Standings, "_apply", counted)
    ledger._KEPT.clear()
    host.meanwhile.append(lambda: amendments.void(host, run.boss, run.id, 9))
    await amendments.void(host, run.boss, run.id, 5)
    await fire_timers(host)
    assert 0 < len(under_the_writer) <= 2 * ledger.SHORTEST_TAIL
    await assert_exact(run)
    await amendments.void(host, run.boss, run.id, 245)
    await assert_exact(run)
    assert host.jobs == ["advanced"] * 3


async def test_an_upgraded_history_can_be_read_but_not_written_to_until_a_worker_has_replayed_it(host):
    run = await (await Backstage(host, 1).open("ladder", 4)).start()
    await run.fill(400, Random(1))
    with pytest.raises(RefusedError, match="Try again in a minute"):
        await run.play(*list(run.players)[:2])
    await assert_exact(run)
    await replays.catch_up(host, run.id)
    await run.play(*list(run.players)[:2])
    assert len(await entries.standing(host.db.read, run.id)) == 402


async def test_a_checkpoint_follows_new_results_and_a_title_waits_for_a_replay(host):
    run = await (await Backstage(host, 1).open("narrative", 2)).start()
    ann, bob = run.players
    for _ in range(ledger.LONGEST_TAIL // 2):
        for pair in ((ann, bob), (bob, ann)):
            await run.play(*pair)
    await fire_timers(host)
    assert host.jobs == ["advanced"]
    await seasons.close(host, run.boss, run.id, False, "running")
    await amendments.void(host, run.boss, run.id, 1)
    await fire_timers(host)
    assert [one.id for one in (await run.loaded()).players.values() if one.champion] == [bob]
    await assert_exact(run)


@pytest.mark.parametrize(
    ("kind", "job", "games"), [("swiss", "pairs", 2), ("championship", "fixture_list", 6)]
)
async def test_fixtures_are_drawn_again_if_someone_leaves_while_they_are_drawn(host, kind, job, games):
    run = await Backstage(host, 1).open(kind, 5)
    leaver = min(run.players)
    host.meanwhile.append(lambda: entrants.leave(host, run.caller(leaver), run.id))
    tables = await (await run.start()).tables()
    assert (host.jobs, len(tables)) == ([job, job], games)
    assert not any(leaver in table for table in tables)
