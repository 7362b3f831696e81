"""A game's rules as its players read them: looked up by id, searched by word, or printed as a page."""

import re
import tomllib
from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property
from math import log
from typing import Literal, Self

from pydantic import model_validator

from rules.core.model import Model
from rules.core.spelling import folded, unaccented

_MARKS = {"printed": "", "ruling": " *Our ruling.*", "house": " *Our house content.*"}
_LONGEST_SEARCH = 100
_FILLER = frozenset(
    re.findall(r"\w+", "a an and are can do does how i if in is it my of the to what work works")
)
_TITLE, _WORDS, _TEXT = 4.0, 3.0, 1.0
_UNFINISHED, _MISSPELT = 0.7, 0.5


class Rule(Model):
    id: str
    title: str
    text: str
    words: list[str]
    """What else a player might search for."""
    source: Literal["printed", "ruling", "house"]


class RuleSection(Model):
    title: str
    rules: list[Rule]


class Rulebook(Model):
    title: str
    opening: str
    """Markdown for the top of the page."""
    closing: str = ""
    """Markdown for its end."""
    starters: list[str]
    """The ids to offer before anything is typed."""
    sections: list[RuleSection]

    @classmethod
    def read(cls, toml_text: str) -> Self:
        return cls.model_validate(tomllib.loads(toml_text))

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        if twice := [rule.id for rule in self.rules if self.rule(rule.id) is not rule]:
            raise ValueError(f"These ids are used twice: {', '.join(twice)}")
        if unknown := [starter for starter in self.starters if not self.rule(starter)]:
            raise ValueError(f"These starters are not rules: {', '.join(unknown)}")
        return self

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for section in self.sections for rule in section.rules]

    def rule(self, id: str) -> Rule | None:
        return self._by_id.get(_bare_id(id))

    def search(self, text: str, limit: int) -> list[Rule]:
        """The best matches first: by id, then by words. Equal matches keep the book's order."""
        text = text[:_LONGEST_SEARCH]
        words = _words(text)
        if not words:
            return [self._by_id[_bare_id(starter)] for starter in self.starters[:limit]]
        scores: dict[str, float] = defaultdict(float)
        for word in [word for word in words if word not in _FILLER] or words:
            for key, score in self._matches(word).items():
                scores[key] += score
        typed = _bare_id(text)
        # Letters alone are more likely a word than an id: "dam" is not on its way to one.
        is_id = re.search(r"[-\d]", text) is not None or not scores

        def rank(key: str) -> tuple[bool, bool, bool, bool, float]:
            named = (
                _words(self._by_id[key].title) == words,
                is_id and key.endswith(typed),
                is_id and typed in key,
            )
            return (key == typed, *named, scores.get(key, 0))

        ranks = {key: rank(key) for key in self._by_id}
        found = sorted((key for key in ranks if any(ranks[key])), key=ranks.__getitem__, reverse=True)
        return [self._by_id[key] for key in found[:limit]]

    def markdown(self) -> str:
        parts = [f"# {self.title}", self.opening.strip()]
        for section in self.sections:
            entries = [f"- **{r.title}** (`{r.id}`). {r.text}{_MARKS[r.source]}" for r in section.rules]
            parts += [f"## {section.title}", "\n".join(entries)]
        return "\n\n".join([*parts, self.closing]).strip() + "\n"

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {_bare_id(rule.id): rule for rule in self.rules}

    @cached_property
    def _index(self) -> dict[str, dict[str, float]]:
        """For each word, how strongly it points to each rule."""
        index: dict[str, dict[str, float]] = defaultdict(dict)
        for key, rule in self._by_id.items():
            weights: dict[str, float] = defaultdict(float)
            for weight, text in ((_TITLE, rule.title), (_WORDS, " ".join(rule.words)), (_TEXT, rule.text)):
                for word in _words(text):
                    weights[word] = max(weights[word], weight)
            for word, weight in weights.items():
                # A ruling refines a rule, so the rule itself is the better first answer.
                index[word][key] = weight * (0.7 if rule.source == "ruling" else 1)
        return dict(index)

    def _matches(self, typed: str) -> dict[str, float]:
        likeness = {
            word: 1 if word == typed else _UNFINISHED for word in self._index if word.startswith(typed)
        }
        if not likeness:
            likeness = dict.fromkeys(get_close_matches(typed, self._index, n=3, cutoff=0.75), _MISSPELT)
        scores: dict[str, float] = {}
        for word, like in likeness.items():
            for key, weight in self._index[word].items():
                scores[key] = max(scores.get(key, 0), like * weight)
        # A rare word says more about what is wanted than a common one.
        return {key: score * log(1 + len(self.rules) / len(scores)) for key, score in scores.items()}


def _runs(text: str) -> list[str]:
    """Runs of letters or of digits, in lower case and without accents."""
    return re.findall(r"[^\W\d_]+|\d+", unaccented(folded(text)))


def _words(text: str) -> list[str]:
    return [run.removesuffix("s") if len(run) > 3 and run not in _FILLER else run for run in _runs(text)]


def _bare_id(text: str) -> str:
    """`R-01`, `r1` and `R 01` are the same id."""
    return "".join(run.lstrip("0") or "0" for run in _runs(text))
