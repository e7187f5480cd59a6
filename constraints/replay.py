"""A planning problem's rules on plain numbers: what every plan is checked against."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

from constraints import operators
from constraints.expressions import Integer, Literal, Operation, operations_under, values_of
from constraints.planning import Planning, State

_FUNCTIONS = operators.ARITHMETIC | operators.TESTS


class BrokenRule(ValueError):
    """A plan makes a move that it may not."""


class _Values:
    """Some expressions as a list of steps, since a plan may ask for the same ones thousands of times.

    The steps work on a list that starts with the state, and has a slot for each constant and each result.
    """

    def __init__(self, problem: Planning, expressions: Sequence[Any]) -> None:
        self._problem = problem
        self._slots: list[Any] = list(problem.start)
        self._steps: list[tuple[int, Any, list[int]]] = []
        self._slot_of: dict[int, int] = {}
        for part in operations_under(expressions):
            self._slot_of[id(part)] = self._step(part.symbol, [self._slot(each) for each in part.operands])
        self._results = [self._slot(each) for each in expressions]

    def at(self, state: State) -> list[int]:
        slots = self._slots
        slots[: len(state)] = state
        for slot, function, operands in self._steps:
            slots[slot] = function(*[slots[each] for each in operands])
        return [slots[each] for each in self._results]

    def _slot(self, part: Any) -> int:
        if isinstance(part, Operation):
            return self._slot_of[id(part)]
        if isinstance(part, Literal) and part.number < 0:
            return self._step("~", [self._problem.place(part)])
        if isinstance(part, (Literal, Integer)):
            return self._problem.place(part)
        self._slots.append(part)
        return len(self._slots) - 1

    def _step(self, symbol: str, operands: list[int]) -> int:
        self._steps.append((len(self._slots), _FUNCTIONS[symbol], operands))
        self._slots.append(None)
        return len(self._slots) - 1


class Replay:
    def __init__(self, problem: Planning) -> None:
        self._problem = problem
        self._goals = _Values(problem, problem.goals)
        self._invariants = _Values(problem, problem.invariants)
        self._moves: dict[str, _Values] = {}

    def is_goal(self, state: State) -> bool:
        return all(self._goals.at(state))

    def after(self, state: State, name: str) -> State | None:
        """The state after a move, or None if it may not be made."""
        when, changes, _ = self._problem.moves[name]
        if name not in self._moves:
            self._moves[name] = _Values(self._problem, [*when, *changes.values()])
        values = self._moves[name].at(state)
        if not all(values[: len(when)]):
            return None
        following = list(state)
        for place, value in zip(changes, values[len(when) :], strict=True):
            following[place] = int(value)
            if following[place] not in values_of(self._problem.state[place]):
                return None
        return tuple(following) if all(self._invariants.at(tuple(following))) else None

    def states(self, moves: Sequence[str]) -> Iterator[State]:
        """The start, and the state after each move."""
        state = self._problem.start
        if not all(self._invariants.at(state)):
            raise BrokenRule("the start breaks a condition that must always hold")
        yield state
        for number, name in enumerate(moves, 1):
            if self.is_goal(state):
                raise BrokenRule(f"the goal is reached before move {number}")
            following = self.after(state, name) if name in self._problem.moves else None
            if following is None:
                raise BrokenRule(f"move {number}, {name[:60]!r}, cannot be made")
            state = following
            yield state

    def end_of(self, moves: Sequence[str]) -> State | str:
        """The state after the moves, or the rule that they break."""
        try:
            return deque(self.states(moves), maxlen=1)[0]
        except BrokenRule as broken:
            return str(broken)
