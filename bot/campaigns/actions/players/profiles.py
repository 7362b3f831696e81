"""One person's record on a server."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.campaigns.actions.campaign import Campaign, Kind, mode_titles, of_row
from bot.campaigns.actions.finding import meant
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.database import Reader
from bot.runtime.host import Caller
from bot.runtime.sentences import Mention, sentence
from rules.campaigns.history import Played
from rules.core.model import RefusedError

Tally = Counter[str]
"""Counts of "wins", "shared" and "losses"."""


@dataclass
class PlayerProfile:
    campaign: Campaign
    """The one that the rank and rating are from. The tallies and titles cover them all."""
    player: PlayerRow
    rank: int | None
    career: Sequence[tuple[int, int]]
    titles: list[str] = field(default_factory=list)
    total: Tally = field(default_factory=Counter)
    walkovers: Tally = field(default_factory=Counter)
    scenarios: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Counter))
    wagons: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Counter))
    rivals: defaultdict[int | str, Tally] = field(default_factory=lambda: defaultdict(Counter))
    """By account, or by name for those who have none."""
    rival_names: dict[int | str, str] = field(default_factory=dict)


async def profile(db: Reader, caller: Caller, user_id: int, typed: str | None) -> PlayerProfile:
    places = await campaigns.places_of(db, user_id)
    rows = [
        row for row in await campaigns.on_server(db, caller.server) if row.id in places and row.started_at
    ]
    wanted = await meant(db, caller, typed) if typed else None
    charted = [row for row in rows if wanted in (None, row.id)]
    if not charted:
        where = "that campaign" if wanted else "a ladder or campaign on this server"
        absent = (
            "{who} has not played in {where}, and a profile counts only ranked games. See `/campaign list`."
        )
        raise RefusedError(sentence(absent, who=Mention(user=user_id), where=where))
    main = min(charted, key=lambda row: (bool(row.ended_at), not db.wiring[Kind][row.kind].climbs))
    campaign, player = await of_row(db, main), places[main.id]
    rank = (await campaign.kind.table(db, campaign)).ranks.get(player.id)
    made = PlayerProfile(campaign, player, rank, await campaign.kind.career(db, campaign, player.id))
    titles = await mode_titles(db, caller.server)
    for row in reversed(rows):
        me = places[row.id]
        if me.champion:
            made.titles.insert(0, f"{db.wiring[Kind][row.kind].title} of {row.name}")
        history = await entries.naming(db, row.id, me.id)
        players = await campaigns.players(db, row.id)
        sheets = lasting_mobs.labels((await lasting_mobs.garage(db, row)).sheets)
        for result in (stored.entry for stored in history if isinstance(stored.entry, Played)):
            _tally(made, me.id, result, players, titles | sheets)
    return made


def _tally(
    made: PlayerProfile, me: int, result: Played, players: dict[int, PlayerRow], labels: dict[str, str]
) -> None:
    how = "wins" if result.sole_winner == me else "shared" if me in result.winners else "losses"
    if result.source == "walkover":
        made.walkovers[how] += 1
        return
    made.total[how] += 1
    if result.mode:
        made.scenarios[labels.get(result.mode, result.mode)][how] += 1
    if wagon := result.wagons.get(me):
        made.wagons[labels.get(wagon, wagon)][how] += 1
    for rival in (players[other] for other in result.players if other != me):
        won = (me in result.winners, rival.id in result.winners)
        if any(won):
            key = rival.user_id or rival.name
            made.rival_names[key] = rival.name
            made.rivals[key]["shared" if all(won) else "wins" if won[0] else "losses"] += 1
