"""Challenges, the messages that announce fixtures, and the whole fixture list."""

from collections.abc import Sequence
from itertools import groupby

from bot.campaigns.actions import fixture_lobbies, noticeboard, schedule
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.ladder import challenges
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.players.player_names import GUEST
from bot.campaigns.actions.subjects import mode_titles
from bot.campaigns.actions.tournaments import brackets
from bot.campaigns.screens import forces, publishing, report_form
from bot.campaigns.screens.publishing import drawer
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.games.store.games import GameRow
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.markup import shown
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import lines, size
from bot.servers.screens import channels
from rules.core import wording

ACCEPT = Action("challenge-accept", int)
DECLINE = Action("challenge-decline", int)
WITHDRAW = Action("challenge-withdraw", int)
PLAY = Action("fixture-play", int, int)  # 1 for the tapper's own on that fixture's bill
LIST = Action("fixtures", int, int)  # page

_STATES = {
    "played": "played",
    "declined": "declined",
    "expired": "expired",
    "cancelled": "called off",
    "undone": "undone",
    "asked": "not answered yet",
}
_BYES_SHOWN = 3
_MINE_SHOWN = 5
_A_PAGE, _A_HEADING, _A_LINE = 1700, 90, 26
"""In characters. A heading has a date and its round's byes, and a line a state besides its names."""


async def _title(host: Host, campaign: Campaign, fixture: Fixture) -> str:
    titles = await mode_titles(host.db.read, campaign.row.guild_id)
    return wording.plain(campaign.row.outside_game or titles.get(fixture.mode, fixture.mode))


def _ways_to_play(campaign: Campaign, fixture_id: int, *, on_its_bill: bool) -> list[Component]:
    play: list[Component] = [PLAY.button("Play", fixture_id, on_its_bill, highlight=on_its_bill)]
    report = report_form.buttons(campaign, "Report", fixture_id, on_its_bill=on_its_bill, first=True)
    return report if campaign.is_outside else play + report


@drawer(noticeboard.CHALLENGE)
async def _challenge(host: Host, campaign: Campaign, fixture_id: int) -> Screen:
    campaign, fixture = await fixture_lobbies.find(host.db.read, fixture_id, None)
    ranks, pings = (
        campaign.standings.ranks(),
        campaign.users(fixture.players[1:]) * (fixture.state == "asked"),
    )
    one, other = (
        shown(campaign.who(p), pings) + (f" (rank {ranks[p]})" if p in ranks else "") for p in fixture.players
    )
    text = f"⚔️ {campaign.title} · {one} challenges {other} to {await _title(host, campaign, fixture)}."
    if fixture.state == "asked":
        row = [
            ACCEPT.button("Accept", fixture.id, highlight=True),
            DECLINE.button("Decline", fixture.id),
            WITHDRAW.button("Withdraw", fixture.id),
        ]
        expiry = f"-# It expires {markup.when(fixture.due)}." if fixture.due else None
        return Screen(lines(text, expiry), [row], pings=pings)
    if fixture.state != "open":
        ended = "It expired." if fixture.state == "expired" else f"It was {_STATES[fixture.state]}."
        return Screen(lines(text, ended))
    if game := await fixture_lobbies.game_of(host.db.read, fixture):
        report = report_form.buttons(campaign, "Report", fixture.id) * (game.status == "lobby")
        return Screen(lines(text, f"Accepted: {shown(fixture_lobbies.place_of(game))}."), [report])
    how = (
        "Report it when you have played."
        if campaign.is_outside
        else "Play here, or on a real table and report it."
    )
    text = lines(text, f"Accepted, and {shown(schedule.due_words(fixture))}. {how}")
    return Screen(text, [_ways_to_play(campaign, fixture.id, on_its_bill=False)])


async def challenge(request: Request, campaign_id: int, user_id: int, mode: str | None) -> None:
    host, caller = request.host, request.caller
    campaign = await load(host.db.read, campaign_id, caller)
    campaign.entrant(caller.id, caller)
    channel_id = await _channel(request, campaign)
    await request.require_access(channel_id, [caller.id, user_id])
    work = challenges.challenge(host, caller, campaign_id, user_id, mode, channel_id)
    await publishing.publicly(request, work)


