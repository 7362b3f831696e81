"""Battles on real tables, their post-games, and a campaign's end."""

import json

import pytest

from rules.core.engine import export
from rules.mobs.rating import rating
from tests.bot.chat import schema
from tests.bot.mobs.mob_league import MobLeague, options
from tests.club import DAY, HOUR, answer_to, buttons, highlighted, menus, privately

TYPED = {"physical-rolls": "on"}


@pytest.mark.rule("MOB-80", "MOB-84")
async def test_four_mobs_play_to_the_end_with_a_death_a_capture_and_a_ransom(club):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    league = await MobLeague.ready(club, ann, bob, cat, dan, settings=TYPED | {"end-rating": "150"})
    dead, taken = (await league.mob(bob)).warriors[4:6]
    game = await league.fight(ann, bob, rolls=[(bob, dead.name, "11"), (bob, taken.name, "6, 1")])
    await game.step()
    await club.restart()
    assert (await league.mob(bob)).find(dead.id), "Nothing is written back before the end."
    await game.finish()
    assert "61, rolled at the table" in game.text
    assert not any(message.attachments for message in game.thread.history())
    mob = await league.mob(bob)
    assert (mob.find(dead.id), mob.warrior(taken.id).captor) == (None, None)
    record = await (await league.press(cat, game.last, "Check the dice")).attachments[0].read()
    assert json.loads(record)["seed"] in game.last.content
    export.verify(record)

    await club.env.advance_time(7 * DAY)
    await league.played(cat, dan)
    unmet = await league.press(ann, await league.open(ann, "standings"), "Who has not met")
    mine = unmet.content.splitlines()[1]
    assert [(await league.mob(one)).name in mine for one in (bob, cat, dan)] == [False, True, True]
    await league.do(dan, "note", text="We was *robbed*")
    await league.do(dan, "note", text="Rude words")
    assert not menus(await league.open(ann, "chronicle"))
    left = await league.choose(club.admin, await league.open(club.admin, "chronicle"), "Rude words")
    assert "robbed" in left.content and "Rude" not in left.content
    await league.do(
        club.admin,
        "award",
        player="Cat",
        reason="Best paint",
        xp=300,
        who=(await league.mob(cat)).warriors[0].name,
    )
    assert rating(await league.mob(cat)).total >= 150
    assert not (await league.loaded()).row.ended_at, "The rating is checked after a post-game."

    await club.env.advance_time(7 * DAY)
    last = await league.played(cat, ann)
    assert f"{cat.name} takes the title" in last.last.content
    assert "has ended" in await league.do(bob, "battle", opponents="Dan")
    standings = await league.open(dan, "standings")
    assert (await league.order())[0] == cat
    assert (
        f"from 1 Jan to 15 Jan: {(await league.mob(cat)).name} from" in standings.attachments[0].description
    )
    file = await league.press(dan, await league.open(dan, "chronicle"), "Export as Markdown")
    story = (await file.attachments[0].read()).decode()
    for words in (
        "## Battle 1 · 2026-01-01",
        f"{dead.name} of {mob.name} died",
        f"{taken.name} of {mob.name} was captured",
        f"{taken.name} of {mob.name} was ransomed",
        r"*Dan writes:* We was \*robbed\*",
        "Best paint",
        "## Final standings",
    ):
        assert words in story
    schema.check(club.env.http_requests)


async def test_the_rolls_before_a_battle_stand_if_it_is_called_off_and_its_mobs_are_locked(club):
    league = await MobLeague.ready(club, club.ann, club.bob, club.cat)
    nob, *_, yoof = (await league.mob(club.ann)).warriors
    await league.correct(club.ann, "Injuries", "Old Battle Wound x5, Head Wound", nob.name)
    await league.correct(club.ann, "Status", "misses next battle", yoof.name)
    await league.correct(club.ann, "Damage", "Unreliable", "Trukk")
    shop = await league.open(club.ann, "show")
    post = await league.open(club.ann, "battle", opponents="Bob")
    rolls = post.content.partition("Fight it out")[0]
    assert f"{yoof.name} (recovering)" in rolls
    assert all(words in rolls for words in ("Old Battle Wound, 6+", "Unreliable, 2+", "rating 12"))
    assert "in a battle" in (await league.choose(club.ann, shop, "Boy · 5")).content
    assert "in a battle" in await league.do(club.cat, "battle", opponents="Bob")
    assert "nobody can join or leave" in await league.correct(club.ann, "remove", who=nob.name)
    assert not any(yoof.name in one.label for one in options(await league.press(club.ann, post)))
    await club.tap(club.bob, post, "Call off")
    assert "called off" in league.now(post).content
    assert (await league.open(club.bob, "battle", opponents="Ann")).content.startswith(rolls)


