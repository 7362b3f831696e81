"""The buttons of a lobby, and of the messages that lead to one. Each takes its game's id first."""

from bot.screens.taps import Action

JOIN = Action("join", int)
"""On lobbies that release 1 posted."""
JOIN_ON_TERMS = Action("join-on", int, int)  # the checksum of the terms shown
LEAVE = Action("leave", int)
ADD_COMPUTER = Action("add-computer", int)
START = Action("start", int)
AGREE_TO_TERMS = Action("agree-terms", int, int)  # their checksum
START_AS_AGREED = Action("start-as-agreed", int)
KEEP_OPEN = Action("keep-open", int)
CANCEL = Action("cancel", int)
