"""What a table can agree before a battle."""

from dataclasses import replace

from rules.core.content.fields import Entry
from rules.core.engine.decisions import Option
from rules.core.engine.setup import WHOLE_MOB, Setting, Setup, switch
from rules.core.wording import counted, listed, option
from rules.speed_freeks.content.model import NONE, RANDOM, Content
from rules.speed_freeks.content.scenario import Scenario
from rules.speed_freeks.content.tutorial import TUTORIAL
from rules.speed_freeks.state import MOST_JOBS, BattleState

PICKED = "picked"
SPRINT, ENDURANCE, FULL_RACE = "sprint", "endurance", "full"


def _either(
    key: str, label: str, about: str, usual: Option, other: Option, departs: str = "", house: bool = True
) -> Setting:
    """`departs` says how the other option differs from the printed rule, as we read it."""
    return Setting(
        key, label, about, (usual, other), usual.key, house, {other.key: departs} if departs else {}
    )


def agreed(state: BattleState, setting: Setting) -> bool:
    return setting.agreed(state.settings)


MOB_AT_ONCE = switch(
    WHOLE_MOB,
    "Whole-mob pace",
    "Move all your vehicles in one go, for far fewer waits.",
    house=True,
    departs="whole mobs move at once",
)
FIRST_OR_LAST = switch(
    "first-or-last",
    "First or last",
    "The initiative holder chooses to move first or last.",
    house=True,
    departs="the initiative may move last",
)
STALL_BREAKER = switch(
    "stall-breaker",
    "Stall-breaker",
    "If nobody scrolls the boards for long, they scroll anyway, after a round's warning (R-40).",
    on=True,
    house=True,
    departs="idle boards scroll by themselves",
)
ALL_BLOCK_SIGHT = _either(
    "sight",
    "Line of sight",
    "What blocks a shot (R-04).",
    option("tall", "Only tall terrain blocks", "Vehicles and obstacles never hide a target."),
    option("all", "Everything solid blocks", "Vehicles and obstacles can hide a target too."),
    "vehicles and obstacles block sight",
)
STOP_SHORT = _either(
    "stopping",
    "Stopping short",
    "Whether a vehicle must use all that it rolled (R-10).",
    option("never", "Lay every trail", "One trail for each Vroom point, even if that overshoots."),
    option("allowed", "Stop when you like", "Lay from one trail up to the Vroom points."),
    "vehicles may stop short",
)
NOSE_ON_END = _either(
    "route-end",
    "End of a route",
    "Which end of the base stops on the route's end (R-11).",
    option("tail", "Tail on the end", "A move gains the length of the base."),
    option("nose", "Nose on the end", "A move is only as long as its trails."),
    "routes end at the nose",
)
SKIDS_TEST = _either(
    "skids",
    "Skids",
    "Whether a skid alone risks a spin (R-15).",
    option("free", "Safe on basic trails", "A skid only worsens a test that a fancy trail causes."),
    option("tested", "Always tested", "Every skid causes a piloting test at +1."),
    "every skid is tested",
)
REVERSE_THEN_ON = _either(
    "reversing",
    "Reversing",
    "Which way the trails after a reverse run (R-16).",
    option("backwards", "Backwards all the way", "The whole route is driven tail first."),
    option("forwards", "Back up, then drive on", "The other trails are laid from the nose."),
    "a reverse then drives on",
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
    "only direct kills score",
)
LATE_SCROLL = _either(
    "scrolling",
    "Scroll timing",
    "When the last board falls away (R-39).",
    option("at-once", "In mid-move", "The instant that a base touches the front board."),
    option("after", "After the move", "A fast leader can run off the front edge."),
    "boards scroll after the move",
)
QUICK = "quick"
FULL_SET_UP = Setting(
    "set-up",
    "Set-up",
    "Start at once, or place everything yourselves.",
    (
        option(QUICK, "Quick", "House rule: obstacles and vehicles go in their usual places."),
        option("full", "Full", "Roll off, take turns placing obstacles, pick zones and deploy freely."),
    ),
    QUICK,
    departs={QUICK: "quick set-up"},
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
    departs={PICKED: "kustom jobs are picked"},
)


def scenarios_in(mode: str, content: Content) -> list[Scenario]:
    """Those that this mode can turn out to be."""
    keys = dict.fromkeys(content.random_scenarios if mode == RANDOM else [mode])
    return [content.scenario(key) for key in keys]


def table_settings(mode: str, content: Content) -> list[Setting]:
    if mode == TUTORIAL:
        return []
    possible = scenarios_in(mode, content)
    set_up = FULL_SET_UP
    if any(scenario.victory == "demolition" for scenario in possible):
        set_up = replace(set_up, departs={QUICK: "quick set-up, where a roll-off's winner attacks"})
    matters = [
        (
            replace(MOB_AT_ONCE, for_slow_crowds=True),
            any(scenario.wagons + len(scenario.bikes) > 1 for scenario in possible),
        ),
        (RACE_LENGTH, any(scenario.course for scenario in possible)),
        (JOBS, True),
        (TERRAIN, any(scenario.terrain for scenario in possible)),
        (set_up, True),
        (STALL_BREAKER, any(scenario.scroll for scenario in possible)),
        (ONE_BOX, mode == RANDOM and any(scenario.with_one_box for scenario in possible)),
        *((rule, True) for rule in (FIRST_OR_LAST, ALL_BLOCK_SIGHT, STOP_SHORT, NOSE_ON_END, SKIDS_TEST)),
        (REVERSE_THEN_ON, True),
        (RAMMER_SAFE, True),
        (DIRECT_KILLS, any(scenario.victory == "kills" for scenario in possible)),
        (LATE_SCROLL, any(scenario.scroll for scenario in possible)),
    ]
    return [setting for setting, wanted in matters if wanted]


def fixed_departures(setup: Setup, content: Content) -> list[str]:
    """The printed races have no last round, but a game by chat must end (R-40, R-41)."""
    limits = [
        f"ends after {scenario.rounds} rounds a lap"
        if scenario.course
        else f"ends after {scenario.rounds} rounds"
        for scenario in scenarios_in(setup.mode, content)
        if scenario.course or scenario.scroll
    ]
    guns = (content.guns[key] for sheet in content.sheets.values() for key in sheet.guns)
    in_play: dict[str, list[Entry]] = {
        "datasheets": [*content.sheets.values(), *guns],
        "cards": [card for card in content.cards.values() if card.count],
        "trails": [trail for trail in content.trails.values() if trail.count],
    }
    ours = [name for name, entries in in_play.items() if any(entry.house for entry in entries)]
    return [
        *(["races have a last round"] if len(limits) > 1 else limits),
        *([f"our own {listed(ours)}"] if ours else []),
    ]
