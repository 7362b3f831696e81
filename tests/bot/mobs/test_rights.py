"""Every command and button: who is refused, and that one server sees nothing of another's."""

import discord
import pytest

from bot.app import WIRING
from bot.screens.taps import TapHook
from cogs.mob import group
from tests.bot.campaigns.test_rights import stored, tap
from tests.bot.chat import schema
from tests.bot.mobs.mob_league import MobLeague
from tests.bot.mobs.sheets.test_sheets import SAMPLE
from tests.club import Club, answer_to

ORGANISER, MEMBER, OWNER, PARTY = "Only an organiser", "You are not in", "not your mob", "or an organiser can"
OPEN = None
SECRET = "Zzap"
"""Is in every name on the first server."""
ANN = {"player": "Ann"}

# Options, and how someone who is not in the campaign is refused. Ann is at rest, and Bob is fighting Cat.
SLASH = {
    "create": ({}, MEMBER),
    "show": (ANN, OPEN),
    "name": (ANN | {"name": "x"}, OWNER),
    "export": (ANN, OPEN),
    "import": (ANN | {"file": ("mob.csv", SAMPLE)}, OWNER),
    "battle": ({"opponents": "Ann, Dan", "without_me": True}, ORGANISER),
    "report": ({"opponents": "Bob, Cat", "without_me": True}, ORGANISER),
    "roll": ({"player": "Bob", "who": "Trukk", "d66": "11"}, PARTY),
    "race": ({"opponents": "Ann, Dan", "without_me": True}, ORGANISER),
    "captives": ({}, OPEN),
    "standings": ({}, OPEN),
    "chronicle": ({}, OPEN),
    "note": ({"text": "x"}, MEMBER),
    "charter": ({"part": "venue", "text": "x"}, ORGANISER),
    "desk": ({}, ORGANISER),
    "deputy": ({"person": "ann"}, ORGANISER),
    "award": (ANN | {"reason": "x", "teef": 1}, ORGANISER),
    "correct": (ANN | {"field": "hoard", "value": "1"}, ORGANISER),
    "undo": ({}, ORGANISER),
}

# Arguments, the value picked if it is a menu, and how anyone else is refused.
TAPS = {
    "mob": (["ann"], None, OPEN),
    "mob-create": (["ann", "gorkers+"], None, OWNER),
    "mob-open": (["ann"], "1", OPEN),
    "mob-hire": (["ann"], "hire yoof", OWNER),
    "mob-finish": (["ann"], None, OWNER),
    "mob-again": (["ann", 1], None, OWNER),
    "mob-hope": (["ann"], "painboy", OWNER),
    "mob-files": (["ann"], None, OPEN),
    "mob-words": (["ann", 0], None, OPEN),
    "mob-import": ([1, 1], None, "not yours"),
    "mob-holder": (["ann", 1], None, OPEN),
    "mob-brew": (["ann", 1], None, OWNER),
    "mob-buy": (["ann", 1], "club", OWNER),
    "mob-item": (["ann", 1], "{item}", OPEN),
    "mob-seat": (["ann", "trukk", 0], "1", OWNER),
    "mob-dismiss": (["ann", 1, "all"], None, OWNER),
    "mob-move": (["ann", "item"], "0", OWNER),
    "mob-sell": (["ann", "item"], None, OWNER),
    "mob-report": ([1], None, PARTY),
    "mob-call-off": ([1], None, PARTY),
    "mob-rolls": ([1, 0], None, OPEN),
    "mob-side": ([1, 0], None, PARTY),
    "mob-result": ([1, 0], "win", PARTY),
    "mob-fallen": ([1, 0, 1], "1", PARTY),
    "mob-hit": ([1, 0], "1", PARTY),
    "mob-target": ([1, 0, "1"], "beast", PARTY),
    "mob-scrap": ([1, 0], None, PARTY),
    "mob-details": ([1, 0], None, PARTY),
    "mob-send": ([1], None, PARTY),
    "mob-read": ([1, 0], None, "settled or withdrawn"),
    "mob-crew": ([1], None, "not in"),
    "mob-crew-vehicle": ([1], "1", "not in"),
    "mob-crew-riders": ([1], "1", "not in"),
    "mob-crew-driver": ([1], "1", "not in"),
    "mob-captives": (["campaign"], "{ann} {captive}", OPEN),
    "mob-ransom-ask": (["ann", "captive"], "1", PARTY),
    "mob-ransom-pay": (["ann", "captive", 1], None, PARTY),
    "mob-release": (["ann", "captive"], None, PARTY),
    "mob-give-up": (["ann", "captive", 1], None, PARTY),
    "mob-charter": (["campaign", 0], None, OPEN),
    "mob-standings": (["campaign", 0], None, OPEN),
    "mob-unmet": (["campaign", 0], None, OPEN),
    "mob-chronicle": (["campaign", 0], None, OPEN),
    "mob-markdown": (["campaign"], None, OPEN),
    "mob-note-remove": (["campaign"], "{note}", "not a note that you can remove"),
    "mob-desk": (["campaign"], None, ORGANISER),
    "mob-desk-pick": (["campaign"], "battle 1", ORGANISER),
    "mob-act": (["ann", 1], None, ORGANISER),
}
EVERY_TAP = [
    *((name, *rest) for name, rest in TAPS.items()),
    ("form-set", ["mob-report", "1 0 0 0", "scrap"], "3", PARTY),
]


