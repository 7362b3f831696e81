"""The text of a file that someone has uploaded."""

import re


def unfenced(text: str) -> str:
    """Without the backticks that come along when it is copied from a chat. Its lines keep their numbers."""
    return re.sub(r"\A```\w*|```\s*\Z", "", text.rstrip()) if text.startswith("```") else text


def decoded(data: bytes) -> str:
    """As its byte-order mark says, else UTF-8, else Windows' Western encoding, which Excel saves by default."""
    # Statistical detectors misread short UTF-8 files. Imported when needed, to keep every start quick.
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
