"""A game that counts has deadlines, and is played on terms that all its players agreed to."""

from importlib.resources import files

import pytest

from bot.games.store import games
from bot.runtime import sweep
from tests.bot.campaigns.league import League
from tests.bot.mobs.mob_league import MobLeague
from tests.club import DAY, HOUR, answer_to, buttons, highlighted, menus, privately

pytestmark = pytest.mark.usefixtures("no_pictures")


async def accepted(club):
    """The lobby of Ann's challenge to Bob."""
    league = await League.started(club, club.ann, club.bob)
    await club.tap(club.bob, await league.challenge(club.ann, club.bob), "Accept")
    return league, league.said("🏅 Ranked")[-1]


async def change(club, member, lobby, key, value):
    return await club.set(member, answer_to(await club.tap(member, lobby, "Options")), key, value)


async def stored(club):
    newest = (await games.open_on(club.host.db.read, club.guild.id))[0]
    return await games.get(club.host.db.read, newest.id)


async def paces(club, member, lobby):
    return [option.value for option in menus(answer_to(await club.tap(member, lobby, "Options")))[0].options]


async def test_a_game_without_deadlines_is_not_ranked(club):
    await League.started(club, club.ann, club.bob)
    lobby = await club.lobby(pace="none")
    assert "Not ranked: it has no deadlines" in lobby.content
    assert "No deadlines: it lasts as long as its players take" in lobby.content
    await club.start(lobby, club.ann, club.bob)
    assert (await stored(club)).campaign_id is None


async def test_a_fixture_always_has_deadlines(club):
    league = await League.started(club, club.ann, club.bob, kind="championship")
    await club.tap(club.ann, league.said("🗓️")[-1])
    assert await paces(club, club.bob, league.said("🏅 Ranked")[-1]) == ["live", "12", "24", "48", "72"]


async def test_a_mob_race_has_deadlines_though_its_campaign_has_none(club):
    league = await MobLeague.ready(club, settings={"pace": "none"})
    await league.do(club.ann, "race", opponents="Bob")
    lobby = league.said(": Pit Race")[-1]
    assert "72 hours a go" in lobby.content
    assert "none" not in await paces(club, club.ann, lobby)


async def test_a_change_waits_for_the_rival_who_is_pinged_once(club):
    league, lobby = await accepted(club)
    assert "Bob must agree" in (await change(club, club.ann, lobby, "pace", "12")).content
    for _ in range(2):
        assert "pinged Bob" in privately(await club.tap(club.ann, lobby, "Start"))
    assert club.pings("starts if you agree") == [{club.bob.id}]
    # A tap on Start is no yes to what he may not have read.
    assert "**12 hours a go** (was 24 hours a go)" in privately(await club.tap(club.bob, lobby, "Start"))

    await change(club, club.ann, lobby, "as-printed", "on")
    asked_again = answer_to(await club.tap(club.bob, league.said("starts if you agree")[-1]))
    assert "As printed: **On**" in asked_again.content
    assert (await stored(club)).status == "lobby"
    await club.tap(club.bob, asked_again, "Agree and start")
    row = await stored(club)
    assert (row.status, row.settings["pace"], row.campaign_id) == ("playing", "12", league.id)
    assert not buttons(league.said("starts if you agree")[-1])


async def test_a_change_cannot_be_used_to_dodge_a_challenge(club):
    league, lobby = await accepted(club)
    await change(club, club.bob, lobby, "pace", "48")
    await club.tap(club.ann, league.now(lobby), "Start without the change")
    row = await stored(club)
    assert (row.status, row.settings["pace"]) == ("playing", "24")


async def test_a_live_game_starts_only_with_both_there(club):
    league, lobby = await accepted(club)
    await change(club, club.ann, lobby, "pace", "live")
    await club.tap(club.ann, lobby, "Start")
    await club.env.advance_time(20 * 60)
    await club.tap(club.bob, league.said("starts if you agree")[-1])
    assert (await stored(club)).status == "lobby"
    assert club.pings("say that you are here") == [{club.ann.id}]
    # If she never comes, he is not stuck with it.
    assert "Start without the change" in buttons(league.now(lobby))
    await club.tap(club.ann, league.said("say that you are here")[-1], "I am here")
    row = await stored(club)
    assert (row.status, row.settings["pace"]) == ("playing", "live")


@pytest.mark.parametrize("trick", ["switch", "computer"])
async def test_a_friendly_becomes_ranked_only_by_agreement(club, trick):
    league = await League.started(club, club.ann, club.bob)
    if trick == "switch":
        lobby = await club.lobby(options={"ranked": "off"})
        await change(club, club.ann, lobby, "ranked", "on")
    else:
        lobby = await club.lobby(computers=1)
        await club.pick(club.ann, answer_to(await club.tap(club.ann, lobby, "Options")), "0")
    await club.tap(club.ann, lobby, "Start")
    assert "Ranked: **On** (was Off)" in lobby.content
    assert (await stored(club)).status == "lobby"
    assert [button.label for button in highlighted(lobby)] == ["Agree and start"]
    await club.tap(club.bob, lobby)
    assert (await stored(club)).campaign_id == league.id


