"""Club nights."""

from tests.bot.campaigns.league import League, mentions
from tests.club import DAY, buttons, privately


def tables(league):
    told = league.said("club night, round")[-1].content
    return [set(mentions(line)) for line in told.splitlines() if line.startswith("Table")]


async def test_those_present_are_paired_with_a_table_of_three_and_no_rematch(club):
    league = await League.started(
        club, club.ann, club.bob, club.cat, club.dan, club.member("Eve"), club.member("Fay")
    )
    *here, absent = order = await league.order()
    sheet = (await league.run(club.admin, "campaign night", present=here[0].name)).response
    assert "takes 2 players" in privately(await club.tap(club.admin, sheet, "Pair round 1"))
    for member in order:
        await club.tap(member, sheet)
    await club.tap(absent, sheet, "I've left")
    await club.tap(club.admin, sheet, "Pair round 1")
    first, ids = tables(league), [member.id for member in here]
    assert first == [set(ids[:2]), set(ids[2:])]
    assert league.pinged_by("club night, round") == set(ids)

    await club.tap(club.admin, sheet, "Pair round 2")
    assert set().union(*tables(league)) == set(ids)
    assert not [table for table in tables(league) if table in first]
    await club.env.advance_time(DAY + 60)
    assert not buttons(league.now(sheet))


async def test_a_championship_night_plays_fixtures_and_the_bye_is_seated_next(club):
    league = await League.started(club, club.ann, club.bob, club.cat, kind="championship")
    sheet = (await league.run(club.admin, "campaign night", present="Ann, Bob, Cat")).response
    await club.tap(club.admin, sheet, "Pair round 1")
    first = {member.id for member in (await league.fixtures())[0]}
    assert tables(league) == [first]
    (resting,) = [member for member in league.members if member.id not in first]
    assert f"{resting.name} has a bye" in league.said("club night, round")[-1].content
    await club.tap(club.admin, sheet, "Pair round 2")
    assert resting.id in tables(league)[0]


async def test_an_organiser_ticks_a_guest_in(club):
    league = await League.started(club)
    await league.ask(club.admin, "campaign guest", name="Zog")
    sheet = (await league.run(club.admin, "campaign night", present="Ann")).response
    await club.pick(club.admin, sheet, str(max((await league.loaded()).players)))
    await club.tap(club.admin, sheet, "Pair round 1")
    assert f"{club.ann.mention} v Zog (guest)" in league.said("club night, round")[-1].content
