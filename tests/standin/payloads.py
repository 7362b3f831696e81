"""The least of Discord's objects that discord.py accepts. Server N has one channel, with id N + 1."""

from operator import itemgetter

import discord

BOT = 999
EPHEMERAL = 64
ALLOWED = (discord.Permissions.all() & ~discord.Permissions(administrator=True)).value
_THEN = "2026-01-01T00:00:00+00:00"
_DM = 10**17


def user(user_id):
    return {"id": str(user_id), "username": f"Ork {user_id % 1000}", "discriminator": "0", "avatar": None}


APPLICATION = {
    "id": str(BOT),
    "name": "Speedboss",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": _THEN, "flags": 0, "permissions": str(ALLOWED)}


def channel(guild_id):
    return {"id": str(guild_id + 1), "type": 0, "name": "games", "position": 0, "guild_id": str(guild_id)}


def thread(guild_id, thread_id):
    metadata = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": _THEN}
    counts = {"message_count": 0, "member_count": 0, "owner_id": str(BOT), "thread_metadata": metadata}
    return channel(guild_id) | counts | {"id": str(thread_id), "type": 11, "parent_id": str(guild_id + 1)}


def dm(user_id):
    return {"id": str(_DM + user_id), "type": 1, "recipients": [user(user_id)]}


def guild(guild_id):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(ALLOWED)}
    return {
        "id": str(guild_id),
        "name": f"Club {guild_id}",
        "unavailable": False,
        "member_count": 1,
        "roles": [everyone],
        "channels": [channel(guild_id)],
        "members": [member(BOT)],
    }


def ready(guild_ids, shard, count, port):
    return {
        "user": user(BOT),
        "application": {"id": str(BOT), "flags": 0},
        "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
        "session_id": str(shard),
        "resume_gateway_url": f"ws://127.0.0.1:{port}/gateway",
        "shard": [shard, count],
    }


def message(message_id, channel_id, flags):
    empty = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles", "components")}
    return empty | {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "content": "",
        "timestamp": _THEN,
        "edited_timestamp": None,
        "type": 0,
        "flags": flags,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


class Person(int):
    """A member, as a command's option."""


class Upload(dict):
    """A file, as a command's option."""


def upload(file_id, name, size, port):
    url = f"http://127.0.0.1:{port}/files/{file_id}"
    return Upload(id=str(file_id), filename=name, size=size, url=url, proxy_url=url)


def _option(name, value):
    kind = {str: 3, int: 4, bool: 5, Person: 6, Upload: 11}[type(value)]
    return {"name": name, "type": kind, "value": {6: str, 11: itemgetter("id")}.get(kind, lambda v: v)(value)}


def command(name, options):
    first, *rest = name.split()
    given = [_option(key, value) for key, value in options.items()]
    people = [value for value in options.values() if isinstance(value, Person)]
    return {
        "id": "1",
        "resolved": {
            "users": {str(one): user(one) for one in people},
            "members": {str(one): member(one) for one in people},
            "attachments": {one["id"]: one for one in options.values() if isinstance(one, Upload)},
        },
        "name": first,
        "type": 1,
        "options": [{"name": rest[0], "type": 1, "options": given}] if rest else given,
    }


def interaction(interaction_id, kind, guild_id, channel_id, user_id, data, source):
    payload = {
        "id": str(interaction_id),
        "application_id": str(BOT),
        "type": kind,
        "token": str(interaction_id),
        "version": 1,
        "data": data,
        "attachment_size_limit": 10 * 2**20,
        **({"message": source} if source else {}),
    }
    if guild_id is None:
        return payload | {"user": user(user_id), "channel": dm(user_id)}
    here = channel(guild_id) if channel_id == guild_id + 1 else thread(guild_id, channel_id)
    return payload | {"guild_id": str(guild_id), "member": member(user_id), "channel": here}
