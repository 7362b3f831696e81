"""History in words."""

from bot.campaigns.actions.campaign import Campaign
from bot.runtime.database import Reader
from rules.campaigns.history import Awarded, Dropped, Entry, Played
from rules.campaigns.settings import REPEAT_DAYS
from rules.campaigns.standings import LadderShift, RankMove
from rules.core import wording

_HELD = {
    "repeat": f"a second win over the same lower-ranked player within {REPEAT_DAYS} days promotes nobody",
    "resignation": "a lower-ranked player's resignation in round 1 promotes nobody",
}
_DROPPED_FOR = {"idle": "idling", "refusals": "refusing challenges"}


def outcome(campaign: Campaign, result: Played, *, mentions: bool = True) -> str:
    who = campaign.who if mentions else campaign.named
    winners, losers = who(*result.winners), who(*result.losers)
    if not result.winners:
        return f"{losers} {'forfeited' if result.source == 'walkover' else 'lost'}"
    if len(result.players) == 1:
        return f"{winners} won"
    if result.sole_winner is None:
        return f"{winners} shared the win" + (f" over {losers}" if losers else "")
    return f"{winners} beat {losers}" + (" by walkover" if result.source == "walkover" else "")


def summary(campaign: Campaign, entry: Entry, *, mentions: bool = True) -> str:
    if isinstance(entry, Played):
        return outcome(campaign, entry, mentions=mentions)
    who = (campaign.who if mentions else campaign.named)(*entry.players[:3])
    more = f", with {len(entry.players) - 3} more," if len(entry.players) > 3 else ""
    if isinstance(entry, Dropped):
        return f"{who}{more} lost rank for {_DROPPED_FOR[entry.why]}"
    if isinstance(entry, Awarded):
        prizes = [wording.counted(entry.points, "point")] if entry.points else []
        prizes += ["a vehicle" if refit.sheet else "a kustom job" for refit in entry.refits]
        return f"{who} earned {wording.listed(prizes) or 'a mention'}: {wording.plain(entry.reason)}"
    return f"{who}{more} {entry.kind}"


def arrow(move: RankMove) -> str:
    return f"{'▲' if move.now < move.was else '▼'} {move.was} → {move.now}"


async def effects(db: Reader, campaign: Campaign, number: int, result: Played) -> list[str]:
    """What a result did to the standings."""
    if not campaign.is_ladder:
        table = await campaign.kind.table(db, campaign)
        first = table.columns[0]
        return [
            f"{campaign.who(player)}: rank {rank}, {first.values[player]} {first.unit or first.heading.lower()}"
            for player, rank in table.ranks.items()
            if player in result.players
        ]
    shift = campaign.standings.shifts.get(number, LadderShift())
    if shift.held:
        return [f"No rank changes. House limit: {_HELD[shift.held]}."]
    told = [f"{campaign.who(move.player)} {arrow(move)}" for move in shift.moves]
    if any(move.player not in result.players for move in shift.moves):
        told.append("-# Beating someone below you is a swap with whoever is just above.")
    return told or ["No rank changes."]
