"""People who play through the stand-in."""

import asyncio
import sqlite3
from contextlib import closing, nullcontext

_LOOKS = ("Threats", "More routes")


def buttons(message):
    """In rows, or beside a section's text."""
    parts = message["components"] or ()
    inside = ([part["accessory"]] if "accessory" in part else part.get("components", ()) for part in parts)
    return [item for items in inside for item in items if item["type"] == 2]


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


def next_tap(rng, panel, looked=False):
    """Any answer, but the first route, unless they have looked again. One route in four is a second look:
    the threats, more routes, or in release 1 a route's number."""
    offered = [button for button in buttons(panel) if not button.get("disabled")]
    answers = [b["custom_id"] for b in offered if b["custom_id"].startswith("answer|")]
    looks = [
        b["custom_id"]
        for b in offered
        if b["custom_id"].startswith("draft|") and (b["label"].isdigit() or b["label"] in _LOOKS)
    ]
    if looks and rng.random() < 0.25:
        return rng.choice(looks)
    return rng.choice(answers if answers and (looked or not looks) else [highlighted(panel)["custom_id"]])


async def play_on(discord, rng, game, user_id, confirmed, panel, looked=False):
    while highlighted(panel):
        custom_id = next_tap(rng, panel, looked)
        exchange = await discord.tap(game["guild_id"], user_id, panel, custom_id)
        reply = await exchange.reply()
        if reply is not panel:
            return reply
        if not (looked := not custom_id.startswith("answer|")):
            confirmed.append(str(exchange.id))
    return None
