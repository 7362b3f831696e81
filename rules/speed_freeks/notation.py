"""Routes as text: the way that people type them, and the short code that fits in a button.

The code is `~`, then `!` to tunnel, a `+` for each boost, `<` or `>` to skid, and for each trail a letter,
with `<` or `>` if it curves. Letters follow the alphabetical order of the trails.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from rules.core.model import IllegalAnswerError
from rules.core.wording import clipped, listed
from rules.speed_freeks.content.components import Trail
from rules.speed_freeks.content.model import MOST_TRAILS
from rules.speed_freeks.routes import LEFT, RIGHT, SKID, Laid, Route

Trails = Mapping[str, Trail]

LONGEST_TEXT = 400
_MARKS = {LEFT: "<", RIGHT: ">", 0: ""}
_MARKED = {mark: side for side, mark in _MARKS.items()}
_SIDES = {"left": LEFT, "right": RIGHT}
_CODE = re.compile(r"~(!?)(\+*)([<>]?)((?:[a-z][<>]?)*)")
# What the builder's labels add to a trail's name, as phones and people type it.
_SIZE = re.compile(r"""([0-9]+(?:[.,][0-9]+)?)\s*(?:["”“″°º]|''|’’|(?:in|inch|inches|deg|degrees)\b)""")
_SPIN = re.compile(r"[0-9]+\s*%(?:\s*spin)?")
_TOKEN = re.compile(
    r"(?P<before>[0-9]+)(?:\s*[x×*](?!\s*[0-9]))?"
    r"|[x×*]\s*(?P<after>[0-9]+)"
    r"|(?P<word>[^\W\d_]+?)(?=x[0-9]|[\W\d_]|$)"
)


def code(route: Route, trails: Trails) -> str:
    letters = dict(zip(sorted(trails), ascii_lowercase, strict=False))
    pieces = "".join(letters[laid.trail] + _MARKS[laid.side] for laid in route.trails)
    return f"~{'!' * route.tunnel}{'+' * route.boosts}{_MARKS[route.skid]}{pieces}"


def parse(text: str, trails: Trails, tricks: Mapping[str, str] | None = None) -> Route:
    """`tricks` gives the word for each ability's name. Whether the vehicle can drive it is not checked."""
    if len(text) > LONGEST_TEXT:
        raise IllegalAnswerError(f"A route is at most {LONGEST_TEXT} characters.")
    text = text.strip().casefold()
    if text.startswith("~"):
        return _decoded(text, trails)
    for name, word in (tricks or {}).items():
        text = re.sub(rf"(?<!\w){re.escape(name.casefold())}(?!\w)(?:\s*\+\s*[0-9]+)?", f" {word} ", text)
    sizes = [float(size.replace(",", ".")) for size in _SIZE.findall(text)]
    route = _route(_parts(_SPIN.sub(" ", _SIZE.sub(" ", text)), trails), trails)
    laid = [trails[piece.trail] for piece in route.trails]
    true = {
        SKID * abs(route.skid),
        *(trail.length for trail in laid),
        *(abs(sum(trail.turns)) for trail in laid),
    }
    if wrong := [size for size in sizes if size not in true]:
        raise IllegalAnswerError(f"None of those trails measures {wrong[0]:g}. Their names are enough.")
    return route


def _decoded(text: str, trails: Trails) -> Route:
    names = dict(zip(ascii_lowercase, sorted(trails), strict=False))
    match = _CODE.fullmatch(text)
    pieces = re.findall("([a-z])([<>]?)", match[4]) if match else []
    if not match or any(c not in names or bool(mark) != bool(trails[names[c]].turns) for c, mark in pieces):
        raise IllegalAnswerError(f"That is not a route. Name its trails: {listed(trails, 'or')}.")
    laid = tuple(Laid(names[letter], _MARKED[mark]) for letter, mark in pieces)
    return Route(laid, _MARKED[match[3]], bool(match[1]), len(match[2]))


@dataclass
class _Part:
    name: str
    sided: bool
    side: int = 0
    count: int | None = None


def _parts(text: str, trails: Trails) -> list[_Part]:
    parts: list[_Part] = []
    side, count = 0, None
    for token in _tokens(text, trails):
        last = parts[-1] if parts else None
        if isinstance(token, tuple):
            number, of_last = token
            if count is not None or (of_last and last and last.count is not None):
                raise IllegalAnswerError("Give each trail one number at most, as in `2x long`.")
            if of_last and last:
                last.count = number
            else:
                count = number
        elif token not in _SIDES:
            sided = token == "skid" or (token in trails and bool(trails[token].turns))
            parts.append(_Part(token, sided, side, count))
            side, count = 0, None
        elif last and last.sided and not last.side:
            last.side = _SIDES[token]
        elif side:
            raise IllegalAnswerError("Left and right each go with one curve or skid, as in `skid left`.")
        else:
            side = _SIDES[token]
    if count is not None and parts and parts[-1].count is None:
        parts[-1].count, count = count, None
    if side or count is not None:
        curves = [*(name for name, trail in trails.items() if trail.turns), "skid"]
        raise IllegalAnswerError(
            f"Left or right goes with a curve or a skid, as in `{curves[0]} left`."
            if side
            else f"A number goes with a trail, as in `2x {next(iter(trails))}`."
        )
    return parts


def _tokens(text: str, trails: Trails) -> list[str | tuple[int, bool]]:
    """Whole words, and numbers with whether each counts the trail before it."""
    if stray := re.search(r"[^\s,;:.>→/+()`'\"_=–—-]", _TOKEN.sub(" ", text)):
        shown = "that symbol" if stray[0] in "@*\\|" or not stray[0].isprintable() else f"`{stray[0]}`"
        raise IllegalAnswerError(f"A route has no use for {shown}. Put commas or spaces between trails.")
    tokens: list[str | tuple[int, bool]] = []
    for match in _TOKEN.finditer(text):
        if not match["word"]:
            tokens.append((int(match["before"] or match["after"]), not match["before"]))
        elif match["word"] not in ("then", "and"):
            tokens += _words(match["word"], trails)
    return tokens


def _words(typed: str, trails: Trails) -> list[str]:
    names = [*trails, "skid", "tunnel", "extra", *_SIDES]
    if typed in names or typed in ("l", "r"):
        return [{"l": "left", "r": "right"}.get(typed, typed)]
    meant = [name for name in names if name.startswith(typed)]
    # Few vehicles can tunnel, so that word does not spoil the short forms of a trail.
    meant = [name for name in meant if name != "tunnel"] or meant
    if len(meant) == 1:
        return meant
    if meant:
        raise IllegalAnswerError(f"`{typed}` could be {listed(meant, 'or')}. Type more of it.")
    for name in names:
        if typed.startswith(name) and typed.removeprefix(name) in ("l", "r", *_SIDES):
            return [name, *_words(typed.removeprefix(name), trails)]
    if typed.removesuffix("s") in trails:
        return [typed.removesuffix("s")]
    raise IllegalAnswerError(f"There is no trail called `{clipped(typed, 20)}`. Use {listed(trails, 'or')}.")


def _route(parts: list[_Part], trails: Trails) -> Route:
    laid: list[Laid] = []
    skid, tunnel, boosts = 0, False, 0
    for part in parts:
        count = 1 if part.count is None else part.count
        if part.sided and not part.side:
            raise IllegalAnswerError(f"Say which way: `{part.name} left` or `{part.name} right`.")
        if part.side and not part.sided:
            raise IllegalAnswerError(f"A {part.name} goes straight, so it takes no left or right.")
        if not 1 <= count <= MOST_TRAILS:
            raise IllegalAnswerError(f"Lay from 1 to {MOST_TRAILS} of a trail.")
        if part.name == "skid":
            if skid or count > 1 or any(trails[piece.trail].kind != "reverse" for piece in laid):
                raise IllegalAnswerError("A route can have one skid, before its first trail.")
            skid = part.side
        elif part.name == "tunnel":
            tunnel = True
        elif part.name == "extra":
            boosts += count
        else:
            laid += [Laid(part.name, part.side)] * count
    return Route(tuple(laid), skid, tunnel, boosts)
