"""From the bytes of a pack to the changes that it holds."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from rules.core.content.packs.decoding import decoded, unfenced
from rules.core.model import RefusedError

MOST_BYTES = 1_000_000
MOST_LINES = 10_000
LONGEST_LINE = 2_000
MOST_VALUES = 30_000
DEEPEST = 8
TOO_DEEP = "This has tables or lists nested too deeply to be a pack."

# What a phone's keyboard makes of minus signs and spaces.
_TYPESET = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u200b": ""})
_AFTER_STRING = r"""(?=\s*(?:$|[#\]}=]|\.\S|,\s*(?:$|[#"'“”„‘’\d\[\]{]|[\w-]+\s*=)))"""
_PIECE = re.compile(
    rf"""(?P<sound>\#.* | "{{3}}(?s:.*?)(?:"{{3}}|\Z) | '{{3}}(?s:.*?)(?:'{{3}}|\Z)
        | (?:"(?:\\.|[^"\\\n])*" | '[^'\n]*'){_AFTER_STRING})
    | ["“”„](?P<double>.*?)["“”]{_AFTER_STRING}
    | ['‘’](?P<single>.*?)['‘’]{_AFTER_STRING}
    | (?P<unclosed>["“”„'‘’].*)
    | (?P<bare>[^#"“”„'‘’]+)""",
    re.VERBOSE | re.MULTILINE,
)
_STRING_OR_COMMENT = re.compile(
    r"""#.*|"{3}(?s:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}(?s:.*?)(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?"""
)
_LONG_KEY = re.compile(rf"\.(?:[^.=,\n]*\.){{{DEEPEST}}}")
_CAPITAL_TRUTH = re.compile(r"(?<==)\s*(?i:true|false)\b")


class PackError(RefusedError):
    """Its text is plain, and may quote the pack."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise PackError("A pack is at most 1 MB. Keep only what you change.")


def read(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    text = re.sub(r"\r\n?", "\n", unfenced(decoded(data)))
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MOST_LINES or any(len(line) > LONGEST_LINE for line in lines):
        raise PackError(f"A pack has at most {MOST_LINES:,} lines of {LONGEST_LINE:,} characters.")
    try:
        with suppress(ValueError):
            return _parsed(text)
        return _parsed(_PIECE.sub(_retyped, text) + "\n")
    except RecursionError:
        raise PackError(TOO_DEEP) from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = (
            f" The line is: {lines[int(at[1]) - 1].strip()[:80]}" if at and int(at[1]) <= len(lines) else ""
        )
        raise PackError(f"This is not valid TOML: {error}.{quoted}") from None


def _parsed(text: str) -> dict[str, Any]:
    """The parser's time and memory grow with the square of a key's parts, so they are counted first."""
    bare = _STRING_OR_COMMENT.sub("", text)
    if _LONG_KEY.search(bare):
        raise PackError(TOO_DEEP)
    if sum(map(bare.count, "=,.[")) > MOST_VALUES:
        raise PackError(f"A pack has at most {MOST_VALUES:,} keys and values. Keep only what you change.")
    return tomllib.loads(text)


def _retyped(piece: re.Match[str]) -> str:
    """As a plain keyboard would have typed it. What is inside a string stays as it is."""
    if piece.lastgroup == "bare":
        return _CAPITAL_TRUTH.sub(lambda truth: truth[0].lower(), piece[0].translate(_TYPESET))
    if piece.lastgroup in ("double", "single"):
        return f'"{piece[piece.lastgroup]}"'
    return piece[0]
