"""A person's own data: handing it over, and deleting it while leaving everyone else's whole."""

import json
from dataclasses import asdict

from bot.people import store
from bot.runtime.hooks import PersonalData
from bot.runtime.host import Host


async def export(host: Host, user_id: int) -> bytes:
    db = host.db.read
    record: dict[str, object] = {"format": 1, "settings": asdict(await store.get(db, user_id))}
    for held in db.wiring[PersonalData].values():
        record |= await held.export(db, user_id)
    return json.dumps(record, ensure_ascii=False, indent=1).encode()


async def delete(host: Host, user_id: int) -> None:
    features = host.db.wiring[PersonalData].values()
    async with host.db.write() as tx:
        for held in features:
            await held.withdraw(host, tx, user_id)
        # A later feature may post or log, in what an earlier one then clears.
        for held in reversed(features):
            await held.forget(host, tx, user_id)
    await host.db.scrub()
