"""/team and seasons, on a simulated server."""

import json

import pytest

from bot.campaigns.actions import ranked_games
from bot.games.actions import progress
from bot.games.actions.loaded import load
from bot.games.screens import pictures
from bot.people import actions as people_actions
from bot.teams import store as teams
from rules.core.engine import runner
from rules.core.engine.setup import Outcome
from rules.grand_prix.phases.ending import CheckEnd
from tests.bot.campaigns.league import League
from tests.club import Club, answer_to, buttons, menus, privately


async def season(club, *members, races="2"):
    return await League.started(
        club, *members or (club.ann, club.bob), kind="season", settings={"races": races}
    )


async def panel(club, member, **options):
    return answer_to(await member.slash(club.channel, "team", **options))


async def wreck(game, seat, damage=()):
    """As if that seat had been destroyed. Everyone else takes these damage results."""
    host = game.club.host
    async with host.db.write() as tx:
        loaded = await load(host, tx, (await game.loaded()).row.id)
        for racer in loaded.state.racers:
            racer.team = racer.team.model_validate(
                racer.team.stored() | {"damage": [{"result": n} for n in damage]}
            )
        victim = loaded.state.racers[seat]
        victim.lost, victim.team.wrecked = "destroyed", True
        loaded.state.decisions = []
        loaded.state.stack.append(CheckEnd())
        runner.advance(loaded.table)
        await progress.carry_on(host, tx, loaded)
    await game.club.env.bot.tasks.finish(30)


@pytest.mark.rule("GP-35", "GP-37")
async def test_highlighted_buttons_finish_a_two_race_season(club, monkeypatch):
    # A hundred pictures would be most of this test's time, and the race's own test draws them.
    monkeypatch.setattr(pictures, "draw_board", lambda *_: b"PNG")
    league, states = await season(club), []
    for track in ("The Dust Bowl", "Da Long Drag"):
        assert track in league.said("🗓️")[-1].content
        game = await league.play(club.ann, club.bob)
        states.append((await game.loaded()).state.model_copy(deep=True))
        await game.finish()
        states.append((await game.loaded()).state)
    _, first, before_second, second = states
    assert [racer.team for racer in before_second.racers] == [racer.team for racer in first.racers]
    assert before_second.settings["track"] == "long-drag"
    earned = [sum(pair) for pair in zip(first.outcome.scores, second.outcome.scores, strict=True)]
    champion = max((0, 1), key=lambda seat: (earned[seat], second.outcome.scores[seat]))
    assert f"{game.players[champion].name} takes the title" in game.last.content
    assert f"{earned[champion]} pts" in await league.ask(club.ann, "campaign show")


async def test_a_team_is_taken_in_one_tap_or_built_with_a_running_total_and_raced(club):
    league = League(club, [])
    taken = answer_to(await club.tap(club.ann, await panel(club, club.ann)))
    assert "96 of 100 points" in taken.content
    assert taken.attachments[0].filename == "team.png"
    assert "16 points short" in (await league.choose(club.ann, taken, "Turbo point")).content
    built = await league.choose(club.bob, await panel(club, club.bob), "Reaver")
    assert "37 of 100 points" in (await league.choose(club.bob, built, "Blaster")).content

    lobby = await club.lobby(mode="grand-prix")
    assert "Team" in buttons(lobby)
    game = await club.start(lobby, club.ann, club.bob)
    assert (await game.loaded()).state.racers[1].team.upgraded
    await league.resign(game, club.ann)
    assert "37 of 100 points" in (await panel(club, club.bob)).content


async def test_a_team_stays_on_its_server_and_is_exported_and_deleted_with_its_owner(club, env):
    await club.tap(club.ann, await panel(club, club.ann))
    other = Club(env, "Elsewhere")
    assert "none yet" in (await panel(other, other.guild.add_member(club.ann.user))).content
    assert "buggy" in json.loads(await people_actions.export(club.host, club.ann.id))["teams"][0]["team"]
    await people_actions.delete(club.host, club.ann.id)
    assert await teams.own(club.host.db.read, club.guild.id, club.ann.id, "grand-prix") is None


@pytest.mark.rule("GP-7", "GP-38")
async def test_between_races_one_team_repairs_and_the_other_rebuys(club):
    league = await season(club)
    thrifty = await league.choose(club.bob, await panel(club, club.bob), "Sept Runners")
    for _ in range(2):
        thrifty = answer_to(await club.pick(club.bob, thrifty, "sell:skill"))
    game = await league.play(club.ann, club.bob)
    assert "after the flag" in privately(await club.pick(club.bob, thrifty, "buy:skill"))
    await wreck(game, 1, damage=[1, 3])

    rivals = await panel(club, club.ann, player="Bob")
    assert ("destroyed" in rivals.content, menus(rivals)) == (True, [])
    assert "**0 points** to spend" in answer_to(await club.tap(club.bob, await panel(club, club.bob))).content
    battered = await panel(club, club.ann)
    assert "Engine: speed −3" in battered.content
    assert "Engine" not in answer_to(await club.tap(club.ann, battered)).content
    racers = (await (await league.play(club.ann, club.bob)).loaded()).state.racers
    assert [(racer.team.damage, racer.team.wrecked) for racer in racers] == [([], False)] * 2


