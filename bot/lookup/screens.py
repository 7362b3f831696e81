"""The answer to /rules."""

from bot.games.screens.game_views import rule_text
from bot.lookup import actions
from bot.lookup.actions import Found
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import clipped
from bot.servers.screens import printed_form
from rules.core.content.rule_search import Fit
from rules.core.content.rulebook import Rule
from rules.core.engine.decisions import Option
from rules.core.engine.game import AnyGame

LOOK_UP = Action("look-up")

_EVERY_GAME = "Every game"
_MOST = 25
_MOST_TOGETHER = 2


async def answer(request: Request, typed: str) -> Screen:
    found = await actions.search(request.host, request.caller, typed)
    if not found or found[0][1].fit == Fit.NEAR:
        text = "No rule matches that. Try one word, such as `ram`, `fire` or `skid`."
        return Screen(text, [_menu(found, "Or pick one that comes near")])
    best = found[0][1]
    # A scenario can answer with a rule for each side.
    equals = [one for one in found[:_MOST_TOGETHER] if best.is_for_the_mode and one[1][:2] == best[:2]]
    shown = equals or found[:1]
    text = "\n".join(_text(game, match.rule) for game, match in shown)
    enter = await printed_form.offer(request, best.rule.id) if best.rule.source == "house" else []
    return Screen(text, [_menu(found[len(shown) :], "Related rules"), enter])


def _text(game: AnyGame | None, rule: Rule) -> str:
    return rule_text(game, rule) if game else f"**{rule.title}**\n{rule.text}\n-# {_EVERY_GAME} · {rule.id}"


def _book(game: AnyGame | None) -> str:
    return game.title if game else _EVERY_GAME


def _menu(found: list[Found], placeholder: str) -> list[Component]:
    options = [
        Option(key=match.rule.id, label=match.rule.title, detail=f"{_book(game)} · {match.rule.id}")
        for game, match in found[:_MOST]
    ]
    return [LOOK_UP.menu(placeholder, options)] if options else []


async def suggestions(request: Request, typed: str) -> list[tuple[str, str]]:
    found = await actions.search(request.host, request.caller, typed[:100])
    return [
        (clipped(f"{match.rule.title} · {_book(game)} ({match.rule.id})", 100), match.rule.id)
        for game, match in found[:_MOST]
    ]


@LOOK_UP.handler
async def _look_up(tap: Tap) -> None:
    await tap.reply(await answer(tap, tap.picked))
