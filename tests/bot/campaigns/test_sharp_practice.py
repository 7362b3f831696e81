"""Tournaments with players who would win by any means, and an organiser who is one of them."""

from tests.bot.campaigns.league import League, ranked
from tests.club import DAY, answer_to, privately


async def test_a_loser_cannot_replay_a_reported_fixture_or_spoil_the_title_by_leaving(club):
    league = await League.started(club, club.ann, club.bob, kind="knockout")
    bill = league.said("🗓️")[-1]
    await club.tap(club.bob, bill, "Play")
    lobby, report = league.said("🏅 Ranked")[-1], await league.report(club.ann, club.bob)
    assert "reported as played" in privately(await club.tap(club.bob, lobby, "Start"))
    await club.tap(club.ann, report, "Withdraw")
    game = await club.start(lobby, club.bob, club.ann)
    await league.insist(club.bob, "campaign leave")
    assert "settled, as result 1" in game.text
    assert "Ann takes the title" in league.said("🏆")[-1].content


async def test_whoever_forfeits_the_final_does_not_take_the_title(club):
    league = await League.started(club, club.ann, club.bob, club.cat, kind="knockout", game="Go")
    ((winner, loser),) = await league.fixtures()
    contrary = await league.report(loser, winner)
    await league.enter(winner, loser)
    assert "does not count" in league.now(contrary).content
    ((top_seed, _),) = await league.fixtures()
    await club.env.advance_time(8 * DAY + 60)
    await league.choose(club.admin, await league.desk(), f"{top_seed.name} wins")
    assert f"rules out {top_seed.name}" in league.said("no champion")[-1].content


async def test_a_sole_organiser_concedes_at_once_and_rules_otherwise_after_3_days_by_name(club):
    league = await League.started(
        club, club.admin, club.ann, kind="swiss", game="Go", settings={"rounds": "3"}
    )
    await club.env.advance_time(8 * DAY + 60)
    await league.choose(club.admin, await league.desk(), "Ann wins")
    await club.env.advance_time(8 * DAY + 60)
    assert "another organiser" in (await league.choose(club.admin, await league.desk(), "Admin wins")).content
    await club.env.advance_time(2 * DAY + 60)
    await league.choose(club.admin, await league.desk(), "Admin wins")
    assert league.pinged_by("Organiser Admin ruled") == {club.ann.id}
    await club.tap(club.ann, await league.report(club.admin, club.ann), "Dispute")
    await club.env.advance_time(3 * DAY + 60)
    await club.tap(club.admin, await league.desk(), "Count it as reported")
    assert league.said("Organiser Admin settled a report")
    assert "Admin takes the title" in league.said("🏆")[-1].content


async def test_a_swiss_takes_a_late_guest_and_waits_neither_for_them_nor_for_someone_away(club):
    league = await League.started(club, club.admin, club.ann, club.bob, kind="swiss", game="Go")
    assert "takes nobody new" in await league.ask(club.admin, "campaign guest", name="Zog")
    await league.set({"late-entries": "on"})
    await league.ask(club.admin, "campaign guest", name="Zog")
    ((one, other),) = await league.fixtures()
    winner, loser = (other, one) if one is club.admin else (one, other)
    await loser.slash(club.channel, "away", until="20 days")
    await league.report(winner, loser)
    await club.env.advance_time(DAY + 60)
    await club.tap(club.admin, await league.desk(), "Count it as reported")
    assert "Zog" in league.said("Round 2:")[-1].content
    assert "takes nobody new" in await league.ask(club.cat, "campaign join")


async def test_an_organiser_counts_their_game_with_a_guest_at_once(club):
    league = await League.opened(club, club.admin, kind="knockout", game="Go")
    await league.ask(club.admin, "campaign guest", name="Zog")
    await league.ask(club.admin, "campaign start")
    await league.run(club.admin, "campaign report", winner="Admin", loser="Zog")
    await club.tap(club.admin, await league.desk(), "Count it as reported")
    assert "Admin takes the title" in league.said("🏆")[-1].content


async def test_the_form_for_a_final_of_four_asks_for_the_places(club):
    league = await League.started(club, kind="knockout", game="Karts", settings={"heat-size": "4"})
    ((a, b, c, d),) = await league.fixtures()
    await league.fill_in(club.admin, league.said("🗓️")[-1], winner=d, **{"place-2": c, "place-3": b})
    shown = answer_to(await league.run(a, "campaign show")).content
    assert ranked(shown) == [one.name for one in (d, c, b, a)]


async def test_a_game_counts_in_one_campaign_and_its_staller_cannot_keep_a_newcomer_from_the_title(club):
    ladder = await League.started(club, club.ann, club.bob)
    cup = await League.started(club, club.ann, club.bob, kind="knockout")
    await cup.resign(await cup.play(club.ann, club.bob), club.bob)
    report = await ladder.report(club.ann, club.bob)
    assert "duplicate of result 1 of Knockout" in report.content
    await club.game(club.ann, club.bob)
    async with club.host.db.write() as tx:
        await tx.run("UPDATE games SET created_at = created_at - ?", 50 * DAY)
    await ladder.choose(club.admin, await ladder.desk(), "Ann wins")
    assert "Ann takes the title" in await ladder.insist(club.admin, "ladder close")


async def test_a_chess_night_has_no_table_of_three(club):
    league = await League.started(club, club.ann, club.bob, club.cat, game="Chess")
    sheet = answer_to(await league.run(club.admin, "campaign night"))
    for member in league.members:
        await club.tap(member, sheet, "I'm here")
    await club.tap(club.admin, sheet, "Pair round 1")
    assert len(league.pinged_by("club night, round 1")) == 2
