"""The tutorial: the real steps, one at a time, on a board that is laid out afresh for each round."""

from collections.abc import Mapping

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Steer
from rules.core.engine.table import Step
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import option
from rules.speed_freeks.combat import gun_targets, quarry
from rules.speed_freeks.content.tutorial import (
    DANGER,
    EXTRA_STAGES,
    FIRING_SPOT,
    PRACTICE,
    SHEETS,
    STAGES,
    STUNTS,
)
from rules.speed_freeks.events.battle import Coached
from rules.speed_freeks.events.driving import RoundBegan
from rules.speed_freeks.phases.cunning import RollCunning, SplitDice, split_of
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.rounds import StartFight, StartRound, StartShooting
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.phases.vroom import read_roll
from rules.speed_freeks.position import Battle, profile_of
from rules.speed_freeks.scenarios.kustom import refit
from rules.speed_freeks.state import MOST_VROOM, Vehicle

PUPIL, WAGON = 0, "A1"
NEXT, AGAIN = "next", "again"
_DANGER_HEALTH, _DANGER_DICE, _TRAILS = 3, 6, 2


class SetStage(Step, kind="set_stage"):
    round: int
    lesson: str = ""
    """One of the extra stages."""

    def run(self, table: Battle) -> None:
        state = table.state
        state.boards, state.round, state.vehicles = list(PRACTICE.boards), self.round, {}
        state.deck, state.discards = {key: card.count for key, card in table.content.cards.items()}, {}
        for key, pose in EXTRA_STAGES.get(self.lesson, STAGES[self.round]).items():
            seat = SEAT_LETTERS.index(key[0])
            state.vehicles[key] = Vehicle(
                id=key, seat=seat, sheet=SHEETS[key], pose=pose, placed=True, hits=0
            )
            refit(table, state.vehicles[key])
            state.mobs[seat].trails_spent = []
        state.mobs[1 - PUPIL].score = 0
        if self.lesson:
            self._extra_lesson(table)
        elif self.round == 1:
            state.phase = "Cunning"
            self._say(table, "You drive the red wagon, **A1**. The computer's bikes are parked for now.")
            table.emit(RoundBegan())
            table.then(PractiseSplit(), RollCunning(), PractiseRoll(), PractiseMove(), LineUpTargets())
            table.then(Recap())
        elif self.round == 2:
            self._say(table, "B1 is parked right in your way.")
            for mob in state.mobs:
                mob.shooting = 0
            table.then(PractiseRoll(), PractiseMove(ram=True), StartFight(), Recap())
        else:
            self._say(
                table,
                "**Now one round for real.** The bike A2 joins you, and the computer drives and shoots back. "
                "You take turns to move a vehicle each. From now on I aim and fight for you, to save time.",
            )
            state.round -= 1
            table.then(StartRound())

    def _extra_lesson(self, table: Battle) -> None:
        state, wagon, danger = table.state, table.state.vehicles[WAGON], self.lesson == DANGER
        state.phase, wagon.points = "Vroom", _TRAILS
        state.mobs[PUPIL].shooting, state.mobs[1 - PUPIL].shooting = (0, _DANGER_DICE) if danger else (1, 0)
        if danger:
            wagon.damage = max(0, wagon.hits - _DANGER_HEALTH)
            self._say(
                table,
                f"A1 has ♥{wagon.health}, and the bikes will shoot.",
            )
        else:
            self._say(table, f"B1 is to your left. You have {_TRAILS} trails.")
        table.then(PractiseMove(lesson=self.lesson), *[StartShooting()] * danger, Recap(lesson=self.lesson))

    def _say(self, table: Battle, text: str) -> None:
        table.emit(Coached(text=text, new_board=True, rules=["SF-SCN-1"]))


class PractiseSplit(Step, kind="practise_split"):
    def run(self, table: Battle) -> None:
        split = split_of(table, PUPIL)
        split.hint = (
            "🎓 **Lesson 1 of 6: the split.** Share ten dice in secret. Try − and +, then **Lock in**."
        )
        # Enough Vroom for a move worth looking at.
        split.presets[0].counts = [0, 3, split.total - 3]
        split.default = split.write(split.presets[0].counts)
        split.bins[-1].least, split.bins[-1].why_least = 1, "so that you can try your guns"
        table.ask(split, split_of(table, 1 - PUPIL))

    def resume(self, table: Battle, answers: Mapping[Seat, str]) -> None:
        SplitDice().resume(table, answers)


