"""What an organiser can choose for a campaign. All the limits are house rules."""

from collections.abc import Mapping

from rules.campaigns.rosters import MOST_RIDES
from rules.core.engine.decisions import Option
from rules.core.engine.setup import OFF, Setting, switch

LADDER = "ladder"

REPEAT_DAYS = 7
WARNING_DAYS = 7
IDLE_DROP, REFUSAL_DROP = 3, 1
DAYS_TO_FINISH = 7
"""How long past its last day a campaign waits for games that are under way."""
MOST_GAMES = 20
USUAL_GAMES = 10


def _limit(key: str, label: str, about: str, unit: str, amounts: tuple[int, ...], default: object) -> Setting:
    options = [Option(key=str(n), label=f"{n} {unit}{'' if n == 1 else 's'}") for n in amounts]
    return Setting(key, label, about, (*options, Option(key=OFF, label="Off")), str(default), house=True)


def amount(setting: Setting, values: Mapping[str, str]) -> int:
    """0 if it is not a number."""
    key = setting.chosen(values).key
    return int(key) if key.isdigit() else 0


REPEAT_WINS = switch(
    "repeat-wins",
    "Limit repeat wins",
    f"A second win over the same lower-ranked player within {REPEAT_DAYS} days promotes nobody.",
    on=True,
    house=True,
)
EARLY_RESIGNING = switch(
    "early-resigning",
    "Limit early resigning",
    "A lower-ranked player's resignation in round 1 promotes nobody.",
    on=True,
    house=True,
)
CHALLENGE_DAYS = _limit(
    "challenge-days", "Challenges expire", "How long there is to answer one.", "day", (1, 3, 7), 3
)
CHALLENGE_RANGE = _limit(
    "challenge-range",
    "Challenge range",
    "How far up or down one may reach.",
    "place",
    (1, 2, 3, 5, 10, 20),
    OFF,
)
CHALLENGES_OPEN = _limit(
    "challenges-open",
    "Open challenges",
    "How many one player may have unanswered.",
    "challenge",
    (1, 2, 3, 5),
    3,
)
REFUSALS = _limit(
    "refusals",
    "Refusals cost rank",
    f"Refusing this many challenges from below, with no game between, costs {REFUSAL_DROP} place.",
    "refusal",
    (2, 3, 5),
    3,
)
IDLE_DAYS = _limit(
    "idle-days",
    "Idling costs rank",
    f"This long with no game costs {IDLE_DROP} places.",
    "day",
    (14, 30, 60),
    30,
)
SELF_CONFIRM = switch(
    "self-confirm", "Reports confirm themselves", "After a reminder and 48 hours.", on=True, house=True
)
WITH_FINAL = switch("final", "End with a final", "Ranks 1 and 2 play for the title when time is up.")
MOBS = switch(
    "mobs", "Lasting mobs", "Each player keeps one mob, and its kustom jobs, from battle to battle."
)
FIXED, GROWING, ANY_SIZE = "fixed", "growing", "any-size"
ROSTERS = Setting(
    "rosters",
    "Rosters",
    "Whether a lasting mob can have vehicles in reserve.",
    (
        Option(key=FIXED, label="Fixed", detail="The standard mob."),
        Option(key=GROWING, label="Growing", detail="One new vehicle for each battle played."),
        Option(key=ANY_SIZE, label="Any size", detail=f"Up to {MOST_RIDES} vehicles from the start."),
    ),
    FIXED,
)
GAMES_EACH = Setting(
    "games",
    "Games each",
    "How many fixtures each player gets when the championship starts.",
    (
        Option(key="all", label=f"Everyone once, up to {USUAL_GAMES}"),
        *(Option(key=str(n), label=str(n)) for n in range(1, MOST_GAMES + 1)),
    ),
    "all",
)
ROUND_DAYS = Setting(
    "round-days",
    "Time to play",
    "How long each new round or battle has before it is overdue.",
    tuple(Option(key=str(n), label=f"{n} days") for n in (3, 7, 14, 28)),
    "7",
)

SWISS_ROUNDS = Setting(
    "rounds",
    "Rounds",
    "How many rounds everyone plays.",
    (
        Option(key="usual", label="By the number of players", detail="3 for up to 8, 4 for 16, 5 for 32."),
        *(Option(key=str(n), label=str(n)) for n in range(1, 11)),
    ),
    "usual",
)
LATE_ENTRIES = switch(
    "late-entries", "Late entries", "People can join until the last round is paired, with no points."
)
TOP_CUT = Setting(
    "top-cut",
    "End in a knockout",
    "The best who have played go on to a knockout for the title.",
    (Option(key=OFF, label="Off"), *(Option(key=str(n), label=f"Top {n}") for n in (4, 8))),
    OFF,
)
BY_RATING = "rating"
SEEDING = Setting(
    "seeding",
    "Seeding",
    "The top seeds get the byes, and meet each other last.",
    (
        Option(
            key=BY_RATING, label="By rating", detail="From this game's ladder, or else its latest campaign."
        ),
        Option(key="random", label="At random"),
    ),
    BY_RATING,
)
HEAT_SIZE = Setting(
    "heat-size",
    "Players a game",
    "Three or more race in heats, whose best go through.",
    (
        Option(key="2", label="Head to head"),
        *(Option(key=str(n), label=f"Heats of {n}") for n in range(3, 9)),
    ),
    "2",
)
GO_THROUGH = Setting(
    "go-through",
    "Through from a heat",
    "How many go on. Every heat puts at least one out.",
    (
        Option(key="half", label="Half, up to 3"),
        *(Option(key=str(n), label=f"The best {n}") for n in (1, 2, 3)),
    ),
    "half",
)

LADDER_LIMITS = (
    REPEAT_WINS,
    EARLY_RESIGNING,
    CHALLENGE_DAYS,
    CHALLENGE_RANGE,
    CHALLENGES_OPEN,
    REFUSALS,
    IDLE_DAYS,
)
