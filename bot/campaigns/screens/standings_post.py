"""The standings, as a picture and as text, and the results behind them."""

from collections.abc import Sequence

from bot.campaigns.actions import endings, history_text, noticeboard
from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.endings import last_minute
from bot.campaigns.actions.loading import load
from bot.campaigns.actions.standings import results_sheet, standings_rows
from bot.campaigns.actions.standings.league_table import Column, LeagueTable
from bot.campaigns.actions.standings.standings_rows import StandingsPlace
from bot.campaigns.actions.subjects import mode_titles
from bot.campaigns.screens import bracket_post
from bot.campaigns.screens.publishing import drawer
from bot.campaigns.store import campaigns, entries
from bot.render.cards.standings import StandingsRow, draw_standings
from bot.runtime.host import Caller, Host
from bot.runtime.workers import REPLAY
from bot.screens.markup import shown
from bot.screens.pictures import drawn
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.taps import Action, paged
from bot.screens.text import TEXT_LIMIT, lines, size
from rules.campaigns.standings import Record
from rules.core import wording

PAGE = Action("standings", int, int)  # page
MINE = Action("my-rank", int)
RESULTS = Action("results", int, int)  # page

_A_PAGE = 20
_RESULTS_A_PAGE = 8
_RECENT = 3


def timing(campaign: Campaign) -> str | None:
    row = campaign.row
    if row.ended_at:
        return shown(endings.verdict(campaign))
    if row.status == "final":
        return "The knockout decides it." if campaign.cut else campaign.kind.during_final
    ends = ""
    if campaign.cut:
        ends = f"The top {campaign.cut} go on to a knockout."
    if row.ends_at:
        last, with_final = shown(last_minute(row.ends_at)), campaign.kind.has_final(campaign) and not ends
        ends = f"Ends {last}, with a final." if with_final else f"Ends {last}. {ends}"
    return f"{campaign.kind.outline(campaign)} {ends}".strip() or None


def _overtime(campaign: Campaign, now: int) -> str | None:
    if campaign.row.status != "running" or not campaign.time_is_up(now):
        return None
    until = shown(last_minute(endings.last_finish(campaign) or 0))
    return (
        f"Time is up. It waits for its last reports and games. After {until}, an organiser may decide a game."
    )


def tally(wins: int, shared: int, losses: int) -> str:
    return f"{wins}–{shared}–{losses}" if shared else f"{wins}–{losses}"


def _record(record: Record) -> str:
    return f"{record.wins}W {f'{record.shared}S ' if record.shared else ''}{record.losses}L"


def _line(place: StandingsPlace, columns: Sequence[Column]) -> str:
    me = place.player.id
    figures = [f"{column.values[me]} {column.unit}".strip() for column in columns if me in column.values]
    if place.rank is None:
        return " · ".join(
            [f"**–** {shown(addressed(place.player))}", _record(place.record), *figures[:1], "withdrawn"]
        )
    move = f" {'▲' if place.move > 0 else '▼'}{abs(place.move)}" if place.move else ""
    return " · ".join(
        [
            f"**{place.rank}** {shown(addressed(place.player))}{move}",
            _record(place.record),
            *figures,
            *_unplayed(place.record),
        ]
    )


def _unplayed(record: Record) -> list[str]:
    counts = {"walkover": record.walkovers + record.unopposed, "bye": record.byes}
    return [wording.counted(count, what) for what, count in counts.items() if count]


def _has_ties(table: LeagueTable) -> bool:
    scores = [score for player in table.ranks if (score := table.columns[0].values[player])]
    return bool(table.tie_break) and len(set(scores)) < len(scores)


def _legend(places: Sequence[StandingsPlace], columns: Sequence[Column]) -> str:
    parts = ["Wins", *["shared wins"] * any(place.record.shared for place in places), "losses"]
    parts += [column.heading.lower() for column in columns if not column.unit]
    arrows = " ▲▼ are places moved lately." if any(place.move for place in places) else ""
    return f"-# {wording.listed(parts)}.{arrows}"


async def _picture(
    host: Host,
    campaign: Campaign,
    places: Sequence[StandingsPlace],
    columns: Sequence[Column],
    me: int | None,
) -> Attachment:
    with_shared = any(place.record.shared for place in places)

    def row(place: StandingsPlace) -> StandingsRow:
        one = place.record
        record = "–".join(map(str, [one.wins, *[one.shared] * with_shared, one.losses]))
        cells = (record, *(str(column.values.get(place.player.id, "–")) for column in columns))
        return StandingsRow(place.rank, place.player.name, cells, place.move, place.player.id == me)

    headings = ["W–S–L" if with_shared else "W–L", *(column.heading for column in columns)]
    rows = list(map(row, places))
    alt = f"Standings of {campaign.row.name}: " + "; ".join(
        f"{one.rank or 'withdrawn'} {one.name}, {one.cells[0]}" for one in rows
    )
    owner, name = campaign.row.guild_id, campaign.row.name
    return await drawn(host, owner, "standings.png", alt, draw_standings, name, headings, rows)


