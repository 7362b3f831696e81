"""The private panel for rolling with buttons alone, where saved rolls are listed and removed."""

from bot.dice import actions, store
from bot.dice.screens import roll_taps
from bot.screens.requests import Request, Tap
from bot.screens.screen import Component, Modal, Screen, TextBox
from bot.screens.taps import Action, page_buttons
from bot.screens.text import clipped, lines, pages
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.core.wording import plain
from rules.notation.limits import MAX_CHARACTERS

OPEN_DICE = Action("dice")
PAGE = Action("dice-page", int)
TYPE = Action("dice-type", modal=True)
TYPED = Action("dice-typed", modal=True)
ROLL_SAVED = Action("dice-saved", modal=True)
REMOVE = Action("dice-remove")
CLEAR = Action("dice-clear")

EXAMPLES = "Such as 2d6+3, 4d6kh3, 10d6 4+ or 5sf vs 3sf"
_CRIB = """`1d20+5 adv DC 15` a check
`4d6kh3` keep the best three
`10d6 4+ reroll 1s` count hits
`5sf vs 3sf` a Speed Freeks attack
`6x 3d6` or `d20; d8` several rolls
`d20 # 2nd try` a comment"""
_COMMON = ("d6", "2d6", "d8", "d20")
_RECENT_OFFERED = 10


async def panel(request: Request, note: str = "", page: int = 0) -> Screen:
    saved = (await store.saved(request.host.db.read, request.caller.id)).values()
    listed = pages((f"**{plain(roll.name)}** · {plain(roll.dice)}" for roll in saved), 1000)
    page = min(page, len(listed) - 1)
    heading = (
        f"Your saved rolls, {len(saved)} of {actions.MOST_SAVED}:" if saved else "You have no saved rolls."
    )
    has_rolled = await store.recent(request.host.db.read, request.caller.id)
    clear = [CLEAR.button("Forget recent rolls")] if has_rolled else []
    rows: list[list[Component]] = [
        [roll_taps.AGAIN.button(dice, actions.ticket(dice), False) for dice in _COMMON],
        [TYPE.button("Type a roll", highlight=True), *clear, *page_buttons(PAGE, page, len(listed))],
    ]
    if options := [Option(key=roll.key, label=roll.name, detail=roll.dice) for roll in saved]:
        rows += [
            [ROLL_SAVED.menu("Roll a saved roll", options)],
            [REMOVE.menu("Remove a saved roll", options)],
        ]
    title = "🎲 **Dice** · everyone here sees what you roll."
    return Screen(lines(note, title, None if note else _CRIB, heading, listed[page]), rows)


async def roll_and_save(
    request: Request, typed: str, name: str | None, *, private: bool, by_name: bool
) -> None:
    """What `/roll` and its form do."""
    db, user_id = request.host.db.read, request.caller.id
    if folded(typed) in actions.PANEL_WORDS:
        await request.reply(await panel(request))
        return
    dice = await actions.meant(db, user_id, typed)
    to_save = await actions.to_save(db, user_id, name, dice) if name else None
    if (
        await roll_taps.roll(request, dice, private=private, by_name=by_name, to_save=bool(to_save))
        and to_save
    ):
        replaced = await actions.save(request.host, to_save)
        text = lines(
            f"Saved as **{plain(to_save.name)}**. Type that name into `/roll`, on any server.",
            f"It was {plain(replaced.dice)}." if replaced and replaced.dice != dice else None,
        )
        await request.reply(Screen(text, [[OPEN_DICE.button("Saved rolls")]]))


async def suggestions(request: Request, typed: str) -> list[tuple[str, str]]:
    """What has been typed comes first, so that Enter never takes a roll that only begins the same way."""
    db, user_id, wanted = request.host.db.read, request.caller.id, folded(typed)
    saved = await store.saved(db, user_id)
    named = [
        (clipped(f"{roll.name} · {roll.dice}", 100), roll.name)
        for roll in sorted(saved.values(), key=lambda roll: roll.key != wanted)
        if wanted in roll.key or wanted in folded(roll.dice)
    ]
    recent = [dice for dice in await store.recent(db, user_id) if wanted in folded(dice) != wanted]
    as_typed = [(typed.strip(), typed.strip())] if wanted and wanted not in saved else []
    manage = (
        [("List or remove saved rolls", actions.LIST_WORD)] if saved and wanted in actions.LIST_WORD else []
    )
    recent = recent[:_RECENT_OFFERED]
    return [*[*as_typed, *named][: 24 - len(recent)], *zip(recent, recent, strict=True), *manage]


@OPEN_DICE.handler
async def _open(tap: Tap) -> None:
    await tap.reply(await panel(tap))


@PAGE.handler
async def _page(tap: Tap, page: int) -> None:
    await tap.show(await panel(tap, page=page))


@TYPE.handler
async def _type(tap: Tap) -> None:
    dice = TextBox("dice", "Dice", hint=EXAMPLES, length=MAX_CHARACTERS)
    name = TextBox("save", "Save it as", hint="Optional", required=False, length=actions.LONGEST_NAME)
    await tap.ask(Modal(TYPED.id(), "Roll dice", [dice, name]))


@TYPED.handler
async def _typed(tap: Tap) -> None:
    name = tap.fields.get("save", "").strip()
    await roll_and_save(tap, tap.fields.get("dice", ""), name, private=False, by_name=True)


@ROLL_SAVED.handler
async def _roll_saved(tap: Tap) -> None:
    if tap.picked not in await store.saved(tap.host.db.read, tap.caller.id):
        raise RefusedError("You no longer have a roll of that name.")
    await roll_and_save(tap, tap.picked, None, private=False, by_name=True)


@REMOVE.handler
async def _remove(tap: Tap) -> None:
    gone = await actions.remove(tap.host, tap.caller.id, tap.picked)
    await tap.show(await panel(tap, f"Removed **{plain(gone.name)}**: {plain(gone.dice)}" if gone else ""))


@CLEAR.handler
async def _clear(tap: Tap) -> None:
    await actions.clear_recent(tap.host, tap.caller.id)
    await tap.show(await panel(tap, "Your recent rolls are forgotten."))
