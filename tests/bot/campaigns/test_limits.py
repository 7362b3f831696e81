"""The house limits that keep a ladder honest."""

import pytest

from rules.campaigns.settings import LADDER_LIMITS
from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, buttons


async def test_every_limit_is_labelled_and_can_be_switched_off(club):
    league = await League.started(club, settings={limit.key: "off" for limit in LADDER_LIMITS})
    panel = await league.ask(club.admin, "campaign settings")
    assert panel.count("(house rule): **Off**") == len(LADDER_LIMITS)
    a, b, c, d = await league.order()
    for _ in range(4):
        await club.tap(a, await league.challenge(d, a), "Decline")
        await club.env.advance_time(2 * DAY)
    waiting = await league.challenge(d, a)
    await league.enter(c, d)
    await league.enter(c, d)
    await club.env.advance_time(35 * DAY)
    assert await league.order() == [c, a, b, d]
    assert "Accept" in buttons(league.now(waiting))


async def test_changing_a_limit_leaves_the_past_alone(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    await league.enter(c, d)
    assert "House limit: a second win" in (await league.enter(c, d)).content
    await league.set({"repeat-wins": "off"})
    await league.enter(a, b)
    await league.ask(club.admin, "ladder void")
    assert await league.order() == [a, c, b, d]
    assert await league.record(c) == "2W 0L"
    await league.enter(c, d)
    assert await league.order() == [c, a, b, d]


async def test_a_challenge_is_declined_withdrawn_or_expires(club):
    league = await League.started(club)
    declined, withdrawn, expired = [
        await league.challenge(club.ann, one) for one in (club.bob, club.cat, club.dan)
    ]
    assert "a challenge already" in (await league.challenge(club.bob, club.ann)).content
    await club.tap(club.bob, declined, "Decline")
    await club.tap(club.ann, withdrawn, "Withdraw")
    await club.env.advance_time(3 * DAY + 60)
    for message, fate in [(declined, "declined"), (withdrawn, "called off"), (expired, "expired")]:
        assert fate in league.now(message).content
        assert not buttons(league.now(message))


async def test_the_organiser_limits_a_challenges_range_and_the_number_open(club):
    league = await League.started(club, settings={"challenge-range": "2", "challenges-open": "1"})
    a, b, c, d = await league.order()
    assert "ranks 2 to 4" in (await league.challenge(d, a)).content
    challenge = await league.challenge(d, b)
    assert "1 open challenge" in (await league.challenge(d, c)).content
    await league.enter(d, b)
    assert "played" in league.now(challenge).content
    assert not (await league.challenge(d, c)).ephemeral


async def test_an_accepted_challenge_that_is_never_played_reaches_the_desk_and_then_lapses(club):
    league = await League.started(club, club.ann, club.bob)
    challenge = await league.challenge(club.ann, club.bob)
    await club.tap(club.bob, challenge)
    await club.env.advance_time(7 * DAY + HOUR)
    assert "Play" in buttons(league.now(challenge))
    assert league.pinged_by("overdue") == {club.ann.id, club.bob.id}
    assert "Challenge" in await league.ask(club.admin, "campaign desk")
    await club.env.advance_time(7 * DAY)
    assert "expired" in league.now(challenge).content


async def test_repeated_refusals_cost_rank_after_a_warning(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    for _ in range(3):
        await club.tap(a, await league.challenge(d, a), "Decline")
    assert not league.said("you have refused"), "Being pestered for a day is one refusal."
    await league.challenge(c, a)
    await club.env.advance_time(3 * DAY + 60)
    assert league.pinged_by("you have refused") == {a.id}
    assert await league.order() == [a, b, c, d]
    await club.env.advance_time(DAY)
    await club.tap(a, await league.challenge(d, a), "Decline")
    assert await league.order() == [b, a, c, d]
    await league.ask(club.admin, "ladder void", result=1)
    assert await league.order() == [a, b, c, d]


async def test_being_away_or_challenged_from_above_is_no_refusal(club):
    league = await League.started(club, settings={"refusals": "2"})
    a, b, c, d = await league.order()
    await league.challenge(d, a)
    await league.challenge(b, c)
    await a.slash(club.channel, "away", until="5 days")
    assert "is away until" in (await league.challenge(c, a)).content
    await club.env.advance_time(4 * DAY)
    assert len(league.said("It expired")) == 2
    assert not league.said("you have refused")


@pytest.mark.parametrize("leader", ["idles", "is away", "plays"])
async def test_thirty_idle_days_cost_rank_after_a_warning(club, leader):
    league = await League.started(club, club.ann, club.bob, club.cat)
    a, b, c = await league.order()
    await club.env.advance_time(20 * DAY)
    await league.enter(b, c, shared=True)
    if leader == "is away":
        await a.slash(club.channel, "away", until="12 days")
    await club.env.advance_time(9 * DAY + HOUR)
    assert len(league.said("💤")) == (leader != "is away")
    assert leader == "is away" or league.pinged_by("💤") == {a.id}
    assert await league.order() == [a, b, c]
    if leader == "plays":
        await league.enter(a, c)
    await club.env.advance_time(DAY)
    assert await league.order() == ([b, c, a] if leader == "idles" else [a, b, c])
