"""Looking at a game without changing it: the board, its datasheets, its story and its dice."""

from collections.abc import Sequence

from bot.games.actions import advice, records
from bot.games.actions.loaded import Loaded
from bot.games.screens import pictures, story
from bot.games.screens.buttons import BOARD, EXPLAIN, EXPORT, REPLAY, RULE, THREATS, WHY
from bot.runtime.host import Caller, Host
from bot.screens import markup
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.taps import Action, page_buttons
from bot.screens.text import lines, pages
from rules.core.content.rulebook import Rule
from rules.core.engine.decisions import Option
from rules.core.engine.events import Event
from rules.core.engine.game import AnyGame
from rules.core.model import RefusedError
from rules.core.spelling import squashed
from rules.registry import GAMES

DATASHEET = Action("datasheet", int)
IN_WORDS = Action("in-words", int, int)  # page
RECAP = Action("recap", int, int, int)  # first event, page


def _paged(title: str, parts: Sequence[str], page: int, action: Action, *arguments: object) -> Screen:
    every = pages(parts)
    page = min(page, len(every) - 1)
    return Screen(lines(title, every[page]), [page_buttons(action, page, len(every), *arguments)])


def _datasheet_menu(loaded: Loaded) -> list[Component]:
    sheets = [Option(key=sheet.key, label=sheet.label) for sheet in loaded.game.datasheets(loaded.view(None))]
    return [DATASHEET.menu("See a vehicle's datasheet", sheets, loaded.row.id)] if sheets else []


def _board_screen(
    caller: Caller, loaded: Loaded, text: str, files: Sequence[Attachment], first: Component
) -> Screen:
    game_id = loaded.row.id
    buttons = [
        first,
        REPLAY.button("Replay", game_id),
        IN_WORDS.button("In words", game_id, 0),
        EXPLAIN.button("Help", game_id),
    ]
    return Screen(text, [_datasheet_menu(loaded), buttons], files, picture_first=bool(caller.guild_id))


async def board(host: Host, caller: Caller, loaded: Loaded) -> Screen:
    if not loaded.game.board:
        return in_words(loaded)
    files = await pictures.board(host, loaded, await pictures.latest(host.db.read, loaded))
    return _board_screen(
        caller, loaded, story.heading(loaded), files, THREATS.button("Threats", loaded.row.id)
    )


async def threats(host: Host, caller: Caller, loaded: Loaded) -> Screen:
    """To the caller, or for an onlooker to whoever is next. They are drawn from what anyone may know."""
    if not loaded.game.board:
        return in_words(loaded)
    own = loaded.find_seat(caller.id)
    seat = own.seat if own else next((decision.seat for decision in loaded.state.owed()), 0)
    found, files = await pictures.advised(host, loaded, None, advice.threats, seat)
    name = story.seat_name(loaded, seat)
    text = lines(story.heading(loaded), f"Threats to {name}." if found else f"Nothing threatens {name} now.")
    return _board_screen(caller, loaded, text, files, BOARD.button("Board", loaded.row.id))


def in_words(loaded: Loaded, page: int = 0) -> Screen:
    described = loaded.game.describe(loaded.view(None), loaded.names)
    return _paged(story.heading(loaded), described, page, IN_WORDS, loaded.row.id)


def sheets_named(loaded: Loaded, typed: str) -> list[Option]:
    """By id, or else by a part of the name."""
    sheets, wanted = loaded.game.datasheets(loaded.view(None)), squashed(typed)
    found = [sheet for sheet in sheets if wanted == squashed(sheet.key)]
    return found or [sheet for sheet in sheets if wanted in squashed(sheet.label)]


async def datasheet(host: Host, caller: Caller, loaded: Loaded, typed: str) -> Screen:
    """With the vehicle's arcs and reach drawn."""
    found = sheets_named(loaded, typed)
    if len(found) != 1:
        keys = ", ".join(sheet.key for sheet in found or sheets_named(loaded, ""))
        raise RefusedError(f"Name one of the vehicles in play: {keys}.")
    if not loaded.game.board:
        return Screen(found[0].detail, [_datasheet_menu(loaded)])
    _, files = await pictures.advised(host, loaded, None, advice.reach, found[0].key)
    return _board_screen(caller, loaded, found[0].detail, files, BOARD.button("Board", loaded.row.id))


