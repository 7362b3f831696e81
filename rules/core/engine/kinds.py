"""A game's kinds of step and event, found in its folder, so that none can be saved and then fail to load."""

import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, Literal, TypeVar, Union

from pydantic import Field, TypeAdapter

from rules.core.model import Model


class Tagged(Model):
    """`class Spin(Step, kind="spin")` is stored under that kind, which must therefore never change."""

    kind: str = ""

    def __init_subclass__(cls, kind: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if kind:
            cls.__annotations__, cls.kind = {**cls.__annotations__, "kind": Literal[kind]}, kind


M = TypeVar("M", bound=Tagged)


def kinds_in(home: str, base: type[M]) -> list[type[M]]:
    """Every subclass of `base` in this package or module that gives itself a `kind`."""
    inside = pkgutil.walk_packages(getattr(sys.modules[home], "__path__", []), f"{home}.")
    return [
        shape
        for name in (home, *(module.name for module in inside))
        for shape in vars(import_module(name)).values()
        if isinstance(shape, type) and shape.__module__ == name and issubclass(shape, base)
        if "kind" in shape.__annotations__ and shape.model_fields["kind"].default
    ]


def reader(shapes: Sequence[type[M]]) -> TypeAdapter[M]:
    """Reads any of these by its `kind`."""
    tagged: Any = Annotated[Union[tuple(shapes)], Field(discriminator="kind")]  # noqa: UP007
    return TypeAdapter(tagged)
