"""A campaign's public messages. Each is drawn when it is sent, from how things stand then."""

from collections.abc import Sequence

from bot.campaigns.actions.campaign import Campaign, acting
from bot.campaigns.letters import CallOrganiser, RedrawPost
from bot.campaigns.store import campaigns, held_letters, posts
from bot.campaigns.store.posts import Post
from bot.campaigns.timers import PostUnsent
from bot.games.letters import ThreadNotice
from bot.games.store.games import GameRow
from bot.runtime import outbox, timers
from bot.runtime.database import Reader, Transaction
from bot.runtime.hooks import on_timer
from bot.runtime.host import MINUTE, Caller, Host
from bot.runtime.outbox import Notice
from bot.runtime.sentences import ChannelLink, Words, joined
from bot.servers.store import servers

SIGN_UP, STANDINGS, RESULT, REPORT = "sign-up", "standings", "result", "report"
BILL, CHALLENGE, NIGHT, BRACKET = "bill", "challenge", "night", "bracket"

_LINES_A_MESSAGE = 15

Summons = tuple[Words, Sequence[int]]
"""A line, and the players that it pings."""


async def home(db: Reader, campaign: Campaign) -> int:
    return (await servers.get(db, campaign.row.guild_id)).results_channel or campaign.row.channel_id


async def home_link(db: Reader, campaign: Campaign) -> ChannelLink:
    return ChannelLink(channel=await home(db, campaign))


async def _send(tx: Transaction, guild_id: int, post: Post) -> None:
    await outbox.post(tx, guild_id, outbox.channel_lane(post.channel_id), RedrawPost(post=post.key))


async def find(db: Reader, campaign: Campaign, kind: str, subject: int = 0) -> Post | None:
    return await posts.get(db, posts.key(campaign.row.id, kind, subject))


async def publish(tx: Transaction, campaign: Campaign, kind: str, subject: int = 0) -> None:
    """Post it in the campaign's channel, or redraw it if it is there already."""
    post, channel_id = await find(tx, campaign, kind, subject), await home(tx, campaign)
    if post is None or post.channel_id != channel_id:
        post = Post(campaign.row.id, kind, subject, channel_id)
        await posts.save(tx, post)
    await _send(tx, campaign.row.guild_id, post)


async def refresh(tx: Transaction, campaign: Campaign, kind: str, subject: int = 0) -> None:
    """Redraw it, if it was ever posted."""
    if post := await find(tx, campaign, kind, subject):
        await _send(tx, campaign.row.guild_id, post)


async def publish_new(tx: Transaction, campaign: Campaign, kind: str, subjects: Sequence[int]) -> None:
    channel_id = await home(tx, campaign)
    new = [Post(campaign.row.id, kind, subject, channel_id) for subject in subjects]
    await posts.add_all(tx, new)
    await _send_all(tx, campaign, new)


async def refresh_all(tx: Transaction, campaign: Campaign, kind: str, subjects: Sequence[int]) -> None:
    if subjects:
        await _send_all(tx, campaign, await posts.of_subjects(tx, campaign.row.id, kind, subjects))


async def _send_all(tx: Transaction, campaign: Campaign, listed: Sequence[Post]) -> None:
    letters = [(outbox.channel_lane(post.channel_id), RedrawPost(post=post.key)) for post in listed]
    await outbox.post_all(tx, campaign.row.guild_id, letters)


async def is_held(db: Reader, campaign: Campaign, kind: str, subject: int) -> bool:
    """Whether its channel has refused it, so that nobody may have seen it."""
    return posts.key(campaign.row.id, kind, subject) in await held_letters.posts(db, campaign.row.guild_id)


async def become(tx: Transaction, campaign: Campaign, old: Post, kind: str, subject: int) -> None:
    """Let a message show something else from now on."""
    await posts.remove(tx, old)
    await posts.save(tx, Post(old.campaign_id, kind, subject, old.channel_id, old.message_id))
    await refresh(tx, campaign, kind, subject)


async def reserve(tx: Transaction, campaign: Campaign, kind: str, subject: int, channel_id: int) -> Post:
    """For a post that answers a command. The caller then calls `shown` or `send_now`; if it dies first,
    a timer sends the post."""
    post = Post(campaign.row.id, kind, subject, channel_id)
    await posts.save(tx, post)
    await campaign.wake(tx, PostUnsent(post=post.key), tx.now + MINUTE)
    return post


async def shown(host: Host, post: Post, message_id: int) -> None:
    async with host.db.write() as tx:
        if stored := await posts.get(tx, post.key):
            stored.channel_id, stored.message_id = post.channel_id, message_id
            await posts.save(tx, stored)
        await timers.stop(tx, PostUnsent(post=post.key))


async def send_now(host: Host, post: Post) -> None:
    async with host.db.write() as tx:
        await _send_late(tx, post.key)


@on_timer(PostUnsent)
async def on_post_unsent(host: Host, tx: Transaction, timer: PostUnsent) -> None:
    await _send_late(tx, timer.post)


async def _send_late(tx: Transaction, key: str) -> None:
    post = await posts.get(tx, key)
    if post and (row := await campaigns.get(tx, post.campaign_id)):
        await _send(tx, row.guild_id, post)


async def say(
    tx: Transaction, campaign: Campaign, text: Words, pinging: Sequence[int] = (), channel_id: int = 0
) -> None:
    """`pinging` are the players who must act."""
    lane = outbox.channel_lane(channel_id or await home(tx, campaign))
    await outbox.post(tx, campaign.row.guild_id, lane, Notice(text=text, pings=campaign.users(pinging)))


async def tell_thread(tx: Transaction, game: GameRow, text: Words) -> None:
    await outbox.post(tx, game.guild_id, outbox.game_lane(game.id), ThreadNotice(text=text))


async def call_organiser(
    tx: Transaction, campaign: Campaign, text: Words, pinging: Sequence[int] = ()
) -> None:
    """Something waits at the desk. `pinging` are the players who should hear of it too."""
    letter = CallOrganiser(campaign=campaign.row.id, text=text, pings=campaign.users(pinging))
    await outbox.post(tx, campaign.row.guild_id, outbox.channel_lane(await home(tx, campaign)), letter)


async def proclaim(
    tx: Transaction, campaign: Campaign, caller: Caller, deed: Words, pinging: Sequence[int] = ()
) -> None:
    """Log what an organiser did, and tell the players."""
    await campaign.log(tx, caller, deed)
    text = campaign.sentence("🛠️ {title} · Organiser {who} {deed}.", who=acting(caller), deed=deed)
    await say(tx, campaign, text, pinging)


async def call(
    tx: Transaction, campaign: Campaign, heading: Words, lines: Sequence[Summons], channel_id: int = 0
) -> None:
    """Lines under a heading, in as many messages as they need."""
    for start in range(0, len(lines), _LINES_A_MESSAGE):
        batch = lines[start : start + _LINES_A_MESSAGE]
        text = joined("\n", [heading, *(line for line, _ in batch)])
        await say(
            tx, campaign, text, list({player for _, players in batch for player in players}), channel_id
        )


def link(campaign: Campaign, post: Post) -> str:
    return f"https://discord.com/channels/{campaign.row.guild_id}/{post.channel_id}/{post.message_id or ''}"
