"""The tutorial: the real steps, one at a time, on a board that is laid out afresh for each round."""

from collections.abc import Mapping

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose, Steer
from rules.core.engine.table import Step
from rules.core.model import SEAT_LETTERS, Seat
from rules.core.wording import option
from rules.speed_freeks.combat import gun_targets, quarry
from rules.speed_freeks.content.tutorial import FIRING_SPOT, PRACTICE, SHEETS, STAGES
from rules.speed_freeks.events.battle import Coached
from rules.speed_freeks.events.driving import RoundBegan
from rules.speed_freeks.phases.cunning import RollCunning, SplitDice, split_of
from rules.speed_freeks.phases.driving import Drive
from rules.speed_freeks.phases.rounds import StartFight, StartRound
from rules.speed_freeks.phases.shooting import Fire
from rules.speed_freeks.phases.vroom import read_roll
from rules.speed_freeks.position import Battle, profile_of
from rules.speed_freeks.scenarios.kustom import refit
from rules.speed_freeks.state import MOST_VROOM, Vehicle

PUPIL, WAGON = 0, "A1"
NEXT, AGAIN = "next", "again"


class SetStage(Step, kind="set_stage"):
    round: int

    def run(self, table: Battle) -> None:
        state = table.state
        state.boards, state.round, state.vehicles = list(PRACTICE.boards), self.round, {}
        state.deck, state.discards = {key: card.count for key, card in table.content.cards.items()}, {}
        for key, pose in STAGES[self.round].items():
            seat = SEAT_LETTERS.index(key[0])
            state.vehicles[key] = Vehicle(
                id=key, seat=seat, sheet=SHEETS[key], pose=pose, placed=True, hits=0
            )
            refit(table, state.vehicles[key])
            state.mobs[seat].trails_spent = []
        if self.round == 1:
            state.phase = "Cunning"
            self._say(table, "You drive the red wagon, **A1**. The computer's bikes are parked for now.")
            table.emit(RoundBegan())
            table.then(PractiseSplit(), RollCunning(), PractiseRoll(), PractiseMove(), LineUpTargets())
            table.then(Recap())
        elif self.round == 2:
            self._say(table, "The Meks have patched everyone up, and parked B1 right in your way.")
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

    def _say(self, table: Battle, text: str) -> None:
        table.emit(Coached(text=text, new_board=True, rules=["SF-SCN-1"]))


class PractiseSplit(Step, kind="practise_split"):
    def run(self, table: Battle) -> None:
        split = split_of(table, PUPIL)
        split.hint = (
            "🎓 **Lesson 1 of 4: the split.** Every round, each player secretly shares ten dice among three "
            "pools. Try − and +, then tap **Lock in**."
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

    def question(self, table: Battle) -> Steer:
        if self.ram:
            task = f"ram B1 with {WAGON}"
            hint = (
                "🎓 **Lesson 4 of 4: a ram.** Drive into B1. A crash ends your move and hurts both of you, "
                "but the one that is hit comes off worse."
            )
        else:
            task = f"pick {WAGON}'s route"
            hint = (
                "🎓 **Lesson 2 of 4: a move.** Vroom dice give trails, the pieces of a route: ⚡ gives two, "
                "🎯 and 🛡️ one, 💥 none. You must drive them all, and leaving the board destroys you. Tap a "
                "route's number to see it, then **Go**."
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
            "🎓 **Lesson 3 of 4: a volley.** A gun fires at what is in its range and on the sides that it "
            "covers. One Shooting die fires it, and each spare one re-rolls a miss. Pick a target."
        )
        asked = _volley(table).question(table)
        return asked and asked.model_copy(update={"hint": hint, "order": None})

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        _volley(table).answered(table, seat, answer)


class Recap(Asks, kind="recap"):
    """A pause, to see what came of a lesson before the board changes."""

    def question(self, table: Battle) -> Choose:
        if table.state.round == 1:
            onward = "Next lesson"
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
        table.then(SetStage(round=table.state.round + (answer == NEXT)))
