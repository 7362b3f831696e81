"""Choosing a champion's role, and moving it."""

from contextlib import suppress

from bot.campaigns.actions.campaign import Campaign
from bot.campaigns.actions.loading import organised
from bot.campaigns.actions.players import champion_role
from bot.campaigns.letters import MoveRole, TakeRole
from bot.screens import forms, markup, taps
from bot.screens.mail import Mail, sender
from bot.screens.requests import Request, Tap
from bot.screens.screen import Picker
from bot.screens.taps import Action
from rules.core.model import RefusedError

PICK = Action("champion-role", int)


def picker(campaign: Campaign) -> Picker:
    role = campaign.row.champion_role
    return Picker(
        PICK.id(campaign.row.id), "A role for its champion", "roles", [role] if role else [], least=0
    )


async def choose(request: Request, campaign_id: int, role_id: int | None) -> None:
    await organised(request.host.db.read, request.caller, campaign_id)
    if role_id:
        request.require_honorary_role(role_id)
    await champion_role.choose(request.host, request.caller, campaign_id, role_id)


@PICK.handler
async def _pick(tap: Tap, campaign_id: int) -> None:
    await choose(tap, campaign_id, taps.number(tap.picked) if tap.picked else None)
    await tap.show(await forms.panel(tap.host, tap.caller, "campaign", str(campaign_id)))


@sender(MoveRole)
async def send_move_role(mail: Mail, letter: MoveRole) -> None:
    """What a role grants may have changed since it was chosen, so that is checked again."""
    host, guild_id, role = mail.host, mail.envelope.guild_id, letter.role
    try:
        await champion_role.require_powerless(host.db.read, guild_id, role)
        for player, noted, held in await champion_role.changes(host.db.read, guild_id, role):
            if player.user_id and noted == held:
                await mail.chat.set_role(guild_id, role, player.user_id, held=held)
            await champion_role.note(host, player, role if noted else None)
    except RefusedError as refusal:
        await champion_role.note_failure(host, guild_id, role, markup.reason(refusal))


@sender(TakeRole)
async def send_take_role(mail: Mail, letter: TakeRole) -> None:
    with suppress(RefusedError):
        await mail.chat.set_role(mail.envelope.guild_id, letter.role, letter.member, held=False)
