"""From the bytes of a pack to the changes that it holds."""

import re
import tomllib
from typing import Any

from rules.core.model import RefusedError

MOST_BYTES = 1_000_000
MOST_LINES = 10_000
LONGEST_LINE = 2_000

# What a phone's keyboard makes of quotes, minus signs and spaces.
_TYPESET = str.maketrans({"“": '"', "”": '"', "„": '"', "−": "-", "\xa0": " ", "\u202f": " ", "\u200b": ""})
_SINGLE_QUOTED = re.compile(r"(?<=[=\[,])(\s*)[‘’]([^\"]*?)[‘’](?=\s*(?:[,\]}#]|$))")
_CAPITAL_TRUTH = re.compile(r"(?<==)\s*(?i:true|false)\s*$")


class PackError(RefusedError):
    """Its text is plain, and may quote the pack."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise PackError("A pack is at most 1 MB. Keep only what you change.")


def read(data: bytes) -> dict[str, Any]:
    check_size(len(data))
    try:
        lines = data.decode("utf-8-sig").translate(_TYPESET).splitlines()
    except UnicodeDecodeError:
        raise PackError(
            "This is not UTF-8 text. Save it again as plain text, with the UTF-8 encoding."
        ) from None
    if len(lines) > MOST_LINES or any(len(line) > LONGEST_LINE for line in lines):
        raise PackError(f"A pack has at most {MOST_LINES:,} lines of {LONGEST_LINE:,} characters.")
    lines = [
        _CAPITAL_TRUTH.sub(lambda m: m[0].lower(), _SINGLE_QUOTED.sub(r'\1"\2"', line)) for line in lines
    ]
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except RecursionError:
        raise PackError("This has brackets nested too deeply to be a pack.") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = (
            f" The line is: {lines[int(at[1]) - 1].strip()[:80]}" if at and int(at[1]) <= len(lines) else ""
        )
        raise PackError(f"This is not valid TOML: {error}.{quoted}") from None
