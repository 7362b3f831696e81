"""Every command and button: who is refused, and that one server sees nothing of another's."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.app import WIRING
from bot.campaigns.store import fixtures, reports
from bot.chat import layout
from bot.runtime import rate
from bot.screens.screen import Screen
from bot.screens.taps import TapHook
from cogs import commands as offered
from rules.core.engine.decisions import Option
from tests.bot.campaigns.league import League
from tests.bot.chat import schema
from tests.club import DAY, HOUR, Club, answer_to

ORGANISER, MEMBER = "Only an organiser", "You are not in"
OPEN = None
SECRET = "Zzap"
"""Is in every name on the first server."""
CUP, STORY = {"campaign": f"{SECRET} Cup"}, {"campaign": f"{SECRET} Story"}

# Options, and how a member who is in no campaign is refused.
SLASH = {
    "ladder create": ({}, ORGANISER),
    "ladder join": ({}, OPEN),
    "ladder leave": ({}, MEMBER),
    "ladder start": ({}, ORGANISER),
    "ladder show": ({}, OPEN),
    "ladder challenge": ({"opponent": "ann"}, MEMBER),
    "ladder report": ({"winner": "ann", "loser": "bob"}, "Only a player in that game"),
    "ladder void": ({}, ORGANISER),
    "ladder close": ({}, ORGANISER),
    "campaign create": ({"kind": "linear"}, ORGANISER),
    "campaign join": (STORY, OPEN),
    "campaign leave": (CUP, MEMBER),
    "campaign start": (CUP, ORGANISER),
    "campaign show": (CUP, OPEN),
    "campaign list": ({}, OPEN),
    "campaign fixtures": (CUP, OPEN),
    "campaign mob": (CUP, MEMBER),
    "campaign report": (STORY | {"winner": "Ann", "loser": "Bob"}, "Only a player in that game"),
    "campaign export": (CUP, OPEN),
    "campaign desk": ({}, ORGANISER),
    "campaign correct": (STORY | {"result": 1, "winner": "Bob"}, ORGANISER),
    "campaign void": (STORY, ORGANISER),
    "campaign night": (CUP, ORGANISER),
    "campaign guest": (STORY | {"name": "Zog"}, ORGANISER),
    "campaign remove": (CUP | {"player": "Ann"}, ORGANISER),
    "campaign battle": (STORY | {"story": "x"}, ORGANISER),
    "campaign award": (STORY | {"player": "Ann", "reason": "x"}, ORGANISER),
    "campaign settings": (CUP | {"ends": "5 days"}, ORGANISER),
    "campaign close": (CUP, ORGANISER),
    "campaign season": (CUP, ORGANISER),
    "profile": ({"player": "ann"}, OPEN),
    "setup": ({"reset": "log_channel"}, ORGANISER),
}

# Arguments, the value picked if it is a menu, and how that member is refused.
TAPS = {
    "campaign-join": (["story"], None, OPEN),
    "campaign-start": (["cup"], None, ORGANISER),
    "campaigns": ([0], None, OPEN),
    "campaign": (["cup"], None, OPEN),
    "campaign-force": (["cup"], None, MEMBER),
    "standings": (["cup", 0], None, OPEN),
    "my-rank": (["cup"], None, OPEN),
    "results": (["story", 0], None, OPEN),
    "fixtures": (["cup", 0], None, OPEN),
    "fixture-play": (["fixture", 1], None, "nothing left to play"),
    "challenge-accept": (["challenge"], None, "can answer this challenge"),
    "challenge-decline": (["challenge"], None, "can answer this challenge"),
    "challenge-withdraw": (["challenge"], None, "who made this challenge"),
    "report-confirm": (["report"], None, "can answer this"),
    "report-dispute": (["report"], None, "can answer this"),
    "report-withdraw": (["report"], None, "who reported this"),
    "result-restore": (["story", 2], None, ORGANISER),
    "desk": ([0], None, ORGANISER),
    "desk-open": ([], "report {report}", ORGANISER),
    "desk-count": (["report"], None, ORGANISER),
    "desk-count-for": (["report"], "0", ORGANISER),
    "desk-throw-out": (["report"], None, ORGANISER),
    "desk-walkover": (["fixture"], "0", ORGANISER),
    "desk-extend": (["fixture"], None, ORGANISER),
    "desk-cancel": (["fixture"], None, ORGANISER),
    "night-attend": (["night", 1], None, MEMBER),
    "night-guest": (["night"], "1", ORGANISER),
    "night-guests": (["night"], None, ORGANISER),
    "night-pair-round": (["night", 1], None, ORGANISER),
    "report-another": (["report"], None, ORGANISER),
    "campaign-close": (["cup", 0, "running"], None, ORGANISER),
    "campaign-season": (["cup", "", ""], None, ORGANISER),
    "campaign-leave": (["cup"], None, MEMBER),
    "campaign-remove": (["cup", 4], None, ORGANISER),
    "night-pair": (["night"], None, ORGANISER),
    "fixture-report": (["fixture", 1], None, "nothing left to report"),
    "fixture-report-pick": ([], "{fixture}", "nothing left to report"),
    "report-form": (["ladder", "1,2"], None, "Only a player in that game"),
    "desk-award-game": (["game"], "1", ORGANISER),
    "desk-end-game": (["game"], None, ORGANISER),
    "ladder-home": ([], None, OPEN),
    "ladder-pick": ([], "{ladder}", OPEN),
    "ladder-create": ([], None, ORGANISER),
    "ladder-ask": ([], None, ORGANISER),
    "ladder-leave": (["ladder"], None, MEMBER),
    "ladder-start": (["ladder"], None, ORGANISER),
    "ladder-challenge": (["ladder"], "1", MEMBER),
    "ladder-report": (["ladder"], "1", MEMBER),
    "ladder-join": (["ladder"], None, OPEN),
    "bracket": (["bracket", 0], None, OPEN),
    "bracket-open": (["bracket"], None, OPEN),
    "result-void": (["story", 1, 0, 1], None, ORGANISER),
    "result-correct": (["story", 1, 0, 1], None, ORGANISER),
    "champion-role": (["swiss"], None, ORGANISER),
    "desk-retry": ([], None, ORGANISER),
    "roster-recruit": (["story"], "warbiker", MEMBER),
    "roster-refit": (["story", 1], None, MEMBER),
    "roster-ride": (["story", 1], "0", MEMBER),
    "roster-job": (["story", 1, 0], "red-paint", MEMBER),
    "roster-exploded": (["story", 1], "0", MEMBER),
}
FORMS = [
    ("form-set", ["campaign", "swiss", "top-cut"], "4", ORGANISER),
    ("campaign-close", ["bracket", 0, "running"], None, ORGANISER),
    ("campaign-leave", ["swiss"], None, MEMBER),
    ("form", ["campaign", "cup"], None, ORGANISER),
    ("form-focus", ["campaign", "cup"], "rosters", ORGANISER),
    ("form-set", ["campaign", "cup", "rosters"], "growing", ORGANISER),
    ("form", ["roster", "cup"], None, MEMBER),
    ("form-set", ["roster", "cup", "clan"], "goffs", MEMBER),
]
EVERY_TAP = [*((name, *rest) for name, rest in TAPS.items()), *FORMS]


def test_no_command_or_button_is_left_out():
    cogs = [f"cogs.{name}" for name in ("ladder", "campaign", "organising", "profile", "setup")]
    commands = [one for top in offered(WIRING) for one in getattr(top, "commands", [top])]
    assert {one.qualified_name for one in commands if getattr(one, "module", None) in cogs} == set(SLASH)
    actions = WIRING[TapHook].values()
    assert {one.key for one in actions if one.handle.__module__.startswith("bot.campaigns.")} == {
        *TAPS,
        "campaign-keep",
    }


@pytest.fixture
async def ids(club, monkeypatch):
    """One of everything, on the first server."""
    monkeypatch.setattr(rate, "COMMAND_BURST", 1000)
    players = club.ann, club.bob, club.cat
    ladder = await League.started(club, *players, name=f"{SECRET} Ladder")
    cup = await League.started(club, *players, kind="championship", name=CUP["campaign"])
    story = await League.started(
        club, *players, kind="narrative", name=STORY["campaign"], settings={"rosters": "any-size"}
    )
    swiss = await League.started(club, *players, kind="swiss", name=f"{SECRET} Swiss", game="Go")
    bracket = await League.started(club, *players, kind="knockout", name=f"{SECRET} Bracket")
    await club.env.advance_time(7 * DAY + HOUR)
    for league in (ladder, story, story):
        await league.enter(club.ann, club.bob)
    await story.ask(club.admin, "campaign void")
    await ladder.challenge(club.ann, club.bob)
    await ladder.report(club.ann, club.bob, mode="horizon")
    await ladder.run(club.admin, "campaign night", present="Ann, Bob")
    db = club.host.db.read
    return {
        "ladder": ladder.id,
        "game": (await (await club.game(club.bob, club.cat)).loaded()).row.id,
        "cup": cup.id,
        "swiss": swiss.id,
        "bracket": bracket.id,
        "story": story.id,
        "fixture": (await fixtures.unplayed(db, cup.id))[0].id,
        "challenge": (await fixtures.unplayed(db, ladder.id))[0].id,
        "report": (await reports.unsettled(db, ladder.id))[0].id,
        "night": await db.value("SELECT id FROM nights"),
    }


def stored(club):
    with closing(sqlite3.connect(club.host.db.path)) as database:
        return [line for line in database.iterdump() if '"uptime"' not in line]


async def slash(club, member, command, people):
    options = SLASH[command][0]
    named = {key: getattr(people, value) for key, value in options.items() if value in ("ann", "bob")}
    return answer_to(await member.slash(club.channel, command, **options | named))


async def tap(club, member, ids, name, arguments, picked):
    """Put the button within the member's reach, as a stale or shared panel would, and press it."""
    action, arguments = WIRING[TapHook][name].action, [ids.get(one, one) for one in arguments]
    value = picked and picked.format(**ids)
    item = (
        action.menu("x", [Option(key=value, label="x")], *arguments)
        if value
        else action.button("x", *arguments)
    )
    message = await club.env.bot.get_channel(club.channel.id).send(**layout.to_send(Screen("x", [[item]])))
    press = (
        member.select(message, [value], custom_id=item.custom_id)
        if value
        else member.click(message, custom_id=item.custom_id)
    )
    return answer_to(await press)


