"""Scenes from games between autopilots."""

from rules.core.decisions import Steer
from rules.core.match import Match
from rules.core.setup import Entrant, Setup
from rules.registry import MAIN_GAME


def hand_offs(mode, players, seed, traced=1):
    """The round and the scene each time that someone must steer, with the last `traced` turns drawn in."""
    setup = Setup(mode=mode, entrants=[Entrant() for _ in range(players)])
    match = Match(MAIN_GAME, setup, MAIN_GAME.stock(), ["steady"] * players, seed)
    table, told = match.table, [0] * traced
    for _ in match.stops():
        if any(isinstance(decision, Steer) for decision in table.state.owed()):
            yield table.state.round, MAIN_GAME.scene(table.view(None), table.events[told[-traced] :])
            told.append(len(table.events))
