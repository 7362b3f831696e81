"""Who is in a campaign: joining, leaving and guests."""

from collections.abc import Mapping

from bot.campaigns.actions import endings, results
from bot.campaigns.actions.campaign import Campaign, addressed
from bot.campaigns.actions.loading import load, organising
from bot.campaigns.actions.players import lasting_mobs, withdrawals
from bot.campaigns.actions.players.player_names import GUEST
from bot.campaigns.store import campaigns
from bot.campaigns.store.campaigns import PlayerRow
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import Mention, Words, sentence
from rules.campaigns.history import Joined
from rules.core import wording
from rules.core.model import RefusedError
from rules.core.spelling import folded


async def join(host: Host, caller: Caller, campaign_id: int) -> Campaign:
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        player = campaign.find(caller.id) or PlayerRow(0, campaign_id, caller.id, caller.name)
        if player.id and player.entered:
            campaign.require_live()
            raise RefusedError(f"You are in {campaign.title} already.")
        player.name = caller.name
        await _enter(tx, campaign, player)
    return campaign


async def _enter(tx: Transaction, campaign: Campaign, player: PlayerRow) -> None:
    campaign.require_live()
    row, kind = campaign.row, campaign.kind
    if row.status != "signing-up":
        campaign.require_running(tx.now)
        if kind.scheduled and player.id in campaign.standings.departures:
            raise RefusedError(f"Nobody who has withdrawn from {campaign.title} can come back into it.")
        if not kind.takes_more(campaign):
            raise RefusedError(f"The fixtures of {campaign.title} are drawn, so it takes nobody new.")
    if len(campaign.entered) >= kind.most_players:
        raise RefusedError(f"{campaign.title} has {kind.most_players} players, the limit.")
    if not player.id:
        await lasting_mobs.issue(tx, campaign, player, {})
    player.entered, player.idle_since = True, tx.now
    await campaigns.save_player(tx, player)
    campaign.players[player.id] = player
    if row.status != "signing-up":
        await campaign.add(tx, Joined(players=[player.id]))
    elif kind.starts_when_full and len(campaign.entered) == kind.most_players:
        await endings.begin(tx, campaign)
    await endings.carry_on(tx, campaign)


async def leave(host: Host, caller: Caller, campaign_id: int) -> Words:
    async with host.db.write() as tx:
        campaign = await load(tx, campaign_id, caller)
        campaign.require_live()
        await withdrawals.withdraw(host, tx, campaign, campaign.entrant(caller.id, caller))
        if campaign.row.started_at:
            return f"You have left {campaign.title}. Your results stand."
        return f"You have left {campaign.title}."


async def remove(host: Host, caller: Caller, campaign_id: int, player_id: int) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        campaign.require_live()
        player = campaign.players.get(player_id)
        if player is None or not player.entered:
            raise RefusedError(f"They are not in {campaign.title}. See `/campaign show`.")
        own = campaign.find(caller.id)
        rivals = [player.id, own.id] if own and own.entered and campaign.row.started_at else []
        await results.log_ruling(
            tx, campaign, caller, rivals, sentence("withdrew {who}", who=addressed(player))
        )
        await withdrawals.withdraw(host, tx, campaign, player)
        return campaign.sentence("{who} is out of {title}. Their results stand.", who=addressed(player))


async def rename(host: Host, guild_id: int, names: Mapping[int, str]) -> None:
    """Keep up with nicknames, which are given by account."""
    for user_id, name in names.items():
        if await campaigns.misnamed(host.db.read, guild_id, user_id, name):
            async with host.db.write() as tx:
                for player in await campaigns.misnamed(tx, guild_id, user_id, name):
                    player.name = name
                    await campaigns.save_player(tx, player)


async def enter_guest(host: Host, caller: Caller, campaign_id: int, name: str) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        name = " ".join(name.split())
        if not wording.plain(name) or any(sign in name for sign in ",;<"):
            raise RefusedError("Give one guest's name, without commas or mentions.")
        namesakes = [player for player in campaign.players.values() if folded(player.name) == folded(name)]
        if any(player.entered for player in namesakes):
            raise RefusedError(f"Someone in {campaign.title} has that name already. Add an initial.")
        guest = next(
            (one for one in namesakes if one.guest), PlayerRow(0, campaign_id, None, name, guest=True)
        )
        await _enter(tx, campaign, guest)
        await campaign.log(tx, caller, "entered {who}", who=addressed(guest))
        command = campaign.kind.reported_with or "/campaign report"
        entered = "{who} is in {title}. Report their games by name with `{command}`."
        return campaign.sentence(entered, who=addressed(guest), command=command)


async def link_guest(
    host: Host, caller: Caller, campaign_id: int, typed: str, user_id: int, name: str
) -> Words:
    async with organising(host, caller, campaign_id) as (tx, campaign):
        guest = next(
            (p for p in campaign.players.values() if p.guest and folded(p.name) == folded(typed)), None
        )
        if guest is None:
            raise RefusedError(
                f"{campaign.title} has no guest of that name. To enter one, leave `player` out."
            )
        if user_id == caller.id:
            raise RefusedError("Ask another organiser to link a guest to you.")
        if own := campaign.find(user_id):
            if campaign.standings.record(own.id).games:
                raise campaign.refusal(
                    "{who} has results of their own here. Correct the guest's to name them.",
                    who=addressed(own),
                )
            if own.entered and not campaign.row.ended_at:
                await withdrawals.withdraw(host, tx, campaign, own)
            own.user_id, own.name = None, "Former player"
            await campaigns.save_player(tx, own)
        was = wording.plain(guest.name) + GUEST
        guest.user_id, guest.name, guest.guest = user_id, name, False
        await campaigns.save_player(tx, guest)
        await campaigns.link_name(tx, caller.server, was, Mention(user=user_id, name=name))
        await campaign.log(tx, caller, "linked a guest to {who}", who=addressed(guest))
        await endings.carry_on(tx, campaign)
        return sentence("{was} is now {who}, with the same rank and results.", was=was, who=addressed(guest))
