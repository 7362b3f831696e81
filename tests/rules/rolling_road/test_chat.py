"""Rolling Road, and the plan decision, as people play them."""

from dataclasses import replace

import pytest

from bot.games.store import games
from rules.core.engine.export import verify
from tests.bot.chat import schema
from tests.club import answer_to, buttons, highlighted, menus, privately, text_of

MODE = "rolling-road"


def turn_of(game):
    """Whose turn it is, and the other player."""
    return sorted(game.players, key=lambda player: game.prompt_for(player) is None)


def check_schema(club):
    """The commands are checked elsewhere, and are slow to check."""
    schema.check([request for request in club.env.http_requests if not request.path.endswith("/commands")])


async def choose(club, member, panel, choice, *values):
    menu = next(menu for menu in menus(panel) if menu.custom_id.endswith(f"|{choice}"))
    return answer_to(await member.select(panel, list(values), custom_id=menu.custom_id))


async def focus(member, panel, part):
    return answer_to(await member.select(panel, [part], custom_id=menus(panel)[0].custom_id))


@pytest.fixture
async def planning(club):
    """A first turn, with its player's panel open on their first unit."""
    game = await club.game(mode=MODE)
    player, rival = turn_of(game)
    unit = "AB"[game.players.index(player)] + "1"
    panel = await focus(player, answer_to(await club.tap(player, game.last, "Change")), unit)
    return game, player, rival, unit, panel


async def test_an_aim_says_by_how_much_it_misses(planning):
    game, player, _, unit, _ = planning
    said = privately(await player.slash(game.thread, "move", route=f"{unit} to 300,20"))
    assert "misses 300,20 by 2" in said
    assert "inches right, then up" in said


async def test_two_people_finish_with_one_highlighted_tap_a_turn_across_a_restart(club):
    game = await club.game(mode=MODE)
    taps = 0
    while not game.over:
        prompt = game.prompt_for(turn_of(game)[0])
        assert [button.label for button in highlighted(prompt)] == ["Drive for the exit"]
        assert "Rolling Road." in prompt.attachments[0].description
        await game.step()
        taps += 1
        if taps == 3:
            await club.restart()
    state = (await game.loaded()).state
    assert state.round <= taps <= 2 * state.round
    assert state.outcome.summary in game.last.content
    assert not [message for message in game.thread.history() if highlighted(message)]
    assert verify(
        await answer_to(await club.tap(club.bob, game.last, "Check the dice")).attachments[0].read()
    )
    check_schema(club)


async def test_one_unit_is_changed_and_the_rest_keep_their_plan(club, planning):
    game, player, _, unit, panel = planning
    others = [option.description for option in menus(panel)[0].options[1:]]
    start = (await game.loaded()).state.units[unit].pose
    panel = await choose(club, player, panel, unit, "stay")
    panel = await choose(club, player, panel, f"{unit}-guns", "hold")
    assert "Stay · hold fire" in text_of(panel)
    assert [option.description for option in menus(panel)[0].options[1:]] == others

    await club.restart()
    reopened = answer_to(await player.slash(game.thread, "turn"))
    assert text_of(reopened) == text_of(panel)
    assert [button.label for button in highlighted(reopened)] == ["Confirm"]
    await club.tap(player, reopened)
    assert (await game.loaded()).state.units[unit].pose == start
    assert "Moves" in privately(await club.tap(player, game.last, "Why?"))
    assert "passed" in answer_to(await club.tap(player, panel)).content
    check_schema(club)


async def test_typed_changes_show_first_and_an_old_panel_cannot_confirm_them(club, planning):
    game, player, _, unit, old = planning
    for typed, why in ((f"{unit} 30 ahead", "at most"), (f"{unit} sideways", "inches"), ("Z9 stay", unit)):
        assert why in privately(await player.slash(game.thread, "move", route=typed))
    panel = answer_to(
        await player.slash(game.thread, "move", route=f"{unit.lower()}: 0.5 ahead; {unit} HOLD fire")
    )
    assert '0.5" ahead · hold fire' in text_of(panel)
    assert "another panel" in privately(await club.tap(player, old))
    assert (await game.loaded()).state.turn == 1
    assert "Drive for the exit" in buttons(answer_to(await club.tap(player, panel, "Start again")))


