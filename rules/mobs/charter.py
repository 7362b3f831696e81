"""What an organiser publishes before a campaign starts, and what follows from it (MOB-80 to MOB-83)."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal, Self

from rules.core.engine.decisions import Option
from rules.core.engine.setup import OFF, ON, Setting, settled, switch
from rules.core.model import Model, RefusedError
from rules.core.wording import counted, plain
from rules.mobs.roster import MOST_WARRIORS, Mob, MobId

XpMethod = Literal["sequential", "batch", "bounty"]

_DAY = 86_400
_PERIODS = {"week": 7 * _DAY, "month": 30 * _DAY}


def _choice(key: str, label: str, about: str, *options: tuple[str, str, str]) -> Setting:
    """The first is the default."""
    return Setting(
        key, label, about, tuple(Option(key=k, label=n, detail=d) for k, n, d in options), options[0][0]
    )


def _number(
    key: str, label: str, about: str, numbers: Iterable[int], default: int, none: str = ""
) -> Setting:
    options = [Option(key=str(n), label=str(n)) for n in numbers]
    off = [Option(key=OFF, label=none)] if none else []
    return Setting(key, label, about, (*options, *off), str(default or OFF))


SETTINGS = (
    _choice(
        "style",
        "Style",
        "What kind of campaign this is.",
        ("casual", "Casual", "Players arrange their own battles."),
        ("story", "Story", "The organiser runs events, scenarios and neutral mobs."),
    ),
    _number("budget", "Budget", "The teef that a new mob is built with.", (50, 75, 100, 125, 150, 200, 300), 100),
    _number("most-warriors", "Most warriors", "The size limit of a mob.", (8, 10, 12, 16, 20, 24), MOST_WARRIORS),
    _choice(
        "xp-method",
        "XP method",
        "How hits earn experience.",
        ("sequential", "Sequential", "5 XP a wound, until the target is out."),
        ("batch", "Batch", "5 XP a wound, overkill included."),
        ("bounty", "Bounty", "5 XP a W removed, and the victim's worth for taking him out."),
    ),
    _number(
        "end-rating",
        "Ends at rating",
        "The campaign ends when a mob reaches this.",
        (150, 200, 250, 300, 350, 400, 500, 600),
        400,
        "Never",
    ),
    switch("finale", "Finale", "One last battle is fought before the top rating wins."),
    _number("game-limit", "Game limit", "The most battles for one mob.", (1, 2, 3, 4, 6, 8, 10, 15, 20), 0, "None"),
    _choice(
        "limit-period",
        "Limit counts",
        "The time that the game limit covers.",
        ("week", "Each week", "Any 7 days."),
        ("month", "Each month", "Any 30 days."),
        ("campaign", "The whole campaign", ""),
    ),
    switch("rescue-first", "Rescue first", "Play anyone else before trying a rescue, and the captive is lost."),
    switch("physical-rolls", "Physical rolls", "Injuries and damage may be rolled at the table and typed in."),
    switch("boss-skills", "Boss skills", "Leaders may roll on the Boss table.", house=True),
    switch("unique-specials", "Unique characters", "A special character is with one mob at a time."),
    switch("lasting-specials", "Characters stay hurt", "A special character's injuries follow him to other mobs."),
)  # fmt: skip

TEXTS = {
    "house-rules": "House rules",
    "fan-rules": "Fan rules, and how to add more",
    "venue": "Venue",
    "etiquette": "Etiquette",
}
"""The parts that an organiser writes. They are kept among the settings' values, under these keys."""


class Charter(Model):
    """The settings' values as the rules read them. 0 is no limit."""

    style: Literal["casual", "story"]
    budget: int
    most_warriors: int
    xp_method: XpMethod
    end_rating: int
    finale: bool
    game_limit: int
    limit_period: Literal["week", "month", "campaign"]
    rescue_first: bool
    physical_rolls: bool
    boss_skills: bool
    unique_specials: bool
    lasting_specials: bool

    @classmethod
    def read(cls, values: Mapping[str, str]) -> Self:
        switches = {ON: 1, OFF: 0}
        chosen = settled(SETTINGS, values).items()
        return cls.model_validate(
            {key.replace("-", "_"): switches.get(value, value) for key, value in chosen}
        )

    def require_game_left(self, mob: Mob, fought_at: Iterable[int], now: int) -> None:
        """`fought_at` is the time of each of its battles, in seconds."""
        since = now - _PERIODS.get(self.limit_period, now + 1)
        if self.game_limit and sum(at > since for at in fought_at) >= self.game_limit:
            raise RefusedError(
                f"{plain(mob.name)} has reached the charter's limit of "
                f"{counted(self.game_limit, 'battle')} a {self.limit_period}."
            )

    def is_reached(self, rating: int) -> bool:
        """Ask once a post-game's spending is over (MOB-R20)."""
        return bool(self.end_rating) and rating >= self.end_rating


def unmet(mobs: Sequence[MobId], battles: Sequence[Collection[MobId]]) -> list[tuple[MobId, MobId]]:
    met = {frozenset(pair) for battle in battles for pair in combinations(battle, 2)}
    return [pair for pair in combinations(mobs, 2) if frozenset(pair) not in met]
