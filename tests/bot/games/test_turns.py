import asyncio
import json

import pytest

from bot.games.actions import answers
from bot.games.screens.hand_offs import LOCKS_WAIT
from bot.games.store import history
from bot.runtime.host import Caller
from bot.screens.mail import PRESENT_SECONDS
from rules.core.model import RefusedError
from tests.club import DAY, Club, answer_to, buttons, highlighted, menus, privately, text_of


def caller(club, member):
    return Caller(member.id, member.name, club.guild.id, club.channel.id)


async def test_plus_and_minus_move_dice_and_a_short_split_cannot_be_locked(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann), "− Shooting")
    assert "1 die still to place" in game.dm(club.ann).content
    assert buttons(game.dm(club.ann))["Lock in"].disabled
    assert len(highlighted(game.dm(club.ann))) == 1
    await club.tap(club.ann, game.dm(club.ann), "+ Cunning")
    draft = buttons(game.dm(club.ann))["Lock in"].custom_id
    assert buttons(answer_to(await club.ann.slash(game.thread, "turn")))["Lock in"].custom_id == draft
    await club.tap(club.ann, game.dm(club.ann))
    assert (await game.loaded()).decision_of(0).answer == draft.rpartition("|")[2]


async def test_a_lock_shows_in_the_thread_and_can_be_changed_until_the_last(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    first = (await game.loaded()).decision_of(0).answer
    assert "Ann has locked in" in game.last.content
    assert not highlighted(game.dm(club.ann))
    for label in ("Change", "+ Cunning", "Lock in"):
        await club.tap(club.ann, game.dm(club.ann), label)
    assert (await game.loaded()).decision_of(0).answer != first
    await club.tap(club.bob, game.dm(club.bob))
    assert "passed" in privately(await club.tap(club.ann, game.dm(club.ann), "Change"))


async def test_a_dm_answered_from_the_thread_loses_its_buttons(club):
    game = await club.game()
    await club.tap(club.ann, answer_to(await club.tap(club.ann, game.last)))
    assert not buttons(game.dm(club.ann))


@pytest.mark.usefixtures("no_pictures")
async def test_a_secret_comes_in_the_thread_to_whoever_is_there_and_by_dm_to_the_rest(club):
    game = await club.game(mode="big-race")
    await game.to_first_move()
    while "round 2" not in game.last.content:
        await club.env.advance_time(PRESENT_SECONDS)
        last = await game.step()
    (absent,) = set(game.players) - {last}
    assert game.prompt_for(last).flags.ephemeral
    assert "Lock in" in buttons(game.prompt_for(last))
    assert not highlighted(game.dm(last))
    assert "round 2" in game.dm(absent).content

    # The thread waits for someone who is there, before it shows the other's lock.
    await game.step(absent)
    assert "has locked in" not in game.last.content
    await club.env.advance_time(LOCKS_WAIT + 1)
    assert f"{absent.name} has locked in" in game.last.content


@pytest.mark.usefixtures("no_pictures")
async def test_no_alarm_stays_set_for_a_lock_that_the_next_hand_off_has_overtaken(club):
    game = await club.game()
    await club.tap(club.bob, game.dm(club.bob), "Go first")
    await game.step(club.ann)
    sweep, soon = club.env.bot.sweep, club.host.db.now() + 2 * LOCKS_WAIT
    assert sweep._alarm[0] < soon
    await game.step(club.bob)
    assert sweep._alarm[0] > soon


async def test_thread_only_means_no_dm(club):
    await club.ann.slash(club.channel, "settings", dms=False)
    await club.game()
    assert not club.ann.user.dm_channel.history()


async def test_locks_at_the_same_moment_are_all_kept_and_revealed_once(club):
    players = (club.ann, club.bob, club.cat, club.dan)
    game = await club.game(*players)
    loaded = await game.loaded()
    splits = ["0,4,6", "1,5,4", "2,6,2", "3,7,0"]
    await asyncio.gather(
        *(
            answers.answer(
                club.host, caller(club, player), loaded.row.id, decision.id, split, cause=player.name
            )
            for player, decision, split in zip(players, loaded.state.decisions, splits, strict=True)
        )
    )
    await club.env.settle()
    assert [answer.text for answer in await history.answers(club.host.db.read, loaded.row.id)] == splits
    events = await (await game.loaded()).events(club.host.db.read)
    assert sum("SF-CUN-3" in event.rules for event in events) == 1


async def test_two_taps_at_once_give_one_answer_and_one_roll(club):
    game = await club.game()
    mover, _ = await game.to_first_move()
    loaded = await game.loaded()
    (decision,) = loaded.state.owed()
    taps = [
        answers.answer(
            club.host, caller(club, mover), loaded.row.id, decision.id, decision.default, cause=cause
        )
        for cause in "ab"
    ]
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert isinstance(second, RefusedError)
    assert (await game.loaded()).state.drawn == first.loaded.state.drawn > loaded.state.drawn


async def test_a_move_is_two_taps_and_one_message(club):
    game = await club.game()
    mover, other, panel = await game.to_routes(private=True)
    posted = len(game.thread.history())
    assert not highlighted(game.last)
    assert not highlighted(answer_to(await club.tap(mover, panel)))
    assert len(game.thread.history()) == posted + 1
    sent = [r for r in club.env.http_requests if r.path == f"/channels/{game.thread.id}/messages"][-1]
    assert list(map(int, sent.json["allowed_mentions"]["users"])) == [other.id]
    assert sent.json["allowed_mentions"]["parse"] == []


async def test_a_dismissed_panel_reopens_where_it_was_with_the_same_dice(club):
    game = await club.game()
    mover, _, panel = await game.to_routes(private=True)
    panel = answer_to(await club.tap(mover, panel, "Threats"))
    drawn = (await game.loaded()).state.drawn
    await club.restart()
    again = answer_to(await club.tap(mover, game.last, "My turn"))
    assert text_of(again) == text_of(panel)
    assert "No threats" in buttons(again)
    assert (await game.loaded()).state.drawn == drawn
    assert "dice have been rolled" in privately(await mover.slash(game.thread, "game undo"))


async def test_a_route_is_built_piece_by_piece(club):
    game = await club.game()
    mover, _, panel = await game.to_routes(private=True)
    panel = answer_to(await club.tap(mover, panel, "Build"))
    while buttons(panel)["Go"].disabled:
        assert len(highlighted(panel)) == 1
        await club.tap(mover, panel, next(label for label in buttons(panel) if "skid" not in label.lower()))
    route = buttons(panel)["Go"].custom_id.rpartition("|")[2]
    await club.tap(mover, panel, "Go")
    assert (await history.answers(club.host.db.read, (await game.loaded()).row.id))[-1].text == route


async def test_a_typed_route_is_previewed_and_a_bad_one_refused(club):
    game = await club.game()
    mover, _, panel = await game.to_routes(private=True)
    route = highlighted(panel)[0].custom_id.rpartition("|")[2]
    assert "banana" in privately(await mover.slash(game.thread, "move", route="banana"))
    preview = answer_to(await mover.slash(game.thread, "move", route=route))
    assert preview.attachments
    assert buttons(preview)["Go"].custom_id.endswith(route)


async def test_a_prompt_works_after_a_restart_and_three_days(club):
    game = await club.game(pace="none")
    await club.restart()
    await club.env.advance_time(3 * DAY)
    await club.tap(club.ann, game.dm(club.ann))
    assert "Locked in" in game.dm(club.ann).content


async def test_old_buttons_and_other_peoples_change_nothing(club):
    game = await club.game()
    old_panel = answer_to(await club.ann.slash(game.thread, "turn"))
    await club.tap(club.ann, game.dm(club.ann))
    await club.tap(club.bob, game.dm(club.bob))
    mover, other = await game.to_first_move()
    before = (await game.loaded()).row.snapshot
    assert f"{mover.name}'s" in privately(await club.tap(other, game.last))
    assert "no seat" in privately(await club.tap(club.cat, game.last))
    assert (await game.loaded()).row.snapshot == before
    await game.play_until(lambda: "round 2" in game.last.content)
    before = (await game.loaded()).row.snapshot
    assert "passed" in privately(await club.tap(club.ann, old_panel, "Lock in"))
    assert (await game.loaded()).row.snapshot == before


async def test_turn_lists_everything_owed_and_next_game_opens_the_most_urgent(club):
    slow, urgent, third = [await club.game(pace=pace) for pace in ("72", "12", "48")]
    listed = answer_to(await club.ann.slash(club.channel, "turn"))
    names = [(await game.loaded()).row.name for game in (urgent, third, slow)]
    assert list(buttons(listed)) == names
    panel = answer_to(await club.ann.slash(slow.thread, "turn"))
    await club.tap(club.ann, panel)
    assert names[0] in privately(await club.tap(club.ann, panel, "Next game"))
    elsewhere = Club(club.env, "Elsewhere")
    there = privately(await elsewhere.guild.add_member(club.ann.user).slash(elsewhere.channel, "turn"))
    assert "2 on other servers" in there
    assert not any(name in there for name in names)


async def test_an_order_switched_off_asks_and_its_answer_can_be_undone(club):
    for player in (club.ann, club.bob):
        panel = answer_to(await player.slash(club.channel, "orders"))
        await club.set(player, panel, menus(panel)[0].options[0].value, "off")
    game = await club.game()
    for player in (club.ann, club.bob):
        await club.tap(player, game.dm(player), "+ Vroom")
        await club.tap(player, game.dm(player))
    first, second = await game.to_first_move()
    done = answer_to(await club.tap(first, game.last, "Use this"))
    assert "Too late" in privately(await second.slash(game.thread, "game undo"))
    await club.tap(first, done, "Undo")
    assert "took back" in game.last.content
    assert game.prompt_for(first)
    assert not game.prompt_for(second)


async def test_a_reveal_cannot_be_undone(club):
    game = await club.game()
    await game.to_first_move()
    assert "Too late" in privately(await club.bob.slash(game.thread, "game undo"))


async def test_a_round_order_is_kept_for_its_round_only(club):
    game = await club.game()
    panel = answer_to(await club.tap(club.ann, game.dm(club.ann), "Orders"))
    key = menus(panel)[0].options[0].value
    await club.ann.user.select(panel, [key], custom_id=menus(panel)[0].custom_id)
    await club.ann.user.select(panel, ["1"], custom_id=menus(panel)[1].custom_id)
    assert (await game.loaded()).seats[0].round_orders == {key: "1"}
    await club.ann.slash(game.thread, "turn")
    await game.play_until(lambda: "round 2" in game.last.content)
    assert (await game.loaded()).seats[0].round_orders == {}


async def test_why_shows_the_dice_and_leads_to_the_rules(club):
    game = await club.game()
    mover, _, panel = await game.to_routes(private=True)
    await club.tap(mover, panel)
    why = answer_to(await club.tap(club.cat, game.last, "Why?"))
    assert "🎲 Vroom" in why.content
    assert "SF-VRM-4" in privately(await club.pick(club.cat, why, "SF-VRM-4"))


async def test_recap_starts_at_my_last_answer_and_the_board_comes_in_words(club):
    game = await club.game()
    mover, other, panel = await game.to_routes(private=True)
    await club.tap(mover, panel)
    mine, theirs = [privately(await player.slash(game.thread, "game recap")) for player in (mover, other)]
    assert theirs.splitlines()[-1] == mine.splitlines()[-1]
    assert len(theirs) > len(mine)
    described = answer_to(await club.cat.slash(game.thread, "board", text=True))
    assert "A1" in described.content
    assert not described.attachments


async def test_an_export_in_play_has_no_seed_and_no_secret(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    record = json.loads(
        await answer_to(await club.ann.slash(game.thread, "game export")).attachments[0].read()
    )
    assert record["seed"] is None
    assert [d["answer"] for d in record["snapshot"]["state"]["decisions"]] == [None, None]


@pytest.mark.parametrize("command", ["board", "game export", "game recap", "game resign", "game undo"])
async def test_a_command_with_no_game_says_what_to_do(club, command):
    assert "/game new" in privately(await club.ann.slash(club.channel, command))
