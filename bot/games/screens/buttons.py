"""The buttons that appear on more than one kind of message. Most take a game's id first."""

from bot.screens.taps import Action

TURN = Action("turn", int)
NEXT_GAME = Action("next", int)
ANSWER = Action("answer", int, int, str)  # decision, answer
ANSWER_FROM_MENU = Action("pick", int, int)  # decision
DRAFT = Action("draft", int, int, str)  # decision, where its panel is
DRAFT_FROM_MENU = Action("draft-pick", int, int)  # decision
UNDO = Action("undo", int, int)  # decision
BOARD = Action("board", int)
THREATS = Action("threats", int)
EXPLAIN = Action("explain", int)
WHY = Action("why", int, int, int, int)  # first event, end event, page
RULE = Action("rule")
EXPORT = Action("export", int)
REPLAY = Action("replay", int)
REMATCH = Action("rematch", int)
TAKE_SEAT = Action("take-seat", int, int)  # seat
