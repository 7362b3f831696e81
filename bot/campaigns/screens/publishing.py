"""Sending a campaign's public messages, and keeping them up to date."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from bot.screens.mail import sender
from bot.screens.requests import Request

from bot.campaigns.actions import noticeboard
from bot.campaigns.actions.campaign import Campaign, load
from bot.campaigns.store import posts
from bot.campaigns.store.posts import Post
from bot.chat import delivery, permissions
from bot.runtime.host import Host
from bot.runtime.outbox import Envelope
from bot.screens import markup
from bot.screens.screen import Screen, reply, think
from bot.servers.store import servers

if TYPE_CHECKING:
    from bot.chat.client import Speedboss

Drawer = Callable[[Host, Campaign, int], Awaitable[Screen]]
_DRAWERS: dict[str, Drawer] = {}
_SECONDS_TO_ANSWER = 1.5


def drawer(kind: str) -> Callable[[Drawer], Drawer]:
    """Draw a kind of post, given its subject."""

    def register(draw: Drawer) -> Drawer:
        _DRAWERS[kind] = draw
        return draw

    return register


async def _drawn(host: Host, post: Post) -> Screen:
    return await _DRAWERS[post.kind](host, await load(host.db.read, post.campaign_id), post.subject)


@sender("campaign-post")
async def _send(client: "Speedboss", letter: Envelope) -> None:
    host = client.host
    post = await posts.get(host.db.read, letter.body["post"])
    if post is None or await posts.is_superseded(host.db.read, letter):
        return
    message = await _drawn(host, post)
    if post.message_id and await delivery.edit(client, post.channel_id, post.message_id, **message.to_edit()):
        return
    sent = await delivery.send(client, post.channel_id, message, letter.id)
    await noticeboard.shown(host, post, sent.id)
    if post.kind == noticeboard.STANDINGS:
        # Results soon bury it. The bot may lack the right, or the channel room for another pin.
        with suppress(discord.HTTPException):
            await sent.pin()


async def results_channel(interaction: Request) -> int:
    """Where results asked for here belong. Refuses if they could not be posted there."""
    server = await servers.get(interaction.client.host.db.read, interaction.guild_id or 0)
    channel_id = server.results_channel or permissions.parent_channel(interaction)
    permissions.require(interaction, channel_id, permissions.TO_POST)
    return channel_id


async def publicly(interaction: Request, work: Awaitable[Post]) -> None:
    """Answer a command with the post that it makes. Deferring would fix who sees a refusal, so it is
    done only if the work is slow."""
    task = asyncio.ensure_future(work)
    _, slow = await asyncio.wait([task], timeout=_SECONDS_TO_ANSWER)
    if slow:
        await think(interaction)
    post, host = await task, interaction.client.host
    if post.message_id:
        link = noticeboard.link(await load(host.db.read, post.campaign_id), post)
        await reply(interaction, f"That game was reported already, so I took this as confirming it: {link}")
        return
    if slow or post.channel_id != interaction.channel_id:
        await reply(interaction, f"Done. It is posted in {markup.channel(post.channel_id)}.")
        await noticeboard.send_now(host, post)
        return
    response = await interaction.response.send_message(**(await _drawn(host, post)).to_send())
    await noticeboard.shown(host, post, response.message_id or (await interaction.original_response()).id)
