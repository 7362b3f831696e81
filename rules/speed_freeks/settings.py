"""What a table can agree before a battle."""

from rules.core.decisions import Option
from rules.core.setup import WHOLE_MOB, Setting, switch
from rules.core.wording import counted, option
from rules.speed_freeks.content.model import NONE, RANDOM, Content
from rules.speed_freeks.content.scenario import Scenario
from rules.speed_freeks.content.tutorial import TUTORIAL
from rules.speed_freeks.state import MOST_JOBS, BattleState

PICKED = "picked"
SPRINT, ENDURANCE, FULL_RACE = "sprint", "endurance", "full"


def _either(key: str, label: str, about: str, usual: Option, other: Option, house: bool = True) -> Setting:
    return Setting(key, label, about, (usual, other), usual.key, house)


def agreed(state: BattleState, setting: Setting) -> bool:
    return setting.agreed(state.settings)


MOB_AT_ONCE = switch(
    WHOLE_MOB, "Whole-mob pace", "Move all your vehicles in one go, for far fewer waits.", house=True
)
FIRST_OR_LAST = switch(
    "first-or-last", "First or last", "The initiative holder chooses to move first or last.", house=True
)
ALL_BLOCK_SIGHT = _either(
    "sight",
    "Line of sight",
    "What blocks a shot (R-04).",
    option("tall", "Only tall terrain blocks", "Vehicles and obstacles never hide a target."),
    option("all", "Everything solid blocks", "Vehicles and obstacles can hide a target too."),
)
STOP_SHORT = _either(
    "stopping",
    "Stopping short",
    "Whether a vehicle must use all that it rolled (R-10).",
    option("never", "Lay every trail", "One trail for each Vroom point, even if that overshoots."),
    option("allowed", "Stop when you like", "Lay from one trail up to the Vroom points."),
)
NOSE_ON_END = _either(
    "route-end",
    "End of a route",
    "Which end of the base stops on the route's end (R-11).",
    option("tail", "Tail on the end", "A move gains the length of the base."),
    option("nose", "Nose on the end", "A move is only as long as its trails."),
)
SKIDS_TEST = _either(
    "skids",
    "Skids",
    "Whether a skid alone risks a spin (R-15).",
    option("free", "Safe on basic trails", "A skid only worsens a test that a fancy trail causes."),
    option("tested", "Always tested", "Every skid causes a piloting test at +1."),
)
REVERSE_THEN_ON = _either(
    "reversing",
    "Reversing",
    "Which way the trails after a reverse run (R-16).",
    option("backwards", "Backwards all the way", "The whole route is driven tail first."),
    option("forwards", "Back up, then drive on", "The other trails are laid from the nose."),
)
RAMMER_SAFE = _either(
    "collisions",
    "Collision dice",
    "Who is hurt in a collision (R-18).",
    option("both", "Both are hurt", "2 dice against what is struck, 1 against the mover."),
    option("struck", "Only the struck", "All 3 dice against what is struck, unless it is head-on."),
)
DIRECT_KILLS = _either(
    "credit",
    "Kill credit",
    "Who scores a loss to the edge, scenery or a blast (R-33).",
    option("last-rival", "Last rival to hurt it", "Driving off the edge denies nobody the points."),
    option("direct", "Nobody", "Only a rival's own shots, blows, rams and fires score."),
)
LATE_SCROLL = _either(
    "scrolling",
    "Scroll timing",
    "When the last board falls away (R-39).",
    option("at-once", "In mid-move", "The instant that a base touches the front board."),
    option("after", "After the move", "A fast leader can run off the front edge."),
)
FULL_SET_UP = _either(
    "set-up",
    "Set-up",
    "Start at once, or place everything yourselves.",
    option("quick", "Quick", "Obstacles and vehicles start in their usual places."),
    option("full", "Full", "Roll off, take turns placing obstacles, pick zones and deploy freely."),
    house=False,
)
TERRAIN = _either(
    "terrain",
    "Terrain",
    "Scenery that cannot be destroyed.",
    option(NONE, "None", "Only the obstacles."),
    option("stock", "Ruins and rocks", "Our own layout. Both stop a vehicle, and ruins block sight."),
    house=False,
)
RACE_LENGTH = Setting(
    "race-length",
    "Race length",
    "A sprint, or the printed distance.",
    (
        option(SPRINT, "Sprint", "House rule: 1 lap, and wagons have double Hits."),
        option(ENDURANCE, "Endurance", "House rule: all 3 laps, and wagons have double Hits for each."),
        option(
            FULL_RACE,
            "Full race, as printed",
            "All 3 laps on normal Hits. Expect the last wagon left to win.",
        ),
    ),
    SPRINT,
    departs={SPRINT: "a 1-lap sprint with double Hits", ENDURANCE: "double Hits for each lap"},
)
ONE_BOX = _either(
    "boxes",
    "Boxes",
    "The Big Race takes two boxes' worth of boards.",
    option("two", "Two", "Any scenario can be rolled."),
    option("one", "One", "A roll of The Big Race plays The Big Brawl, if the players fit."),
    house=False,
)
JOBS = Setting(
    "jobs",
    "Kustom jobs",
    "Upgrades for each vehicle in a one-off battle.",
    (
        option(NONE, "None", "Vehicles as they come."),
        *(
            option(str(n), f"{n} each, drawn", f"Every vehicle draws {counted(n, 'job')} at random.")
            for n in range(1, MOST_JOBS + 1)
        ),
        option(PICKED, "1 each, picked", "House rule: pick a job for each vehicle with your mob."),
    ),
    NONE,
)


def scenarios_in(mode: str, content: Content) -> list[Scenario]:
    """Those that this mode can turn out to be."""
    keys = dict.fromkeys(content.random_scenarios if mode == RANDOM else [mode])
    return [content.scenario(key) for key in keys]


def table_settings(mode: str, content: Content) -> list[Setting]:
    if mode == TUTORIAL:
        return []
    possible = scenarios_in(mode, content)
    matters = [
        (MOB_AT_ONCE, any(scenario.wagons + len(scenario.bikes) > 1 for scenario in possible)),
        (RACE_LENGTH, any(scenario.course for scenario in possible)),
        (JOBS, True),
        (TERRAIN, any(scenario.terrain for scenario in possible)),
        (FULL_SET_UP, True),
        (ONE_BOX, mode == RANDOM and any(scenario.with_one_box for scenario in possible)),
        *((rule, True) for rule in (FIRST_OR_LAST, ALL_BLOCK_SIGHT, STOP_SHORT, NOSE_ON_END, SKIDS_TEST)),
        (REVERSE_THEN_ON, True),
        (RAMMER_SAFE, True),
        (DIRECT_KILLS, any(scenario.victory == "kills" for scenario in possible)),
        (LATE_SCROLL, any(scenario.scroll for scenario in possible)),
    ]
    return [setting for setting, wanted in matters if wanted]
