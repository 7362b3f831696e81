"""Looking at a game without changing it: the board, its datasheets, its story and its dice."""

from collections.abc import Sequence

from bot.games.actions import records
from bot.games.actions.loaded import Loaded
from bot.games.screens import story
from bot.games.screens.buttons import BOARD, EXPORT, REPLAY, RULE, WHY
from bot.render.board.replay import draw_replay
from bot.runtime.host import Host
from bot.runtime.workers import REPLAY as REPLAY_BUDGET
from bot.screens import markup
from bot.screens.requests import Tap
from bot.screens.screen import Attachment, Component, Screen
from bot.screens.taps import Action, paged_text
from bot.screens.text import lines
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


def _datasheet_menu(loaded: Loaded) -> list[Component]:
    sheets = [Option(key=sheet.key, label=sheet.label) for sheet in loaded.game.datasheets(loaded.view(None))]
    return [DATASHEET.menu("See a vehicle's datasheet", sheets, loaded.row.id)] if sheets else []


async def board(host: Host, loaded: Loaded) -> Screen:
    if not loaded.game.board:
        return in_words(loaded)
    picture = await story.board(host, loaded, await story.latest(host.db.read, loaded))
    rows: list[list[Component]] = [_datasheet_menu(loaded), [IN_WORDS.button("In words", loaded.row.id, 0)]]
    return Screen(lines(story.heading(loaded), *story.legend(loaded)), rows, [picture])


def in_words(loaded: Loaded, page: int = 0) -> Screen:
    described = loaded.game.describe(loaded.view(None), loaded.names)
    return paged_text(IN_WORDS, described, page, loaded.row.id, title=story.heading(loaded))


def datasheet(loaded: Loaded, typed: str) -> Screen:
    """By its id, or by a part of its name that no other vehicle has."""
    sheets = loaded.game.datasheets(loaded.view(None))
    wanted = squashed(typed)
    found = [sheet for sheet in sheets if wanted == squashed(sheet.key)]
    found = found or [sheet for sheet in sheets if wanted in squashed(sheet.label)]
    if len(found) == 1:
        return Screen(found[0].detail, [_datasheet_menu(loaded)], None)
    raise RefusedError(
        f"Name one of the vehicles in play: {', '.join(sheet.key for sheet in found or sheets)}."
    )


async def recap(host: Host, loaded: Loaded, first: int, page: int = 0) -> Screen:
    told = story.told(await loaded.story(host.db.read, first))
    title = story.heading(loaded, "since you last acted" if first else "the story so far")
    return paged_text(RECAP, told or ["Nothing has happened."], page, loaded.row.id, first, title=title)


async def export(host: Host, loaded: Loaded) -> Screen:
    if loaded.row.ended:
        text = (
            "Every die of this game, and its seed. Anyone can check them with `speedboss verify game.json`."
        )
    else:
        text = "The game so far, without its secrets. The seed is added when it ends."
    return Screen(text, files=[Attachment("game.json", await records.export(host.db.read, loaded))])


def rule_text(game: AnyGame, rule: Rule) -> str:
    return f"**{rule.title}**\n{rule.text}\n-# {game.title} · {rule.id} · {rule.source}"


def rule_menu(rules: Sequence[tuple[AnyGame, Rule]], placeholder: str) -> list[Component]:
    listed = [
        Option(key=rule.id, label=rule.title, detail=f"{game.title} · {rule.id}") for game, rule in rules
    ]
    return [RULE.menu(placeholder, listed)] if listed else []


@BOARD.handler
async def _board(tap: Tap, game_id: int) -> None:
    await tap.reply(await board(tap.host, await story.tapped(tap, game_id)))


@IN_WORDS.handler
async def _in_words(tap: Tap, game_id: int, page: int) -> None:
    await tap.show(in_words(await story.tapped(tap, game_id), page))


@DATASHEET.handler
async def _datasheet(tap: Tap, game_id: int) -> None:
    await tap.show(datasheet(await story.tapped(tap, game_id), tap.picked))


@RECAP.handler
async def _recap(tap: Tap, game_id: int, first: int, page: int) -> None:
    await tap.show(await recap(tap.host, await story.tapped(tap, game_id), first, page))


@EXPORT.handler
async def _export(tap: Tap, game_id: int) -> None:
    await tap.reply(await export(tap.host, await story.tapped(tap, game_id)))


@REPLAY.handler
async def _replay(tap: Tap, game_id: int) -> None:
    loaded = await story.tapped(tap, game_id)
    if not loaded.row.ended:
        raise RefusedError("The replay is ready when the game ends.")
    scenes = await records.replay(tap.host.db.read, loaded)
    film = await tap.host.workers.run(
        loaded.row.guild_id, REPLAY_BUDGET, draw_replay, scenes, [seat.name for seat in loaded.seats]
    )
    alt = f"An animation of the whole game. At its end: {scenes[-1].alt}"
    await tap.reply(
        Screen(f"**{loaded.row.name}**, move by move.", files=[Attachment("replay.gif", film, alt)])
    )


@WHY.handler
async def _why(tap: Tap, game_id: int, first: int, end: int, page: int) -> None:
    loaded = await story.tapped(tap, game_id)
    events = await loaded.story(tap.host.db.read, first, end)
    parts = [text for event, said in events if (text := _explained(loaded, event, markup.shown(said)))]
    message = paged_text(
        WHY, parts or ["This was undone."], page, game_id, first, end, title="**The dice and the rules**"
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
