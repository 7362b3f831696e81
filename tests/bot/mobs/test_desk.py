"""The organiser's powers, and a person's own data."""

import json
import re

import pytest

from bot.mobs.actions import roster_changes
from rules.mobs.rating import rating
from tests.bot.mobs.mob_league import MobLeague, options
from tests.club import answer_to, buttons, privately


async def test_an_organiser_moves_on_an_opponent_who_never_answers(club):
    """Fault 22."""
    league = await MobLeague.ready(club, settings={"pace": "none"})
    game = await league.fight(club.ann, club.bob)
    await league.until_asked(game, club.bob, "post-game")
    asked = await league.choose(club.admin, await league.open(club.admin, "desk"), "Act for")
    await league.choose(club.admin, asked, options(asked)[0].label)
    assert league.said(f"chose for **{(await league.mob(club.bob)).name}**")
    for _ in range(30):
        if not game.over and not await game.step(club.ann):
            await club.tap(
                club.admin, await league.choose(club.admin, await league.open(club.admin, "desk"), "Act for")
            )
    assert game.over
    assert "had an autopilot choose" in game.text


async def test_a_correction_during_a_post_game_is_an_answer_to_it(club):
    league = await MobLeague.ready(club)
    before = await league.mob(club.ann)
    game = await league.fight(club.ann, club.bob)
    await club.tap(club.ann, await league.until_asked(game, club.ann, "spend your teef"), "Buy gear")
    panel = game.prompt_for(club.ann)
    await league.correct(club.ann, "hoard", "77")
    await league.correct(club.ann, "Gear", "Knife, Kannon (kustom range)", before.warriors[0].name)
    assert "to 77" in game.text
    assert "Too late" in privately(await club.tap(club.ann, panel, "Undo"))
    assert await league.mob(club.ann) == before
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game resign")), "Choose for me")
    await game.finish()
    after = await league.mob(club.ann)
    assert (after.hoard, [(item.key, item.cost) for item in after.warriors[0].gear]) == (
        77,
        [("knife", 0), ("kannon", 8)],
    )


async def test_undo_restores_every_mob_until_one_has_changed(club):
    league = await MobLeague.ready(club, settings={"physical-rolls": "on"})
    before = [await league.mob(one) for one in league.members]
    await league.played(club.ann, club.bob, rolls=[(club.bob, before[1].warriors[4].name, "11")])
    assert "died" in await league.do(club.ann, "chronicle")
    assert "Use `/mob undo`" in await league.ask(club.admin, "campaign correct", result=1, winner="Bob")
    assert "Result 1 is void" in await league.do(club.admin, "undo")
    assert [await league.mob(one) for one in league.members] == before
    assert "died" not in await league.do(club.ann, "chronicle")
    assert league.said("voided result 1")

    # Its report is open again. A post-game that is still running can be undone, or ended, too.
    game = await league.fight(club.bob, club.ann)
    await league.do(club.admin, "undo")
    assert "An organiser undid it" in game.last.content
    game = await league.fight(club.bob, club.ann)
    ending = answer_to(await club.admin.slash(game.thread, "gm end"))
    assert "result 3 is void" in game.last.content, ending.content
    assert [await league.mob(one) for one in league.members] == before

    await league.played(club.bob, club.ann)
    await league.choose(club.ann, await league.open(club.ann, "show"), "Yoof · 3")
    assert "has changed" in await league.do(club.admin, "undo")
    assert (await league.loaded()).standings.record(before[1].id).wins == 1


async def test_any_cell_can_be_corrected_and_a_bad_one_changes_nothing(club):
    league = await MobLeague.ready(club)
    nob, spanner, *_ = (await league.mob(club.ann)).warriors
    await league.correct(club.ann, "injuries", "chest wound", nob.name)
    await league.correct(club.ann, "WS", "6", nob.name)
    assert [(await league.mob(club.ann)).warrior(nob.id).stats[stat] for stat in ("T", "WS")] == [3, 6]
    await league.correct(club.ann, "injuries", "-", nob.name)
    await league.correct(club.ann, "Gunner", spanner.name, "Trukk")
    await league.correct(club.ann, "add", "Outlaw Painboy")
    mob = await league.mob(club.ann)
    assert (mob.warrior(nob.id).stats["T"], mob.warrior(nob.id).gear) == (4, nob.gear)
    assert (mob.vehicles[0].driver, mob.vehicles[0].gunner, mob.warriors[-1].type) == (
        None,
        spanner.id,
        "painboy",
    )
    assert "at most 6" in await league.correct(club.ann, "WS", "7", nob.name)
    assert "Did you mean **Slugga**" in await league.correct(club.ann, "Gear", "sluga", nob.name)
    assert "only one leader" in await league.correct(club.ann, "Type", "Nob", spanner.name)
    assert "only" in await league.do(club.admin, "award", player="Ann", reason="Fine", teef=-999)
    assert await league.mob(club.ann) == mob
    assert len(league.said("🛠️")) == 5


