"""What anyone can read of a mob campaign: its charter, its standings with their chart, and its chronicle."""

from datetime import UTC, datetime

from bot.campaigns.screens.standings_post import timing
from bot.mobs.actions import chronicles
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.screens import chronicle_text, menus
from bot.mobs.store import battle_rows, chronicle_rows, mob_rows
from bot.render.cards.trends import MOST_LINES, Trend, draw_trends
from bot.runtime.host import Caller, Host
from bot.runtime.workers import REPLAY
from bot.screens import forms, markup, taps
from bot.screens.pictures import drawn
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import TEXT_LIMIT, lines, size
from rules.core import wording
from rules.core.engine.decisions import Option
from rules.mobs import charter as rules

# Each takes a campaign's id, and most then a page.
CHARTER = Action("mob-charter", int, int)
STANDINGS = Action("mob-standings", int, int)
UNMET = Action("mob-unmet", int, int)
CHRONICLE = Action("mob-chronicle", int, int)
MARKDOWN = Action("mob-markdown", int)
REMOVE_NOTE = Action("mob-note-remove", int)

LAST = 10**6
"""A page number past any other."""


def _paged(
    action: Action, camp: MobCampaign, title: str, parts: list[str], page: int, *rows: list[Component]
) -> Screen:
    return taps.paged_text(action, parts, page, camp.id, title=f"{camp.campaign.title} · {title}", rows=rows)


async def charter(host: Host, caller: Caller, camp: MobCampaign, page: int = 0) -> Screen:
    campaign, values = camp.campaign, camp.campaign.row.settings
    deputies = wording.listed(
        [
            campaign.named(player.id) if (player := campaign.find(user)) else markup.mention(user)
            for user in await chronicle_rows.deputies(host.db.read, camp.id)
        ]
    )
    parts = [
        f"Started {markup.when(campaign.row.started_at, 'D')}."
        if campaign.row.started_at
        else "It has not started.",
        timing(campaign) or "It has no last day.",
        f"Run by this server's organisers, with {deputies} as deputy."
        if deputies
        else "Run by this server's organisers.",
        *(forms.setting_line(one, values) for one in campaign.kind.settings),
        *(
            f"**{title}**: {wording.plain(values[key])}"
            for key, title in rules.TEXTS.items()
            if values.get(key)
        ),
    ]
    rows: list[list[Component]] = []
    if await campaign.is_organiser(host.db.read, caller) and not campaign.row.ended_at:
        parts.append("-# Write house rules, the venue and more with this command's `part` and `text`.")
        rows = [[forms.OPEN.button("Settings", "campaign", camp.id)]]
    return _paged(CHARTER, camp, "the charter", parts, page, *rows)


@CHARTER.handler
async def _charter(tap: Tap, campaign_id: int, page: int) -> None:
    await tap.show(await charter(tap.host, tap.caller, await menus.by_id(tap, campaign_id), page))


async def _chart(host: Host, camp: MobCampaign, players: list[int]) -> Attachment:
    noted = [one for one in await mob_rows.ratings(host.db.read, camp.id) if one[0] in players]
    start, end = noted[0][1], max(noted[-1][1], camp.campaign.row.ended_at or host.db.now())
    trends = [
        Trend(
            camp.rows[player].summary.name,
            [((at - start) / max(1, end - start), value) for whose, at, value in noted if whose == player],
        )
        for player in players
    ]
    first, last = (f"{day.day} {day:%b}" for day in (datetime.fromtimestamp(at, UTC) for at in (start, end)))
    moves = "; ".join(f"{one.name} from {one.points[0][1]} to {one.points[-1][1]}" for one in trends)
    alt, chart = f"Ratings from {first} to {last}: {moves}", (trends, (first, last), camp.charter.end_rating)
    return await drawn(
        host, camp.campaign.row.guild_id, "ratings.png", alt, draw_trends, "Mob ratings", *chart
    )


