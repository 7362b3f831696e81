"""One private panel for any list of settings: a lobby's options, a mob's picks, standing orders."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.runtime.host import Caller, Host
from bot.runtime.wiring import Hook
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import TEXT_LIMIT, lines, size
from rules.core.engine.decisions import Option
from rules.core.engine.setup import Setting
from rules.core.model import RefusedError

OPEN = Action("form", str, str)  # the form, and what it is for
FOCUS = Action("form-focus", str, str)
SET = Action("form-set", str, str, str)  # and the setting

_AT_ONCE = 3


@dataclass(frozen=True)
class Form:
    title: str
    settings: Sequence[Setting]
    values: Mapping[str, str]
    save: Callable[[str, str], Awaitable[None]]
    """Given a key and a value that are on offer."""
    rows: Sequence[Sequence[Component]] = ()
    """At most two."""
    deeper: Sequence[str] = ()
    """Forms for the same subject that hold its other settings. An older panel may offer those too."""

    def has(self, key: str | None) -> bool:
        return any(setting.key == key for setting in self.settings)


Opener = Callable[[Host, Caller, str], Awaitable[Form]]


@dataclass
class FormHook(Hook):
    key: str
    open: Opener


def form(name: str) -> Callable[[Opener], FormHook]:
    """The opener checks the caller's right, and runs again before every change."""
    return lambda opener: FormHook(name, opener)


async def _opened(host: Host, caller: Caller, name: str, subject: str, key: str | None) -> tuple[str, Form]:
    """That form, or the deeper one that has the setting, with its name."""
    if not (hook := host.db.wiring[FormHook].get(name)):
        raise RefusedError("I don't know that panel. Open it again.")
    opened = await hook.open(host, caller, subject)
    for other in opened.deeper if key and not opened.has(key) else ():
        if (found := await _opened(host, caller, other, subject, key))[1].has(key):
            return found
    return name, opened


async def panel(host: Host, caller: Caller, name: str, subject: str, focus: str | None = None) -> Screen:
    name, opened = await _opened(host, caller, name, subject, focus)
    settings, values = opened.settings, opened.values
    menus: list[Component] = []
    shown = settings
    if len(settings) > _AT_ONCE:
        shown = [setting for setting in settings if setting.key == focus]
        listed = [Option(key=setting.key, label=setting.label, detail=setting.about) for setting in settings]
        menus.append(FOCUS.menu("Pick something to change", listed, name, subject, chosen=focus))
    for setting in shown:
        options = [o.model_copy(update={"label": f"{setting.label}: {o.label}"}) for o in setting.options]
        menus.append(
            SET.menu(setting.label, options, name, subject, setting.key, chosen=setting.chosen(values).key)
        )

    def text(explained: Sequence[Setting]) -> str:
        return lines(opened.title, *(setting_line(s, values, explained=s in explained) for s in settings))

    whole = text(shown)
    return Screen(
        whole if size(whole) <= TEXT_LIMIT else text(()), [*([menu] for menu in menus), *opened.rows]
    )


def setting_line(setting: Setting, values: Mapping[str, str], *, explained: bool = False) -> str:
    chosen = setting.chosen(values)
    line = f"{setting.label}{' (house rule)' if setting.house else ''}: **{chosen.label}**"
    about = " ".join(filter(None, [setting.about, chosen.detail]))
    return lines(line, f"-# {about}" if explained and about else None)


@OPEN.handler
async def _open(tap: Tap, name: str, subject: str) -> None:
    await tap.reply(await panel(tap.host, tap.caller, name, subject))


@FOCUS.handler
async def _focus(tap: Tap, name: str, subject: str) -> None:
    await tap.show(await panel(tap.host, tap.caller, name, subject, tap.picked))


@SET.handler
async def _set(tap: Tap, name: str, subject: str, key: str) -> None:
    name, opened = await _opened(tap.host, tap.caller, name, subject, key)
    if not any(s.key == key and s.chosen({key: tap.picked}).key == tap.picked for s in opened.settings):
        raise RefusedError("That is no longer on offer. Open the panel again.")
    await opened.save(key, tap.picked)
    await tap.show(await panel(tap.host, tap.caller, name, subject, key))
