"""The question before deleting a person's data."""

from bot.people import actions
from bot.screens.requests import Tap
from bot.screens.screen import Screen
from bot.screens.taps import Action

DELETE = Action("delete-me")


def confirm_deleting() -> Screen:
    text = (
        "This deletes your settings, takes you out of your games and campaigns on every server, and takes your "
        "name off past results. It cannot be undone. Messages already posted in Discord stay."
    )
    return Screen(text, [[DELETE.button("Delete my data", danger=True)]])


@DELETE.handler
async def _delete(tap: Tap) -> None:
    await actions.delete(tap.host, tap.caller.id)
    await tap.show("Your data has been deleted.")
