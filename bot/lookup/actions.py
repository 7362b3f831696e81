"""Searching every game's rules: the game at hand first, and elsewhere the main game."""

import asyncio
from functools import cache, lru_cache

from bot.games.actions.loaded import Loaded, load
from bot.games.store import games
from bot.lookup.topics import TOPICS
from bot.runtime.host import Caller, Host
from bot.servers.actions import content
from rules.core.content.rule_search import Fit, RuleIndex, RuleMatch
from rules.core.content.rulebook import Rule
from rules.core.engine.game import AnyGame
from rules.core.model import Model
from rules.core.spelling import folded
from rules.registry import GAMES, MAIN_GAME

Found = tuple[AnyGame | None, RuleMatch]
"""With no game, it is about the bot itself."""


@cache
def _rulebook(game: AnyGame) -> RuleIndex:
    return RuleIndex.of(game.rulebook)


@lru_cache(maxsize=32)
def _reference(held: Model) -> RuleIndex:
    main_game: AnyGame = MAIN_GAME
    return RuleIndex(main_game.reference(held), {}, {})


def _of_the_table(here: Loaded, mode: str) -> RuleIndex:
    """What no book has: the goal of a home-made scenario, and the other games' vehicles in play."""
    game, entries = here.game, []
    sections = {section.mode for section in game.rulebook.sections}
    if any(sections) and mode not in sections:
        goal = game.mode(mode, here.content).goal
        entries.append(
            Rule(id="goal", title="How to win", text=goal, words=["victory", "goal"], source="house")
        )
    if game is not MAIN_GAME and here.row.snapshot:
        entries += [
            Rule(
                id=f"in-play.{one.key}", title=one.label, text=one.detail, words=["datasheet"], source="house"
            )
            for one in game.datasheets(here.view(None))
        ]
    return RuleIndex(entries, {}, {"goal": mode})


async def search(host: Host, caller: Caller, typed: str) -> list[Found]:
    """The best first. With nothing typed, or only a game, the rules to start with."""
    db = host.db.read
    game_id = await games.in_thread(db, caller.channel_id)
    here = await load(host, db, game_id, caller) if game_id else None
    first, typed = _game_named(folded(typed)) or (here.game if here else MAIN_GAME, typed)
    if not typed.strip():
        starters = filter(None, map(first.rulebook.rule, first.rulebook.starters))
        return [(first, RuleMatch(Fit.NAME, 0, rule, False, True)) for rule in starters]
    if here and here.game is MAIN_GAME:
        held = here.content
    else:
        held = await content.for_server(db, caller.guild_id or 0, MAIN_GAME)
    main_game: AnyGame = MAIN_GAME
    mode = (here.state.mode if here.row.snapshot else here.row.mode) if here else main_game.modes(held)[0].key
    order, found = list(dict.fromkeys([first, MAIN_GAME, *GAMES.values()])), list[Found]()
    for game in order:
        found += [(game, match) for match in _rulebook(game).search(typed, mode)]
        # A book is indexed when it is first searched, and all of them at once would hold up other taps.
        await asyncio.sleep(0)
    # Another game's rule answers only if it is about all that was asked.
    found = [(game, _only_near_unless(game is first or match.is_headed, match)) for game, match in found]
    found += [(MAIN_GAME, match) for match in _reference(held).search(typed)]
    found += [(here.game, match) for match in _of_the_table(here, mode).search(typed, mode)] if here else []
    # One word of a topic's name, such as "run" of "run out of time", does not ask for it.
    is_a_phrase = " " in typed.strip()
    found += [
        (None, _only_near_unless(is_a_phrase and match.is_headed, match)) for match in TOPICS.search(typed)
    ]

    def rank(one: Found) -> tuple[float, ...]:
        game, match = one
        is_a_topic = game is None and match.fit == Fit.NAME
        nearness = is_a_topic, game is first, game is None, game is MAIN_GAME
        return match.fit == Fit.ID, min(match.fit, Fit.WORDS), *nearness, match.fit, match.score

    return sorted(found, key=rank, reverse=True)


def _only_near_unless(is_apt: bool, match: RuleMatch) -> RuleMatch:
    """A match by name or id always stands."""
    return match if is_apt or match.fit > Fit.WORDS else match._replace(fit=Fit.NEAR)


def _game_named(typed: str) -> tuple[AnyGame, str] | None:
    """With the rest of the text, as in "pit race fuel"."""
    named = (game for game in GAMES.values() if game.board and folded(game.title) in typed)
    return next(((game, typed.replace(folded(game.title), "")) for game in named), None)
