"""Choosing a route: what is shown, what it costs in taps and searches, and making one's own."""

import pytest

from bot.games.actions import advice, plan_drafts
from bot.games.screens import panels, pictures
from bot.games.store import history
from bot.screens.screen import Button, Screen
from rules.speed_freeks.planning.steering import RoutePlanner
from tests.bench.turn import have_played
from tests.bot.chat import schema
from tests.bot.games.test_rehearsal import run_over
from tests.club import answer_to, buttons, highlighted, menus, privately, text_of


@pytest.fixture(autouse=True)
def scenes(monkeypatch):
    """What has been drawn."""
    drawn = []

    def draw(scene, names):
        drawn.append(scene)
        return b"picture"

    draw.__module__ = __name__
    monkeypatch.setattr(pictures, "draw_board", draw)
    return drawn


@pytest.fixture
async def choosing(club):
    """A Brawl's routes, open in its player's panel."""
    game = await club.game()
    mover, _, _ = await game.to_routes(private=True)
    return game, mover, answer_to(await club.tap(mover, game.last, "My turn"))


async def routes_in_the_thread(club):
    for player in (club.ann, club.bob):
        await club.set(player, answer_to(await player.slash(club.channel, "orders")), "pick", "on")
    game = await club.game()
    mover, other, _ = await game.to_routes(private=False)
    return game, mover, other


def numbers(scene):
    return [trace.label for trace in scene.overlay.traces if trace.look in ("plan", "fatal")]


def route_of(button):
    return button.custom_id.rpartition("|")[2]


async def last_move(club, game):
    made = await history.answers(club.host.db.read, (await game.loaded()).row.id)
    return [answer.text for answer in made if answer.is_move][-1]


async def test_the_picture_comes_first_and_any_of_four_routes_is_one_more_tap(club, choosing, scenes):
    game, mover, panel = choosing
    loaded = await game.loaded()
    (decision,) = loaded.state.owed()
    offered = loaded.game.planner(loaded.view(decision.seat), decision).suggest()
    parts = [part.type.name for part in panel.message.components]
    assert parts[:6] == ["media_gallery", "text_display", *["section"] * 4]
    assert numbers(scenes[-1]) == ["1", "2", "3", "4"]
    assert all(one.label in text_of(panel) and one.detail in text_of(panel) for one in offered[:4])
    assert [button.label for button in highlighted(panel)] == ["Go 1"]
    await club.tap(mover, panel, "Go 3")
    assert await last_move(club, game) == offered[2].answer
    schema.check([request for request in club.env.http_requests if not request.path.endswith("/commands")])


async def test_one_search_serves_the_hand_off_more_routes_and_threats(club, monkeypatch, scenes):
    searches, suggest = [], RoutePlanner.suggest

    def eight(planner):
        searches.append(planner)
        return (suggest(planner) * 8)[:8]

    monkeypatch.setattr(RoutePlanner, "suggest", eight)
    game, mover, _ = await routes_in_the_thread(club)
    panel = answer_to(await club.tap(mover, game.last, "More routes"))
    assert panel.ephemeral
    assert numbers(scenes[-1]) == ["5", "6", "7", "8"]
    assert not scenes[-1].overlay.fans
    await club.tap(mover, panel, "Threats")
    assert "Go 8" in buttons(panel)
    assert {fan.seat for fan in scenes[-1].overlay.fans} == {1 - game.players.index(mover)}
    await club.tap(mover, panel)
    assert numbers(scenes[-1]) == ["1", "2", "3", "4"]
    assert len(searches) == 1


async def test_with_vehicles_picked_for_me_a_move_is_one_tap_on_a_classic_ping(club, scenes):
    game, mover, other = await routes_in_the_thread(club)
    hand_off, drawn = game.last, len(scenes)
    assert mover.mention in hand_off.content
    assert numbers(scenes[-1]) == ["1", "2", "3", "4"]
    assert "That choice is" in privately(await club.tap(other, hand_off, "Go 2"))
    for looker in (other, club.cat):
        assert "Threats to" in privately(await club.tap(looker, hand_off, "Threats"))
    await club.tap(mover, hand_off, "Go 2")
    assert await last_move(club, game) == route_of(buttons(hand_off)["Go 2"])
    assert len(scenes) == drawn + 3


async def test_build_shows_where_pieces_lead_and_green_keeps_what_is_built(club, choosing, scenes):
    _, mover, panel = choosing
    await club.tap(mover, panel, "Build")
    assert len([trace for trace in scenes[-1].overlay.traces if trace.look == "lead"]) > 5
    await club.tap(mover, panel, "Skid left 45°")
    built = text_of(panel)
    await club.tap(mover, panel)
    assert "Go 1" in buttons(panel)
    await club.tap(mover, panel, "Build")
    assert text_of(panel) == built


async def test_the_threads_green_button_asks_before_dropping_a_route_of_my_own(club):
    game, mover, _ = await routes_in_the_thread(club)
    own = answer_to(await mover.slash(game.thread, "move", route="to 22,16"))
    assert "nearest legal route" in text_of(own)
    assert "safe" in text_of(own) or "can reach" in text_of(own)
    question = answer_to(await club.tap(mover, game.last))
    assert "changes of your own" in text_of(question)
    await club.tap(mover, question, "Go")
    assert await last_move(club, game) == route_of(buttons(own)["Go"])


