"""A game's rules as its players read them: looked up by id, or printed as a page."""

import re
import tomllib
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.core.spelling import folded, unaccented

_MARKS = {"printed": "", "ruling": " *Our ruling.*", "house": " *Our house content.*"}


class Rule(Model):
    id: str
    title: str
    text: str
    words: list[str]
    """What else a player might search for."""
    source: Literal["printed", "ruling", "house"]


class RuleSection(Model):
    title: str
    mode: str = ""
    """The one mode that its rules are for, if there is one."""
    rules: list[Rule]


class Rulebook(Model):
    title: str
    opening: str
    """Markdown for the top of the page."""
    closing: str = ""
    """Markdown for its end."""
    starters: list[str]
    """The ids to offer before anything is typed."""
    names: dict[str, list[str]] = Field(default_factory=dict)
    """By id, the words that mean that rule and no other, such as another edition's."""
    sections: list[RuleSection]

    @classmethod
    def read(cls, toml_text: str) -> Self:
        return cls.model_validate(tomllib.loads(toml_text))

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        if twice := [rule.id for rule in self.rules if self.rule(rule.id) is not rule]:
            raise ValueError(f"These ids are used twice: {', '.join(twice)}")
        if unknown := [id for id in (*self.starters, *self.names) if not self.rule(id)]:
            raise ValueError(f"These ids are not rules: {', '.join(unknown)}")
        return self

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for section in self.sections for rule in section.rules]

    def rule(self, id: str) -> Rule | None:
        return self._by_id.get("".join(id_parts(id)))

    def markdown(self) -> str:
        parts = [f"# {self.title}", self.opening.strip()]
        for section in self.sections:
            entries = [f"- **{r.title}** (`{r.id}`). {r.text}{_MARKS[r.source]}" for r in section.rules]
            parts += [f"## {section.title}", "\n".join(entries)]
        return "\n\n".join([*parts, self.closing]).strip() + "\n"

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {"".join(id_parts(rule.id)): rule for rule in self.rules}


def id_parts(text: str) -> tuple[str, ...]:
    """Its runs of letters or of digits, so that `R-01`, `r1` and `R 01` are the same id."""
    return tuple(run.lstrip("0") or "0" for run in re.findall(r"[^\W\d_]+|\d+", unaccented(folded(text))))
