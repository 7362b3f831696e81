"""One person's record on a server."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.campaigns.actions.campaign import Campaign, Kind
from bot.campaigns.actions.finding import meant
from bot.campaigns.actions.loading import of_row
from bot.campaigns.actions.players import lasting_mobs
from bot.campaigns.actions.subjects import mode_titles
from bot.campaigns.store import campaigns, entries
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, sentence
from bot.runtime.workers import REPLAY
from rules.campaigns import replay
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


async def profile(host: Host, caller: Caller, user_id: int, typed: str | None) -> PlayerProfile:
    db = host.db.read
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
    made = PlayerProfile(campaign, player, rank, await campaign.kind.career(host, campaign, player.id))
    titles = await mode_titles(db, caller.server)
    for row in reversed(rows):
        me = places[row.id]
        if me.champion:
            made.titles.insert(0, f"{db.wiring[Kind][row.kind].title} of {row.name}")
        if bodies := await entries.naming(db, row.id, me.id):
            games, rivals = await host.workers.run(row.guild_id, REPLAY, replay.tallies, bodies, me.id)
            _add_games(made, games, titles | lasting_mobs.labels((await lasting_mobs.garage(db, row)).sheets))
            players = await campaigns.players(db, row.id)
            for (rival, how), count in rivals.items():
                key = players[rival].user_id or players[rival].name
                made.rival_names[key] = players[rival].name
                made.rivals[key][how] += count
    return made


def _add_games(made: PlayerProfile, games: Counter[replay.GameKind], labels: dict[str, str]) -> None:
    for game, count in games.items():
        (made.walkovers if game.walkover else made.total)[game.how] += count
        for key, tallies in () if game.walkover else ((game.mode, made.scenarios), (game.wagon, made.wagons)):
            if key:
                tallies[labels.get(key, key)][game.how] += count