async def test_a_member_without_the_right_is_refused_in_private_and_nothing_changes(club, ids):
    before = stored(club)
    for command, (_, refusal) in SLASH.items():
        if refusal:
            answer = await slash(club, club.dan, command, club)
            assert (answer.ephemeral, refusal in answer.content) == (True, True), (command, answer.content)
    for *press, refusal in EVERY_TAP:
        if refusal:
            answer = await tap(club, club.dan, ids, *press)
            assert (answer.ephemeral, refusal in answer.content) == (True, True), (press, answer.content)
    assert stored(club) == before


async def test_what_is_open_to_all_answers_anyone(club, ids):
    for command in [command for command, (_, refusal) in SLASH.items() if refusal is OPEN]:
        assert SECRET in (await slash(club, club.dan, command, club)).content, command
    for *press, _ in [press for press in EVERY_TAP if press[-1] is OPEN]:
        assert SECRET in (await tap(club, club.dan, ids, *press)).content, press
    schema.check(club.env.http_requests)


async def test_being_in_the_campaign_or_organising_it_does_not_answer_for_someone_else(club, ids):
    before = stored(club)
    wrong = {
        "report-confirm": (club.ann, club.cat, club.admin),
        "report-dispute": (club.ann, club.cat, club.admin),
        "report-withdraw": (club.bob, club.cat, club.admin),
        "challenge-accept": (club.ann, club.cat, club.admin),
        "challenge-decline": (club.ann, club.cat, club.admin),
        "challenge-withdraw": (club.bob, club.cat, club.admin),
    }
    for name, members in wrong.items():
        for member in members:
            assert TAPS[name][2] in (await tap(club, member, ids, name, *TAPS[name][:2])).content
    for name in ("roster-refit", "roster-ride", "roster-job", "roster-exploded"):
        assert "Only the players" in (await tap(club, club.cat, ids, name, *TAPS[name][:2])).content
    assert stored(club) == before


