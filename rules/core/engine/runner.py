"""Runs steps until someone must decide."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.core.engine.decisions import Choose, Decision, Plan, Split
from rules.core.engine.dice import Dice
from rules.core.engine.events import LockedIn
from rules.core.engine.game import AnyGame, content_hash
from rules.core.engine.setup import Setup
from rules.core.engine.table import State, Table
from rules.core.model import Model, RefusedError, Seat

AnyTable = Table[Any, Any]
Orders = Mapping[Seat, Mapping[str, str]]


class StaleAnswerError(RefusedError):
    """An answer to a decision that is no longer open."""


class GameChange(NamedTuple):
    """What happens to a game from outside, and the orders by which it then goes on."""

    standing_orders: Orders
    round: int
    round_orders: Orders
    """They hold only if it is still that round."""
    answer: tuple[int, str] | None = None
    """A decision's id, and the text."""
    conceding: tuple[Seat, ...] = ()


class PlayedOn(NamedTuple):
    answer: str
    """As the game read it."""
    obeyed: bool
    """Whether any order was carried out."""


def lay_out(game: AnyGame, setup: Setup, content: Model, dice: Dice) -> AnyTable:
    """A game that has yet to take its first step."""
    state = game.begin(game.settle(setup, content), content)
    state.content_hash = content_hash(content)
    return Table(state, content, dice)


def begin(game: AnyGame, setup: Setup, content: Model, dice: Dice) -> AnyTable:
    table = lay_out(game, setup, content, dice)
    advance(table)
    return table


def play(game: AnyGame, table: AnyTable, change: GameChange) -> PlayedOn:
    """Make the change, and play on until someone must decide in person."""
    state: State = table.state
    read = ""
    for seat in change.conceding:
        concede(game, table, seat)
    if change.answer:
        decision = open_decision(state, change.answer[0])
        answer(game, table, *change.answer)
        read = decision.answer or ""
    advance(table)
    asked = [decision.id for decision in state.owed()]
    for_round = change.round_orders if state.round == change.round else {}
    orders = {
        seat: {**standing, **for_round.get(seat, {})} for seat, standing in change.standing_orders.items()
    }
    follow_orders(game, table, orders)
    return PlayedOn(read, asked != [decision.id for decision in state.owed()])


def advance(table: AnyTable, held: Sequence[Decision] = ()) -> None:
    """A decision in `held` that is asked again keeps its id and its answer."""
    state: State = table.state
    while state.stack and not state.owed():
        step = state.stack.pop()
        if state.decisions:
            answers = {decision.seat: decision.answer or "" for decision in state.decisions}
            state.decisions = []
            step.resume(table, answers)
        else:
            step.run(table)
            if state.decisions:
                state.decisions = [_opened(state, decision, held) for decision in state.decisions]
                state.stack.append(step)
        table.end_step()


def _opened(state: State, decision: Decision, held: Sequence[Decision]) -> Decision:
    for earlier in held:
        if earlier.model_copy(update={"id": 0, "answered": False, "answer": None}) == decision:
            return earlier
    state.asked += 1
    decision.id = state.asked
    decision.answer = decision.only_answer()
    decision.answered = decision.answer is not None
    return decision


def open_decision(state: State, decision_id: int) -> Decision:
    for decision in state.decisions:
        if decision.id == decision_id and (decision.secret or not decision.answered):
            return decision
    raise StaleAnswerError("That choice has passed.")


def answer(game: AnyGame, table: AnyTable, decision_id: int, text: str) -> None:
    """A secret answer can be changed until the last one arrives. An illegal one changes nothing."""
    decision = open_decision(table.state, decision_id)
    if isinstance(decision, Choose | Split):
        decision.answer = decision.read(text)
    elif isinstance(decision, Plan):
        decision.answer = game.drafter(table.view(decision.seat), decision).read(text)
    else:
        decision.answer = game.planner(table.view(decision.seat), decision).read(text)
    if decision.secret and not decision.answered:
        table.emit(LockedIn(seat=decision.seat))
    decision.answered = True
    advance(table)


def follow_orders(game: AnyGame, table: AnyTable, orders: Orders) -> None:
    """Answer all that these seats' standing orders cover, until none does."""
    while ordered := _next_order(game, table, orders):
        answer(game, table, *ordered)


def _next_order(game: AnyGame, table: AnyTable, orders: Orders) -> tuple[int, str] | None:
    for decision in table.state.owed():
        if decision.order and (decision.seat in orders or decision.order in game.reactions):
            text = game.obey(table.view(decision.seat), decision, orders.get(decision.seat, {}))
            if text is not None:
                return decision.id, text
    return None


def concede(game: AnyGame, table: AnyTable, seat: Seat) -> None:
    state: State = table.state
    if state.outcome or seat in state.conceded:
        raise RefusedError("You are already out of this game.")
    state.conceded.append(seat)
    state.stack.append(game.concession(seat=seat))
    reconsider(table)


def reconsider(table: AnyTable) -> None:
    """After a change from outside the steps, work out afresh what is being asked."""
    held, table.state.decisions = table.state.decisions, []
    advance(table, held)


def ask_again(state: State, seat: Seat) -> None:
    """Drop this seat's secret answer and kill its old buttons."""
    state.decisions = [_opened(state, d, ()) if d.seat == seat else d for d in state.decisions]


def rewound(earlier: State, now: State) -> State:
    """`earlier` made current: its old buttons stay dead, its dice are fresh and its secrets asked again."""
    earlier.drawn, earlier.asked = now.drawn, now.asked
    earlier.decisions = [_opened(earlier, decision, ()) for decision in earlier.decisions]
    return earlier
