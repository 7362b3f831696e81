"""What people ask /rules that is about the bot, and is the same in every game."""

from rules.core.content.rule_search import RuleIndex
from rules.core.content.rulebook import Rule

_TOPICS = {
    "deadlines": (
        "Deadlines",
        "The lobby's pace gives each go its time, and you get one reminder. If the deadline passes, an autopilot "
        "makes that go for you. Miss several in a row and your seat is offered to others: **My turn** takes it "
        "back while it is free.",
        "time limit, timeout, time out, timer, clock, pace, late, afk, reminder, autopilot, miss deadline, "
        "run out time, opponent not playing",
    ),
    "undo": (
        "Undo",
        "`/game undo` takes back the game's latest answer, if it was yours, nothing has been rolled or revealed "
        "since, and its deadline has not passed.",
        "take back, takeback, take back move, undo move, mistake, misclick, wrong button",
    ),
    "away": (
        "Time off",
        "`/away` stops your clock in every game until a date. `/game pause` stops one game, if every player agrees. "
        "`/settings` takes quiet hours, in which no deadline of a slow game falls.",
        "away, pause, pause game, resume, holiday, vacation, quiet hours, time zone",
    ),
    "leaving": (
        "Leaving a game",
        "`/game resign` gives up, and `/game swap` hands your seat to a substitute. Leaving a ranked seat is your "
        "loss, whoever finishes the game.",
        "leave, leave game, quit, resign, concede, surrender, forfeit, give up, substitute, swap seat",
    ),
    "orders": (
        "Standing orders",
        "`/orders` makes your small choices for you, and never your main move. You keep one set for each game.",
        "orders, automatic, fewer pings",
    ),
    "watching": (
        "Watching and catching up",
        "Anyone who can see a game's thread can follow it. `/board` shows the field, and `/game recap` tells what "
        "has happened since you last acted. The last message offers **Replay** and **Rematch**.",
        "spectate, watch, recap, replay, rematch",
    ),
    "fair-dice": (
        "Checking the dice",
        "A game's dice all follow from a secret seed, whose fingerprint is in the thread's first message. At the "
        "end, **Check the dice** gives the seed, and a file with which anyone can check every die and card.",
        "seed, fair, fair dice, dice fair, rigged, dice rigged, cheat, verify",
    ),
    "ratings": (
        "Ratings and ranked games",
        "Only ranked games move your rank and rating. `/profile` shows both, with your record.",
        "rating, ranked, elo, profile",
    ),
    "commands": (
        "Commands",
        "`/help` has the ways to start a game, and the commands. `/roll dice: help` shows how to write dice.",
        "help, dice notation",
    ),
}

TOPICS = RuleIndex(
    [
        Rule(id=f"bot.{key}", title=title, text=text, words=[], source="house")
        for key, (title, text, _) in _TOPICS.items()
    ],
    {f"bot.{key}": names.split(", ") for key, (_, _, names) in _TOPICS.items()},
    {},
)
