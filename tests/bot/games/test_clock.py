"""One go has one allowance, and nothing that its player does adds to it."""

import pytest

from bot.runtime import sweep
from tests.bot.campaigns.league import League
from tests.bot.games.test_deadlines import due, now
from tests.club import DAY, HOUR, answer_to, buttons, menus, privately

pytestmark = pytest.mark.usefixtures("no_pictures")
MISSED = "confirmed nothing in time"


@pytest.fixture(autouse=True)
def _daily_heartbeat(monkeypatch):
    monkeypatch.setattr(sweep, "HEARTBEAT", DAY)


async def last_hour(club, **choices):
    """Ann and Bob both owe a split, with an hour left."""
    game = await club.game(**choices)
    await club.env.advance_time(23 * HOUR)
    return game, now() + HOUR


async def leave(club, game, player):
    await club.tap(player, answer_to(await player.slash(game.thread, "game swap")), "Offer my seat")


async def take_seat(club, game, player):
    return await club.tap(player, answer_to(await player.slash(game.thread, "turn")), "Take the seat")


@pytest.mark.parametrize(("away_for", "days_left"), [(0, 30), (DAY, 29)])
async def test_i_come_back_to_the_time_that_i_had_left_and_pay_for_my_absence(club, away_for, days_left):
    await last_hour(club)
    await club.ann.slash(club.channel, "away", until="3 days")
    await club.ann.slash(club.channel, "away", until="5 days")
    await club.env.advance_time(away_for)
    assert f"{days_left} days left" in privately(await club.ann.slash(club.channel, "away", until="back"))
    assert await due(club, club.ann) == now() + HOUR


async def test_the_next_question_of_a_go_keeps_its_deadline(club):
    game = await club.game(mode="pit-race")
    mover, _ = await game.to_first_move()
    deadline, prompt = await due(club, mover), game.prompt_for(mover)
    await club.env.advance_time(23 * HOUR)
    assert "Stop here" in buttons(answer_to(await club.tap(mover, prompt)))
    assert await due(club, mover) == deadline


async def test_a_last_moment_answer_earns_a_few_minutes_once(club):
    game = await club.game(club.ann, club.bob, club.cat, pace="12")
    await game.play_until(lambda: "⏳" not in game.last.content)
    mover = next(player for player in game.players if game.prompt_for(player))
    prompt = game.prompt_for(mover)
    await club.env.advance_time(12 * HOUR - 10)
    await club.tap(mover, prompt)
    deadline = await due(club, mover)
    assert 60 < deadline - now() <= 300
    await club.env.advance_time(deadline - now() - 10)
    await game.step(mover)
    assert await due(club, mover) == deadline


async def to_undoable_hand_over(club):
    """Sharing out Vroom dice rolls nothing, and passes the go to the rival."""
    for player in (club.ann, club.bob):
        panel = answer_to(await player.slash(club.channel, "orders"))
        await club.set(player, panel, menus(panel)[0].options[0].value, "off")
    game = await club.game()
    for player in game.players:
        await club.tap(player, game.dm(player), "+ Vroom")
        await club.tap(player, game.dm(player))
    player, _ = await game.to_first_move()
    deadline = await due(club, player)
    await game.step(player)
    return game, player, deadline


async def test_an_undo_returns_to_the_same_deadline_and_is_refused_after_it(club):
    game, player, deadline = await to_undoable_hand_over(club)
    await club.env.advance_time(20 * HOUR)
    await player.slash(game.thread, "game undo")
    assert await due(club, player) == deadline
    await game.step(player)
    await club.env.advance_time(deadline - now() + 1)
    assert "time for that go is up" in privately(await player.slash(game.thread, "game undo"))


