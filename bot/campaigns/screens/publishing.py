"""Sending a campaign's public messages, and keeping them up to date."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.campaigns.actions import held_posts, noticeboard
from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import load
from bot.campaigns.letters import CallOrganiser, RedrawPost, TryChannel
from bot.campaigns.store import campaigns, posts
from bot.campaigns.store.posts import Post
from bot.runtime.host import Host
from bot.runtime.wiring import Hook
from bot.screens import markup
from bot.screens.mail import Mail, sender
from bot.screens.requests import Request
from bot.screens.screen import Attachment, Screen
from bot.servers.store import servers

Drawer = Callable[[Host, Campaign, int], Awaitable[Screen]]


@dataclass
class PostDrawer(Hook):
    key: str
    draw: Drawer


def drawer(kind: str) -> Callable[[Drawer], PostDrawer]:
    """Draw a kind of post, given its subject."""
    return lambda draw: PostDrawer(kind, draw)


async def _drawn(host: Host, post: Post) -> Screen:
    return await host.db.wiring[PostDrawer][post.kind].draw(
        host, await load(host.db.read, post.campaign_id), post.subject
    )


@sender(RedrawPost)
async def send_redraw_post(mail: Mail, letter: RedrawPost) -> None:
    host = mail.host
    post = await posts.get(host.db.read, letter.post)
    if post is None or await posts.is_superseded(host.db.read, mail.envelope):
        return
    message = await _drawn(host, post)
    if post.message_id and await mail.chat.edit(post.channel_id, post.message_id, message):
        return
    sent = await mail.chat.send(post.channel_id, message, mail.envelope.id)
    await noticeboard.shown(host, post, sent.message_id)
    if post.kind == noticeboard.STANDINGS:
        await mail.chat.pin(sent)  # Results soon bury it.


@sender(CallOrganiser)
async def send_call_organiser(mail: Mail, letter: CallOrganiser) -> None:
    """A role is pinged only if its server allows that, so a person is always called too."""
    db, guild_id = mail.host.db.read, mail.envelope.guild_id
    row, role = await campaigns.get(db, letter.campaign), (await servers.get(db, guild_id)).organiser_role
    person = (row and row.organiser_id) or mail.chat.owner_of(guild_id)
    people, roles = [person] if person else [], [role] if role else []
    called = " ".join([*map(markup.role, roles), *map(markup.mention, people)])
    text = f"{markup.shown(letter.text, letter.pings)}\nFor an organiser, at `/campaign desk`: {called}"
    await mail.send(Screen(text, pings=list({*letter.pings, *people}), role_pings=roles))


@sender(TryChannel)
async def send_try_channel(mail: Mail, letter: TryChannel) -> None:
    host, guild_id, channel_id = mail.host, mail.envelope.guild_id, mail.envelope.address
    if (await held_posts.waiting(host.db.read, guild_id))[channel_id]:
        # Standings need leave to attach a file, so the trial attaches one.
        note = Attachment("held.txt", b"The posts that follow were held back.")
        await mail.send(
            Screen("📬 I can post here now. What was held back follows, with its time afresh.", files=[note])
        )
        await held_posts.release(host, guild_id, channel_id)


async def publicly(request: Request, work: Awaitable[Post]) -> None:
    """Answer a command with the post that it makes, or else say where that is."""
    post, host = await work, request.host
    if post.message_id:
        link = noticeboard.link(await load(host.db.read, post.campaign_id), post)
        await request.reply(f"That game was reported already, so I took this as confirming it: {link}")
        return
    here = post.channel_id == request.caller.channel_id and request.can_publish
    if here and (message_id := await request.publish(await _drawn(host, post))):
        await noticeboard.shown(host, post, message_id)
    else:
        await request.reply(f"Done. It is posted in {markup.channel(post.channel_id)}.")
        await noticeboard.send_now(host, post)
