"""The kinds of value that content is made of."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field

from rules.core.board.scene import Box
from rules.core.board.sight import Arc
from rules.core.model import Model

# Users write these and the bot shows them, so they can hold no Markdown, mention or link.
_FIRST, _REST = r"['‘’]?[\p{L}\p{N}]", r"\p{L}\p{M}\p{N} '‘’,.!?&()+\-–−"

Slug = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=24)]
Name = Annotated[
    str,
    Field(
        pattern=rf"^{_FIRST}[{_REST}]*$",
        max_length=30,
        description="What players see: letters, digits, spaces and plain punctuation.",
    ),
]
Prose = Annotated[str, Field(pattern=rf'^["“„]?{_FIRST}[{_REST};"“”„″%—…]*$')]
Arcs = Annotated[tuple[Arc, ...], Field(min_length=1, max_length=4)]
Coordinate = Annotated[float, Field(ge=-200, le=200)]
Heading = Annotated[float, Field(ge=-360, le=360)]
Reach = Annotated[float, Field(ge=0, le=24)]


def _upright(box: Box) -> Box:
    if box[2] - box[0] < 2 or box[3] - box[1] < 2:
        raise ValueError("give west, south, east and north, at least 2 inches apart")
    return box


Rectangle = Annotated[tuple[Coordinate, Coordinate, Coordinate, Coordinate], AfterValidator(_upright)]


class ContentPart(Model):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Entry(ContentPart):
    house: bool = Field(default=True, description="Whether any of its values are not the printed game's.")


def missing(where: str, used: Iterable[str], known: Iterable[str], table: str) -> Iterator[str]:
    return (f"{where}: {key} is not among {table}" for key in used if key not in known)