@pytest.mark.rule("MOB-81")
async def test_a_deputy_runs_one_campaign_in_public_and_makes_no_deputies(club):
    league = await MobLeague.ready(club)
    await league.do(club.admin, "deputy", person=club.cat)
    await league.do(club.cat, "charter", part="venue", text="The @everyone Arms")
    await club.set(
        club.cat,
        await league.press(club.cat, await league.open(club.cat, "desk"), "Settings"),
        "budget",
        "150",
    )
    await league.do(club.cat, "award", player="Bob", reason="A good joke", teef=5)
    await league.choose(club.cat, await league.open(club.cat, "show", player="Bob"), "Boy · 5")
    charter = await league.do(club.dan, "charter")
    assert all(
        words in charter for words in (club.cat.mention, "Budget: **150**", "**Venue**: The @\u200beveryone")
    )
    for deed in ("rewrote “Venue”", "set “Budget” to 150", "gave 5 teef", "acted for"):
        assert league.said(f"Organiser {club.cat.name} {deed}")
    assert "Only an organiser" in await league.do(club.cat, "deputy", person=club.dan)
    other = await MobLeague.opened(club, club.ann, kind="mobs")
    assert "Only an organiser" in await league.do(club.cat, "desk", campaign=other.name)
    await league.do(club.admin, "deputy", person=club.cat, campaign=league.name)
    assert "Only an organiser" in await league.do(club.cat, "desk", campaign=league.name)


async def test_me_exports_a_mob_and_deleting_leaves_the_others_whole(club):
    league = await MobLeague.ready(club, club.ann, club.bob, club.cat)
    await league.do(club.ann, "note", text="A private joke")
    await league.do(club.admin, "deputy", person=club.ann)
    mob, idle = await league.mob(club.ann), await league.player(club.cat)
    data = json.loads(await answer_to(await league.run(club.ann, "me export")).attachments[0].read())
    assert data["mobs"][0]["roster"] == mob.model_dump()
    assert (data["notes"][0]["text"], data["deputy_of"][0]["campaign"]) == ("A private joke", league.name)
    game = await league.fight(club.ann, club.bob)
    for member in (club.ann, club.cat):
        await club.tap(member, answer_to(await league.run(member, "me delete")), "Delete my data")
    await game.finish()
    camp, db = await league.camp(), club.host.db.read
    assert rating(camp.mob(mob.id)).total > rating(mob).total
    assert idle not in camp.rows
    for (table,) in await db.all("SELECT name FROM sqlite_master WHERE type = 'table'"):
        held = str([tuple(row) for row in await db.all(f"SELECT * FROM {table}")])
        assert not re.search(rf"{club.ann.id}|\bAnn\b|private joke", held), table
    assert "Export as Markdown" in buttons(await league.open(club.bob, "chronicle"))


@pytest.mark.rule("MOB-H5")
async def test_a_deputy_who_undoes_their_own_post_game_gets_the_same_dice(club):
    league = await MobLeague.ready(club)
    await league.do(club.admin, "deputy", person=club.ann)
    fallen = [f"{one.name}: out of action" for one in (await league.mob(club.ann)).warriors[2:6]]

    async def post_game(screen):
        await club.tap(club.bob, await league.send(club.ann, screen), "Confirm")
        loaded, _ = await roster_changes.post_game_of(
            club.host, club.host.db.read, await league.camp(), await league.player(club.ann)
        )
        await league.do(club.ann, "undo")
        return loaded.table.state.mobs, loaded.table.state.books[0].d66

    first = await post_game(await league.mark(club.ann, await league.screen(club.ann, club.bob), *fallen))
    assert await post_game(await league.screen(club.ann)) == first
    details = await league.press(club.ann, await league.screen(club.ann), "Details")
    await club.tap(club.ann, details, "Call off the battle")
    _, d66 = await post_game(
        await league.mark(club.ann, await league.screen(club.ann, club.bob), *fallen[1:])
    )
    assert d66 == first[1] and len(d66) == 4


async def test_a_report_says_what_a_gulpa_ate(club):
    league = await MobLeague.ready(club)
    nob = (await league.mob(club.ann)).warriors[0]
    screen = await league.open(club.ann, "report", opponents="Bob", beast="steel gulpa")
    details = await league.choose(club.ann, await league.press(club.ann, screen, "Details"), nob.name)
    details = await club.set(club.ann, details, f"eaten-{nob.gear[1].id}", "on")
    report = await league.send(club.ann, await league.press(club.ann, details, "Back to the report"))
    assert f"- Eaten: {nob.name}'s slugga" in report.content
