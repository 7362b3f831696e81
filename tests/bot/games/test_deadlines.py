import discord
import pytest

from bot.games.actions.clock import pauses
from bot.games.store import history, owed
from tests.club import DAY, HOUR, answer_to, buttons, highlighted, privately


def now():
    return int(discord.utils.utcnow().timestamp())


async def due(club, member):
    return (await owed.by(club.host.db.read, member.id))[0].due


async def test_one_reminder_comes_before_the_deadline_shown(club):
    game = await club.game()
    deadline = await due(club, club.bob)
    assert f"<t:{deadline}:R>" in game.last.content
    assert f"<t:{deadline}:R>" in game.dm(club.bob).content
    await club.tap(club.ann, game.dm(club.ann))
    await club.env.advance_time(24 * HOUR - 5)
    (reminder,) = [message for message in game.thread.history() if "⏰" in message.content]
    assert club.bob.mention in reminder.content
    assert "Lock in" in buttons(answer_to(await club.tap(club.bob, reminder)))


async def test_a_draft_never_confirmed_is_not_used_and_the_thread_is_told_once(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    for _ in range(5):
        await club.tap(club.bob, game.dm(club.bob), "+ Cunning")
    draft = buttons(game.dm(club.bob))["Lock in"].custom_id.rpartition("|")[2]
    await club.env.advance_time(24 * HOUR + 1)
    assert game.text.count("Bob confirmed nothing in time, so an autopilot") == 1
    made = await history.answers(club.host.db.read, 1)
    assert [(answer.seat, answer.in_person) for answer in made] == [(0, True), (1, False)]
    assert made[1].text != draft
    assert not buttons(game.dm(club.bob))


async def test_a_game_with_a_silent_player_still_ends(club):
    game = await club.game(pace="live")
    while not game.over:
        if not await game.step(club.ann):
            await club.env.advance_time(601)
    assert "missed 3 deadlines in a row" in game.text
    assert "Take the seat" in buttons(club.channel.history()[-1])


async def test_answering_resets_the_misses(club):
    game = await club.game(pace="live")
    await game.step(club.ann)
    await club.env.advance_time(601)
    assert (await game.loaded()).seats[1].misses == 1
    await game.play_until(lambda: "round 2" in game.last.content)
    assert (await game.loaded()).seats[1].misses == 0


async def test_a_game_that_everyone_has_left_is_paused_and_then_closed(club):
    game = await club.game(club.ann, computers=1)
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game swap")), "Offer my seat")
    assert "Every player has left" in game.last.content
    snapshot = (await game.loaded()).row.snapshot
    await club.env.advance_time(pauses.DESERTED_DAYS * DAY + 1)
    assert "is closed" in game.last.content
    assert (await game.loaded()).row.snapshot == snapshot


async def test_taking_a_seat_revives_a_deserted_game(club):
    game = await club.game(club.ann, computers=1)
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game swap")), "Offer my seat")
    await club.tap(
        club.cat,
        answer_to(await club.cat.slash(club.channel, "game list")),
        f"Take a seat in {(await game.loaded()).row.name}",
    )
    assert game.prompt_for(club.cat)


async def test_a_game_closes_when_its_last_player_resigns_among_computers(club):
    game = await club.game(club.ann, computers=2)
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game resign")), "Resign")
    assert "is closed" in game.last.content
    assert "Rematch" in buttons(game.last)


async def test_a_player_who_comes_back_is_offered_their_own_seat(club):
    game = await club.game()
    for player in game.players:
        await club.tap(player, answer_to(await player.slash(game.thread, "game swap")), "Offer my seat")
    await club.tap(club.bob, answer_to(await club.bob.slash(game.thread, "turn")))
    assert [seat.user_id for seat in (await game.loaded()).seats] == [None, club.bob.id]


async def test_downtime_is_not_counted(club):
    game = await club.game()
    deadline = await due(club, club.ann)
    await club.restart(down_for=2 * DAY)
    assert await due(club, club.ann) == deadline + 2 * DAY
    await club.env.advance_time(23 * HOUR)
    assert "autopilot" not in game.text
    await club.env.advance_time(HOUR + 1)
    assert "Ann confirmed nothing" in game.text


async def test_a_deadline_keeps_out_of_quiet_hours(club):
    await club.ann.slash(club.channel, "settings", time_zone="london", quiet_hours="11pm to 7am")
    await club.game()
    assert await due(club, club.ann) - await due(club, club.bob) == 8 * HOUR


async def test_away_suspends_deadlines_within_an_allowance(club):
    game = await club.game(pace="12")
    assert "earlier date" in privately(await club.ann.slash(club.channel, "away", until="1 March"))
    assert "27 days left" in privately(await club.ann.slash(club.channel, "away", until="3 Jan"))
    assert "is away until" in game.last.content
    await club.tap(club.bob, game.dm(club.bob))
    await club.env.advance_time(2 * DAY)
    assert "autopilot" not in game.text
    assert "28 days left" in privately(await club.ann.slash(club.channel, "away", until="Back"))
    assert await due(club, club.ann) == now() + 12 * HOUR


async def test_a_pause_and_its_end_need_everyone(club):
    game = await club.game(pace="12")
    await club.ann.slash(game.thread, "game pause")
    proposal = game.last
    assert "no seat" in privately(await club.tap(club.cat, proposal, "Agree to pause"))
    assert (await game.loaded()).row.status == "playing"
    await club.tap(club.bob, proposal, "Agree to pause")
    await club.env.advance_time(DAY)
    assert "autopilot" not in game.text
    assert "paused" in privately(await club.ann.slash(game.thread, "turn"))
    await club.bob.slash(game.thread, "game resume")
    await club.ann.slash(game.thread, "game resume")
    assert await due(club, club.ann) == now() + 12 * HOUR
    assert game.prompt_for(club.ann)


async def test_a_replaced_players_old_dm_is_refused_and_their_secret_dropped(club):
    game = await club.game()
    await club.tap(club.ann, game.dm(club.ann))
    await club.ann.slash(game.thread, "game swap", player=club.cat)
    offer = club.channel.history()[-1]
    assert "not on offer" in privately(await club.tap(club.dan, offer))
    await club.tap(club.cat, offer)
    assert "no seat" in privately(await club.tap(club.ann, game.dm(club.ann), "Change"))
    assert (await game.loaded()).decision_of(0).answer is None
    assert highlighted(game.dm(club.cat))


async def test_a_rival_cannot_take_a_second_seat(club):
    game = await club.game()
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "game swap")), "Offer my seat")
    assert "two seats" in privately(await club.tap(club.bob, club.channel.history()[-1]))


async def test_one_of_three_resigns_and_the_others_keep_their_secrets(club):
    game = await club.game(club.ann, club.bob, club.cat)
    await club.tap(club.ann, game.dm(club.ann))
    await club.tap(club.cat, answer_to(await club.cat.slash(game.thread, "game resign")), "Resign")
    await club.tap(club.bob, game.dm(club.bob))
    assert not (await game.loaded()).state.owed()[0].secret


@pytest.mark.parametrize(
    ("option", "typed"), [("time_zone", "Mordor"), ("quiet_hours", "night"), ("quiet_hours", "1-23")]
)
async def test_bad_settings_are_refused_and_change_nothing(club, option, typed):
    before = privately(await club.ann.slash(club.channel, "settings"))
    assert privately(await club.ann.slash(club.channel, "settings", dms=False, **{option: typed})) != before
    assert privately(await club.ann.slash(club.channel, "settings")) == before
