"""A Swiss and a knockout, against models that share no code with the bot."""

import re
from collections import Counter, defaultdict
from random import Random

from bot.people import actions as people_actions
from tests.bot.campaigns.league import League, ranked
from tests.bot.chat import schema
from tests.club import DAY, answer_to, buttons, privately


def orks(club, count):
    return [club.member(f"Ork {number}") for number in range(count)]


async def standings(league):
    """Each row's rank, name and figures."""
    shown = await league.ask(league.club.admin, f"{league.group} show")
    return re.findall(r"^\*\*(\d+|–)\*\* (.+?)(?: [▲▼]\d+)? · (.+)$", shown, re.MULTILINE)


async def seeds(league):
    campaign, by_id = await league.loaded(), {member.id: member for member in league.members}
    return [by_id[campaign.players[one].user_id] for one in campaign.standings.seeded.players]


async def insist(league, command, label="Undo them too", **options):
    question = answer_to(await league.run(league.club.admin, command, **options))
    return question.content, answer_to(await league.club.tap(league.club.admin, question, label)).content


async def test_a_swiss_of_9_with_a_withdrawal_and_a_top_4_ends_as_the_model_says(club):
    league = await League.started(club, *orks(club, 9), kind="swiss", settings={"top-cut": "4"})
    rng, here = Random(2), set(league.members)
    points, met, wins, losses, byes = Counter(), defaultdict(list), Counter(), Counter(), []
    for number in range(1, 5):
        assert f"Round {number} of 4" in await league.ask(club.admin, "campaign show")
        tables = await league.fixtures()
        for resting in here.difference(*tables):
            assert resting not in byes
            assert points[resting] == min(points[one] for one in here if one not in byes)
            byes.append(resting)
            points[resting] += 3
        for table in tables:
            winner, loser = rng.sample(table, 2)
            assert loser not in met[winner]
            if number == 3 and table is tables[-1]:
                await league.insist(loser, "campaign leave")
                here.remove(leaver := loser)
            else:
                await league.enter(winner, loser)
            points[winner], wins[winner], losses[loser] = (
                points[winner] + 3,
                wins[winner] + 1,
                losses[loser] + 1,
            )
            met[winner].append(loser)
            met[loser].append(winner)

    merit = {one: (points[one], sum(points[other] for other in met[one])) for one in here}
    cut = await seeds(league)
    assert [merit[one] for one in cut] == sorted(merit.values(), reverse=True)[:4]
    assert await league.fixtures() == [[cut[0], cut[3]], [cut[1], cut[2]]]
    for winner, loser in [(cut[3], cut[0]), (cut[1], cut[2]), (cut[3], cut[1])]:
        await league.enter(winner, loser)
        wins[winner], losses[loser] = wins[winner] + 1, losses[loser] + 1
    rank = {one: 5 + sum(merit[other] > merit[one] for other in here.difference(cut)) for one in here}
    rank |= {cut[3]: 1, cut[1]: 2, cut[0]: 3, cut[2]: 4}
    *rows, last = await standings(league)
    assert [int(row[0]) for row in rows] == sorted(rank.values())
    assert {name: (int(place), " · ".join(rest.split(" · ")[:3])) for place, name, rest in rows} == {
        one.name: (rank[one], f"{wins[one]}W {losses[one]}L · {points[one]} pts · {merit[one][1]} Buchholz")
        for one in here
    }
    assert (last[1], last[2].endswith("withdrawn"), len(byes)) == (leaver.name, True, 3)
    assert f"{cut[3].name} takes the title" in league.said("🏆")[-1].content


async def test_a_knockout_of_6_is_seeded_by_rating_and_ends_as_the_model_says(club):
    members = orks(club, 6)
    ladder = await League.started(club, *members)
    for winner, loser in [(0, 5), (0, 4), (0, 3), (1, 5), (1, 4), (2, 5)]:
        await ladder.enter(members[winner], members[loser])
    ratings = {name: int(rest.split(" · ")[1]) for _, name, rest in await standings(ladder)}
    league = await League.started(club, *members, kind="knockout")
    one, two, three, four, five, six = seeded = await seeds(league)
    assert [ratings[member.name] for member in seeded] == sorted(ratings.values(), reverse=True)
    assert await league.fixtures() == [[four, five], [three, six]]

    await league.fill_in(six, league.said("🗓️")[-1], winner=["shared"], score="1-1")
    await club.tap(three, league.said("reports:")[-1])
    assert league.said("so they play again")
    await league.enter(six, three, score="12-7")
    assert await league.fixtures() == [[four, five], [two, six]]
    await club.env.advance_time(8 * DAY)
    assert "needs a result" in privately(
        await club.tap(club.admin, await league.desk(), "Cancel the fixture")
    )
    await league.choose(club.admin, await league.desk(), f"{four.name} wins by walkover")
    await league.enter(one, four)
    await league.enter(six, two)
    game = await league.play(one, six)
    await league.resign(game, one)

    expected = [(1, six), (2, one), (3, two), (3, four), (5, three), (5, five)]
    assert [(int(rank), name) for rank, name, _ in await standings(league)] == [
        (n, m.name) for n, m in expected
    ]
    assert [await league.record(member) for member in (six, four, two)] == ["3W 1S 0L", "1W 1L", "0W 1L"]
    assert f"{six.name} takes the title" in game.last.content
    (bracket,) = league.said("· bracket")
    for line in (
        f"**{one.name} (1)** · bye",
        f"**{six.name} (6)** v {three.name} (3) · 12–7",
        "-# Semi-final",
    ):
        assert line in bracket.content
    assert bracket.attachments[0].description.startswith("Bracket of Knockout. Final:")
    schema.check(club.env.http_requests)