async def test_one_server_sees_and_changes_nothing_of_anothers(club, ids):
    """Not even for someone who plays on the first and manages the second."""
    other = Club(club.env, "Elsewhere")
    other.ann = other.guild.add_member(
        club.ann.user,
        roles=[other.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))],
    )
    other.bob = other.guild.add_member(club.bob.user)
    await club.env.settle()
    before, makes_its_own = stored(club), ("ladder create", "campaign create", "setup")
    answers = [
        await slash(other, other.ann, command, other) for command in SLASH if command not in makes_its_own
    ]
    answers += [
        await tap(other, other.ann, ids, *press)
        for *press, _ in EVERY_TAP
        if press[0] not in ("ladder-create", "ladder-ask", "desk-retry")
    ]
    assert stored(club) == before

    answers += [await slash(other, other.ann, command, other) for command in makes_its_own]
    answers += [
        await slash(other, other.ann, command, other) for command in SLASH if "campaign" in SLASH[command][0]
    ]
    answers.append(answer_to(await other.ann.slash(other.channel, "gm log")))
    assert set(before) - set(stored(club)) <= {line for line in before if "sqlite_sequence" in line}
    for answer in answers:
        assert SECRET not in answer.content
        assert not answer.attachments
    for option in ("campaign", "winner"):
        offered = await other.ann.autocomplete(other.channel, "campaign report", option, "")
        assert {choice["name"] for choice in offered} <= {"Ladder", "Linear campaign"}
