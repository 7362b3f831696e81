"""How often a game stops for someone. The rates come from games of `steady` with default orders."""

from statistics import mean

from rules.core.engine.setup import ON, WHOLE_MOB, Setup
from rules.speed_freeks.content.model import Content
from rules.speed_freeks.content.scenario import Scenario, Victory
from rules.speed_freeks.settings import ENDURANCE, FIRST_OR_LAST, FULL_SET_UP, RACE_LENGTH, scenarios_in

_ROUNDS: dict[Victory, float] = {"kills": 4.3, "demolition": 4.2, "survival": 5.6, "race": 4.6}
_STILL_ROLLING = 0.64
"""The share of a mob that moves, and makes someone wait, in an average round."""


def usual_waits(setup: Setup, content: Content) -> int:
    return round(mean(_waits(setup, scenario) for scenario in scenarios_in(setup.mode, content)))


def _waits(setup: Setup, scenario: Scenario) -> float:
    players, settings = max(2, len(setup.entrants)), setup.settings
    vehicles = scenario.wagons + len(scenario.bikes)
    turns = 1 if settings.get(WHOLE_MOB) == ON else max(1, vehicles * _STILL_ROLLING)
    rounds = min(scenario.rounds, _ROUNDS[scenario.victory])
    # At printed Hits the wagons are wrecked in about the time of one lap.
    if scenario.course and RACE_LENGTH.chosen(settings).key == ENDURANCE:
        rounds *= scenario.course.laps
    drafts = players + len(scenario.obstacles) * (not scenario.fixed_obstacles)
    set_up = drafts if FULL_SET_UP.chosen(settings).key != FULL_SET_UP.default else 0
    return set_up + rounds * (players * turns + 0.5 + (settings.get(FIRST_OR_LAST.key) == ON))