def _recent_moves(campaign: Campaign) -> list[str]:
    return [
        "-# "
        + ", ".join(f"{campaign.named(move.player)} {history_text.arrow(move)}" for move in shift.moves[:2])
        for shift in standings_rows.recent_shifts(campaign)[:_RECENT]
    ]


async def table(host: Host, campaign: Campaign, page: int | None, viewer: Caller | None) -> Screen:
    """With no `page`, the viewer's own."""
    ranked = await campaign.kind.table(host.db.read, campaign)
    places, me = standings_rows.places(campaign, ranked), campaign.find(viewer.id) if viewer else None
    mine = next((index for index, place in enumerate(places) if place.rank and place.player is me), None)
    page = (mine or 0) // _A_PAGE if page is None else page
    listed, turning = paged(places, _A_PAGE, PAGE, page, campaign.row.id)
    you = None
    if mine is not None:
        you = f"You are rank **{places[mine].rank}** of {len(ranked.ranks)}."
        if campaign.row.status == "running":
            you = f"{you} {campaign.kind.for_a_game}".strip()
    elif viewer and campaign.row.status == "running" and campaign.kind.takes_more(campaign):
        you = f"You are not in it. The way in is `{campaign.kind.command} join`."
    text = lines(
        f"{campaign.title} · standings",
        *(_line(place, ranked.columns) for place in listed),
        _legend(listed, ranked.columns),
        f"-# {endings.tie_break(ranked)}" if _has_ties(ranked) else None,
        _overtime(campaign, host.db.now()) or timing(campaign),
        "-# An earlier result has changed, and these are being worked out again."
        if campaign.row.replaying
        else None,
        you,
    )
    if recent := _recent_moves(campaign):
        longer = lines(text, "Recent moves:", *recent)
        text = longer if size(longer) <= TEXT_LIMIT else text
    others: list[Component] = [RESULTS.button("Results", campaign.row.id, 0)]
    if turning:
        others.insert(0, MINE.button("My rank", campaign.row.id))
    if campaign.standings.seeded:
        others.append(bracket_post.OPEN.button("Bracket", campaign.row.id))
    if viewer and campaign.standings.seeded and not campaign.cut:
        picture = await bracket_post.picture(host, campaign, me.id if me else None)
    else:
        picture = await _picture(host, campaign, listed, ranked.columns, me.id if me else None)
    return Screen(text, [turning, others], [picture])


@drawer(noticeboard.STANDINGS)
async def _kept_up(host: Host, campaign: Campaign, subject: int) -> Screen:
    return await table(host, campaign, 0, None)


async def _paged(host: Host, caller: Caller, campaign_id: int, page: int | None = None) -> Screen:
    return await table(host, await load(host.db.read, campaign_id, caller), page, caller)


_page, _mine = PAGE.runs(_paged), MINE.runs(_paged)


@RESULTS.handler
async def _results(tap: Tap, campaign_id: int, page: int) -> None:
    db = tap.host.db.read
    last = await entries.last_number(db, campaign_id)
    campaign = await load(db, campaign_id, tap.caller)
    numbers, turning = paged(range(last, 0, -1), _RESULTS_A_PAGE, RESULTS, page, campaign_id)
    listed = await entries.numbered(db, campaign_id, numbers[-1], numbers[0]) if numbers else []
    told = [
        f"**{stored.number}** {'(void) ' if stored.voided else ''}{shown(history_text.summary(campaign, stored.entry))}"
        for stored in reversed(listed)
    ]
    text = lines(f"{campaign.title} · results, newest first", *told or ["None yet."])
    await tap.show(Screen(text, [turning, [PAGE.button("Standings", campaign_id, 0)]]))


async def export(host: Host, caller: Caller, campaign_id: int) -> Screen:
    campaign = await load(host.db.read, campaign_id, caller)
    titles = None if campaign.is_outside else await mode_titles(host.db.read, caller.server)
    async with host.bulk.take(caller.server):
        history = await entries.listed(host.db.read, campaign_id)
        named = {key: one.name for key, one in (await campaigns.players(host.db.read, campaign_id)).items()}
        results = await host.workers.run(
            caller.server, REPLAY, results_sheet.results_csv, history, named, titles
        )
    ranked = await campaign.kind.table(host.db.read, campaign)
    files = [
        Attachment("standings.csv", standings_rows.standings_csv(campaign, ranked)),
        Attachment("results.csv", results),
    ]
    return Screen(f"{campaign.title}, for a spreadsheet. Dates are in UTC.", files=files)
