"""The organiser's one view of everything that is disputed or overdue."""

from collections.abc import Awaitable, Callable

from bot.campaigns.actions import (
    fixture_lobbies,
    held_posts,
    history_text,
    open_matters,
    running_games,
    schedule,
)
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.real_tables import reported_games
from bot.campaigns.screens.result_posts import particulars, reporter
from bot.campaigns.store.fixtures import Fixture
from bot.campaigns.store.reports import ReportRow
from bot.games.store.games import GameRow
from bot.runtime.host import Caller, Host
from bot.screens import markup, taps
from bot.screens.markup import shown
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action, TapHook
from bot.screens.text import clipped, lines
from rules.core import wording
from rules.core.engine.decisions import Option

DESK = Action("desk", int)  # page
OPEN = Action("desk-open")
COUNT = Action("desk-count", int)  # report
COUNT_FOR = Action("desk-count-for", int)  # report
THROW_OUT = Action("desk-throw-out", int)  # report
WALKOVER = Action("desk-walkover", int)  # fixture
EXTEND = Action("desk-extend", int)  # fixture
CANCEL = Action("desk-cancel", int)  # fixture
RETRY = Action("desk-retry")
AWARD_GAME = Action("desk-award-game", int)
END_GAME = Action("desk-end-game", int)

_A_PAGE = 8
_EVERYONE = "0"


def _line(campaign: Campaign, matter: ReportRow | Fixture | GameRow) -> str:
    if isinstance(matter, GameRow):
        place, began = shown(fixture_lobbies.place_of(matter)), markup.when(matter.created_at)
        return f"🐌 {campaign.title} · {place} began {began}, and is running long"
    if isinstance(matter, Fixture):
        players, due = shown(schedule.versus(campaign, matter)), shown(schedule.due_words(matter))
        return f"⏰ {campaign.title} · {schedule.stage(campaign, matter)}: {players}, {due}"
    told = shown(history_text.outcome(campaign, matter.result))
    if matter.disputer:
        return f"⚖️ {campaign.title} · {campaign.named(matter.disputer)} disputes that {told}"
    if matter.duplicate:
        return f"⚠️ {campaign.title} · {told}, which looks like a duplicate of {matter.duplicate}"
    return f"📝 {campaign.title} · nobody has confirmed that {told}"


def _option(number: int, campaign: Campaign, matter: ReportRow | Fixture | GameRow) -> Option:
    if isinstance(matter, GameRow):
        return Option(key=f"game {matter.id}", label=f"{number}. {matter.name}", detail=campaign.row.name)
    kind, players = (
        ("fixture", matter.players) if isinstance(matter, Fixture) else ("report", matter.result.players)
    )
    label = f"{number}. {' v '.join(campaign.players[player].name for player in players)}"
    return Option(key=f"{kind} {matter.id}", label=label, detail=campaign.row.name)


async def view(host: Host, caller: Caller, page: int, news: str | None = None) -> Screen:
    matters = await open_matters.matters(host, caller)
    held = await held_posts.waiting(host.db.read, caller.server)
    warnings = [
        f"📪 I can't post in {markup.channel(channel)}, so {wording.counted(count, 'post')} must wait. Let me view it, "
        "send messages and attach files there, or pick another results channel in `/setup`."
        for channel, count in held.most_common(1)
    ]
    news, retry = lines(news, *warnings), [RETRY.button("Try the channel again")] * bool(held)
    if not matters:
        return Screen(lines(news, "Nothing is disputed or overdue."), [retry])
    listed, turning = taps.paged(list(enumerate(matters, 1)), _A_PAGE, DESK, page)
    text = lines(
        news,
        f"**The desk** · {wording.counted(len(matters), 'thing')} to settle",
        *(clipped(f"**{number}** {_line(*matter)}", 200) for number, matter in listed),
    )
    menu = OPEN.menu("Pick one to settle", [_option(number, *matter) for number, matter in listed])
    return Screen(text, [[menu], [*turning, *retry]])


_page = DESK.runs(view)


@RETRY.handler
async def _retry(tap: Tap) -> None:
    await held_posts.try_now(tap.host, tap.caller)
    await tap.show("I am trying it now. If it works, the posts follow.")


def _winners(campaign: Campaign, players: list[int], wording: str, everyone: str = "") -> list[Option]:
    each = [Option(key=str(player), label=f"{campaign.players[player].name} {wording}") for player in players]
    return [*each, Option(key=_EVERYONE, label=everyone)] if everyone else each


@OPEN.handler
async def _open(tap: Tap) -> None:
    db, back = tap.host.db.read, DESK.button("Back", 0)
    kind, _, subject = tap.picked.partition(" ")
    rows: list[list[Component]]
    if kind == "report":
        campaign, report = await reported_games.find(db, taps.number(subject), tap.caller)
        detail = await particulars(tap.host, campaign, report.result)
        text = lines(_line(campaign, report), f"{detail} · reported by {reporter(campaign, report)}")
        winners = _winners(campaign, report.result.players, "won", "They shared the win")
        rows = [
            [COUNT_FOR.menu("Count it with another winner", winners, report.id)],
            [
                COUNT.button(
                    "Count it as reported", report.id, highlight=not (report.disputer or report.duplicate)
                ),
                THROW_OUT.button("Throw it out", report.id),
                back,
            ],
        ]
    elif kind == "game":
        campaign, game = await running_games.find(db, taps.number(subject), tap.caller)
        text = lines(_line(campaign, game), "It counts if it is finished. Either ruling ends it at once.")
        players = [] if campaign.kind.reported_with else await running_games.players_of(db, game)
        rows = [
            [AWARD_GAME.menu("Give a walkover", _winners(campaign, players, "wins by walkover"), game.id)],
            [END_GAME.button("End it with no result", game.id, danger=True), back],
        ]
    else:
        campaign, fixture = await fixture_lobbies.find(db, taps.number(subject), tap.caller)
        text = _line(campaign, fixture)
        winners = _winners(campaign, fixture.players, "wins by walkover", "They all forfeit")
        rows = [
            [WALKOVER.menu("Give a walkover", winners, fixture.id)],
            [
                EXTEND.button("Give more time", fixture.id, highlight=True),
                CANCEL.button("Cancel the fixture", fixture.id),
                back,
            ],
        ]
    await campaign.require_organiser(db, tap.caller)
    await tap.show(Screen(text, rows))


def _ruling(action: Action, rule: Callable[..., Awaitable[None]], news: str) -> TapHook:
    """A menu's ruling is also given the player who was picked."""

    async def handle(tap: Tap, subject: int) -> None:
        await rule(tap.host, tap.caller, subject, *map(taps.number, tap.all_picked[:1]))
        await tap.show(await view(tap.host, tap.caller, 0, f"✅ {news}"))

    return action.handler(handle)


_count = _ruling(COUNT, reported_games.settle, "It counts.")
_count_for = _ruling(COUNT_FOR, reported_games.settle, "It counts.")
_throw_out = _ruling(THROW_OUT, reported_games.throw_out, "It is thrown out.")
_walkover = _ruling(WALKOVER, open_matters.walkover, "The fixture is settled.")
_extend = _ruling(EXTEND, open_matters.extend, "They have more time.")
_cancel = _ruling(CANCEL, open_matters.cancel, "The fixture is cancelled.")
_award_game = _ruling(AWARD_GAME, running_games.rule, "The game is decided.")
_end_game = _ruling(END_GAME, running_games.rule, "The game is ended.")
