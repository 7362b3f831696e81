"""Drafting a *plan*: reading changes to it, and showing what it comes to."""

import re
from dataclasses import dataclass
from random import Random

from rules.core.board.scene import Scene
from rules.core.engine.decisions import Choice, Option, Part, Picks, Plan
from rules.core.model import IllegalAnswerError
from rules.core.spelling import folded

NOTHING = "none"
"""The pick of a choice of `several` that has none of them."""
_RANDOM_CHANGES = 20
_ENTRY = re.compile(r"([^\s=:]*)[\s=:]*(.*)", re.DOTALL)


@dataclass(frozen=True)
class Review:
    lines: list[str]
    fault: str = ""
    """Why it cannot be confirmed as it stands."""
    warning: str = ""
    """Set when it is legal but ruinous."""


class Drafter:
    """Enough for a plan of listed options that do not bear on each other. A game overrides what it needs."""

    mend_label = "Make it fit"

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def parts(self, picks: Picks) -> list[Part]:
        """What is on offer, given the picks so far. Some may be missing, or no longer on offer."""
        return self.plan.parts

    def own_option(self, choice: Choice, text: str) -> Option:
        """Typed text for a choice with a `notation`. The option's key must read back as itself."""
        raise IllegalAnswerError(f"For {choice.label}, pick one of: {_labels(choice)}.")

    def notes(self, text: str) -> list[str]:
        """For the player: how near each aim among these changes comes."""
        return []

    def review(self, picks: Picks) -> Review:
        return Review([f"**{part.label}**: {self.summary(part, picks)}" for part in self.parts(picks)])

    def mended(self, picks: Picks) -> dict[str, str] | None:
        """For picks with a fault: a legal plan that keeps as much of them as it can, if there is one."""
        return None

    def scene(self, picks: Picks, part: str) -> Scene | None:
        """The plan drawn, with `part` in hand. With None, the board is shown as it is."""
        return None

    def weighed(self, part: Part, choice: Choice, picks: Picks) -> Choice:
        """The choice as its menu shows it: each option may say what it would win and risk."""
        return choice

    def chosen(self, choice: Choice, picks: Picks) -> list[Option]:
        pick = picks[choice.key]
        listed = [option for option in choice.options if option.key in _keys(choice, pick)]
        return listed if listed or choice.several else [self.own_option(choice, pick)]

    def summary(self, part: Part, picks: Picks) -> str:
        return " · ".join(option.label for choice in part.choices for option in self.chosen(choice, picks))

    def picks(self, text: str) -> dict[str, str]:
        """The defaults with these changes made, which need not be legal as a whole."""
        picks = self.settled({})
        for entry in self.entries(text):
            if entry.casefold() != Plan.AS_IT_STANDS:
                picks = self.settled(picks | self._change(picks, entry))
        return picks

    def entries(self, text: str) -> list[str]:
        # A comma may be part of a value, so it ends a change only before the name of a part.
        names = "|".join(re.escape(part.key) for part in self.plan.parts)
        entries = re.split(rf"[;\n]|,\s*(?=(?:{names})[\s=:])", text, flags=re.IGNORECASE)
        return list(filter(None, map(str.strip, entries)))

    def read(self, text: str) -> str:
        picks = self.picks(text)
        if fault := self.review(picks).fault:
            raise IllegalAnswerError(fault)
        return Plan.write(picks)

    def any_answer(self, rng: Random) -> str:
        """Random changes, keeping each that leaves the whole plan legal."""
        picks = self.picks("")
        for _ in range(_RANDOM_CHANGES):
            choice = rng.choice(rng.choice(self.parts(picks)).choices)
            changed = self.settled(picks | {choice.key: rng.choice(choice.options).key})
            picks = picks if self.review(changed).fault else changed
        return Plan.write(picks)

    def settled(self, picks: Picks) -> dict[str, str]:
        settled = {}
        for part in self.parts(picks):
            for choice in part.choices:
                pick = picks.get(choice.key, choice.default)
                settled[choice.key] = pick if choice.notation else _still_on_offer(choice, pick)
        return settled

    def _change(self, picks: Picks, entry: str) -> dict[str, str]:
        name, value = _ENTRY.findall(entry)[0]
        parts = self.parts(picks)
        named = [
            choice
            for part in parts
            for choice in part.choices
            if name.casefold() in (part.key.casefold(), choice.key.casefold())
        ]
        if not named:
            raise IllegalAnswerError(
                f"Start each change with one of {', '.join(part.key for part in parts)}, and put ; between "
                f"changes. To change nothing, say {Plan.AS_IT_STANDS}."
            )
        for choice in named:
            if pick := _listed(choice, value):
                return {choice.key: pick}
        typed = next((choice for choice in named if choice.notation), None)
        if typed is None:
            raise IllegalAnswerError(f"For {name}, pick one of: {', '.join(map(_labels, named))}.")
        try:
            return {typed.key: self.own_option(typed, value).key}
        except IllegalAnswerError as error:
            raise IllegalAnswerError(f"{name}: {error} Or name an option from its menus.") from None


def _keys(choice: Choice, pick: str) -> list[str]:
    return pick.split("+") if choice.several else [pick]


def _listed(choice: Choice, text: str) -> str | None:
    """The pick that names these options by key or label, if they are all on offer."""
    typed = {folded(name) for name in _keys(choice, text)}
    if choice.several and typed == {NOTHING}:
        return NOTHING
    found = [o.key for o in choice.options if typed & {folded(o.key), folded(o.label)}]
    if not choice.several:
        # One option's label could be another's key, and a stored pick is a key.
        return next((key for key in found if folded(key) in typed), found[0]) if found else None
    return "+".join(found) if len(found) == len(typed) else None


def _still_on_offer(choice: Choice, pick: str) -> str:
    """Of several, those that are. With none, the default."""
    if any(option.key == pick for option in choice.options):
        return pick
    kept = [key for key in _keys(choice, pick) if _listed(choice, key)]
    return _listed(choice, "+".join(kept)) or choice.default


def _labels(choice: Choice) -> str:
    return ", ".join(option.label for option in choice.options)
