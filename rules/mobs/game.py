"""The pre-game and the post-game, as the bot sees them."""

from random import Random

from rules.core.engine import runner
from rules.core.engine.decisions import Choose, Decision, Option
from rules.core.engine.dice import Dice
from rules.core.engine.game import Game
from rules.core.engine.setup import Mode, Setup
from rules.core.model import SEAT_LETTERS, Names, RefusedError, Seat
from rules.core.wording import clipped, plain
from rules.mobs import events, labels, limits, opening
from rules.mobs.battles.brief import Brief
from rules.mobs.battles.report import MOST_MOBS
from rules.mobs.content.model import Content
from rules.mobs.rating import rating
from rules.mobs.roster import Mob, Warrior, in_teef
from rules.mobs.state import POST_GAME, PRE_GAME, MobState, MobTable, MobView
from rules.mobs.steps import postgame, pregame
from rules.mobs.steps.base import MobChoice, MobStep

_SHEET_LENGTH = 1900
_PRE_GAME = "Pre-game", "The rolls before a campaign battle.", "I roll who turns out."
_POST_GAME = (
    "Post-game",
    "Injuries, experience, income and spending after a campaign battle.",
    "I roll injuries, damage, experience and income, and ask you only when there is a choice.",
)
_MODES = [Mode(PRE_GAME, *_PRE_GAME, 1, MOST_MOBS, False), Mode(POST_GAME, *_POST_GAME, 1, MOST_MOBS, False)]


class Leave(MobStep, kind="leave"):
    def run(self, table: MobTable) -> None:
        self.note(
            table, f"🚪 {plain(self.mob(table).name)} leave the rest to me. I spend none of their teef."
        )


class MobGame(Game[MobState, Content]):
    key = "mobs"
    title = "Mob campaigns"
    credit = (
        "Mob campaigns follow the Gorkamorka Community Edition Campaign Book (CC BY-NC-SA 4.0), by Morgan Fox "
        "and others. Gorkamorka is a trade mark of Games Workshop."
    )
    state_type = MobState
    content_type = Content
    concession = Leave
    show_roll = staticmethod(events.faces)

    def modes(self, content: Content) -> list[Mode]:
        return _MODES

    def usual_waits(self, setup: Setup, content: Content) -> int:
        return 2 * len(setup.entrants) - 1

    def begin(self, setup: Setup, content: Content) -> MobState:
        raise RefusedError("This belongs to a battle in a mob campaign. Start from `/mob`.")

    def open_table(self, brief: Brief, content: Content, dice: Dice) -> MobTable:
        """A post-game if the brief has a report, else a pre-game. It may be over at once."""
        return opening.laid(
            brief, content, dice, postgame.OpenPostGame() if brief.report else pregame.OpenPreGame()
        )

    def correct(self, table: MobTable, seat: Seat, mob: Mob) -> None:
        """An organiser's roster takes the place of the seat's. What was being asked is worked out afresh."""
        if table.state.outcome:
            raise RefusedError("This post-game is over. Correct the roster itself.")
        if mob.id != table.state.mobs[seat].id:
            raise RefusedError("That is another mob's roster.")
        limits.check(mob, table.content)
        table.state.mobs[seat] = mob.model_copy(deep=True)
        runner.reconsider(table)

    def is_quick(self, state: MobState) -> bool:
        return True

    def describe(self, view: MobView, names: Names) -> list[str]:
        return [line for mob in view.state.mobs for line in _roster(mob, view.content)]

    def datasheets(self, view: MobView) -> list[Option]:
        return [
            Option(
                key=SEAT_LETTERS[seat],
                label=mob.name,
                detail=clipped("\n".join(_roster(mob, view.content)), _SHEET_LENGTH),
            )
            for seat, mob in enumerate(view.state.mobs)
        ]

    def steady(self, view: MobView, decision: Decision, rng: Random) -> str:
        asker = view.state.stack[-1]
        assert isinstance(decision, Choose) and isinstance(asker, MobChoice)
        return asker.unattended(decision)


def _roster(mob: Mob, content: Content) -> list[str]:
    lines = [f"### {plain(mob.name)} · {in_teef(mob.hoard)}", f"-# Rating {rating(mob)}"]
    for member in mob.members:
        facts = [labels.gear_names(member.gear, content), plain(labels.notes(member, content))]
        if isinstance(member, Warrior):
            facts = [
                labels.xp_line(member, content),
                labels.stat_line(member),
                labels.skill_names(member, content),
                *facts,
            ]
        lines.append(
            " · ".join(
                filter(None, [f"**{plain(member.name)}** {labels.type_name(member, content)}", *facts])
            )
        )
    return lines + [f"Stash: {labels.gear_names(mob.stash, content)}"] * bool(mob.stash)
