"""The pre-game and the post-game, as the bot sees them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

from rules.core import runner
from rules.core.decisions import Choose, Decision, Option
from rules.core.dice import Dice, Roll
from rules.core.events import Event
from rules.core.game import Game
from rules.core.model import SEAT_LETTERS, Names, RefusedError, Seat
from rules.core.scene import Scene
from rules.core.setup import Mode, Setting, Setup
from rules.core.table import Step
from rules.core.wording import clipped, plain
from rules.mobs import events, limits, opening, postgame, pregame, sheets
from rules.mobs.battle import Brief
from rules.mobs.content.model import Content, stock_content
from rules.mobs.rating import rating
from rules.mobs.report import MOST_MOBS
from rules.mobs.roster import Mob, Warrior, in_teef
from rules.mobs.state import POST_GAME, PRE_GAME, Camp, CampState, CampView
from rules.mobs.steps import advances, income, injuries, leading, ransoms, spending, visits, wrecks
from rules.mobs.steps.base import Choice, MobStep

_SHEET_LENGTH = 1900
_MODES = [
    Mode(
        PRE_GAME,
        "Pre-game",
        "The rolls before a campaign battle.",
        "I roll who turns out.",
        1,
        MOST_MOBS,
        False,
    ),
    Mode(
        POST_GAME,
        "Post-game",
        "Injuries, experience, income and spending after a campaign battle.",
        "I roll injuries, damage, experience and income, and ask you only when there is a choice.",
        1,
        MOST_MOBS,
        False,
    ),
]


class Leave(MobStep):
    kind: Literal["leave"] = "leave"

    def run(self, table: Camp) -> None:
        self.note(
            table, f"🚪 {plain(self.mob(table).name)} leave the rest to me. I spend none of their teef."
        )


class MobCampaign(Game[CampState, Content]):
    key = "mobs"
    title = "Mob campaigns"
    credit = (
        "Mob campaigns follow the Gorkamorka Community Edition Campaign Book (CC BY-NC-SA 4.0), by Morgan Fox "
        "and others. Gorkamorka is a trade mark of Games Workshop."
    )
    is_battle = False
    state_type = CampState
    content_type = Content
    steps = (
        Leave, *pregame.STEPS, *postgame.STEPS, *injuries.STEPS, *leading.STEPS, *wrecks.STEPS, *ransoms.STEPS,
        *advances.STEPS, *income.STEPS, *visits.STEPS, *spending.STEPS,
    )  # fmt: skip
    events = events.EVENTS
    autopilots = ("random", "steady")

    def stock(self) -> Content:
        return stock_content()

    def modes(self, content: Content) -> list[Mode]:
        return _MODES

    def table_settings(self, mode: str, content: Content) -> list[Setting]:
        return []

    def seat_settings(self, setup: Setup, seat: Seat, content: Content) -> list[Setting]:
        return []

    def usual_waits(self, setup: Setup, content: Content) -> int:
        return 2 * len(setup.entrants) - 1

    def begin(self, setup: Setup, content: Content) -> CampState:
        raise RefusedError("This belongs to a battle in a mob campaign. Start from `/mob`.")

    def open_table(self, brief: Brief, content: Content, dice: Dice) -> Camp:
        """A post-game if the brief has a report, else a pre-game. It may be over at once."""
        return opening.laid(
            brief, content, dice, postgame.OpenPostGame() if brief.report else pregame.OpenPreGame()
        )

    def correct(self, table: Camp, seat: Seat, mob: Mob) -> None:
        """An organiser's roster takes the place of the seat's. What was being asked is worked out afresh."""
        if table.state.outcome:
            raise RefusedError("This post-game is over. Correct the roster itself.")
        if mob.id != table.state.mobs[seat].id:
            raise RefusedError("That is another mob's roster.")
        limits.check(mob, table.content)
        table.state.mobs[seat] = mob.model_copy(deep=True)
        runner.reconsider(table)

    def concession(self, seat: Seat) -> Step:
        return Leave(seat=seat)

    def autopilot(self, name: str, view: CampView, decision: Decision, rng: Random) -> str:
        asker = view.state.stack[-1]
        assert isinstance(decision, Choose) and isinstance(asker, Choice)
        return decision.any_answer(rng) if name == "random" else asker.unattended(decision)

    def obey(self, view: CampView, decision: Decision, orders: Mapping[str, str]) -> str | None:
        return None

    def scene(self, view: CampView, recent: Sequence[Event]) -> Scene:
        raise RefusedError("There is no board between battles. See a roster with `/mob`.")

    def describe(self, view: CampView, names: Names) -> list[str]:
        return [line for mob in view.state.mobs for line in _roster(mob, view.content)]

    def datasheets(self, view: CampView) -> list[Option]:
        return [
            Option(
                key=SEAT_LETTERS[seat],
                label=mob.name,
                detail=clipped("\n".join(_roster(mob, view.content)), _SHEET_LENGTH),
            )
            for seat, mob in enumerate(view.state.mobs)
        ]

    def show_roll(self, roll: Roll) -> str:
        return events.faces(roll)


def _roster(mob: Mob, content: Content) -> list[str]:
    lines = [f"### {plain(mob.name)} · {in_teef(mob.hoard)}", f"-# Rating {rating(mob)}"]
    for member in mob.members:
        facts = [sheets.gear_names(member.gear, content), plain(sheets.notes(member, content))]
        if isinstance(member, Warrior):
            facts = [
                sheets.xp_line(member, content),
                sheets.stat_line(member),
                sheets.skill_names(member, content),
                *facts,
            ]
        lines.append(
            " · ".join(
                filter(None, [f"**{plain(member.name)}** {sheets.type_name(member, content)}", *facts])
            )
        )
    return lines + [f"Stash: {sheets.gear_names(mob.stash, content)}"] * bool(mob.stash)
