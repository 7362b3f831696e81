"""A game's content as a whole: reading what ships with it, and checking that its tables agree."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from rules.core.content.fields import ContentPart


class GameContent(ContentPart):
    """Tables keyed by id, so that a pack holds only what it changes."""

    @classmethod
    @cache
    def stock(cls) -> Self:
        """What ships with the bot: every TOML file beside the subclass's module, but for the rulebook."""
        tables: dict[str, Any] = {}
        for file in files(cls.__module__.rpartition(".")[0]).iterdir():
            if file.name.endswith(".toml") and file.name != "rulebook.toml":
                tables |= tomllib.loads(file.read_text(encoding="utf-8"))
        return cls.model_validate(tables)

    @classmethod
    def stored(cls, body: str) -> Self:
        """Its tables were checked against each other before it was stored, perhaps by an earlier release."""
        return cls.model_validate_json(body, context={"stored": True})

    def missing_ids(self) -> Iterator[str]:
        """Each id that an entry uses and no table has. These are looked for before any other fault."""
        return iter(())

    def faults(self) -> Iterator[str]:
        """Only the first is taken, so a later check can rely on the earlier ones."""
        return iter(())

    def excesses(self) -> Iterator[str]:
        """What would be too much work to play. A new pack is refused for these, but what is stored still opens."""
        return iter(())

    @model_validator(mode="after")
    def _holds_together(self, info: ValidationInfo) -> Self:
        if info.context:
            return self
        for fault in chain(self.missing_ids(), self.faults()):
            raise ValueError(fault)
        return self
