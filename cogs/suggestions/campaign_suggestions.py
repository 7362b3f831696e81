"""Autocomplete for campaigns and what is in them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from bot.campaigns.actions import subjects
from bot.campaigns.actions.finding import meant
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.actions.players.player_names import GUEST
from bot.campaigns.store import campaigns as stored
from bot.campaigns.store.campaigns import CampaignRow
from bot.chat.commands import suggester
from bot.games.actions.lobby import lobbies
from bot.screens import markup
from bot.screens.requests import Request
from bot.screens.text import size
from cogs.game import mode_lines
from rules.campaigns.settings import LADDER
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.core.spelling import folded

_ENOUGH_NAMES = 1000
"""To pick Discord's 25 from, on a server with many large campaigns."""


def choices(offered: Iterable[tuple[str, str]], typed: str, before: str = "") -> list[tuple[str, str]]:
    """Discord shows 25, so the closest come first: typing more of any name brings it up."""
    wanted = folded(typed)
    fitting = [
        (name, value)
        for name, value in offered
        if wanted in folded(name) and max(size(before + name), size(before + value)) <= 100
    ]
    fitting.sort(key=lambda one: (folded(one[0]) != wanted, not folded(one[0]).startswith(wanted)))
    return [(before + name, before + value) for name, value in fitting]


async def _campaign(request: Request) -> CampaignRow | None:
    db = request.host.db.read
    try:
        return await stored.get(db, await meant(db, request.caller, request.option("campaign")))
    except RefusedError:
        return None


@suggester
async def campaigns(request: Request, typed: str) -> list[tuple[str, str]]:
    rows = await stored.on_server(request.host.db.read, request.caller.guild_id or 0)
    return choices(((row.name, row.name) for row in rows), typed)


@suggester
async def ladders(request: Request, typed: str) -> list[tuple[str, str]]:
    rows = await stored.on_server(request.host.db.read, request.caller.guild_id or 0)
    return choices(((row.name, row.name) for row in rows if row.kind == LADDER), typed)


@suggester
async def games(request: Request, typed: str) -> list[tuple[str, str]]:
    """Ours, those that this server has had before, and whatever is being typed."""
    db, guild_id = request.host.db.read, request.caller.guild_id or 0
    ours = [(game, mode) for game, _, mode in await lobbies.modes(db, guild_id) if mode.listed]
    offered = {
        "All my modes": subjects.EVERY_MODE,
        **{game.title: game.title for game, _ in ours},
        **{mode.title: mode.key for _, mode in ours},
        **{
            row.outside_game: row.outside_game
            for row in await stored.on_server(db, guild_id)
            if row.outside_game
        },
    }
    if typed.strip() and folded(typed) not in map(folded, offered):
        return [
            *choices(offered.items(), typed),
            (f"{typed.strip()} · a game that I don't run", typed.strip()),
        ]
    return choices(offered.items(), typed)


@suggester
async def modes(request: Request, typed: str) -> list[tuple[str, str]]:
    """Only those that count in the campaign, once that is known, so none for an outside game."""
    db, guild_id = request.host.db.read, request.caller.guild_id or 0
    live = [row for row in await stored.on_server(db, guild_id) if not row.ended_at]
    if request.command.endswith("create"):
        subject = await subjects.read(db, guild_id, request.option("game"), None)
        return [] if subject.outside_game else await mode_lines(request, typed)
    kind = LADDER if request.command.startswith(LADDER) else None
    rows = [row for row in live if kind in (None, row.kind)]
    with suppress(RefusedError):
        known = await meant(db, request.caller, request.option(kind or "campaign"), kind=kind)
        rows = [row for row in rows if row.id == known]
    every = await lobbies.modes(db, guild_id)
    taken = {
        mode.key for game, _, mode in every if not rows or any(row.takes(game.key, mode.key) for row in rows)
    }
    return [(line, key) for line, key in await mode_lines(request, typed) if key in taken]


@suggester
async def players(request: Request, typed: str) -> list[tuple[str, str]]:
    """Completes the last of several names. Until the campaign is known, it offers those of every live one."""
    db, row = request.host.db.read, await _campaign(request)
    rows = (
        [row]
        if row
        else [one for one in await stored.on_server(db, request.caller.guild_id or 0) if not one.ended_at]
    )
    earlier, comma, last = typed.rpartition(",")
    known: dict[tuple[str, int | None], None] = {}
    wanted = folded(last)
    for one in rows:
        if len(known) < _ENOUGH_NAMES:
            there = (player for player in (await stored.players(db, one.id)).values() if player.entered)
            known |= {(p.name, p.user_id): None for p in there if wanted in folded(p.name + GUEST)}
    namesakes = Counter(folded(name) for name, _ in known)
    offered = []
    for name, user in known:
        if namesakes[folded(name)] == 1:
            offered.append((name, name))
        else:
            offered.append((name, markup.mention(user)) if user else (name + GUEST, name + GUEST))
    return choices(offered, last, f"{earlier}, " if comma else "")


async def _from_garage(request: Request, typed: str, *, jobs: bool) -> list[tuple[str, str]]:
    options: list[Option] = []
    if row := await _campaign(request):
        garage = await lasting_mobs.garage(request.host.db.read, row)
        options = garage.jobs if jobs else garage.sheets
    return choices(((option.label, option.key) for option in options), typed)


@suggester
async def jobs(request: Request, typed: str) -> list[tuple[str, str]]:
    return await _from_garage(request, typed, jobs=True)


@suggester
async def sheets(request: Request, typed: str) -> list[tuple[str, str]]:
    return await _from_garage(request, typed, jobs=False)
