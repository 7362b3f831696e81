"""Building and changing a mob by taps."""

import re

import pytest

from rules.core.engine.dice import SeededDice
from rules.mobs.rating import rating
from tests.bot.mobs.mob_league import MobLeague, options
from tests.club import privately


async def test_a_mob_is_built_with_a_running_total_and_each_limit_explained(club):
    ann = club.ann
    league = await MobLeague.opened(club, ann, kind="mobs", settings={"budget": "50"})
    start = await league.open(ann, "create")
    panel = (await club.pick(ann, start, "morkers+")).response
    assert "Spent **0** of 50 teef" in panel.content
    assert "Hire a Nob" in privately(await club.tap(ann, panel))
    panel = await league.choose(ann, panel, "Nob")
    assert "only one Nob" in next(one.description for one in options(panel) if "Nob · 12" in one.label)
    assert "need a Slaver" in (await league.choose(ann, panel, "Grot · 2")).content
    assert "own Spanner" in (await league.choose(ann, panel, "Trukk · 20")).content
    for label in ("Spanner · 6", "Boy · 5", "Trukk · 20", "Boy · 5"):
        panel = await league.choose(ann, panel, label)
    assert "Spent **48** of 50 teef: **2** left" in panel.content
    assert "the mob has 2" in (await league.choose(ann, panel, "Yoof · 3")).content
    panel = await league.press(ann, await league.choose(ann, panel, "· Boy"), "Fire him")
    assert "**7** left" in panel.content
    assert "ready to fight" in (await league.press(ann, panel)).content
    await league.do(ann, "name", name="Da *Best*")
    await league.do(ann, "name", who="trukk", name="Ждан")
    mob = await league.mob(ann)
    assert (mob.name, mob.faction, mob.hoard, mob.vehicles[0].name, mob.draft) == (
        "Da *Best*",
        "morkers",
        7,
        "Ждан",
        False,
    )
    panel = await league.open(ann, "show")
    assert r"Da \*Best\*" in panel.content
    again = await league.press(ann, await league.press(ann, panel, "Start again"), "Disband it")
    assert "start a mob" in again.content


@pytest.mark.rule("MOB-03")
async def test_the_rating_shown_is_its_sum_whatever_is_bought_sold_lost_or_recovered(club):
    """Fault 21."""
    ann = club.ann
    league = await MobLeague.ready(club)
    await league.do(club.admin, "award", player="Ann", reason="Loot", teef=30)
    nob, _, gunner, boy, *_ = (await league.mob(ann)).warriors
    last = rating(await league.mob(ann))

    async def changes_by(teef):
        nonlocal last
        panel = await league.open(ann, "show")
        total, parts = re.search(r"Rating (\d+) = (.*)", panel.content).groups()
        now = rating(await league.mob(ann))
        assert (
            int(total)
            == sum(int(part.split(" (")[0].split()[-1]) for part in parts.split(" + "))
            == now.total
        )
        assert (now.total - now.parts[-1][1]) - (last.total - last.parts[-1][1]) == teef
        last = now
        return panel

    panel = await league.choose(ann, await changes_by(0), nob.name)
    await league.choose(ann, panel, "Krak · 5")
    panel = await league.choose(ann, await changes_by(+5), nob.name)
    item = (await club.pick(ann, panel, str((await league.mob(ann)).warriors[0].gear[-1].id))).response
    stash = await league.choose(ann, item, "The stash")
    await changes_by(0)
    item = (await club.pick(ann, stash, str((await league.mob(ann)).stash[0].id))).response
    assert "sold Krak for 2 teef" in (await league.press(ann, item, "Sell for 2 teef")).content
    panel = await league.choose(ann, await changes_by(-5), boy.name)
    await league.press(ann, await league.press(ann, panel, "Fire him"), "Fire him")
    panel = await league.choose(ann, await changes_by(-5), "Trukk")
    panel = await league.choose(ann, panel, f"Gunner: {nob.name}")
    assert f"{nob.name} (gunner)" in panel.content
    await league.press(ann, await league.press(ann, panel, "Sell it"), "Sell it, but keep the gun")
    await league.choose(ann, await changes_by(-20), "Boy · 5")
    await changes_by(+5)
    for member, labels, teef in (
        (club.bob, ["Free for nothing"], 0),
        (ann, ["Give up", "Give up for good"], -gunner.worth),
    ):
        await league.correct(ann, "Captor", (await league.mob(club.bob)).name, gunner.name)
        await changes_by(0)
        case = await league.choose(member, await league.open(member, "captives"), gunner.name)
        for label in labels:
            case = await league.press(member, case, label)
        await changes_by(teef)
    assert "rating" not in (await club.host.db.read.value("SELECT body FROM mobs")).casefold()


async def test_a_faction_from_a_pack_can_be_played_for_as_long_as_the_pack_is_there(club):
    pack = b"""game = "mobs"
[factions.diggas]
name = "Diggas"
deposed = "boy"
types = { nob = ["muscle"], spanner = ["driving"], boy = ["dakka"], yoof = ["cunnin"] }
"""
    league = await MobLeague.opened(club, club.ann, kind="mobs")
    assert "Added" in await league.ask(club.admin, "pack add", file=("diggas.toml", pack))
    await league.choose(club.ann, await league.open(club.ann, "create"), "Diggas: Biker mob")
    assert (await league.mob(club.ann)).faction == "diggas"
    await league.ask(club.admin, "pack remove", name="diggas")
    assert "add the pack again" in await league.do(club.ann, "show")


@pytest.mark.rule("MOB-S64")
async def test_a_player_says_who_is_first_for_the_brew(club, monkeypatch):
    league = await MobLeague.ready(club)
    nob, spanner, *_, yoof = (await league.mob(club.ann)).warriors
    await league.correct(club.ann, "skills", "brewboy", nob.name)
    for one in (spanner, yoof):
        await league.correct(club.ann, "injuries", "old battle wound", one.name)
    panel = await league.choose(club.ann, await league.open(club.ann, "show"), yoof.name)
    await club.tap(club.ann, panel, "First for the brew")
    monkeypatch.setattr(SeededDice, "draw", lambda *_: 1)
    rolls = (await league.open(club.ann, "battle", opponents="Bob")).content
    assert f"**{yoof.name}** has a brew" in rolls and rolls.count("has a brew") == 1
