"""What is picked in a Speed Freeks lobby is what is played."""

from rules.speed_freeks.settings import table_settings
from tests.club import answer_to, buttons, privately
from tests.rules.speed_freeks.builder import STOCK


async def test_every_house_rule_can_be_switched_and_is_shown_at_the_top(club):
    rules = [setting for setting in table_settings("random", STOCK) if setting.house]
    switched = {rule.key: next(o for o in rule.options if o.key != rule.default) for rule in rules}
    game = await club.game(mode="random", options={key: option.key for key, option in switched.items()})
    top, settings = game.thread.pinned_messages()[0].content, (await game.loaded()).state.settings
    for rule in rules:
        ours = "House rule · " if switched[rule.key].key in rule.departs or not rule.departs else ""
        assert f"{ours}{rule.label}: {switched[rule.key].label}" in top
        assert settings[rule.key] == switched[rule.key].key
    await game.play_until(lambda: "Move last" in buttons(game.last))
    await game.play_until(lambda: "will move last" in game.text)


async def test_drawn_jobs_are_told_and_show_on_the_datasheet(club):
    game = await club.game(options={"jobs": "2"})
    sheet = privately(await club.ann.slash(game.thread, "board", vehicle="B3"))
    jobs = [STOCK.jobs[key] for key in (await game.loaded()).state.vehicles["B3"].jobs]
    assert f"B3 gets {jobs[0].name} and {jobs[1].name}" in game.text
    assert all(job.text in sheet for job in jobs)


async def test_a_picked_wagon_clan_and_job_take_the_field(club):
    lobby = await club.lobby(options={"jobs": "picked"})
    panel = answer_to(await club.tap(club.bob, lobby, "Mob"))
    for key, value in {"wagon": "squigbuggy", "clan": "goffs", "job-2": "extra-plates"}.items():
        panel = await club.set(club.bob, panel, key, value)
    state = (await (await club.start(lobby, club.ann, club.bob)).loaded()).state
    assert (state.vehicles["B1"].sheet, state.mobs[1].clan) == ("squigbuggy", "goffs")
    assert {v.id: v.hits for v in state.vehicles.values() if v.jobs} == {"B2": 7}


async def test_the_full_drafts_take_a_typed_spot_and_then_only_highlighted_buttons(club):
    game = await club.game(club.ann, computers=1, options={"set-up": "full", "terrain": "stock"})
    placer, obstacle = club.ann, (await game.loaded()).state.owed()[0].subject
    assert "deployment zone" in privately(await placer.slash(game.thread, "move", route="12, 4"))
    await placer.slash(game.thread, "move", route="22, 26.5 north")
    await game.play_until(lambda: "round 1" in game.last.content)
    state = (await game.loaded()).state
    assert state.obstacles[obstacle].pose == (22, 26.5, 90)
    assert (len(state.standing()), len(state.terrain)) == (14, 3)
    assert privately(await club.cat.slash(game.thread, "game recap")).count(" places ") == 14


async def test_a_computer_seat_can_be_sharp(club):
    game = await club.game(club.ann, computers=1, options={"computer": "sharp", "whole-mob": "on"})
    assert (await game.loaded()).seats[1].autopilot == "sharp"
    await game.play_until(lambda: "round 2" in game.last.content)
    assert "B1 rolls" in privately(await club.cat.slash(game.thread, "game recap"))