class PractiseRoll(Step, kind="practise_roll"):
    def run(self, table: Battle) -> None:
        state, wagon = table.state, table.state.vehicles[WAGON]
        state.phase = "Vroom"
        read_roll(
            table, wagon, table.roll("Vroom", 6, min(state.mobs[PUPIL].vroom, MOST_VROOM), PUPIL), 0, []
        )
        if not wagon.points:
            wagon.points = 1
            text = "A stalled vehicle stays put. Just this once, the grots give you a push: 1 trail."
            table.emit(Coached(text=text, rules=["SF-VRM-5"]))


class PractiseMove(Asks, kind="practise_move"):
    ram: bool = False
    lesson: str = ""

    def question(self, table: Battle) -> Steer:
        task = f"pick {WAGON}'s route"
        if self.ram:
            task = f"ram B1 with {WAGON}"
            hint = "🎓 **Lesson 6 of 6: a ram.** A crash ends your move. It hurts you, and hurts them more."
        elif self.lesson == DANGER:
            hint = "🎓 **Lesson 4 of 6: danger.** Each route gives its gain, then its risk. Tap **Threats** to see why."
        elif self.lesson == STUNTS:
            hint = (
                "🎓 **Lesson 5 of 6: your own route.** Tap **Build** to lay trails yourself. Sharp or fast ones "
                "risk a spin."
            )
        else:
            hint = (
                "🎓 **Lesson 2 of 6: a move.** Vroom dice give trails, which make a route. Pick one, and "
                "tap its **Go**."
            )
        return Steer(seat=PUPIL, task=task, hint=hint, subject=WAGON)

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        Drive(vehicle=WAGON).answered(table, seat, answer)


class LineUpTargets(Step, kind="line_up"):
    """A choice of one target is never asked, so the volley needs both bikes in the sights."""

    def run(self, table: Battle) -> None:
        state, wagon = table.state, table.state.vehicles[WAGON]
        state.phase = "Shooting"
        if not (guns := profile_of(table, wagon).guns):
            return
        if wagon.lost or len(gun_targets(table, wagon, guns[0], quarry(table, wagon))) < 2:
            wagon.pose = FIRING_SPOT
            for vehicle in state.vehicles.values():
                vehicle.lost, vehicle.damage = None, 0
            text = "The Meks haul A1 to where it can shoot at both bikes. In a real game, nobody will."
            table.emit(Coached(text=text, new_board=True, rules=["SF-SHO-1"]))
        table.then(PractiseVolley())


def _volley(table: Battle) -> Fire:
    return Fire(vehicle=WAGON, gun=0, dice=table.state.mobs[PUPIL].shooting)


class PractiseVolley(Asks, kind="practise_volley"):
    """No standing order covers it."""

    def question(self, table: Battle) -> Choose | None:
        hint = (
            "🎓 **Lesson 3 of 6: a volley.** A gun fires at what is in its range and on the sides that it "
            "covers. One Shooting die fires it, and each spare one re-rolls a miss. Pick a target."
        )
        asked = _volley(table).question(table)
        return asked and asked.model_copy(update={"hint": hint, "order": None})

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        _volley(table).answered(table, seat, answer)


class Recap(Asks, kind="recap"):
    """A pause, to see what came of a lesson before the board changes."""

    lesson: str = ""

    def question(self, table: Battle) -> Choose:
        onward = "Next lesson"
        if self.lesson == DANGER:
            hint = (
                '🎓 Those bikes had already moved. When a route says that an enemy "can reach", that one moves '
                "after you, and could still get a shot. ⚠️ marks a route that may well wreck you by itself."
            )
        elif self.lesson == STUNTS:
            hint = (
                "🎓 A spin leaves you facing a random way, and leaving the board destroys you. Short, long, bend "
                "and turn never spin you. A skid turns you 45° before you set off, but makes a spin likelier."
            )
        elif table.state.round == 1:
            hint = (
                "🎓 Your ⚡ and 🎯 are hits, and each ⚡ or 🛡️ in the target's Armour roll saves one. Hits that "
                "get through draw damage cards. At ♥0 a vehicle is wrecked."
            )
        else:
            onward = "Play a round"
            hint = (
                "🎓 In a crash every ⚡ or 🎯 is a damage card, and Armour is no help. Head-on is worst for "
                'both. After the shooting, enemies within 2" of each other also fight, for free.'
            )
        options = [option(NEXT, onward), option(AGAIN, "Try that again")]
        return Choose(seat=PUPIL, task="carry on", hint=hint, options=options, default=NEXT)

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        stages = [(1, ""), (2, DANGER), (2, STUNTS), (2, ""), (3, "")]
        number, lesson = stages[stages.index((table.state.round, self.lesson)) + (answer == NEXT)]
        table.then(SetStage(round=number, lesson=lesson))
