"""Saying it once: what things mean is shown in a player's first game, and afterwards on request."""

from bot.games.actions.loaded import Loaded
from bot.games.screens import story
from bot.games.screens.buttons import EXPLAIN
from bot.games.store import games
from bot.runtime.database import Reader
from bot.screens.requests import Tap
from bot.screens.text import lines
from rules.core.board.prospects import RECKLESS
from rules.core.engine.decisions import Decision, Split
from rules.core.wording import percent

_GAIN_AND_RISK = (
    "Each choice gives its gain, then its risk. **To be lost** is the chance of losing the vehicle to the move, "
    "or there if every enemy that can attack that spot does. **Under fire**, they can hurt it but not "
    "destroy it. An enemy that **can reach** has yet to move, and could then attack it there. "
    f"⚠️ marks a move with a {percent(RECKLESS)} or greater chance of wrecking its own vehicle. "
    "**Threats** shades the ground that enemies cover."
)


async def is_new(db: Reader, loaded: Loaded, decision: Decision) -> bool:
    """Whether its player has yet to finish a game of these rules."""
    return not await games.has_finished(db, loaded.seats[decision.seat].user_id or 0, loaded.game.key)


def hint(decision: Decision, *, teach: bool) -> str:
    return decision.hint or (f"-# {decision.lesson}" if teach and decision.lesson else "")


@EXPLAIN.handler
async def _explain(tap: Tap, game_id: int) -> None:
    loaded = await story.tapped(tap, game_id)
    seat = loaded.find_seat(tap.caller.id)
    decision = loaded.decision_of(seat.seat) if seat else next(iter(loaded.state.owed()), None)
    bins = decision.bins if isinstance(decision, Split) else []
    await tap.reply(
        lines(
            f"**How to win:** {loaded.mode.goal}",
            f"**Now: {decision.task}.** {decision.lesson or decision.hint}" if decision else None,
            *(f"**{pool.label}**: {pool.detail}" for pool in bins if pool.detail),
            loaded.game.board.legend if loaded.game.board else None,
            _GAIN_AND_RISK,
            "-# `/rules` looks up any rule.",
        )
    )