async def test_heats_send_their_best_through_and_go_on_without_a_leaver(club):
    league = await League.started(
        club, *orks(club, 7), kind="knockout", game="Rally", settings={"heat-size": "4"}
    )
    small, large = sorted(await league.fixtures(), key=len)
    await league.insist(large[0], "campaign leave")
    assert sorted(await league.fixtures(), key=lambda heat: heat != small) == [small, large[1:]]
    for heat in (small, large[1:]):
        await league.fill_in(heat[0], league.said("🗓️")[0], winner=heat[2], **{"place-2": heat[1]})
        for rival in heat[1:]:
            await club.tap(rival, league.said("reports:")[-1], "Confirm")
    (final,) = await league.fixtures()
    assert set(final) == {*small[1:], *large[2:]}
    await league.run(
        club.admin, "campaign report", winner=final[3].name, loser=", ".join(m.name for m in final[:3])
    )
    assert ranked(await league.ask(club.admin, "campaign show"))[:4] == [
        m.name for m in (final[3], *final[:3])
    ]
    assert f"{final[3].name} takes the title" in league.said("🏆")[-1].content


async def test_a_heat_raced_here_sends_through_nobody_who_gave_up(club):
    settings = {"heat-size": "3", "go-through": "2", "seeding": "random"}
    league = await League.started(club, *orks(club, 5), kind="knockout", mode="big-race", settings=settings)
    heat = max(await league.fixtures(), key=len)
    game = await league.play(*heat)
    for member in heat[:2]:
        await league.resign(game, member)
    await game.finish()
    assert f"Next, final: {heat[2].name}." in game.last.content


async def test_voiding_a_tie_says_what_it_will_undo_and_leaves_the_other_half_alone(club):
    league = await League.started(club, kind="knockout")
    a, b, c, d = await seeds(league)
    for winner, loser in [(a, d), (b, c), (a, b)]:
        await league.enter(winner, loser)
    question = answer_to(await league.run(club.admin, "campaign void", result=1))
    assert list(buttons(question)) == ["Undo them too", "Change nothing"]
    assert (
        f"Final (1 game).\nIt voids 1 later result, which can't be restored:\n**3** {a.name} beat {b.name}"
        in question.content
    )
    await club.tap(club.admin, question, "Change nothing")
    assert len(await league.results()) == 3

    _, done = await insist(league, "campaign correct", result=1, winner=d.name)
    assert "voids 1 later result" in done
    assert (await league.fixtures(), (await league.loaded()).row.status) == ([[d, b]], "running")
    assert not [player for player in (await league.loaded()).players.values() if player.champion]

    stale = answer_to(await league.run(club.admin, "campaign void", result=2))
    await league.enter(b, d)
    assert "It voids 1 later result" in answer_to(await club.tap(club.admin, stale, "Undo them too")).content
    assert len(await league.results()) == 3
    assert "You corrected" in await league.ask(
        club.admin, "campaign correct", result=2, winner=b.name, score="2-0"
    )


async def test_a_winner_who_leaves_concedes_the_next_tie(club):
    league = await League.started(club, kind="knockout")
    a, b, c, d = await seeds(league)
    await league.enter(a, d)
    await league.insist(a, "campaign leave")
    await league.enter(c, b)
    assert [result.source for result in await league.results()] == ["table", "table", "walkover"]
    assert f"{c.name} takes the title" in league.said("🏆")[-1].content
    assert "walkover stands" in await league.ask(club.admin, "campaign void")


async def test_a_swiss_is_drawn_again_from_a_voided_round_or_stands_after_a_correction(club):
    league = await League.started(club, *orks(club, 5), kind="swiss")
    first = await league.fixtures()
    for table in first:
        await league.enter(*table)
    second = await league.fixtures()
    await league.enter(*second[0])
    waiting = await league.report(*second[1])
    asked, _ = await insist(league, "campaign correct", "Only this result", result=2, winner=first[1][1].name)
    assert "Round 2 (2 games)" in asked
    assert (await league.fixtures(), len(await league.results())) == ([second[1]], 3)

    await insist(league, "campaign void", result=1)
    assert (await league.fixtures(), len(await league.results())) == ([first[0]], 1)
    assert "does not count" in league.now(waiting).content
    assert sum("1 bye" in row[2] for row in await standings(league)) == 1
    await league.enter(*reversed(first[0]))
    assert "Round 2 of 3" in await league.ask(club.admin, "campaign show")


async def test_a_ladder_ends_in_a_knockout_of_those_who_have_played(club):
    league = await League.started(club, *orks(club, 5), ends="tomorrow", settings={"top-cut": "4"})
    a, b, c, d, e = await league.order()
    for winner, loser in [(c, b), (e, d)]:
        await league.enter(winner, loser)
    await club.env.advance_time(2 * DAY + 60)
    assert await league.fixtures() == [[c, d], [b, e]]
    assert "Only the knockout is left" in (await league.challenge(a, b)).content
    await insist(league, "ladder void", result=2)
    assert await league.fixtures() == [[c, b]]
    await league.enter(b, c)
    assert (await league.order())[:3] == [b, c, a]
    assert f"{b.name} takes the title" in league.said("🏆")[-1].content


async def test_someone_who_was_forgotten_after_the_end_is_withdrawn_if_it_opens_again(club):
    league = await League.started(club, club.ann, club.bob, kind="knockout")
    await league.enter(club.bob, club.ann)
    await people_actions.delete(club.host, club.bob.id)
    await league.ask(club.admin, "campaign void")
    assert [player.name for player in (await league.loaded()).entered] == ["Ann"]
    assert [result.source for result in await league.results()] == ["walkover"]
