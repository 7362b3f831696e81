"""Scenes from games between autopilots."""

from rules.core.engine.decisions import Plan, Steer
from rules.core.engine.match import Match
from rules.core.engine.setup import Entrant, Setup
from rules.registry import game_with


def hand_offs(mode, players, seed, traced=1):
    """The round and the scene each time that someone must steer, with the last `traced` turns drawn in."""
    game = game_with(mode)
    setup = Setup(mode=mode, entrants=[Entrant() for _ in range(players)])
    match = Match(game, setup, game.stock(), ["steady"] * players, seed)
    table, told = match.table, [0] * traced
    for _ in match.stops():
        if any(isinstance(decision, Steer | Plan) for decision in table.state.owed()):
            yield table.state.round, game.board.scene(table.view(None), table.events[told[-traced] :])
            told.append(len(table.events))
