"""What is left of typed text, to compare it with a name or an id."""

import unicodedata


def folded(text: str) -> str:
    """Whatever its case and spacing, and without the @ of a mention."""
    plain = unicodedata.normalize("NFKC", text).replace("\u200b", "")
    return " ".join(plain.casefold().split()).removeprefix("@")


def squashed(text: str) -> str:
    """Only its letters and digits."""
    return "".join(filter(str.isalnum, folded(text)))


def as_title(text: str) -> str:
    """A mode's id or title, with or without its article."""
    return squashed(folded(text).removeprefix("the "))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def as_key(text: str) -> str:
    """An id, from a spelling such as "Grand Prix" or "grand_prix"."""
    return "-".join(folded(text).replace("_", " ").replace("-", " ").split())
