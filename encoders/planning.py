"""A planning problem as a model: a copy of its state for each step, and one move between each two."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from constraints import Assignment, Integer, Literal, Model, Planning, any_of
from constraints.expressions import Variable, fold, operation
from constraints.planning import State
from constraints.plans import Moves
from encoders.encoding import Encoding

P = TypeVar("P")
S = TypeVar("S")


class Declaration(NamedTuple, Generic[P, S]):
    """A puzzle as a planning problem, whose plans match its solutions one to one, at the same cost.

    `moves_of` is the inverse of `decode`, for a whole or partial solution that obeys the rules.
    `starting_from` gives the same puzzle with another start.
    """

    problem: Planning
    decode: Callable[[Moves], S]
    moves_of: Callable[[S], Moves]
    starting_from: Callable[[State], P]


def encode(problem: Planning, most: int, given: Moves) -> Encoding[Moves]:
    """A model that has every plan of cost at most `most` that begins with the given moves."""
    unrolling = Unrolling(problem, given)
    model = unrolling.model
    unrolling.of_length(max(0, most) // min((move.cost for move in problem.moves.values()), default=1))
    model.require(unrolling.done[-1])
    if problem.has_costs:
        steps = unrolling.chosen
        model.minimize((move.cost, step[name]) for step in steps for name, move in problem.moves.items())
    else:
        model.minimize(~done for done in unrolling.done[:-1])
    return Encoding(
        model,
        unrolling.decode,
        lambda plan: [step[name] for step, name in zip(unrolling.chosen, plan.moves, strict=False)],
    )


class Unrolling:
    """A model of a problem's plans up to a horizon, which can grow. `chosen` has each step's moves."""

    def __init__(self, problem: Planning, given: Moves) -> None:
        self.problem = problem
        self.model = Model()
        self.chosen: list[dict[str, Literal]] = []
        self.done: list[Literal] = []
        self._state = self._new_state()
        self.model.require(now == value for now, value in zip(self._state, problem.start, strict=True))
        for name in given.moves:
            self._step()
            self.model.require(self.chosen[-1][name])

    def of_length(self, length: int) -> list[int]:
        """Grow to a horizon. The literals hold just for the plans that end there."""
        while len(self.chosen) < length:
            self._step()
        ends_here = [self.done[length].number]
        if length:
            ends_here.append(-self.done[length - 1].number)
        return ends_here

    def decode(self, values: Assignment) -> Moves:
        names = (name for step in self.chosen for name, made in step.items() if values[made])
        return Moves(tuple(names), self.problem)

    def _step(self) -> None:
        model, before = self.model, self._state
        made = model.variables(self.problem.moves)
        self.chosen.append(made)
        # One move is made, unless the plan has ended.
        model.exactly(1, [self.done[-1], *made.values()])
        after = self._state = self._new_state()
        movers: list[list[Literal]] = [[] for _ in before]
        for name, (when, changes, _) in self.problem.moves.items():
            needs = [self._at(before, condition) for condition in when]
            effects = [after[place] == self._at(before, value) for place, value in changes.items()]
            model.require(made[name].implies(each) for each in needs + effects)
            for place in changes:
                movers[place].append(made[name])
        # A variable changes only by a move that sets it.
        for old, new, moves in zip(before, after, movers, strict=True):
            model.require((old != new).implies(any_of(moves)))

    def _new_state(self) -> list[Variable]:
        model = self.model
        state: list[Variable] = [
            model.integer(each.span.low, each.span.high, answer=False)
            if isinstance(each, Integer)
            else model.variable(answer=False)
            for each in self.problem.state
        ]
        model.require(self._at(state, each) for each in self.problem.invariants)
        self.done.append(model.all_of(self._at(state, each) for each in self.problem.goals))
        return state

    def _at(self, state: list[Variable], expression: Any) -> Any:
        """The expression over one step's copy of the state."""

        def leaf(part: Any) -> Any:
            if not isinstance(part, Variable):
                return part
            now = state[self.problem.place(part)]
            return ~now if isinstance(part, Literal) and part.number < 0 else now

        return fold(expression, leaf, operation)
