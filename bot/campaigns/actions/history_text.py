"""History in words."""

from bot.campaigns.actions.campaign import Campaign
from bot.runtime.sentences import Sentence, Value, joined, sentence
from rules.campaigns import scores
from rules.campaigns.history import Awarded, Dropped, Entry, Played
from rules.campaigns.standings import RankMove
from rules.core import wording

_DROPPED_FOR = {"idle": "idling", "refusals": "refusing challenges"}


def outcome(campaign: Campaign, result: Played) -> Sentence:
    walkover = result.source == "walkover"
    if not result.winners:
        told = "{losers} forfeited" if walkover else "{losers} lost"
    elif walkover:
        told = (
            "{winners} beat {losers} by walkover" if result.losers else "{winners} had a walkover, unopposed"
        )
    elif result.sole_winner is None:
        told = "{winners} shared the win over {losers}" if result.losers else "{winners} shared the win"
    else:
        told = "{winners} beat {losers}" if result.losers else "{winners} won"
    said = sentence(told, winners=campaign.who(*result.winners), losers=campaign.who(*result.losers))
    return joined(", ", [said, scores.written(result)])


def summary(campaign: Campaign, entry: Entry) -> Sentence:
    """Of a numbered entry."""
    if isinstance(entry, Played):
        return outcome(campaign, entry)
    who, more = campaign.who(*entry.players[:3]), len(entry.players) - 3
    if isinstance(entry, Dropped):
        told = "{who}, with {more} more, lost rank for {why}" if more > 0 else "{who} lost rank for {why}"
        return sentence(told, who=who, more=more, why=_DROPPED_FOR[entry.why])
    assert isinstance(entry, Awarded)
    prizes: list[Value] = [wording.counted(entry.points, "point")] if entry.points else []
    prizes += ["a vehicle" if refit.sheet else "a kustom job" for refit in entry.refits]
    return sentence(
        "{who} earned {prizes}: {why}", who=who, prizes=prizes or "a mention", why=wording.plain(entry.reason)
    )


def arrow(move: RankMove) -> str:
    return f"{'▲' if move.now < move.was else '▼'} {move.was} → {move.now}"
