"""Drawing the damage cards of an attack that was rolled at a real table."""

from random import SystemRandom

from bot.screens.requests import Tap
from bot.screens.screen import Button, Screen, in_rows
from bot.screens.taps import Action
from bot.screens.text import lines
from bot.servers.actions import content
from rules.core.model import RefusedError
from rules.core.wording import counted, plain
from rules.notation import RollResult
from rules.notation.limits import MAX_ATTACK_DICE
from rules.registry import MAIN_GAME

ASK_DAMAGE = Action("cards", int, int)  # the hits, and whether the roll was private
DRAW = Action("cards-draw", int, int, int, modal=True)  # and the Damage


def offers(rolled: RollResult, private: bool) -> list[list[Button]]:
    totals = [throw.total for one in rolled.results if one.reading.is_attack for throw in one.throws]
    return in_rows(
        [
            ASK_DAMAGE.button(
                f"Draw for {counted(hits, 'hit')}" if totals[1:] else "Draw the cards", hits, private
            )
            for hits in dict.fromkeys(totals)
            if hits
        ]
    )


@ASK_DAMAGE.handler
async def _ask_damage(tap: Tap, hits: int, private: int) -> None:
    buttons = [DRAW.button(f"Damage {n}", hits, private, n) for n in MAIN_GAME.damages]
    text = f"{counted(hits, 'hit')} got through. What is the gun's Damage? In a fight it is 1."
    await tap.reply(Screen(text, in_rows(buttons, 3)))


@DRAW.handler
async def _draw(tap: Tap, hits: int, private: int, damage: int) -> None:
    if not 0 < hits <= MAX_ATTACK_DICE or damage not in MAIN_GAME.damages:
        raise RefusedError("I can't draw for that. Roll the attack again, as in `/roll dice: 5sf vs 3sf`.")
    held = await content.for_server(tap.host.db.read, tap.caller.guild_id or 0, MAIN_GAME)
    title = f"🃏 **{plain(tap.caller.name)}** draws for {counted(hits, 'hit')} at Damage {damage}"
    screen = Screen(lines(title, *MAIN_GAME.draw_cards(held, hits * damage, SystemRandom())))
    if private or not await tap.publish(screen):
        await tap.reply(screen)
