"""An organiser's story, and the mobs that last through any campaign."""

import pytest

from bot.campaigns.actions.players import lasting_mobs
from tests.bot.campaigns.league import League
from tests.bot.chat.test_commands import HOSTILE
from tests.club import answer_to, menus


async def roster_of(league, member):
    campaign = await league.loaded()
    return list(lasting_mobs.roster(campaign, campaign.find(member.id)).values())


@pytest.mark.rule("SF-CAMP-NARRATIVE-1")
async def test_a_story_is_told_battle_by_battle_with_objectives_and_rewards(club):
    league = await League.started(club, kind="narrative")
    briefing = {"story": "The fuel dump burns", "objectives": "Ram the boss", "reward": "A shiny gun"}
    await league.ask(club.admin, "campaign battle", mode="smash", **briefing)
    (bill,) = league.said("Battle 1")
    assert all(text in bill.content for text in [*briefing.values(), "Smash"])
    assert league.pinged_by("Battle 1") == {member.id for member in league.members}
    (winner, loser), other = await league.fixtures()
    await league.resign(await league.play(winner, loser), loser)
    await league.run(club.admin, "campaign report", winner=" and ".join(one.name for one in other))

    await league.ask(
        club.admin, "campaign award", player=loser.name, reason="Rammed", points=4, job="Red Paint", vehicle=2
    )
    assert (await league.order())[:2] == [loser, winner]
    assert (await roster_of(league, loser))[1].jobs == ["red-paint"]
    await league.ask(club.admin, "campaign battle", story="Revenge", players=f"{winner.name}, {loser.name}")
    loaded = await (await league.play(winner, loser)).loaded()
    assert loaded.state.vehicles["B2"].jobs == ["red-paint"]

    await league.ask(club.admin, "campaign void", result=3)
    assert (await roster_of(league, loser))[1].jobs == []
    assert f"{winner.name} takes the title" in await league.insist(club.admin, "campaign close")


async def test_a_battle_or_an_award_that_cannot_be_is_refused(club):
    league = await League.started(club, club.ann, club.bob, club.cat, kind="narrative")
    assert "can't seat 3" in await league.ask(club.admin, "campaign battle", story="x", mode="smash")
    award = {"player": "Ann", "reason": "x"}
    assert "Red Paint" in await league.ask(club.admin, "campaign award", **award, job="wings")
    assert "from 1 to 4" in await league.ask(
        club.admin, "campaign award", **award, job="red-paint", vehicle=5
    )
    ladder = await League.started(club)
    assert "not a narrative" in await ladder.ask(club.admin, "campaign battle", story="x")
    assert "no points" in await ladder.ask(club.admin, "campaign award", **award, points=1)
    assert "no lasting mobs" in await ladder.ask(club.ann, "campaign mob")


@pytest.mark.rule("SF-CAMP-1", "SF-KUS-2", "SF-KUS-5")
async def test_a_ladders_mobs_last_and_take_the_jobs_of_real_tables(club):
    league = await League.started(club, club.ann, club.bob, mobs=True)
    panel = answer_to(await league.run(club.ann, "campaign mob"))
    await club.set(club.ann, await club.set(club.ann, panel, "wagon", "wartrike"), "clan", "goffs")
    result = await league.enter(club.ann, club.bob)
    assert not menus(answer_to(await league.run(club.ann, "campaign mob")))

    panel = answer_to(await club.tap(club.ann, result, "Record my kustom job"))
    panel = await league.choose(club.ann, await league.choose(club.ann, panel, "1. "), "Red Paint")
    assert "No job is left" in panel.content
    assert "Red Paint" in await league.ask(club.bob, "campaign mob", player="Ann")
    state = (await (await club.game()).loaded()).state
    assert (state.vehicles["A1"].sheet, state.vehicles["A1"].jobs) == ("wartrike", ["red-paint"])
    assert state.mobs[0].picks["clan"] == "goffs"

    panel = answer_to(
        await club.tap(club.ann, await league.enter(club.bob, club.ann), "Record my kustom job")
    )
    await club.ann.select(panel, ["0"], custom_id=menus(panel)[0].custom_id)
    assert (await roster_of(league, club.ann))[0].jobs == []


@pytest.mark.rule("SF-CAMP-ROSTER-1")
async def test_a_growing_roster_gains_a_vehicle_a_battle_and_fields_any_of_them(club):
    league = await League.started(club, club.ann, club.bob, mobs=True, settings={"rosters": "growing"})

    async def recruiting():
        panel = answer_to(await league.run(club.ann, "campaign mob"))
        return panel if any("Recruit" in menu.placeholder for menu in menus(panel)) else None

    assert not await recruiting()
    await league.enter(club.bob, club.ann)
    await club.pick(club.ann, await recruiting(), "wartrike")
    assert not await recruiting()
    lobby = await club.lobby()
    await club.set(club.ann, answer_to(await club.tap(club.ann, lobby, "Mob")), "field-wagon-1", "5")
    game = await club.start(lobby, club.ann, club.bob)
    assert (await game.loaded()).state.vehicles["A1"].sheet == "wartrike"


@pytest.mark.rule("SF-CAMP-ROSTER-1")
async def test_a_roster_of_any_size_is_built_before_the_start(club):
    league = await League.opened(club, club.ann, club.bob, kind="narrative", settings={"rosters": "any-size"})
    panel = answer_to(await league.run(club.ann, "campaign mob"))
    while any("Recruit" in menu.placeholder for menu in menus(panel)):
        panel = answer_to(await club.pick(club.ann, panel, "warbiker"))
    await league.ask(club.admin, "campaign start")
    assert len(await roster_of(league, club.ann)) == 12


async def test_fault_5_every_free_text_stays_text_and_pings_nobody(club):
    rogue = club.guild.add_member(club.env.create_user("mallory"), nick=HOSTILE[:32])
    league = await League.started(club, rogue, club.bob, kind="narrative", name=HOSTILE)
    texts = dict.fromkeys(("story", "objectives", "reward"), HOSTILE)
    await league.ask(club.admin, "campaign battle", **texts)
    await league.ask(club.admin, "campaign guest", name="`@everyone` [x](https://e.org)")
    await league.ask(club.admin, "campaign award", player=rogue.mention, reason=HOSTILE, points=1)
    await club.tap(club.bob, await league.report(rogue, club.bob), "Dispute")
    await league.desk()
    await league.ask(club.bob, "campaign report", winner=HOSTILE)
    await league.run(club.admin, "campaign night", present=rogue.mention)
    for command in (
        "campaign show",
        "campaign list",
        "campaign fixtures",
        "campaign close",
        "profile",
        "gm log",
    ):
        await league.run(club.admin if command != "profile" else rogue, command)

    bodies = [
        request.json.get("data", request.json)
        for request in club.env.http_requests
        if isinstance(request.json, dict)
    ]
    sent = [body for body in bodies if body.get("content")]
    assert sum("everyone" in body["content"] for body in sent) > 15
    for body in sent:
        assert not any(raw in body["content"] for raw in ("@everyone", "<@&12>", "[x](", " `@")), body[
            "content"
        ]
        assert not body["allowed_mentions"]["parse"] + body["allowed_mentions"]["roles"]
