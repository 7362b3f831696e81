"""People who play through the stand-in."""

import asyncio
import sqlite3
from contextlib import closing, nullcontext


def buttons(message):
    return [item for row in message["components"] or () for item in row["components"] if item["type"] == 2]


def highlighted(message):
    return next((button for button in buttons(message) if button["style"] in (1, 3)), None)


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


def query(database, sql, *values):
    """Of a path, or of a connection that `connected` has opened."""
    with (
        nullcontext(database)
        if isinstance(database, sqlite3.Connection)
        else connected(database) as connection
    ):
        return connection.execute(sql, values).fetchall()


def connected(path):
    connection = sqlite3.connect(path, timeout=30)
    connection.row_factory = sqlite3.Row
    return closing(connection)


async def take_a_go(discord, rng, game, user_id, confirmed, source=None):
    """Open **My turn** and answer at random until the go is over. Appends to `confirmed` the id of each
    interaction that the bot said it had stored."""
    thread = discord.channels[game["thread_id"]]
    source = source or (thread[-1] if thread else discord.create(game["thread_id"], {}))
    panel = await (await discord.tap(game["guild_id"], user_id, source, f"turn|{game['id']}")).reply()
    return await play_on(discord, rng, game, user_id, confirmed, panel)


async def play_on(discord, rng, game, user_id, confirmed, panel):
    while best := highlighted(panel):
        answers = [b["custom_id"] for b in buttons(panel) if b["custom_id"].startswith("answer|")]
        others = [b["custom_id"] for b in buttons(panel) if b["label"].isdigit() and not b["disabled"]]
        # One route in four is a second look, as well as the first panel and the hand-off.
        custom_id = rng.choice(others if others and rng.random() < 0.25 else answers or [best["custom_id"]])
        exchange = await discord.tap(game["guild_id"], user_id, panel, custom_id)
        reply = await exchange.reply()
        if reply is not panel:
            return reply
        if custom_id.startswith("answer|"):
            confirmed.append(str(exchange.id))
    return None