async def test_joining_from_the_list_is_no_yes_to_rules_that_it_does_not_show(club):
    await League.started(club, club.ann, club.bob)
    await club.lobby(club.ann, options={"as-printed": "on"})
    listed = answer_to(await club.bob.slash(club.channel, "game list"))
    asked = answer_to(await club.tap(club.bob, listed, f"Join {(await stored(club)).name}"))
    assert "As printed: **On** (was Off)" in asked.content


@pytest.mark.parametrize("trick", ["join the ladder", "remove an outsider", "start the ladder"])
async def test_a_lobby_that_said_not_ranked_counts_only_by_agreement(club, trick):
    ann, bob, cat = club.ann, club.bob, club.cat
    opening = League.opened if trick == "start the ladder" else League.started
    league = await opening(club, bob, club.dan if trick == "join the ladder" else ann)
    lobby = await club.lobby(ann, *[cat] * (trick == "remove an outsider"))
    assert "Not ranked" in lobby.content
    if trick == "start the ladder":
        await league.run(club.admin, "ladder start")
    await club.tap(bob, lobby, "Join")
    if trick == "join the ladder":
        await league.run(ann, "ladder join")
    if trick == "remove an outsider":
        await club.pick(ann, answer_to(await club.tap(ann, lobby, "Options")), str(cat.id))
    else:
        await club.tap(ann, answer_to(await club.tap(ann, lobby, "Start")))
    await club.tap(ann, lobby, "Start")
    assert "Bob must first agree to this:\n- Ranked: **On** (was Off)" in lobby.content
    await club.tap(bob, lobby)
    assert (await stored(club)).campaign_id == league.id


async def test_a_rematch_that_would_count_without_an_absent_outsider_says_so(club):
    league = await League.started(club, club.ann, club.bob)
    game = await club.game(club.ann, club.bob, club.cat)
    for member in (club.cat, club.bob):
        await league.resign(game, member)
    await club.tap(club.ann, game.last, "Rematch")
    for member, line in ((club.bob, "🏅 Ranked: counts in **Ladder**."), (club.cat, "Not ranked")):
        lobby = next(one for one in reversed(club.channel.history()) if "Join" in buttons(one))
        assert line in answer_to(await club.tap(member, lobby, "Join")).content


async def test_a_game_moves_to_another_ladder_only_by_agreement(club):
    for name, members in (("Main", (club.bob, club.cat)), ("Casual", (club.ann, club.bob))):
        sign_up = (await club.admin.slash(club.channel, "ladder create", name=name)).response
        for member in members:
            await club.tap(member, sign_up, "Join")
        await club.tap(club.admin, sign_up, "Start")
    lobby = await club.lobby()
    assert "counts in **Casual**" in lobby.content
    await club.ann.slash(club.channel, "ladder join", ladder="Main")
    await club.tap(club.ann, answer_to(await club.tap(club.ann, lobby, "Start")))
    assert "Bob must first agree to this:\n- Ladder: **Main** (was Casual)" in lobby.content


async def test_joining_from_an_old_list_is_a_yes_only_to_the_pace_that_it_gave(club):
    await League.started(club, club.ann, club.bob)
    lobby = await club.lobby(club.ann, pace="72")
    listed = answer_to(await club.bob.slash(club.channel, "game list"))
    await change(club, club.ann, lobby, "pace", "24")
    asked = answer_to(await club.tap(club.bob, listed, f"Join {(await stored(club)).name}"))
    assert "**24 hours a go** (was 72 hours a go)" in asked.content


async def test_a_ranked_game_that_began_with_no_deadlines_is_given_them(club, monkeypatch):
    monkeypatch.setattr(sweep, "HEARTBEAT", DAY)
    league = await League.started(club, club.ann, club.bob)
    game = await club.game(pace="none")
    friendly = await club.game(club.cat, club.dan, pace="none")
    async with club.host.db.write() as tx:
        await tx.run("UPDATE games SET campaign_id = ? WHERE thread_id = ?", league.id, game.thread.id)
        await tx.run(files("migrations").joinpath("016_missing_clocks.sql").read_text())
    await club.restart()
    assert club.pings("From now, this one has 72 hours a go") == [{club.ann.id, club.bob.id}]
    await club.env.advance_time(3 * DAY - HOUR)
    assert "autopilot made this go" not in game.text
    await club.env.advance_time(2 * HOUR)
    assert "miss 1 of 3" in game.text
    assert (await friendly.loaded()).row.settings["pace"] == "none"


async def test_a_third_player_is_no_change_of_terms(club):
    league = await League.started(club, club.ann, club.bob, club.cat)
    row = (await (await club.game(club.ann, club.bob, club.cat)).loaded()).row
    assert (row.campaign_id, row.settings["whole-mob"]) == (league.id, "on")


async def test_a_lobby_stored_before_terms_were_noted_is_held_to_them(club):
    _, lobby = await accepted(club)
    async with club.host.db.write() as tx:
        await tx.run("UPDATE seats SET terms = '{}'")
        await tx.run("UPDATE games SET agreed_terms = '{}', settings = json_set(settings, '$.pace', 'none')")
    await change(club, club.ann, lobby, "as-printed", "on")
    assert "pinged Bob" in privately(await club.tap(club.ann, lobby, "Start"))
    await club.tap(club.bob, club.channel.last_message)
    row = await stored(club)
    assert (row.status, row.settings["pace"], bool(row.campaign_id)) == ("playing", "24", True)