async def recap(host: Host, loaded: Loaded, first: int, page: int = 0) -> Screen:
    told = story.told(await loaded.story(host.db.read, first))
    title = story.heading(loaded, "since you last acted" if first else "the story so far")
    return _paged(title, told or ["Nothing has happened."], page, RECAP, loaded.row.id, first)


async def export(host: Host, loaded: Loaded) -> Screen:
    if loaded.row.ended:
        text = (
            "Every die of this game, and its seed. Anyone can check them with `speedboss verify game.json`."
        )
    else:
        text = "The game so far, without its secrets. The seed is added when it ends."
    return Screen(text, files=[Attachment("game.json", await records.export(host, loaded))])


def rule_text(game: AnyGame, rule: Rule) -> str:
    return f"**{rule.title}**\n{rule.text}\n-# {game.title} · {rule.id} · {rule.source}"


def rule_menu(rules: Sequence[tuple[AnyGame, Rule]], placeholder: str) -> list[Component]:
    listed = [
        Option(key=rule.id, label=rule.title, detail=f"{game.title} · {rule.id}") for game, rule in rules
    ]
    return [RULE.menu(placeholder, listed)] if listed else []


@BOARD.handler
async def _board(tap: Tap, game_id: int) -> None:
    await tap.reply(await board(tap.host, tap.caller, await story.tapped(tap, game_id)))


@THREATS.handler
async def _threats(tap: Tap, game_id: int) -> None:
    await tap.reply(await threats(tap.host, tap.caller, await story.tapped(tap, game_id)))


@IN_WORDS.handler
async def _in_words(tap: Tap, game_id: int, page: int) -> None:
    await tap.show(in_words(await story.tapped(tap, game_id), page))


@DATASHEET.handler
async def _datasheet(tap: Tap, game_id: int) -> None:
    await tap.show(await datasheet(tap.host, tap.caller, await story.tapped(tap, game_id), tap.picked))


@RECAP.handler
async def _recap(tap: Tap, game_id: int, first: int, page: int) -> None:
    await tap.show(await recap(tap.host, await story.tapped(tap, game_id), first, page))


@EXPORT.handler
async def _export(tap: Tap, game_id: int) -> None:
    await tap.reply(await export(tap.host, await story.tapped(tap, game_id)))


@WHY.handler
async def _why(tap: Tap, game_id: int, first: int, end: int, page: int) -> None:
    loaded = await story.tapped(tap, game_id)
    events = await loaded.story(tap.host.db.read, first, end)
    parts = [text for event, said in events if (text := _explained(loaded, event, markup.shown(said)))]
    message = _paged(
        "**The dice and the rules**",
        parts or ["Nothing was rolled here, or it was undone."],
        page,
        WHY,
        game_id,
        first,
        end,
    )
    cited = dict.fromkeys(rule for event, _ in events for rule in event.rules if f"({rule})" in message.text)
    rules = [(loaded.game, rule) for rule_id in cited if (rule := loaded.game.rulebook.rule(rule_id))]
    message.rows = [rule_menu(rules, "Read a rule"), *message.rows]
    await tap.show(message)


def _explained(loaded: Loaded, event: Event, said: str) -> str | None:
    if not said and not event.rolls:
        return None
    dice = " · ".join(f"{roll.label} {loaded.game.show_roll(roll)}" for roll in event.rolls)
    rules = [rule for rule_id in event.rules if (rule := loaded.game.rulebook.rule(rule_id))]
    cited = " · ".join(f"{rule.title} ({rule.id})" for rule in rules)
    return lines(said, f"-# 🎲 {dice}" if dice else None, f"-# 📖 {cited}" if cited else None)


@RULE.handler
async def _rule(tap: Tap) -> None:
    texts = (rule_text(game, rule) for game in GAMES.values() if (rule := game.rulebook.rule(tap.picked)))
    await tap.reply(next(texts, "I don't know that rule. Look it up with `/rules`."))
