"""What games do about news from Discord."""

from bot.games.actions.clock import pauses
from bot.games.actions.presence import Presence
from bot.games.letters import DirectNotice
from bot.games.store import games
from bot.runtime import outbox
from bot.runtime.host import Host
from bot.runtime.outbox import Envelope, game_lane
from bot.screens import markup
from bot.screens.requests import Need
from bot.servers.actions import logbook
from rules.core import wording


class GamesListener(Presence):
    async def undelivered(self, host: Host, envelope: Envelope, *, refused: bool) -> None:
        """A game that cannot post is paused, so that nobody misses a deadline that they never saw."""
        if envelope.lane != game_lane(envelope.address):
            return
        async with host.db.write() as tx:
            row = await games.get(tx, envelope.address)
            if row is None or not await pauses.block(tx, row.id):
                return
            if refused:
                needs = wording.listed(Need.PLAY.value)
                cause = f"I can't post in {markup.channel(row.channel_id)}. I need {needs} there."
            else:
                cause = f"I couldn't show it. Ask the bot's host to look for `{envelope.lane}` in the log."
            text = f"**{row.name}** is paused: {cause} Once that is mended, use `/game resume` on the server."
            await logbook.log(tx, row.guild_id, text)
            for seat in await games.seats(tx, row.id):
                if seat.user_id and not seat.resigned:
                    await outbox.post(tx, row.guild_id, outbox.dm_lane(seat.user_id), DirectNotice(text=text))