async def test_unlocking_a_secret_plan_keeps_its_deadline_and_is_refused_after_it(club):
    lobby = await club.lobby(mode="rolling-road")
    for player in (club.ann, club.bob):
        await club.set(player, answer_to(await club.tap(player, lobby, "Force")), "force", "build:orks")
    game = await club.start(lobby, club.ann, club.bob)
    deadline = await due(club, club.ann)
    await club.bob.slash(club.channel, "away", until="5 days")
    await club.tap(club.ann, game.dm(club.ann))
    await club.env.advance_time(23 * HOUR)
    await club.tap(club.ann, game.dm(club.ann), "Change")
    assert await due(club, club.ann) == deadline
    await club.tap(club.ann, answer_to(await club.ann.slash(game.thread, "turn")))
    await club.env.advance_time(2 * HOUR)
    panel = answer_to(await club.ann.slash(game.thread, "turn"))
    assert "what you locked in stands" in privately(await club.tap(club.ann, panel, "Change"))


async def test_leaving_and_coming_back_keeps_the_deadline(club):
    game, deadline = await last_hour(club)
    await leave(club, game, club.ann)
    await take_seat(club, game, club.ann)
    assert await due(club, club.ann) == deadline


async def test_coming_back_after_the_deadline_holds_nobody_up(club):
    game, _ = await last_hour(club)
    await club.bob.slash(club.channel, "away", until="5 days")
    await leave(club, game, club.ann)
    await club.env.advance_time(2 * HOUR)
    await take_seat(club, game, club.ann)
    loaded = await game.loaded()
    assert [decision.seat for decision in loaded.state.owed()] == [1]
    assert loaded.seats[0].misses == 0


async def test_only_the_first_substitute_in_a_go_starts_it_afresh(club):
    game, _ = await last_hour(club)
    await club.tap(club.bob, game.dm(club.bob))
    holder, deadline = club.ann, now() + DAY
    for heir in (club.cat, club.dan, club.ann):
        await holder.slash(game.thread, "game swap", player=heir)
        await take_seat(club, game, heir)
        assert await due(club, heir) == deadline
        await club.env.advance_time(HOUR)
        holder = heir


async def test_an_absence_is_not_handed_on_with_the_seat(club):
    game, deadline = await last_hour(club)
    await club.ann.slash(club.channel, "away", until="20 days")
    await leave(club, game, club.ann)
    await club.ann.slash(club.channel, "away", until="back")
    await take_seat(club, game, club.ann)
    assert await due(club, club.ann) == deadline


@pytest.mark.parametrize("away_first", [True, False])
async def test_all_who_hold_a_seat_share_its_days_away(club, away_first):
    game, began = await club.game(), now()
    await club.tap(club.bob, game.dm(club.bob))
    await club.ann.slash(club.channel, "away", until="29 days")
    await club.env.advance_time(28 * DAY)
    await club.ann.slash(game.thread, "game swap", player=club.cat)
    if away_first:
        await club.cat.slash(club.channel, "away", until="29 days")
    await take_seat(club, game, club.cat)
    assert "your clock runs from" in privately(await club.cat.slash(club.channel, "away", until="28 days"))
    assert await due(club, club.cat) == began + 31 * DAY
    await club.env.advance_time(3 * DAY + 1)
    assert f"Cat {MISSED}" in game.text


async def test_deleting_my_data_wins_my_seat_no_more_days_away(club):
    game, began = await club.game(), now()
    for player in game.players:
        await player.slash(club.channel, "away", until="29 days")
    await club.env.advance_time(29 * DAY)
    await club.tap(club.ann, answer_to(await club.ann.slash(club.channel, "me delete")), "Delete my data")
    await take_seat(club, game, club.ann)
    await club.tap(club.bob, answer_to(await club.bob.slash(game.thread, "turn")))
    await game.play_until(lambda: game.prompt_for(club.ann), club.bob)
    await club.ann.slash(club.channel, "away", until="29 days")
    assert await due(club, club.ann) == began + 31 * DAY