async def test_three_mobs_and_a_beast_are_reported_a_screen_each_and_all_confirm(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    league = await MobLeague.ready(club, ann, bob, cat, settings={"xp-method": "bounty"})
    ours, theirs, third = [await league.mob(one) for one in (ann, bob, cat)]
    screen = await league.open(ann, "report", opponents=f"bob, {third.name}", beast="steel gulpa")
    screen = await league.choose(ann, screen, "Result: Won")
    screen = await league.choose(ann, await league.choose(ann, screen, "· Nob"), theirs.warriors[2].name)
    screen = await league.press(ann, await league.press(ann, screen, "+1 scrap"))
    screen = await league.mark(ann, screen, f"{theirs.warriors[2].name}: out of action")
    screen = await league.mark(ann, await league.press(ann, screen), "Trukk: immobilised")
    assert highlighted(screen)[0].label == "Send"
    details = await league.choose(ann, await league.press(ann, screen, "Details"), "Trukk")
    details = await league.choose(ann, details, "Who did it: Steel Gulpa")
    report = await league.send(ann, await league.press(ann, await club.set(ann, details, "aboard", "off")))
    for words in (
        f"**{ours.name}** won, 1 scrap\n- Hits: {ours.warriors[0].name} 1 on {theirs.warriors[2].name}",
        f"**{theirs.name}** lost\n- Out of action: {theirs.warriors[2].name} (by {ours.warriors[0].name})",
        f"**{third.name}** lost\n- Immobilised: Trukk (by Steel Gulpa, nobody aboard)",
    ):
        assert words in report.content
    assert "waits to be confirmed" in await league.do(cat, "report")
    await club.tap(bob, report)
    assert not club.channel.threads
    await club.tap(cat, report)
    game = club.playing(ann, bob, cat)
    await game.finish()
    assert "beasts 75" in game.text
    gained = (await league.mob(ann)).warriors[0].xp - ours.warriors[0].xp
    assert 1 <= gained - (10 + 5 + theirs.warriors[2].worth) <= 7, (
        "Winning, a W, a bounty, a D6 and any underdog XP."
    )


async def test_a_withdrawn_report_can_be_mended_and_a_disputed_one_overruled(club):
    league = await MobLeague.ready(club)
    screen = await league.screen(club.ann, club.bob)
    details = await league.press(club.ann, screen, "Details")
    report = await league.send(
        club.ann, await league.press(club.ann, await club.set(club.ann, details, "scrap", "3"))
    )
    await club.tap(club.ann, report, "Withdraw")
    report = await league.send(
        club.ann, await league.press(club.ann, await league.open(club.ann, "report"), "+1 scrap")
    )
    assert "won, 4 scrap" in report.content
    await club.tap(club.bob, report, "Dispute")
    await league.choose(club.admin, await league.desk(), "Bob won")
    winner, loser = await league.mob(club.bob), await league.mob(club.ann)
    assert f"**{winner.name}** beat **{loser.name}**" in club.playing().text
    assert f"**{winner.name}** won" in league.said("result 1")[0].content


async def test_a_lone_mob_can_fight_beasts_and_a_guest_has_an_autopilot(club):
    league = await MobLeague.ready(club)
    assert "one against beasts" in await league.do(club.ann, "report")
    screen = await league.choose(
        club.ann, await league.open(club.ann, "report", beast="Jabberz"), "Result: Lost"
    )
    await league.send(club.ann, screen)
    for _ in range(2):
        await club.env.advance_time(DAY + HOUR)
    await club.playing(club.ann).finish()
    await league.ask(club.admin, "campaign guest", name="Gus")
    await club.tap(club.admin, await league.open(club.admin, "show", player="Gus"))
    screen = await league.open(club.admin, "report", opponents="Gus, Bob", without_me=True)
    await league.press(club.admin, screen, "Send")
    await club.playing(club.bob).finish()
    assert not any(row.battle_id for row in (await league.camp()).rows.values())


@pytest.mark.rule("MOB-82")
async def test_a_game_limit_holds_and_a_date_waits_for_the_last_post_game(club):
    league = await MobLeague.ready(club, settings={"game-limit": "1", "pace": "none"}, ends="20 January")
    await league.played(club.ann, club.bob)
    assert "limit of 1 battle a week" in await league.do(club.ann, "battle", opponents="Bob")
    await club.env.advance_time(8 * DAY)
    game = await league.fight(club.bob, club.ann)
    await club.env.advance_time(20 * DAY)
    assert not (await league.loaded()).row.ended_at
    await game.finish()
    best = max([(rating(await league.mob(one)).total, one.name) for one in league.members])
    assert best[1] in game.last.content.partition("has ended")[2]


async def _captive(league, captor, owner):
    """Left unsettled by the post-game."""
    warrior = (await league.mob(owner)).warriors[4]
    await league.correct(owner, "Captor", (await league.mob(captor)).name, warrior.name)
    return warrior


async def test_an_unransomed_captive_is_a_record_that_club_night_pairs_and_a_rescue_frees(club):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    league = await MobLeague.ready(club, ann, bob, cat, dan, settings=TYPED)
    taken = (await league.mob(dan)).warriors[4]
    game = await league.fight(ann, dan, rolls=[(dan, taken.name, "62")])
    await league.answer(dan, await league.until_asked(game, dan, "answer a ransom"), "Plan a rescue")
    await game.finish()
    assert f"{taken.name} of" in await league.do(bob, "captives")
    night = answer_to(await league.run(club.admin, "campaign night", present="Ann, Bob, Cat, Dan"))
    await club.tap(club.admin, night, "Pair round 1")
    assert league.said(f"Table 1: {ann.mention} v {dan.mention}")
    game = await league.fight(dan, ann)
    assert f"Rescued: {taken.name}" in league.said("result 2")[0].content
    await game.finish()
    assert (await league.mob(dan)).warrior(taken.id).captor is None


async def test_a_ransom_can_be_paid_later_and_only_at_its_latest_price(club):
    league = await MobLeague.ready(club)
    taken = await _captive(league, club.ann, club.bob)
    await league.correct(club.bob, "teef", "9")
    hoard = (await league.mob(club.ann)).hoard
    for price in ("3 teef", "7 teef"):
        case = await league.choose(club.ann, await league.open(club.ann, "captives"), taken.name)
        assert "Give up" not in buttons(case)
        await league.choose(club.ann, case, price)
    stale, offer = league.said("pay it, or fight")
    assert "no longer on offer" in privately(await club.tap(club.bob, stale))
    await club.tap(club.bob, offer)
    mine, theirs = await league.mob(club.ann), await league.mob(club.bob)
    assert (mine.hoard, theirs.hoard, theirs.warrior(taken.id).captor) == (hoard + 7, 2, None)


@pytest.mark.rule("MOB-83")
async def test_fighting_someone_else_first_loses_the_captive(club):
    league = await MobLeague.ready(club, club.ann, club.bob, club.cat, settings={"rescue-first": "on"})
    taken = await _captive(league, club.ann, club.bob)
    assert (
        f"loses {taken.name} by fighting" in (await league.open(club.bob, "battle", opponents="Cat")).content
    )
    await league.fight(club.bob, club.cat)
    assert (await league.mob(club.bob)).find(taken.id) is None


async def test_deadlines_move_on_a_captor_who_never_answers_and_spend_nothing(club):
    """Fault 22."""
    league = await MobLeague.ready(club, settings=TYPED)
    taken = (await league.mob(club.bob)).warriors[4]
    game = await league.fight(club.ann, club.bob, rolls=[(club.bob, taken.name, "63")])
    for _ in range(12):
        if game.over:
            break
        if not await game.step(club.bob):
            await club.env.advance_time(25 * HOUR)
        while await game.step(club.bob):
            pass
    assert game.over
    assert "confirmed nothing in time" in game.text
    assert not league.said("Seat A is free")
    assert not any(row.battle_id for row in (await league.camp()).rows.values())
