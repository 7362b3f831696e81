"""Finding a rule by what a player types, and knowing how sure the match is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Self

from rules.core.content.rulebook import Rule, Rulebook, id_parts
from rules.core.spelling import folded, unaccented

_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a about an and are at be can de did do does explain for get go happen happens how i if in is it la le les "
        "many me mean means much my of on rule rules s the this to we what when where which who why work works you",
    )
)
_TITLE, _KEYWORD, _TEXT = 4.0, 3.0, 1.0
_A_SLIP, _LIKE = 0.85, 0.75
_THIS_MODE, _ANOTHER_MODE = 0.5, -1.5
_RULING = -0.6
"""A ruling refines a rule, so the rule itself is the better first answer."""


class Fit(IntEnum):
    NEAR = 0
    """Worth offering, but no answer."""
    MISSPELT = 1
    WORDS = 2
    """It has every word, and one of them in its title or keywords."""
    NAME = 3
    ID = 4


class RuleMatch(NamedTuple):
    fit: Fit
    score: float
    rule: Rule
    is_for_the_mode: bool
    is_headed: bool
    """Its title or keywords have every word."""


class RuleIndex:
    def __init__(
        self, rules: Sequence[Rule], names: Mapping[str, Sequence[str]], modes: Mapping[str, str]
    ) -> None:
        """`names` and `modes` are by id."""
        self._rules, self._modes = rules, modes
        self._ids = [id_parts(rule.id) for rule in rules]
        self._named: dict[str, list[int]] = defaultdict(list)
        self._stemmed: dict[str, list[int]] = defaultdict(list)
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for at, rule in enumerate(rules):
            own = names.get(rule.id, ())
            for name in map(_words, (rule.title, *own)):
                self._named["".join(name)].append(at)
                self._stemmed["".join(map(_stem, name))].append(at)
            for weight, text in (
                (_TEXT, rule.text),
                (_KEYWORD, " ".join([*rule.words, *own])),
                (_TITLE, rule.title),
            ):
                for word in set(_words(text)):
                    self._weights[_stem(word)][at] = weight
        self._headwords = [word for word, held in self._weights.items() if max(held.values()) > _TEXT]

    @classmethod
    def of(cls, book: Rulebook) -> Self:
        modes = {rule.id: section.mode for section in book.sections for rule in section.rules if section.mode}
        return cls(book.rules, book.names, modes)

    def search(self, text: str, mode: str = "") -> list[RuleMatch]:
        """The best first. Equal matches keep the book's order."""
        words = _words(text)
        # No rule says how to lose, but the one that says how to win.
        words = ["win"] if words == ["lose"] else words
        stems = [_stem(word) for word in words]
        found = {at: (Fit.NEAR, score) for at, score in self._near(stems).items()}
        corrected = [self._corrected(stem, _A_SLIP) for stem in stems]
        fit = Fit.WORDS if corrected == stems else Fit.MISSPELT
        found |= {at: (fit, score) for at, score in self._with_all(corrected).items()}
        for at in self._named.get("".join(words)) or self._stemmed.get("".join(stems), []):
            found[at] = Fit.NAME, _TITLE + 2 * (folded(text) == folded(self._rules[at].title))
        found |= {at: (fit, _TITLE) for at, fit in self._by_id(id_parts(text))}
        matches = [self._match(at, *found[at], mode, corrected) for at in sorted(found)]
        return sorted(matches, key=lambda match: match[:2], reverse=True)

    def _match(self, at: int, fit: Fit, score: float, mode: str, stems: Sequence[str]) -> RuleMatch:
        rule = self._rules[at]
        its_mode = self._modes.get(rule.id)
        score += (_THIS_MODE if its_mode == mode else _ANOTHER_MODE) if its_mode else 0
        is_headed = all(self._weights.get(stem, {}).get(at, 0) > _TEXT for stem in stems)
        return RuleMatch(fit, score + _RULING * (rule.source == "ruling"), rule, its_mode == mode, is_headed)

    def _by_id(self, typed: tuple[str, ...]) -> Iterable[tuple[int, Fit]]:
        joined = "".join(typed)
        for at, parts in enumerate(self._ids if typed[1:] else ()):
            if "".join(parts) == joined:
                yield at, Fit.ID
            elif parts[-len(typed) :] == typed and len(typed[0]) > 2 and typed[-1].isdigit():
                yield at, Fit.WORDS
            elif parts[0] == typed[0] and parts[-1].isdigit() and "".join(parts).startswith(joined):
                yield at, Fit.NEAR

    def _with_all(self, stems: Sequence[str]) -> dict[int, float]:
        each = [self._weights.get(stem, {}) for stem in stems]
        weights = {at: [held.get(at, 0) for held in each] for at in (each[0] if each else ())}
        return {at: sum(w) / len(w) for at, w in weights.items() if min(w) and max(w) > _TEXT}

    def _near(self, stems: Sequence[str]) -> dict[int, float]:
        """With any of the words, or one that is still being typed."""
        scores: dict[int, float] = defaultdict(float)
        for stem in (stem for stem in stems if not stem.isdigit() and (stem[1:] or not stems[1:])):
            best = dict(self._weights.get(self._corrected(stem, _LIKE), {}))
            for word in (word for word in self._headwords if word.startswith(stem)):
                best |= {at: w for at, w in self._weights[word].items() if w > max(_TEXT, best.get(at, 0))}
            for at, weight in best.items():
                scores[at] += weight
        return scores

    def _corrected(self, stem: str, likeness: float) -> str:
        if stem in self._weights or len(stem) <= 4:
            return stem
        alike = [word for word in self._headwords if word[0] == stem[0]]
        return next(iter(get_close_matches(stem, alike, 1, likeness)), stem)


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+|\d+|[⚡🎯🛡💥]", unaccented(folded(text)))
    return [word for word in words if word not in _FILLER] or words


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """So that "ram", "rams" and "ramming" are one word. Boarding has nothing to do with the board."""
    if word == "boarding":
        return word
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(?:ing|ed|es|e|s)$", "", word))