async def test_whoever_takes_a_ranked_seat_is_told_what_it_counts_for(club):
    await League.started(club, club.ann, club.bob)
    game = await club.game()
    for player, told in ((club.ann, "that stands even if you win"), (club.cat, "gain and lose nothing")):
        await leave(club, game, club.ann)
        assert told in (await take_seat(club, game, player)).response.content


async def test_a_request_to_pause_lapses_when_play_goes_on(club):
    game = await club.game()
    await club.ann.slash(game.thread, "game pause")
    request = game.last
    for player in game.players:
        await club.tap(player, game.dm(player))
    assert "request to pause has lapsed" in game.text
    assert "no longer stands" in privately(await club.tap(club.bob, request, "Agree to pause"))
    await club.bob.slash(game.thread, "game pause")
    assert (await game.loaded()).row.status == "playing"


@pytest.mark.parametrize(("wish", "opposite"), [("pause", "resume"), ("resume", "pause")])
async def test_the_opposite_command_takes_a_request_back(club, wish, opposite):
    game = await club.game()
    for player in game.players if wish == "resume" else ():
        await player.slash(game.thread, "game pause")
    status = (await game.loaded()).row.status
    await club.ann.slash(game.thread, f"game {wish}")
    await club.ann.slash(game.thread, f"game {opposite}")
    assert f"no longer wants to {wish}" in game.last.content
    await club.bob.slash(game.thread, f"game {wish}")
    assert (await game.loaded()).row.status == status


async def test_a_pause_keeps_the_time_left_and_the_draft(club):
    game, _ = await last_hour(club)
    await club.tap(club.ann, game.dm(club.ann), "+ Cunning")
    before = privately(await club.ann.slash(game.thread, "turn"))
    for command in ("game pause", "game resume"):
        await club.env.advance_time(0 if command == "game pause" else DAY)
        for player in game.players:
            await player.slash(game.thread, command)
    assert await due(club, club.ann) == now() + HOUR
    after = privately(await club.ann.slash(game.thread, "turn"))
    assert after.splitlines()[1:] == before.splitlines()[1:]


@pytest.mark.parametrize(
    ("first", "then"), [("off", {"quiet_hours": "20-8"}), ("8-16", {"time_zone": "Asia/Tokyo"})]
)
async def test_new_quiet_hours_or_a_new_zone_wait_for_the_next_go(club, first, then):
    await club.ann.slash(club.channel, "settings", quiet_hours=first)
    game, deadline = await last_hour(club)
    assert await due(club, club.ann) == deadline
    await club.ann.slash(club.channel, "settings", **then)
    await club.env.advance_time(HOUR + 1)
    assert f"Ann {MISSED}" in game.text


async def test_an_organisers_extension_lasts_the_whole_go(club):
    game = await club.game(mode="pit-race")
    mover, _ = await game.to_first_move()
    deadline = await due(club, mover)
    await club.admin.slash(game.thread, "gm extend", hours=48)
    await game.step(mover)
    assert await due(club, mover) == deadline + 48 * HOUR


@pytest.mark.parametrize("leaves", [True, False])
async def test_a_winner_who_never_picks_their_spoils_has_still_won(club, leaves):
    league = await League.started(club, club.ann, club.bob, kind="linear")
    game = await league.play(club.ann, club.bob)
    await club.tap(club.ann, game.dm(club.ann))
    async with club.host.db.write() as tx:
        await tx.run("UPDATE seats SET misses = 2")
    await club.tap(club.bob, answer_to(await club.bob.slash(game.thread, "game resign")), "Resign")
    assert not game.over
    await (leave(club, game, club.ann) if leaves else club.env.advance_time(DAY + 1))
    (result,) = await league.results()
    assert result.winners == [(await league.loaded()).find(club.ann.id).id]


async def test_an_absence_until_a_day_that_has_just_gone_is_told_so(club):
    assert "has passed" in privately(await club.ann.slash(club.channel, "away", until="27 dec"))
    assert "earlier date" in privately(await club.ann.slash(club.channel, "away", until="1 june"))
