"""A club's three months, against a model that shares no code with the bot."""

import re
from collections import Counter
from random import Random

import pytest

from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, answer_to

DAYS, A_DAY = 50, 4


def model(order, diary):
    """The printed ladder and two house limits. Returns the order, and each player's wins and losses."""
    order, wins, losses, last_win = list(order), Counter(), Counter(), {}
    for what, day, one, other in diary:
        at = order.index(one)
        if what == "leaves":
            order.remove(one)
        elif what == "idles":
            order.insert(at + 3, order.pop(at))
        else:
            wins[one] += 1
            losses[other] += 1
            repeat = day - last_win.get((one, other), -99) < 7
            last_win[one, other] = day
            to = order.index(other)
            if to > at:
                to = at if repeat else max(at - 1, 0)
            order[at], order[to] = order[to], order[at]
    return [(member.name, wins[member], losses[member]) for member in order]


async def shown(club, standings):
    page = answer_to(await club.tap(club.admin, standings, "More ▶ (1/2)"))
    rows = re.findall(
        r"^\*\*\d+\*\* (Ork \d+)[ ▲▼\d]* · (\d+)W (\d+)L",
        f"{standings.content}\n{page.content}",
        re.MULTILINE,
    )
    return [(name, int(wins), int(losses)) for name, wins, losses in rows]


@pytest.mark.rule("SF-CAMP-LADDER-1", "SF-CAMP-LADDER-2", "SF-CAMP-LADDER-3")
async def test_a_season_of_40_players_and_200_results_ends_as_the_model_says(club):
    members = [club.member(f"Ork {number}") for number in range(40)]
    league = await League.started(club, *members, ends=f"{DAYS} days")
    start, rng, diary = await league.order(), Random(5), []
    assert start != members
    leader, farmer, crop, leaver = start[0], start[30], start[39], start[12]
    active = [member for member in start if member not in (leader, farmer, crop)]

    def keeps_the_leader_on_top(day, winner, loser):
        return day >= 30 or model(start, [*diary, ("beats", day, winner, loser)])[0][0] == leader.name

    def pairs():
        """Everyone who is active plays in turn, so that only the leader idles."""
        while True:
            turns = rng.sample(active, len(active))
            yield from (turns[at : at + 2] for at in range(0, len(turns) - 1, 2))

    queue, results = pairs(), []
    await club.env.advance_time(12 * HOUR)
    for day in range(DAYS):
        if day == 25:
            await league.ask(leaver, "ladder leave")
            active.remove(leaver)
            diary.append(("leaves", day, leaver, None))
        if day == 30:
            assert league.pinged_by("💤") == {leader.id}
            assert "▼ 1 → 4" in league.said("for idling.")[0].content
            diary.append(("idles", day, leader, None))
        if day == 40:
            await league.ask(club.admin, "ladder void", result=17)
            diary[:] = [entry for entry in diary if entry is not results[16]]
        for game in range(A_DAY):
            winner, loser = (
                (farmer, crop) if game == 0 and day % 2 else next(p for p in queue if set(p) <= set(active))
            )
            if not keeps_the_leader_on_top(day, winner, loser):
                winner, loser = loser, winner
            if (day, game) == (8, 1):
                await club.tap(winner, await league.report(loser, winner), "Dispute")
                await league.choose(club.admin, await league.desk(), f"{winner.name} won")
            elif game or day % 2:
                await league.enter(winner, loser)
            else:
                await club.tap(loser, await league.report(winner, loser), "Confirm")
            results.append(("beats", day, winner, loser))
            diary.append(results[-1])
        await club.env.advance_time(DAY)
    await club.env.advance_time(DAY)

    expected = model(start, diary)
    assert (len(results), len(await league.results())) == (200, 199)
    assert await shown(club, league.said("· standings")[0]) == expected
    assert f"{expected[0][0]} takes the title" in league.said("🏆")[-1].content
    assert (farmer.name, 25, 0) in expected[20:], "Farming 25 wins would otherwise reach the top ten."
