"""Which slash commands Discord was last told of."""

from bot.runtime.database import Reader, Transaction


async def synced(db: Reader, application_id: int) -> str | None:
    fingerprint: str | None = await db.value(
        "SELECT fingerprint FROM synced_commands WHERE application_id = ?", application_id
    )
    return fingerprint


async def mark_synced(tx: Transaction, application_id: int, fingerprint: str) -> None:
    await tx.run("INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", application_id, fingerprint)
