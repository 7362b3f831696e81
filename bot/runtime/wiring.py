"""What a feature hands to the bot. `bot/app.py` lists the features, and importing registers nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from types import ModuleType
from typing import Any, TypeVar


class Hook:
    """Code that is found by its class and its key. Keys are stored or posted, so they never change."""

    key: str


H = TypeVar("H", bound=Hook)


@dataclass(frozen=True)
class Feature:
    taps: Sequence[Hook] = ()
    """With the forms and panels that they open."""
    letters: Sequence[Hook] = ()
    timers: Sequence[Hook] = ()
    kinds: Sequence[Hook] = ()
    """Of campaign."""
    listeners: Sequence[Hook] = ()
    """For what the features before it announce, and for news from Discord."""
    personal_data: Sequence[Hook] = ()


def hooks_in(*modules: ModuleType) -> list[Hook]:
    """Every function of these modules that a decorator has made into a hook."""
    return [one for module in modules for one in vars(module).values() if isinstance(one, Hook)]


class Wiring:
    def __init__(self, features: Sequence[Feature]) -> None:
        listed = (hook for one in features for part in fields(one) for hook in getattr(one, part.name))
        self._hooks: list[Hook] = list({id(hook): hook for hook in listed}.values())
        self._by_class: dict[type[Hook], dict[str, Any]] = {}

    def __getitem__(self, shape: type[H]) -> dict[str, H]:
        """The hooks of one class by key, in the order of their features."""
        if shape not in self._by_class:
            hooks = [hook for hook in self._hooks if isinstance(hook, shape)]
            by_key = {hook.key: hook for hook in hooks}
            if len(by_key) < len(hooks):
                raise ValueError(f"Two of the features' {shape.__name__} hooks share a key.")
            self._by_class[shape] = by_key
        return self._by_class[shape]