async def standings(host: Host, camp: MobCampaign, page: int = 0) -> Screen:
    campaign, mobs = camp.campaign, camp.founded
    ranks = (await campaign.kind.table(host.db.read, campaign)).ranks
    order = [player for player in ranks if player in mobs]
    if not order:
        return Screen(f"{campaign.title} has no standings until it has started, and has a mob.")
    count = -(-len(order) // MOST_LINES)
    page = min(page, count - 1)
    listed, told = order[page * MOST_LINES :][:MOST_LINES], []
    for player in listed:
        record = campaign.standings.record(player)
        figures = f"**{mobs[player].rating}** · {record.wins} won of {record.games}"
        told.append(f"**{ranks[player]}** {camp.name(player)} {campaign.named(player)} · {figures}")
    goal = f"The top rating wins, once a post-game leaves a mob at {camp.charter.end_rating}."
    text = lines(
        f"{campaign.title} · standings",
        *told,
        timing(campaign),
        f"-# {goal}" if camp.charter.end_rating and campaign.row.status == "running" else None,
    )
    others: list[Component] = [
        UNMET.button("Who has not met", camp.id, 0),
        CHRONICLE.button("Chronicle", camp.id, LAST),
    ]
    return Screen(
        text, [page_buttons(STANDINGS, page, count, camp.id), others], [await _chart(host, camp, listed)]
    )


@STANDINGS.handler
async def _standings(tap: Tap, campaign_id: int, page: int) -> None:
    await tap.show(await standings(tap.host, await menus.by_id(tap, campaign_id), page))


@UNMET.handler
async def _unmet(tap: Tap, campaign_id: int, page: int) -> None:
    camp = await menus.by_id(tap, campaign_id)
    fought = [players for _, players, _ in await battle_rows.fought(tap.host.db.read, camp.id)]
    strangers = {player: list[int]() for player in camp.founded}
    for one, other in rules.unmet(list(strangers), fought):
        strangers[one].append(other)
        strangers[other].append(one)
    told = []
    for player in sorted(strangers, key=lambda one: not camp.owns(tap.caller, one)):
        if others := [wording.plain(camp.rows[one].summary.name) for one in strangers[player]]:
            more = f" and {len(others) - 12} more" if len(others) > 12 else ""
            told.append(f"{camp.name(player)}: {', '.join(others[:12])}{more}")
    back: list[Component] = [STANDINGS.button("Standings", camp.id, 0)]
    await tap.show(_paged(UNMET, camp, "who has not met whom", told or ["Everyone has met."], page, back))


async def chronicle(host: Host, caller: Caller, camp: MobCampaign, page: int = LAST) -> Screen:
    db, title = host.db.read, f"{camp.campaign.title} · the chronicle"
    numbers = await battle_rows.numbers(db, camp.id)
    room = TEXT_LIMIT - 100 - size(title)
    shown = await host.workers.run(
        caller.server, REPLAY, chronicle_text.page, host.db.path, camp.id, numbers, page, room
    )
    notes = [
        Option(key=str(line.id), label=" ".join(line.text.split()), detail=line.author)
        for line in await chronicles.removable(db, camp, caller, shown.notes)
    ]
    rows: list[list[Component]] = [
        page_buttons(CHRONICLE, shown.number, shown.of, camp.id),
        [REMOVE_NOTE.menu("Remove a note", notes, camp.id)],
        [MARKDOWN.button("Export as Markdown", camp.id)],
    ]
    return Screen(lines(title, shown.text), rows)


async def _as_markdown(host: Host, camp: MobCampaign) -> bytes:
    db, campaign, mobs = host.db.read, camp.campaign, camp.founded
    standings = [
        f"| {rank} | {camp.name(player)} | {campaign.named(player)} | {mobs[player].rating} |"
        for player, rank in (await campaign.kind.table(db, campaign)).ranks.items()
        if player in mobs
    ]
    ending = "Final standings" if campaign.row.ended_at else "Standings"
    table = ["| Rank | Mob | Player | Rating |", "|---|---|---|---|", *standings]
    head, foot = f"# {wording.plain(campaign.row.name)}", "\n".join([f"\n## {ending}\n", *table, ""])
    numbers = await battle_rows.numbers(db, camp.id)
    return await host.workers.run(
        campaign.row.guild_id, REPLAY, chronicle_text.markdown, host.db.path, camp.id, numbers, head, foot
    )


@CHRONICLE.handler
async def _chronicle(tap: Tap, campaign_id: int, page: int) -> None:
    await tap.show(await chronicle(tap.host, tap.caller, await menus.by_id(tap, campaign_id), page))


@MARKDOWN.handler
async def _markdown(tap: Tap, campaign_id: int) -> None:
    camp = await menus.by_id(tap, campaign_id)
    file = Attachment("chronicle.md", await _as_markdown(tap.host, camp))
    await tap.reply(Screen(f"The chronicle of {camp.campaign.title}. Dates are in UTC.", files=[file]))


@REMOVE_NOTE.handler
async def _remove_note(tap: Tap, campaign_id: int) -> None:
    await chronicles.remove(tap.host, tap.caller, campaign_id, taps.number(tap.picked))
    await _chronicle(tap, campaign_id, LAST)
