"""A person's settings, and their data: handing it over, and deleting it while leaving everyone else's whole."""

import json
from dataclasses import asdict

from bot.people import dates, store
from bot.people.store import Person
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host
from bot.runtime.workers import REPLAY
from rules.core.model import RefusedError

MOST_QUIET_HOURS = 12


async def change_settings(
    host: Host, user_id: int, zone: str | None, quiet: str | None, dms: bool | None
) -> Person:
    async with host.db.write() as tx:
        person = await store.get(tx, user_id)
        if zone is not None:
            person.time_zone = dates.read_zone(zone)
        if quiet is not None:
            person.quiet_from, person.quiet_until = _quiet_hours(quiet)
        if dms is not None:
            person.dms = dms
        await store.save(tx, person)
    return person


def _quiet_hours(text: str) -> tuple[int, int] | tuple[None, None]:
    if text.strip().casefold() in ("off", "none", "no", "never"):
        return None, None
    start, end = dates.read_hours(text)
    if not 0 < (end - start) % (24 * 60) <= MOST_QUIET_HOURS * 60:
        raise RefusedError(
            f"Quiet hours last up to {MOST_QUIET_HOURS} hours. Write them like 23-7 or 11pm-7am."
        )
    return start, end


async def set_order(host: Host, user_id: int, game: str, key: str, value: str) -> None:
    async with host.db.write() as tx:
        person = await store.get(tx, user_id)
        person.orders.setdefault(game, {})[key] = value
        await store.save(tx, person)


async def export(host: Host, user_id: int) -> bytes:
    db = host.db.read
    record: dict[str, object] = {"format": 1, "settings": asdict(await store.get(db, user_id))}
    record["absences"] = await store.absences(db, user_id)
    async with host.bulk.take(user_id):
        for held in db.wiring[PersonalData].values():
            record |= await held.export(db, user_id)
        text = await host.workers.run(user_id, REPLAY, json.dumps, record, ensure_ascii=False, indent=1)
    return text.encode()


async def delete(host: Host, user_id: int) -> None:
    features = host.db.wiring[PersonalData].values()
    async with host.db.write() as tx:
        for held in features:
            await held.withdraw(host, tx, user_id)
        # A later feature may post or log, in what an earlier one then clears.
        for held in reversed(features):
            await held.forget(host, tx, user_id)
        await store.forget(tx, user_id)
    for held in features:
        await held.forget_slowly(host.db, user_id)
    await host.db.scrub()
