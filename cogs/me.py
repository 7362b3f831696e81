"""/me: a person's own data."""

from bot.screens.requests import Request, Tap
from discord import app_commands

from bot.games.actions import personal_data
from bot.screens.screen import Attachment, Screen, reply, think
from bot.screens.taps import Action

group = app_commands.Group(name="me", description="The data that Speedboss keeps about you")

DELETE = Action("delete-me")


@group.command(description="Everything that Speedboss keeps about you, as a file")
async def export(interaction: Request) -> None:
    await think(interaction)
    data = await personal_data.export(interaction.client.host, interaction.user.id)
    await reply(interaction, Screen("Your data, from every server.", files=[Attachment("me.json", data)]))


@group.command(description="Delete everything that Speedboss keeps about you")
async def delete(interaction: Request) -> None:
    text = (
        "This deletes your settings, takes you out of your games and campaigns on every server, and takes your "
        "name off past results. It cannot be undone. Messages already posted in Discord stay."
    )
    await reply(interaction, Screen(text, [[DELETE.button("Delete my data", danger=True)]]))


@DELETE.handler
async def _delete(tap: Tap) -> None:
    await personal_data.delete(tap.host, tap.caller.id)
    await tap.show("Your data has been deleted.")
