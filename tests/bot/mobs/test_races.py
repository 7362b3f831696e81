"""A campaign's mobs in a Pit Race."""

from tests.bot.mobs.mob_league import MobLeague
from tests.club import answer_to, buttons, menus, privately


def _lobby(league):
    return league.said(": Pit Race")[-1]


async def _sprint(league, member):
    panel = await league.press(member, _lobby(league), "Options")
    await league.club.set(member, panel, "laps", "1")
    return panel


async def test_a_rescue_race_runs_to_its_post_game_on_highlighted_buttons(club):
    ann, bob = club.ann, club.bob
    league = await MobLeague.ready(club)
    captives = {}
    for owner, captor in ((ann, bob), (bob, ann)):
        captives[owner] = (await league.mob(owner)).warriors[-1]
        await league.correct(owner, "Captor", (await league.mob(captor)).name, captives[owner].name)
    before = await league.mob(ann)
    await league.do(ann, "race", opponents="Bob")
    assert "rescue game" in league.said("⚔️")[-1].content
    assert (
        "Change it with this battle's ⚔️ message" in (await league.press(ann, _lobby(league), "Mob")).content
    )
    await _sprint(league, ann)
    await club.tap(bob, _lobby(league))
    await club.tap(ann, _lobby(league))
    race = club.playing(ann, bob)
    await race.finish()
    assert "Its post-game is the thread **Battle 1**" in race.last.content
    post_game = club.playing(ann, bob)
    assert post_game.thread.id != race.thread.id
    await post_game.finish()
    winners = (await race.loaded()).state.outcome.winners
    for seat, member in enumerate((ann, bob)):
        assert bool((await league.mob(member)).find(captives[member].id)) == (seat in winners)
    assert _xp(await league.mob(ann)) != _xp(before)


def _xp(mob):
    return {warrior.id: warrior.xp for warrior in mob.warriors}


async def test_a_player_picks_a_crew_and_only_an_organiser_looses_beasts(club):
    ann, bob = club.ann, club.bob
    league = await MobLeague.ready(club, ann, bob, club.cat)
    nob, spanner, *_, yoof = (await league.mob(ann)).warriors
    await league.correct(ann, "add", "Trak")
    await league.correct(ann, "add", "Spanner", "Wrench")
    await league.correct(ann, "Injuries", "Head Wound ×4", nob.name)
    await league.correct(ann, "Status", "Misses next battle", yoof.name)
    assert "Only an organiser" in await league.do(ann, "race", opponents="Bob", beast="Jabberz")
    await league.do(club.admin, "race", opponents="Ann, Bob, Cat", without_me=True, beast="Jabberz")
    assert "Jabberz" in _lobby(league).content
    for member in (ann, bob):
        await club.tap(member, _lobby(league), "Join")
    options = await league.press(ann, _lobby(league), "Options")
    assert "Only an organiser" in (await club.set(ann, options, "beasts", "none")).content
    panel = await league.choose(ann, await league.press(ann, league.said("⚔️")[-1], "My crew"), "Trak")
    assert menus(panel)[1].max_values == 2
    panel = await league.mark(ann, panel, f"{nob.name} · Nob", f"{spanner.name} · Spanner")
    assert f"Driver: {spanner.name} (Ld 7)\nRiders: {nob.name}" in panel.content
    panel = await league.choose(ann, panel, f"{nob.name} drives")
    assert f"Driver: {nob.name} (Ld 7, Stupid this time)\nRiders: {spanner.name}" in panel.content
    assert yoof.name not in panel.content
    race = await club.start(_lobby(league), ann, bob)
    state = (await race.loaded()).state.model_dump_json()
    assert all(words in state for words in ('"trak"', nob.name, "stupidity", "jabberz"))
    assert yoof.name not in state
    assert (await race.loaded()).state.bodies["A1"].fighter.name == nob.name
    camp = await league.camp()
    assert [bool(row.battle_id) for row in camp.rows.values()] == [True, True, False]
    assert "crews are fixed" in privately(
        await ann.select(panel, [str(nob.id)], custom_id=menus(panel)[-1].custom_id)
    )
    await club.admin.slash(race.thread, "gm end")
    assert not any(row.battle_id for row in (await league.camp()).rows.values())


async def test_the_finale_can_be_a_race_and_the_title_waits_for_its_post_game(club):
    ann, bob = club.ann, club.bob
    league = await MobLeague.ready(club, ann, bob, club.cat, settings={"finale": "on", "end-rating": "150"})
    for member in (ann, bob):
        await league.correct(member, "Gear", "'Eavy armour ×5")
    await league.played(ann, bob)
    assert "Only the final" in await league.do(club.cat, "battle", opponents="Ann")
    assert "The top rating after it wins" in await league.do(bob, "standings")
    bill = league.said("Final:")[-1]
    await club.tap(bob, bill, "Play")
    await club.tap(bob, _lobby(league), "Cancel")
    assert "Play" in buttons(league.now(bill))
    await league.do(ann, "race", opponents="Bob")
    race = await club.start(_lobby(league), ann, bob)
    await club.tap(bob, answer_to(await bob.slash(race.thread, "game resign")), "Resign")
    await race.finish()
    assert not (await league.loaded()).row.ended_at
    await club.playing(ann, bob).finish()
    assert league.said("the title of")
    await league.do(club.admin, "undo")
    campaign = await league.loaded()
    assert (campaign.row.status, any(one.champion for one in campaign.players.values())) == ("final", False)