@pytest.mark.rule("GP-38")
async def test_a_team_that_cannot_rebuy_is_out_until_the_next_season(club):
    league = await season(club, races="3")
    game = await league.play(club.ann, club.bob)
    await wreck(game, 1)
    assert "is out of the season" in game.last.content
    assert [(result.source, list(result.points.values())) for result in (await league.results())[1:]] == [
        ("walkover", [60])
    ] * 2
    assert f"{club.ann.name} takes the title" in game.last.content
    await league.ask(club.admin, "campaign season")
    assert "96 of 100 points" in (await panel(club, club.bob)).content


async def test_a_real_tables_race_pays_by_place_and_voiding_it_takes_back_what_was_bought(club):
    league = await season(club, club.ann, club.bob, club.cat, races="3")
    before = (await panel(club, club.ann)).content
    order = {"winner": "Cat", "loser": "Ann, Bob"}
    assert (
        "1st Cat +60 · 2nd Ann +50"
        in answer_to(await league.run(club.admin, "campaign report", **order)).content
    )
    bought = await league.choose(club.ann, await panel(club, club.ann), "Turbo point")
    assert "**34 points** to spend" in bought.content
    await league.run(club.admin, "campaign report", winner="Cat", loser="Bob, Ann")
    assert "later races first" in await league.ask(club.admin, "campaign void", result=1)
    assert "Void it instead" in await league.ask(club.admin, "campaign correct", result=2, winner="Ann")
    for number in (2, 1):
        await league.ask(club.admin, "campaign void", result=number)
    assert (await panel(club, club.ann)).content == before


async def test_a_withdrawal_leaves_the_others_racing_and_outsiders_touch_nothing(club):
    league = await season(club, club.ann, club.bob, club.cat)
    cats = await panel(club, club.cat)
    await league.insist(club.cat, "campaign leave")
    assert [set(racers) for racers in await league.fixtures()] == [{club.ann, club.bob}] * 2
    assert "not in" in privately(await club.pick(club.cat, cats, "sell:skill"))
    assert "not in" in privately(await club.dan.slash(club.channel, "team", campaign=league.name))


async def test_voiding_the_race_that_put_a_team_out_brings_it_back(club):
    league = await season(club)
    await wreck(await league.play(club.ann, club.bob), 1)
    for number in (2, 1):
        await league.ask(club.admin, "campaign void", result=number)
    assert await league.fixtures() == [[club.ann, club.bob]] * 2
    assert "96 of 100 points" in (await panel(club, club.bob)).content
    await league.insist(club.ann, "campaign leave")
    assert "no champion" in league.said("has ended")[-1].content


@pytest.mark.rule("GP-35")
async def test_a_seat_that_was_left_earns_nothing_and_those_who_stayed_move_up(club):
    league = await season(club, club.ann, club.bob, club.cat)
    game = await league.play(club.ann, club.bob, club.cat)
    async with club.host.db.write() as tx:
        loaded = await load(club.host, tx, (await game.loaded()).row.id)
        stored = [racer.team.stored() | {"races": 1} for racer in loaded.state.racers]
        loaded.seats[0].abandoned = True
        paid = [team | {"points": points} for team, points in zip(stored, (70, 60, 40), strict=True)]
        flag = Outcome(
            winners=[0], ending="flag", summary="", scores=[70, 60, 40], places=[1, 2, 3], teams=paid
        )
        await ranked_games.record(club.host, tx, loaded.row, loaded.seats, flag)
    (result,) = await league.results()
    assert list(result.points.values()) == [0, 70, 50]
    assert [team["points"] for team in result.details["teams"].values()] == [0, 70, 50]
    assert (await league.order(), await league.record(club.bob)) == ([club.bob, club.cat, club.ann], "1W 0L")


async def test_a_table_race_keeps_its_typed_order_and_a_wreck_earns_nothing(club):
    league = await season(club, club.ann, club.bob, club.cat, club.dan)
    named = {"winner": "Cat", "loser": f"Dan, {club.ann.mention}"}
    assert "`unfinished`" in await league.ask(club.admin, "campaign report", **named)
    result = answer_to(await league.run(club.admin, "campaign report", **named, unfinished="Bob"))
    assert "1st Cat +60 · 2nd Dan +50 · 3rd Ann +40 · No place: Bob" in result.content


async def test_a_race_is_run_on_its_fixtures_track_by_the_team_as_entered(club):
    league = await season(club)
    entered = (await panel(club, club.ann)).content
    own = answer_to(await club.tap(club.ann, await panel(club, club.ann), "My own team"))
    await league.choose(club.ann, own, "Reaver")
    assert (await panel(club, club.ann)).content == entered
    await club.tap(club.ann, league.said("🗓️")[-1])
    options = answer_to(await club.tap(club.ann, league.said("🏅 Ranked")[-1], "Options"))
    assert "fixes that" in (await club.set(club.ann, options, "track", "long-drag")).content
