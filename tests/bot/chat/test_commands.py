"""The command tree, and the commands that need no game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app import WIRING
from bot.runtime import rate
from bot.screens import taps
from bot.screens.taps import TapHook
from rules.core.model import RefusedError
from tests.bot.chat import schema
from tests.club import answer_to, buttons, privately, text_of

HOSTILE = "`@everyone` <@&12> [x](https://e.org) *"


def syncs(club):
    return [r for r in club.env.http_requests if r.method == "PUT" and r.path.endswith("/commands")]


def characters(command):
    parts = command.get("options", []) + command.get("choices", [])
    own = sum(len(str(command.get(key, ""))) for key in ("name", "description", "value"))
    assert len(parts) <= 25
    assert command.get("description") != "…", command
    assert len(command.get("description", "")) <= 100
    return own + sum(map(characters, parts))


async def test_the_command_tree_is_within_discords_limits(club):
    (sync,) = syncs(club)
    assert len(sync.json) <= 100
    assert max(map(characters, sync.json)) <= 8000
    schema.check([sync])


async def test_only_dice_and_rules_can_be_installed_by_a_person_and_used_anywhere(club):
    (sync,) = syncs(club)
    theirs = {one["name"]: one["contexts"] for one in sync.json if 1 in one["integration_types"]}
    assert theirs == {name: [0, 1, 2] for name in ("roll", "odds", "rules")}


async def test_commands_are_synced_at_every_start_since_another_version_may_have_run(club):
    await club.restart()
    assert len(syncs(club)) == 2


async def test_every_mode_is_offered_with_what_it_is_and_how_long_it_takes(club):
    offered = await club.ann.autocomplete(club.channel, "game new", "mode", "")
    assert {"brawl", "grand-prix", "pit-race", "rolling-road"} <= {choice["value"] for choice in offered}
    for choice in offered:
        _, length, blurb = choice["name"].split(" · ")
        assert "day" in length and blurb.endswith(".")


async def test_standing_orders_of_any_game_can_be_set_outside_its_thread(club):
    assert "Pit Race" in privately(await club.ann.slash(club.channel, "orders", game="pit-race"))


async def test_help_leads_to_a_lobby(club):
    shown = answer_to(await club.ann.slash(club.channel, "help"))
    assert "unofficial" in shown.content
    assert "Yellowfish" in privately(await club.tap(club.ann, shown, "Credits"))
    await club.tap(club.ann, answer_to(await club.tap(club.ann, shown, "Play")), "Open a lobby")
    assert "Join" in buttons(club.channel.history()[-1])


async def test_a_hostile_name_stays_text_and_pings_nobody(club):
    player = club.guild.add_member(club.env.create_user("mallory"), nick=HOSTILE[:32])
    game = await club.game(player, club.bob)
    await game.to_first_move()
    assert "everyone" in game.text
    assert not any(raw in game.text for raw in ("@everyone", "<@&12>", "[x](", " `@"))
    sent = [r.json for r in club.env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    assert {(tuple(m["allowed_mentions"]["parse"]), tuple(m["allowed_mentions"]["roles"])) for m in sent} == {
        ((), ())
    }


async def test_a_flood_of_commands_is_slowed_but_answers_are_not(club):
    game = await club.game(club.bob, club.ann)
    for _ in range(rate.COMMAND_BURST):
        assert "**1**" in answer_to(await club.ann.slash(club.channel, "roll", dice="1")).content
    assert "Wait a few seconds" in privately(await club.ann.slash(club.channel, "roll", dice="1"))
    panel = answer_to(await club.ann.slash(game.thread, "turn"))
    await club.tap(club.ann, panel)
    assert "Locked in" in text_of(panel)
    await club.env.advance_time(1)
    assert "**1**" in answer_to(await club.ann.slash(club.channel, "roll", dice="1")).content


_PARTS = st.sampled_from(sorted(WIRING[TapHook])) | st.text(max_size=6) | st.integers().map(str)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(_PARTS, max_size=6).map("|".join))
def test_any_custom_id_is_read_or_refused(custom_id):
    try:
        hook, arguments = taps.read_custom_id(WIRING, custom_id)
    except RefusedError as refusal:
        assert "/turn" in str(refusal)
    else:
        assert [type(argument) for argument in arguments] == list(hook.action.types)
        assert all(0 <= argument < 2**63 for argument in arguments if isinstance(argument, int))


@pytest.mark.parametrize("custom_id", ["turn|²", "turn|-1", f"turn|{2**63}", "turn", "turn|1|2"])
def test_a_mangled_custom_id_is_refused(custom_id):
    with pytest.raises(RefusedError):
        taps.read_custom_id(WIRING, custom_id)