async def test_move_completes_and_takes_each_of_builds_labels(club, choosing):
    game, mover, panel = choosing
    second = route_of(buttons(panel)["Go 2"])
    for name in ("2", "Go 2", text_of(panel).partition("**2. ")[2].partition("**")[0].lower()):
        typed = answer_to(await mover.slash(game.thread, "move", route=name))
        assert "nearest" in text_of(typed) or route_of(buttons(typed)["Go"]) == second
    await club.tap(mover, panel, "Build")
    (stunt, *_) = menus(panel)[0].options
    typed = answer_to(await mover.slash(game.thread, "move", route=stunt.label))
    assert "% spin" in text_of(typed)
    assert text_of(typed) == text_of(answer_to(await club.pick(mover, panel, stunt.value)))
    await club.tap(mover, panel, "Take back")
    for label in ('Long 4"', "Turn left 45°", "Skid right 45°"):
        typed = answer_to(await mover.slash(game.thread, "move", route=label))
        tapped = answer_to(await club.tap(mover, panel, label))
        assert text_of(typed) == text_of(tapped)
        await club.tap(mover, panel, "Take back")
    offered = [choice["value"] for choice in await mover.autocomplete(game.thread, "move", "route", "")]
    assert "long" in offered
    assert any(value.startswith("ram ") for value in offered)
    assert not await club.cat.autocomplete(game.thread, "move", "route", "")


async def test_move_completes_the_last_change_to_a_plan(club):
    game = await club.game(mode="rolling-road")
    mover, _ = await game.to_first_move()
    side = "AB"[game.players.index(mover)]
    (offered,) = await mover.autocomplete(game.thread, "move", "route", f"{side}1 stay; {side}2 hold")
    assert offered["value"] == f"{side}1 stay; {side}2 Hold fire"
    assert "hold fire" in privately(await mover.slash(game.thread, "move", route=offered["value"]))


async def test_advice_over_its_budget_leaves_a_plain_hand_off_and_the_builder(club, monkeypatch):
    run_over(monkeypatch, club, advice.routes)
    game = await club.game(mode="big-race")
    mover, _ = await game.to_first_move()
    assert game.last.attachments
    panel = answer_to(await club.tap(mover, game.last))
    assert "I couldn't do that in time." in text_of(panel)
    while buttons(panel)["Go"].disabled:
        await club.tap(mover, panel, next(iter(buttons(panel))))
    await club.tap(mover, panel, "Go")
    assert await last_move(club, game)


async def test_a_plan_over_its_budget_can_still_be_played(club, monkeypatch):
    run_over(monkeypatch, club, plan_drafts.reviewed)
    game = await club.game(mode="rolling-road")
    mover, other = await game.to_first_move()
    await club.tap(mover, answer_to(await club.tap(mover, game.last)))
    assert game.prompt_for(other)


async def test_a_board_shows_threats_and_one_vehicles_arcs_and_reach(club, scenes):
    game = await club.game()
    board = answer_to(await club.bob.slash(game.thread, "board"))
    assert "Threats to **B** Bob" in privately(await club.tap(club.bob, board, "Threats"))
    assert {fan.seat for fan in scenes[-1].overlay.fans} == {0}
    (named,) = await club.cat.autocomplete(game.thread, "board", "vehicle", "dragsta")
    assert "Dragsta" in privately(await club.cat.slash(game.thread, "board", vehicle=named["value"]))
    assert {(fan.seat, fan.look) for fan in scenes[-1].overlay.fans} == {(1, "guns"), (1, "reach")}


async def test_a_split_says_what_it_buys_and_what_a_pool_means_only_in_a_first_game(club):
    await have_played(club, "brawl")
    game = await club.game(club.ann, club.cat)
    meaning, panel = "moves and fires first", game.dm(club.ann)
    assert meaning in game.dm(club.cat).content
    assert meaning not in panel.content
    assert meaning in privately(await club.tap(club.ann, panel, "Help"))
    await club.tap(club.ann, panel, "Go first")
    assert all(bought in game.dm(club.ann).content for bought in ("to go first", "stall", "on target"))
    await club.tap(club.ann, game.dm(club.ann), "Flat out")
    assert "to go first" not in game.dm(club.ann).content


async def test_the_story_leaves_a_move_to_the_picture_and_why_has_it(club, choosing):
    game, mover, panel = choosing
    await club.tap(mover, panel)
    assert "drives" not in game.text
    assert "drives" in privately(await club.tap(club.cat, game.last, "Why?"))


async def test_release_1s_route_panel_still_works(club, choosing, monkeypatch):
    game, mover, panel = choosing
    answer = buttons(panel)["Go 2"].custom_id
    draft = "draft|{}|{}|".format(*answer.split("|")[1:3])
    posted = Screen(
        "Route 1", [[Button(draft + "8", "8"), Button(draft + "=", "Build"), Button(answer, "Go with 2")]]
    )

    async def as_it_was(*_):
        return posted

    monkeypatch.setattr(panels, "current", as_it_was)
    numbered, builder, go = [answer_to(await mover.slash(game.thread, "turn")) for _ in range(3)]
    assert "Build" in buttons(answer_to(await club.tap(mover, numbered, "8")))
    assert 'Long 4"' in buttons(answer_to(await club.tap(mover, builder, "Build")))
    await club.tap(mover, go, "Go with 2")
    assert await last_move(club, game) == answer.rpartition("|")[2]