async def _channel(request: Request, campaign: Campaign) -> int:
    """An outside game needs no thread, so it needs no games channel."""
    return await (channels.results_channel if campaign.is_outside else channels.games_channel)(request)


async def _opened(tap: Tap, row: GameRow) -> None:
    if row.channel_id != tap.caller.channel_id or not tap.is_public:
        await tap.reply(f"Your lobby is open: {shown(fixture_lobbies.place_of(row))}.")


@ACCEPT.handler
async def _accept(tap: Tap, fixture_id: int) -> None:
    campaign, _ = await fixture_lobbies.find(tap.host.db.read, fixture_id, tap.caller)
    if lobby := await challenges.accept(tap.host, tap.caller, fixture_id, await _channel(tap, campaign)):
        await _opened(tap, lobby.row)
    elif not tap.is_public:
        await tap.reply(Screen("Accepted.", [_ways_to_play(campaign, fixture_id, on_its_bill=False)]))


@PLAY.handler
async def _play(tap: Tap, fixture_id: int, on_its_bill: int) -> None:
    channel_id = await channels.games_channel(tap)
    loaded = await fixture_lobbies.play(
        tap.host, tap.caller, fixture_id, channel_id, on_its_bill=bool(on_its_bill)
    )
    await _opened(tap, loaded.row)


def _byes(campaign: Campaign, in_round: Sequence[Fixture]) -> str | None:
    playing = {player for fixture in in_round for player in fixture.players}
    resting = [player for player in campaign.standings.order if player not in playing]
    if campaign.standings.rounds:
        # In a Swiss a bye scores, and a game that was called off or missed is not one.
        resting = list(campaign.standings.rested.get(in_round[0].round, ()))
    if not campaign.kind.scheduled or not resting or campaign.kind.in_order or in_round[0].kind != "battle":
        return None
    return f"-# Bye: {campaign.named(*resting) if len(resting) <= _BYES_SHOWN else 'everyone else'}"


def _who_goes_through(campaign: Campaign, listed: Sequence[Fixture]) -> str | None:
    seeded = campaign.standings.seeded
    tie = brackets.tie_of(campaign, listed[0]) if seeded and seeded.size > 2 else None
    if not (seeded and tie and tie.feeds):
        return None
    return f"-# Through from each heat: the best {seeded.through}, but never everyone."


def _how_to_report(campaign: Campaign) -> str:
    if campaign.is_outside:
        return "Tap **Report** when you have played."
    if command := campaign.kind.reported_with:
        return f"After a game on a real table, use `{command}`."
    return "After a game on a real table, tap **Report**."


@drawer(noticeboard.BILL)
async def _bill(host: Host, campaign: Campaign, bill: int) -> Screen:
    db = host.db.read
    listed = await fixtures.on_bill(db, bill)
    first, told, to_play = listed[0], [], []
    for fixture in listed:
        game = await fixture_lobbies.game_of(db, fixture)
        state = shown(fixture_lobbies.place_of(game)) if game else _STATES.get(fixture.state)
        players = shown(schedule.versus(campaign, fixture), [] if state else campaign.users(fixture.players))
        told.append(" · ".join(filter(None, [players, state])))
        to_play += [fixture] * (state is None)
    in_round = await fixtures.in_round(db, first.campaign_id, first.round) if campaign.kind.scheduled else []
    briefing = {part: wording.plain(text) for part, text in first.briefing.items()}
    text = lines(
        f"🗓️ {campaign.title} · {schedule.stage(campaign, first)}: **{await _title(host, campaign, first)}**",
        *told,
        _byes(campaign, in_round) if first.kind == "battle" and first in in_round[:1] else None,
        _who_goes_through(campaign, listed),
        *map(markup.shown, campaign.kind.notes(campaign, first.mode)),
        f"Side objectives: {briefing['objectives']}" if "objectives" in briefing else None,
        f"Reward: {briefing['reward']}" if "reward" in briefing else None,
        f"> {briefing['story']}" if "story" in briefing else None,
        f"-# It is {shown(schedule.due_words(to_play[0]))}. {_how_to_report(campaign)}" if to_play else None,
    )
    row: list[Component] = _ways_to_play(campaign, bill, on_its_bill=True) + forces.buttons(campaign)
    pings = campaign.users(player for fixture in to_play for player in fixture.players)
    return Screen(text, [row] if to_play else [], pings=pings)