def test_no_command_or_button_is_left_out():
    assert {command.name for command in group.commands} == set(SLASH)
    ours = {name for name, one in WIRING[TapHook].items() if one.handle.__module__.startswith("bot.mobs.")}
    assert ours == set(TAPS)


@pytest.fixture
async def ids(club):
    club.rival = club.member("Rival")
    league = await MobLeague.ready(club, club.ann, club.bob, club.cat, club.dan, club.rival, name=SECRET)
    mob = await league.mob(club.ann)
    await league.do(club.ann, "name", name=f"{SECRET} Boyz")
    await league.do(club.ann, "name", who=mob.warriors[0].name, name=SECRET)
    await league.do(club.bob, "name", name=f"{SECRET} Ladz")
    await league.correct(club.ann, "Captor", (await league.mob(club.dan)).name, mob.warriors[4].name)
    await league.do(club.ann, "note", text=SECRET)
    await league.open(club.ann, "import", file=("mob.csv", SAMPLE))
    await league.open(club.bob, "battle", opponents="Cat")
    return {
        "campaign": league.id,
        "ann": mob.id,
        "trukk": mob.vehicles[0].id,
        "item": mob.warriors[0].gear[0].id,
        "captive": mob.warriors[4].id,
        "note": await club.host.db.read.value("SELECT id FROM mob_chronicle WHERE author_id"),
    }


async def slash(club, member, command):
    options = {key: club.ann if value == "ann" else value for key, value in SLASH[command][0].items()}
    return answer_to(await member.slash(club.channel, f"mob {command}", **options))


async def test_outsiders_and_rivals_may_look_but_change_nothing(club, ids):
    before, outsider = stored(club), club.member("Eve")
    for member in (outsider, club.rival):
        for command, (_, refusal) in SLASH.items():
            if member is outsider or refusal not in (MEMBER, OPEN):
                answer = await slash(club, member, command)
                assert (answer.ephemeral, (refusal or SECRET) in answer.content) == (True, True), (
                    command,
                    answer.content,
                )
        for *press, refusal in EVERY_TAP:
            if member is outsider or refusal:
                answer = await tap(club, member, ids, *press)
                assert (answer.ephemeral, (refusal or SECRET) in answer.content) == (True, True), (
                    press,
                    answer.content,
                )
    for name, member in (("mob-release", club.ann), ("mob-ransom-ask", club.ann), ("mob-give-up", club.dan)):
        assert PARTY in (await tap(club, member, ids, name, *TAPS[name][:2])).content
    assert stored(club) == before
    assert [one["name"] for one in await club.ann.autocomplete(club.channel, "mob name", "who", "zz")] == [
        SECRET
    ]
    schema.check(club.env.http_requests)


async def test_one_server_sees_and_changes_nothing_of_anothers(club, ids):
    """Not even for someone who plays on the first and manages the second."""
    other = Club(club.env, "Elsewhere")
    boss = other.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
    other.ann = other.guild.add_member(club.ann.user, roles=[boss])
    await club.env.settle()
    before = stored(club)
    for command in SLASH:
        assert "no mob campaign" in (await slash(other, other.ann, command)).content, command
    for *press, _ in EVERY_TAP:
        assert "can't find that on this server" in (await tap(other, other.ann, ids, *press)).content, press
    assert not await other.ann.autocomplete(other.channel, "mob show", "player", "")
    assert stored(club) == before
