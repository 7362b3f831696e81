"""A server's roles and channels."""

from bot.runtime.hooks import Listener
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import ChannelLink, Mention, RoleMention, Value, sentence
from bot.servers.actions import logbook
from bot.servers.store import servers
from bot.servers.store.servers import Server
from rules.core.model import RefusedError

PARTS = {
    "organiser_role": "Organiser role",
    "games_channel": "Games channel",
    "results_channel": "Results channel",
    "log_channel": "Organisers' log",
    "seats_role": "Open-seats role",
    "lobbies_role": "Open-lobbies role",
}


def link(part: str, value: int) -> Value:
    return RoleMention(role=value) if part.endswith("role") else ChannelLink(channel=value)


async def change(host: Host, caller: Caller, chosen: dict[str, int | None]) -> Server:
    """`chosen` is by part. None goes back to the default."""
    async with host.db.write() as tx:
        await logbook.require_organiser(tx, caller)
        # Else an organiser could appoint others, or have the bot ping a role of their choosing.
        if not caller.manages_server and any(part.endswith("role") for part in chosen):
            raise RefusedError("Only someone with Manage Server can choose the roles.")
        server = await servers.get(tx, caller.server)
        for part, value in chosen.items():
            setattr(server, part, value)
        if server.organiser_role and server.organiser_role in (server.seats_role, server.lobbies_role):
            raise RefusedError(
                "Anyone can take a role that is pinged for games, so it can't be the organiser role too."
            )
        await servers.save(tx, server)
        for part, value in chosen.items():
            now = link(part, value) if value else "the default"
            said = sentence(
                "{who} set “{part}” to {now}.",
                who=Mention(user=caller.id, name=caller.name),
                part=PARTS[part],
                now=now,
            )
            await logbook.log(tx, server.id, said)
        for listener in tx.wiring[Listener].values() if "results_channel" in chosen else ():
            await listener.results_moved(tx, server.id)
        return server
