"""/me: a person's own data."""

from discord import app_commands

from bot.chat.commands import command
from bot.people import actions, screens
from bot.screens.requests import Request
from bot.screens.screen import Attachment, Reply, Screen

group = app_commands.Group(name="me", description="The data that Speedboss keeps about you")


@command("Everything that Speedboss keeps about you, as a file", group)
async def export(request: Request) -> Reply:
    data = await actions.export(request.host, request.caller.id)
    return Screen("Your data, from every server.", files=[Attachment("me.json", data)])


@command("Delete everything that Speedboss keeps about you", group)
async def delete(request: Request) -> Reply:
    return screens.confirm_deleting()
