"""Whether unmarked text is only a comment.

No list of instructions could be complete, so each word must show that it is harmless: it is a known word of
the story, or stands where only a person or a thing can. Words that are known to be about dice never pass.
"""

import difflib
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.core.spelling import unaccented

_MENTION_OR_LINK = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>|https?://\S+")
_NUMBER_OR_SIGN = re.compile(r"\d+|[+*<>=^%±√↑↓⬆⬇🔼🔽🔟🔁🔄]|(?<![a-z])/|^-|^!+$|^\W*(?:[a-z]|m[ia])\W*$")
_GOES_ON = re.compile(r"^\W*(?:and|or|but|then)\b")
_SOMEONES = re.compile(r"\b[A-Z][a-z]+'s\b")
_WORD = re.compile(r"[^\W\d]+")
_OWNERS = frozenset({"my", "his", "her", "their", "our", "your", "its"})
_ARTICLES = _OWNERS | {"the", "a", "an"}
_AIMING = frozenset({"at", "past", "against", "vs", "versus", "into"})
_BEFORE_A_NAME = _AIMING | {"on", "for", "to", "from", "by", "of"}
_KINDS = frozenset({"check", "save", "saving", "spell", "test"})
_ENDINGS = ("s", "z", "es", "ed", "ing", "in", "ly")
_HOW = ("ed", "ing", "ly", "able", "ful", "ive", "ous", "less", "est")
"""A word that ends so could say how the dice are rolled, wherever it stands."""


class _Vocabulary(NamedTuple):
    always: re.Pattern[str]
    with_a_d20: re.Pattern[str]
    harmless: re.Pattern[str]
    often_mistyped: list[str]
    after_a_count: frozenset[str]
    small: frozenset[str]
    choosing: frozenset[str]
    removing: frozenset[str]
    giving: frozenset[str]
    skills: frozenset[str]
    arms: frozenset[str]
    story: frozenset[str]


@cache
def _known() -> _Vocabulary:
    folder = files("rules.notation")
    lists = tomllib.loads(folder.joinpath("dice_words.toml").read_text("utf-8"))
    story = re.sub("#.*", "", folder.joinpath("story_words.txt").read_text("utf-8"))
    for name in ("always", "with_a_d20", "harmless"):
        lists[name] = re.compile(rf"\b(?:{'|'.join(lists[name])})\b")
    for name in ("after_a_count", "small", "choosing", "removing", "giving", "skills", "arms"):
        lists[name] = frozenset(lists[name].split())
    return _Vocabulary(**lists, story=lists["arms"] | lists["removing"] | set(story.split()))


def is_a_story_word(text: str) -> bool:
    return text in _known().story


def only_names_a_roll(text: str) -> bool:
    """As "dex save" does. It is no sentence, which the next word could belong to."""
    known, words = _known(), _WORD.findall(text)
    return len(words) <= 3 and (known.small | known.choosing | known.giving).isdisjoint(
        stem for word in words if word != "of" for stem in _stems(word)
    )


def doubt_in(text: str, *, has_d20: bool, after_a_count: bool = False, is_label: bool = False) -> str | None:
    """The first thing in it that could be an instruction. A label may hold any noun that is not about dice."""
    known = _known()
    spelled = (
        unaccented(_MENTION_OR_LINK.sub("it", text))
        .replace("_", " ")
        .replace("w/", "with ")
        .replace("@", " at ")
    )
    typed = re.sub(r"'(?:s|ll|re|ve|d)\b|'", "", _SOMEONES.sub("their", spelled))
    bare = known.harmless.sub("it", typed.casefold()).strip()
    patterns = [known.always, _NUMBER_OR_SIGN, _GOES_ON, *[known.with_a_d20] * has_d20]
    if found := [match for pattern in patterns if (match := pattern.search(bare))]:
        return min(found, key=lambda match: match.start())[0]
    words: list[str] = _WORD.findall(bare)
    if after_a_count:
        return next((word for word in words if word not in known.after_a_count), None)
    names = {word.casefold() for word in _WORD.findall(typed) if word.istitle()}
    for place, word in enumerate(words):
        before, after = words[:place], words[place + 1 :]
        if word in ("with", "using"):
            is_harmless = bool(after) and (after[0] in _ARTICLES or _is_in(after[0], known.arms))
        elif word in known.choosing:
            noun = next((other for other in after if other not in _ARTICLES), "it")
            is_harmless = noun not in known.small and noun not in known.choosing
        elif word in known.small or _is_in(word, known.story):
            is_harmless = True
        else:
            is_a_thing = is_label or _stands_for_a_thing(before, after, is_a_name=word in names)
            is_harmless = is_a_thing and not word.endswith(_HOW) and not _is_a_slip(word)
        if not is_harmless:
            return word
    return None


def _stands_for_a_thing(before: list[str], after: list[str], *, is_a_name: bool) -> bool:
    """As in "Gorzag swings", "on Bob", "at goblins", "the shopkeeper" and "vibe check"."""
    known, last, following = _known(), "".join(before[-1:]), "".join(after[:1])
    acts = following in known.skills or (following.endswith("s") and _is_in(following, known.story))
    if is_a_name and (acts or last in _BEFORE_A_NAME):
        return True
    # "For the emperor" is a cause, but "go for the biggie" picks a die.
    if before[:1] == ["for"] and len(before) == 2 and last in _ARTICLES:
        return True
    if "for" in before or any(_is_in(word, known.removing) for word in before):
        return False
    return last in _AIMING or following in _KINDS or not (_OWNERS | {"the"}).isdisjoint(before[-2:])


def _is_in(word: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(_stems(word))


def _stems(word: str) -> Iterator[str]:
    yield word
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield from (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem))


def _is_a_slip(word: str) -> bool:
    return bool(difflib.get_close_matches(word[:20], _known().often_mistyped, 1, 0.82))
