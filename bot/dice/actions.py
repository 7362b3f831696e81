"""Keeping a person's rolls: by name, as their recent ones, and for the buttons under a reply."""

import hashlib
import re
from collections.abc import Mapping

from bot.dice import store
from bot.dice.store import SavedRoll
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host
from rules.core.model import RefusedError
from rules.core.spelling import folded
from rules.notation import NotationError
from rules.notation.checks import ADVANTAGE
from rules.notation.reading import read, tidy
from rules.notation.terms import is_a_sum

MOST_SAVED, MOST_RECENT, LONGEST_NAME = 50, 100, 32
LIST_WORD = "saved"
"""Typed in place of dice, it lists the saved rolls."""
PANEL_WORDS = frozenset({LIST_WORD, "help", "?"})

_ADDED = re.compile(rf"(?: ?[-+] ?(?:[0-9]*d)?[0-9]+)*(?: (?:with )?{ADVANTAGE})?$", re.IGNORECASE)
"""What may follow a saved roll's name, as in `bow +1d4 adv`."""
_LONGEST_TICKET = 80
"""In bytes. A button's id holds 100 characters."""


def _digest(dice: str) -> str:
    return hashlib.sha256(dice.encode()).hexdigest()[:32]


def ticket(dice: str) -> str:
    """What a button holds of a roll: the whole of it, or else the way to it among people's recent rolls."""
    return f"={dice}" if len(dice.encode()) <= _LONGEST_TICKET and "|" not in dice else f"#{_digest(dice)}"


async def redeemed(db: Reader, ticket: str) -> str:
    if dice := ticket[1:] if ticket.startswith("=") else await store.with_digest(db, ticket[1:]):
        return dice
    raise RefusedError("That roll is too long for its button, and I no longer have it. Type it into `/roll`.")


async def meant(db: Reader, user_id: int, typed: str) -> str:
    """The dice that were typed, with each saved roll's in place of its name."""
    text, saved = tidy(typed), await store.saved(db, user_id)
    parts = [text] if folded(text) in saved or "#" in text else [part.strip() for part in text.split(";")]
    found = [_by_name(part, saved) for part in parts]
    if not any(found):
        return text
    rolls = [dice or part for dice, part in zip(found, parts, strict=True) if part]
    for dice in rolls:
        # A mistyped name would otherwise pass as the end of the comment before it.
        read(dice)
    return "; ".join(rolls)


def _by_name(typed: str, saved: Mapping[str, SavedRoll]) -> str | None:
    if kept := saved.get(folded(typed)):
        return _named(kept)
    added = _ADDED.search(typed)
    if not added or not (kept := saved.get(folded(typed[: added.start()]))):
        return None
    first, *others = read(kept.dice)
    if others or not is_a_sum(first.term):
        raise RefusedError("I can only add to a saved roll that is one sum. Type this one out.")
    return f"{first.read_as}{added[0]} # {first.comment or kept.name}"


def _named(kept: SavedRoll) -> str:
    first, *others = read(kept.dice)
    named = f"{kept.dice} # {kept.name}"
    return kept.dice if first.comment or others or not _is_a_roll(named) else named


def _is_a_roll(text: str) -> bool:
    try:
        return len(read(text)) == 1
    except NotationError:
        return False


async def to_save(db: Reader, user_id: int, typed_name: str, dice: str) -> SavedRoll:
    """Refuses a name that could not be rolled by, and a roll past the limit."""
    name = tidy(typed_name)
    key, held = folded(name), await store.saved(db, user_id)
    if not any(map(str.isalpha, key)) or max(len(name), len(key)) > LONGEST_NAME or tidy(name) != name:
        raise RefusedError(f"Name it with a word or two, such as axe, in {LONGEST_NAME} characters or fewer.")
    if key in PANEL_WORDS or _is_a_roll(name):
        raise RefusedError("That name already means something to `/roll`. Pick another, such as axe.")
    if key not in held and len(held) >= MOST_SAVED:
        raise RefusedError(
            f"You can save {MOST_SAVED} rolls. Remove one first, with `/roll dice: {LIST_WORD}`."
        )
    return SavedRoll(user_id, key, name, dice)


async def save(host: Host, roll: SavedRoll) -> SavedRoll | None:
    """Returns the roll that had that name before."""
    async with host.db.write() as tx:
        await to_save(tx, roll.user_id, roll.name, roll.dice)
        replaced = (await store.saved(tx, roll.user_id)).get(roll.key)
        await store.save(tx, roll)
    return replaced


async def remove(host: Host, user_id: int, key: str) -> SavedRoll | None:
    async with host.db.write() as tx:
        removed = (await store.saved(tx, user_id)).get(key)
        await store.remove(tx, user_id, key)
    return removed


async def remember(host: Host, user_id: int, dice: str) -> None:
    if (await store.recent(host.db.read, user_id))[:1] != [dice]:
        async with host.db.write() as tx:
            await store.add_recent(tx, user_id, _digest(dice), dice, MOST_RECENT)


async def clear_recent(host: Host, user_id: int) -> None:
    """Someone who has only installed the app for themselves has no `/me delete`."""
    async with host.db.write() as tx:
        await store.clear_recent(tx, user_id)


class RollsData(PersonalData):
    key = "rolls"

    async def export(self, db: Reader, user_id: int) -> Mapping[str, object]:
        named = {roll.name: roll.dice for roll in (await store.saved(db, user_id)).values()}
        return {"saved_rolls": named, "recent_rolls": await store.recent(db, user_id)}

    async def forget(self, host: Host, tx: Transaction, user_id: int) -> None:
        await store.forget(tx, user_id)
