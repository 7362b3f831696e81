"""Results from real tables."""

import asyncio

from bot.campaigns.actions.real_tables import reported_games
from bot.runtime.host import Caller
from tests.bot.campaigns.league import League
from tests.club import DAY, HOUR, answer_to, buttons, highlighted, privately


async def test_a_report_confirms_itself_after_a_reminder_and_48_hours(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    report = await league.report(d, a)
    await club.env.advance_time(25 * HOUR)
    assert league.pinged_by("please confirm") == {a.id}
    await club.restart()
    await club.env.advance_time(22 * HOUR)
    assert await league.results() == []
    await club.env.advance_time(HOUR + 60)
    assert await league.order() == [d, b, c, a]
    assert "✅" in league.now(report).content
    assert len(league.said("please confirm")) == 1


async def test_a_report_waits_for_an_opponent_who_is_away(club):
    league = await League.started(club)
    await club.bob.slash(club.channel, "away", until="5 days")
    await league.report(club.ann, club.bob)
    await club.env.advance_time(6 * DAY + HOUR)
    assert (await league.results(), len(league.said("please confirm"))) == ([], 1)
    await club.env.advance_time(DAY)
    assert len(await league.results()) == 1


async def test_with_self_confirming_off_a_report_waits_on_the_desk(club):
    league = await League.started(club, settings={"self-confirm": "off"})
    await league.report(club.ann, club.bob)
    await club.env.advance_time(5 * DAY)
    assert await league.results() == []
    await club.tap(club.admin, await league.desk(), "Count it as reported")
    assert len(await league.results()) == 1


async def test_every_opponent_confirms_a_game_of_several(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    report = await league.report(d, c, loser2=b)
    assert league.pinged_by("reports") == {b.id, c.id}
    assert "once the others do" in privately(await club.tap(c, report))
    assert await league.results() == []
    await club.tap(b, report)
    assert await league.order() == [a, d, c, b]


async def test_confirming_twice_at_once_counts_once(club):
    league = await League.started(club)
    await league.report(club.ann, club.bob)
    bob = Caller(club.bob.id, "Bob", club.guild.id, club.channel.id)
    both = [reported_games.confirm(club.host, bob, 1) for _ in range(2)]
    first, second = await asyncio.gather(*both, return_exceptions=True)
    assert (first, "has been settled" in str(second), len(await league.results())) == (True, True, 1)


async def test_a_shared_win_on_an_earlier_day(club):
    league = await League.started(club)
    order = await league.order()
    await club.env.advance_time(3 * DAY + HOUR)
    for played, refusal in [
        ("2031-01-01", "still to come"),
        ("2 weeks ago", "since the start"),
        ("x", "can't read"),
    ]:
        assert refusal in (await league.report(club.ann, club.bob, played=played)).content
    result = await league.enter(
        club.ann, club.bob, shared=True, loser2=club.cat, played="Yesterday", mode="Horizon"
    )
    assert f"shared the win over {club.cat.name}" in result.content
    assert "Race to the Horizon" in result.content
    (stored,) = await league.results()
    assert stored.at // DAY == club.host.db.now() // DAY - 1
    assert await league.order() == order


async def test_players_are_named_as_people_type_them(club):
    league = await League.started(club)
    bob, cat = club.bob.mention, club.cat.mention
    for typed in ["Bob, Cat", " bob ,CAT,", "@Bob and cat", f"{bob}; cat", f"{bob}{cat}"]:
        result = answer_to(await league.run(club.admin, "campaign report", winner="ann", loser=typed))
        await league.run(club.admin, "campaign void")
        assert f"{club.ann.name} beat Bob and Cat." in result.content


async def test_names_are_suggested_and_an_unknown_one_is_refused(club):
    league = await League.started(club)
    offered = await club.ann.autocomplete(club.channel, "campaign report", "loser", "Bob, c")
    assert [choice["value"] for choice in offered] == ["Bob, Cat"]
    assert "called “Zog”" in await league.ask(club.ann, "campaign report", winner="Ann", loser="Bob, Zog")
    assert "2 to 8 players" in await league.ask(club.ann, "campaign report", winner="Ann")


async def test_a_likely_duplicate_is_noted_and_can_be_withdrawn(club):
    league = await League.started(club)
    first, second = await league.report(club.ann, club.bob), await league.report(club.bob, club.ann)
    assert "duplicate" not in first.content
    assert "duplicate of a report that is still open" in second.content
    await club.tap(club.bob, second, "Withdraw")
    await club.tap(club.bob, first)
    assert not buttons(league.now(second))
    assert "duplicate of result 1" in (await league.report(club.bob, club.ann)).content
    assert "duplicate" not in (await league.report(club.ann, club.cat)).content


async def test_a_dispute_stops_the_clock_until_an_organiser_names_the_winner(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    report = await league.report(b, d)
    await club.tap(d, report, "Dispute")
    await club.env.advance_time(4 * DAY)
    assert await league.results() == []
    assert not highlighted(league.now(report))
    desk = await league.choose(club.admin, await league.desk(), f"{d.name} won")
    assert "Nothing is disputed" in desk.content
    assert await league.order() == [a, d, c, b]
    assert f"{d.name} beat {b.name}" in league.now(report).content
    assert "settled a report" in await league.log()


async def test_a_dispute_can_be_thrown_out_or_taken_back(club):
    league = await League.started(club)
    false, true = await league.report(club.ann, club.bob), await league.report(club.cat, club.bob)
    for report in (false, true):
        await club.tap(club.bob, report, "Dispute")
    await club.tap(club.admin, await league.desk(), "Throw it out")
    await club.tap(club.bob, true, "Confirm")
    assert "threw it out" in league.now(false).content
    assert len(await league.results()) == 1


async def test_an_organisers_own_result_needs_confirming_and_they_cannot_rule_on_it(club):
    league = await League.started(club, club.admin, club.bob)
    report = await league.report(club.admin, club.bob)
    await club.tap(club.bob, report, "Dispute")
    assert "ask another organiser" in privately(
        await club.tap(club.admin, await league.desk(), "Count it as reported")
    )
    assert await league.results() == []
    await club.tap(club.bob, await league.report(club.bob, club.admin, club.admin), "Confirm")
    assert "ask another organiser" in await league.ask(
        club.admin, "campaign correct", result=1, winner="Admin"
    )


async def test_a_correction_keeps_its_place_in_history(club):
    league = await League.started(club)
    a, b, c, d = await league.order()
    wrong = await league.enter(a, d)
    await league.enter(c, d)
    await league.ask(club.admin, "campaign correct", result=1, winner=d.name)
    # abcd → dbca → cbda. Entered last, it would have given dcba.
    assert await league.order() == [c, b, d, a]
    assert f"{d.name} beat {a.name}" in league.now(wrong).content
    assert "corrected result 1" in await league.log()
    assert "give `loser` too" in await league.ask(club.admin, "campaign correct", result=1, winner=b.name)
    await league.ask(club.admin, "campaign correct", result=1, winner=b.name, loser=a.name)
    assert await league.order() == [b, c, a, d]


async def test_a_guest_plays_by_name_and_is_linked_later(club):
    league = await League.started(club, club.ann, club.bob)
    top, second = await league.order()
    await league.ask(club.admin, "campaign guest", name="Old  Zog")
    assert "that name already" in await league.ask(club.admin, "campaign guest", name="old zog")
    report = answer_to(await league.run(top, "campaign report", winner="old zog", loser=top.name))
    assert "Confirm" not in buttons(report)
    await club.env.advance_time(2 * DAY + 60)
    assert "**1** Old Zog (guest) ▲2 · 1W" in await league.ask(top, "ladder show")

    league.members.append(club.cat)
    await league.ask(club.cat, "ladder join")
    assert "results of their own" in await league.ask(
        club.admin, "campaign guest", name="Old Zog", player=top
    )
    await league.ask(club.admin, "campaign guest", name="Old Zog", player=club.cat)
    assert await league.order() == [club.cat, second, top]
    assert "1 won" in await league.ask(club.cat, "profile")
