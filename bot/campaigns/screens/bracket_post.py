"""A knockout's bracket, as a picture and as text."""

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.screens.publishing import drawer
from bot.render.cards.bracket import BracketLine, BracketRound, BracketTie, draw_bracket
from bot.runtime.host import Caller, Host
from bot.screens.pictures import drawn
from bot.screens.screen import Attachment, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import lines, pages
from rules.campaigns import knockout, scores
from rules.campaigns.history import Seeded
from rules.campaigns.knockout import Bracket, Tie
from rules.core import wording

PAGE = Action("bracket", int, int)  # page
OPEN = Action("bracket-open", int)

_TO_PLAY = "⏳ "
_IN_ALT_TEXT = 16


def _seeds(seeded: Seeded) -> dict[int, int]:
    return {player: seed for seed, player in enumerate(seeded.players, 1)}


def _line(campaign: Campaign, seeds: dict[int, int], tie: Tie) -> str:
    """Those who went through are in bold."""
    result, through = tie.result, tie.through or []
    names = [
        f"**{name}**" if player in through else name
        for player in ([*result.winners, *result.losers] if result else tie.players)
        if (name := f"{campaign.named(player)} ({seeds[player]})")
    ]
    if tie.unknown:
        return " v ".join([*names, "to be decided"])
    if result:
        note = "walkover" if result.source == "walkover" else scores.written(result)
    else:
        note = "" if tie.is_to_play else "bye" if names else "nobody is left"
    return _TO_PLAY * tie.is_to_play + " · ".join(filter(None, [" v ".join(names), note]))


def _text(campaign: Campaign, seeded: Seeded, rounds: Bracket) -> list[str]:
    told, seeds = [], _seeds(seeded)
    for number, ties in enumerate(rounds, 1):
        known = [_line(campaign, seeds, tie) for tie in ties if tie.players or not tie.unknown]
        to_come = len(ties) - len(known)
        told += [f"-# {knockout.round_name(seeded, number)}", *known]
        told += [f"{wording.counted(to_come, 'game')} to be decided"] * bool(to_come)
    return told


async def picture(host: Host, campaign: Campaign, me: int | None) -> Attachment:
    seeded, rounds = campaign.standings.seeded, campaign.standings.bracket()
    assert seeded
    seeds, name = _seeds(seeded), campaign.row.name

    def drawable(tie: Tie) -> BracketTie:
        figures = tie.result.score if tie.result else {}
        seated = [
            BracketLine(
                campaign.players[one].name,
                seeds[one],
                one in (tie.through or ()),
                figures.get(one, ""),
                one == me,
            )
            for one in tie.players
        ]
        return BracketTie([*seated, *[BracketLine("")] * tie.unknown], tie.feeds)

    shown = [
        BracketRound(knockout.round_name(seeded, number), list(map(drawable, ties)))
        for number, ties in enumerate(rounds, 1)
    ]
    now = next(
        (one for one in shown if not all(any(p.through for p in tie.lines) for tie in one.ties)), shown[-1]
    )
    games = "; ".join(
        " v ".join(one.name or "undecided" for one in tie.lines) for tie in now.ties[:_IN_ALT_TEXT]
    )
    alt = f"Bracket of {name}. {now.name}: {games}"
    return await drawn(host, campaign.row.guild_id, "bracket.png", alt, draw_bracket, name, shown)


async def _screen(host: Host, campaign: Campaign, page: int | None, me: int | None) -> Screen:
    """With no `page`, the first that has a game to play, or else the last."""
    seeded = campaign.standings.seeded
    if not seeded:
        return Screen(f"{campaign.title} has no bracket now.")
    paged = pages(_text(campaign, seeded, campaign.standings.bracket()), 1700)
    playing = next((at for at, text in enumerate(paged) if _TO_PLAY in text), len(paged) - 1)
    page = playing if page is None else min(page, len(paged) - 1)
    legend = "-# Seeds are in brackets. Bold went through, and ⏳ is to play: see `/campaign fixtures`."
    text = lines(f"{campaign.title} · bracket", paged[page], legend)
    return Screen(
        text, [page_buttons(PAGE, page, len(paged), campaign.row.id)], [await picture(host, campaign, me)]
    )


@drawer(noticeboard.BRACKET)
async def _kept_up(host: Host, campaign: Campaign, subject: int) -> Screen:
    return await _screen(host, campaign, None, None)


async def _asked_for(host: Host, caller: Caller, campaign_id: int, page: int | None = None) -> Screen:
    campaign = await load(host.db.read, campaign_id, caller)
    me = campaign.find(caller.id)
    return await _screen(host, campaign, page, me.id if me else None)


_page, _open = PAGE.runs(_asked_for), OPEN.runs(_asked_for)