async def test_only_its_owner_touches_a_plan_and_an_organiser_can_answer_it(club, planning):
    game, _, rival, unit, _ = planning
    assert "That choice is" in privately(await club.tap(rival, game.last))
    assert "Waiting for" in privately(await club.tap(rival, game.last, "Change"))
    assert "not your go" in privately(await rival.slash(game.thread, "move", route=f"{unit} stay"))
    start = (await game.loaded()).state.units[unit].pose
    await club.admin.slash(game.thread, "gm act", seat=unit[0], answer=f"{unit} 1 ahead; {unit} hold")
    assert (await game.loaded()).state.units[unit].pose[0] == start[0] + 1


async def test_with_standing_orders_off_the_rest_of_the_turn_is_asked_in_the_same_sitting(club, planning):
    game, player, rival, _, panel = planning
    for order in ("aim", "steer"):
        await club.set(player, answer_to(await club.tap(player, panel, "Orders")), order, "off")
    posted, tasks = len(game.thread.history()), []
    while highlighted(panel := answer_to(await club.tap(player, panel))):
        tasks.append(text_of(panel).splitlines()[0].split(" · ")[0])
    assert tasks == ["**Shoot or go flat out**", "**Go flat out**"]
    assert len(game.thread.history()) == posted + 1
    assert game.prompt_for(rival)


async def test_both_build_in_secret_and_a_locked_force_can_be_changed(club):
    lobby = await club.lobby(mode=MODE)
    for player, army in ((club.ann, "build:orks"), (club.bob, "build:eldar")):
        await club.set(player, answer_to(await club.tap(player, lobby, "Force")), "force", army)
    game = await club.start(lobby, club.ann, club.bob)
    ann = club.ann
    panel = await focus(ann, answer_to(await club.tap(ann, game.last)), "7")
    panel = await choose(club, ann, panel, "7", "buggy")
    assert "29 over" in text_of(panel)
    assert buttons(panel)["Confirm"].disabled
    assert [button.label for button in highlighted(panel)] == ["Trim it to fit"]
    panel = await choose(club, ann, await focus(ann, panel, "2"), "2", "none")
    panel = await choose(club, ann, await focus(ann, panel, "7"), "7-upgrades", "red-paint", "wreckin-ball")
    locked = answer_to(await club.tap(ann, panel))
    assert "Buggy" not in game.text

    panel = await focus(ann, answer_to(await club.tap(ann, locked, "Change")), "4")
    assert "337 of 400" in text_of(panel)
    await club.tap(ann, await choose(club, ann, panel, "4-upgrades"))
    await club.tap(club.bob, game.dm(club.bob))
    assert "Ann fields **Orks**, 332 points." in game.text
    assert "Bob fields **Eldar**, 389 points." in game.text
    check_schema(club)


async def test_boarders_are_met_by_a_standing_order_with_no_wait(club):
    game, ann, bob = await club.game(mode=MODE), club.ann, club.bob
    await club.set(bob, answer_to(await bob.slash(game.thread, "orders")), "boarders", "fight")
    await game.play_until(lambda: game.prompt_for(bob))
    loaded = await game.loaded()
    loaded.state.terrain = {}
    loaded.state.units["A1"].pose, loaded.state.units["B1"].pose = (40, 26, 0), (40, 22, 0)
    async with club.host.db.write() as tx:
        await games.save(tx, replace(loaded.row, snapshot=loaded.game.save(loaded.state)))
    quiet = ";".join(f"A{number} hold" for number in range(2, 7))
    for player, plan in ((bob, "B1 stay, hold fire"), (ann, f"A1 stay, hold fire and board B1; {quiet}")):
        await club.tap(player, answer_to(await player.slash(game.thread, "move", route=plan)))
    assert "plan your turn" in game.prompt_for(bob).content
    assert "B6 Marines in B1 overwatch A7" in game.text