def _pages(
    campaign: Campaign, rounds: list[list[Fixture]], taken: int
) -> list[list[tuple[list[Fixture], list[Fixture]]]]:
    """For each page, its rounds and the part of each that it holds. Lines are measured without being
    written, since there may be 10,000. `taken` is the room that the first page lacks."""
    widths = {
        key: size(wording.plain(one.name)) + len(GUEST) * one.guest for key, one in campaign.players.items()
    }
    made: list[list[tuple[list[Fixture], list[Fixture]]]] = [[]]
    for in_round in rounds:
        for fixture in in_round:
            needed = _A_LINE + sum([widths[player] + len(" v ") for player in fixture.players])
            opens = not made[-1] or made[-1][-1][0] is not in_round
            if taken + needed + _A_HEADING * opens > _A_PAGE and (made[-1] or taken):
                made.append([])
                taken, opens = 0, True
            if opens:
                made[-1].append((in_round, []))
            made[-1][-1][1].append(fixture)
            taken += needed + _A_HEADING * opens
    return made


async def listing(host: Host, caller: Caller, campaign_id: int, page: int) -> Screen:
    """The caller's own come first, with buttons."""
    db, now = host.db.read, host.db.now()
    everything = await fixtures.scheduled(db, campaign_id)
    campaign, playing = await load(db, campaign_id, caller), await fixtures.under_way(db, caller.server)
    me = campaign.find(caller.id)

    def line(fixture: Fixture, usual: str = "") -> str:
        state = (
            "under way"
            if fixture.id in playing
            else _STATES.get(fixture.state, shown(schedule.due_words(fixture)))
        )
        late = "⏰ " if schedule.overdue(fixture, now) and fixture.id not in playing else ""
        players = shown(schedule.versus(campaign, fixture))
        return f"{late}{players}" if state == usual else f"{late}{players} · {state}"

    mine = [one for one in everything if me and me.id in one.players and one.state != "played"][:_MINE_SHOWN]
    rounds = [list(same) for _, same in groupby(everything, lambda one: (one.kind, one.round))]
    yours = (
        ["**Yours next**", *(f"{schedule.stage(campaign, one)}: {line(one)}" for one in mine)] if mine else []
    )
    paged = _pages(campaign, rounds, size(lines(*yours)))
    page = min(page, len(paged) - 1)
    told = [] if page else yours
    for in_round, part in paged[page]:
        due = next((shown(schedule.due_words(one)) for one in in_round if one.state == "open"), "")
        told += [f"**{schedule.stage(campaign, part[0])}** {due}".strip(), *(line(one, due) for one in part)]
        told += filter(None, [_byes(campaign, in_round) if part[-1] is in_round[-1] else None])
    buttons, reports = list[Component](), list[Component]()
    for one in mine if me and page == 0 else []:
        rivals = wording.listed([campaign.players[p].name for p in one.players if me and p != me.id])
        if one.state == "open" and one.id not in playing:
            stage = schedule.stage(campaign, one)
            buttons += [] if campaign.is_outside else [PLAY.button(f"{stage}: play {rivals}", one.id, False)]
            reports += report_form.buttons(campaign, f"{stage}: report v {rivals}", one.id)
        elif one.state == "asked" and me and one.players[1] == me.id:
            buttons.append(ACCEPT.button(f"Accept {rivals}", one.id))
    text = lines(f"{campaign.title} · fixtures", *told or ["There are none now."])
    return Screen(text, [buttons, reports, page_buttons(LIST, page, len(paged), campaign_id)])


_decline = DECLINE.runs(challenges.decline)
_withdraw = WITHDRAW.runs(challenges.withdraw)
_list = LIST.runs(listing)
