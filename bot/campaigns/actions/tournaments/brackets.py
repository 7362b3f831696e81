"""A knockout, whether it is a whole tournament or the end of a Swiss or a ladder."""

from dataclasses import replace

from bot.campaigns.actions.campaign import Campaign, Occasion
from bot.campaigns.actions.standings.league_table import LeagueTable
from bot.campaigns.store import fixtures
from bot.campaigns.store.fixtures import Fixture
from bot.runtime.database import Transaction
from bot.runtime.sentences import Words, sentence
from rules.campaigns import knockout
from rules.campaigns.history import Played, Player
from rules.campaigns.knockout import Tie


def tie_of(campaign: Campaign, fixture: Fixture) -> Tie | None:
    rounds = campaign.standings.bracket() if fixture.kind == "tie" else []
    return next((tie for ties in rounds for tie in ties if tie.spot == (fixture.round, fixture.slot)), None)


async def advance(tx: Transaction, campaign: Campaign) -> bool:
    """Give each tie whose players are known a fixture. Returns whether one of those players has left."""
    row, playing, has_leaver = campaign.row, await fixtures.open_spots(tx, campaign.row.id), False
    for number, ties in enumerate(campaign.standings.bracket(), 1):
        if new := {tie.slot: tie.players for tie in ties if tie.is_to_play and tie.spot not in playing}:
            await fixtures.add_round(tx, Fixture(0, row.id, "tie", [], row.mode, number), new)
            has_leaver |= not all(campaign.players[one].entered for table in new.values() for one in table)
    return has_leaver


def score(campaign: Campaign, result: Played, occasion: Occasion) -> None:
    """Fill in a tie's result. A heat played here is placed by its game, and then by seed."""
    fixture, outcome, seeded = occasion.fixture, occasion.outcome, campaign.standings.seeded
    assert fixture
    result.stage, result.points = knockout.stage((fixture.round, fixture.slot)), {}
    if not (outcome and seeded and len(result.players) > 2):
        return
    merits: dict[Player, tuple[int, int]] = {}
    for seat, player in occasion.players.items():
        place = outcome.places[seat] if outcome.places else None
        merits[player] = (place or -(outcome.scores or [0] * (seat + 1))[seat]), seeded.players.index(player)
        gave_up = player in (*occasion.leavers, *occasion.resigned, *result.departed)
        out = gave_up or (outcome.places and not place)
        result.unfinished += [player] * bool(out and player not in result.winners)
    result.players.sort(key=lambda one: (one not in result.winners, one in result.unfinished, merits[one]))


def effects(campaign: Campaign, result: Played) -> list[Words]:
    rounds, seeded = campaign.standings.bracket(), campaign.standings.seeded
    tie = next((tie for ties in rounds for tie in ties if knockout.stage(tie.spot) == result.stage), None)
    if not (tie and seeded):
        return []
    if tie.result != result:
        return ["A knockout needs a winner, so they play again."]
    if tie.round == len(rounds) or not tie.through:
        return []
    onward = knockout.round_name(seeded, tie.round + 1)
    return [sentence("Next, {stage}: {who}.", who=campaign.who(*tie.through), stage=onward.lower())]


def on_top_of(campaign: Campaign, table: LeagueTable) -> LeagueTable:
    """Those who made the cut come first, by how far they went and then by seed."""
    merits, seeded = knockout.merits(campaign.standings.bracket()), campaign.standings.seeded
    if not seeded:
        return table
    cut = sorted((one for one in seeded.players if one in table.ranks), key=merits.__getitem__, reverse=True)
    ranks, first_with = {player: rank for rank, player in enumerate(cut, 1)}, dict[int, int]()
    for player, rank in table.ranks.items():
        if player not in merits:
            ranks[player] = first_with.setdefault(rank, len(ranks) + 1)
    return replace(table, ranks=ranks)


def champions(campaign: Campaign, table: LeagueTable) -> list[Player]:
    """The best placed who has played and is still there."""
    return [player for player in table.ranks if campaign.may_win(player)][:1]
