"""Planning: a state, moves and a goal. A plan is a list of moves that ends when the goal first holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from constraints.basic_model import Number, Truth, conditions_in
from constraints.expressions import Condition, Expression, Integer, Literal, evaluate, fold, operation, whole
from constraints.model import Model
from constraints.store import Key
from constraints.values import Assignment

Variable = Integer | Literal
# The value of each of a problem's variables, in their order.
State = tuple[int, ...]


class Move(NamedTuple):
    """`changes` has new values by the variables' places in a state."""

    when: tuple[Truth, ...]
    changes: Mapping[int, Number]


@dataclass(frozen=True)
class Moves:
    """A plan, as the names of its moves."""

    moves: tuple[str, ...]

    @property
    def cost(self) -> int:
        return len(self.moves)

    def to_json(self) -> dict[str, Any]:
        return {"moves": list(self.moves)}


class Planning:
    """The verbs take one as they take a model, and find its shortest plans."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.variables: list[Variable] = []
        self.start: State = ()
        self.invariants: list[Truth] = []
        self.goals: list[Truth] = []
        self.moves: dict[str, Move] = {}
        self._declared = Model()
        self._places: dict[int, int] = {}

    def variable(self, start: bool, name: str = "") -> Literal:
        """A Boolean part of the state."""
        self._declare(literal := self._declared.variable(name), start)
        return literal

    def integer(self, low: int, high: int, start: int, name: str = "") -> Integer:
        """A whole-number part of the state. No move may take it out of its range."""
        self._declare(integer := self._declared.integer(low, high, name), start)
        return integer

    def integers(self, starts: Mapping[Key, int], low: int, high: int, name: str = "") -> dict[Key, Integer]:
        return {
            key: self.integer(low, high, start, name and f"{name}[{key}]") for key, start in starts.items()
        }

    def always(self, *conditions: Any) -> None:
        """Every state obeys these, the first too."""
        self.invariants += self._checked(conditions)

    def goal(self, *conditions: Any) -> None:
        self.goals += self._checked(conditions)

    def move(self, name: str, changes: Mapping[Variable, Number], when: Any = True) -> None:
        """`changes` gives variables their new values. Those and `when` speak of the state before the move."""
        if (
            not isinstance(name, str)
            or name.strip() != name
            or len(name.splitlines()) != 1
            or name in self.moves
        ):
            raise ValueError(f"each move needs a name of its own, on one line, not {name!r:.60}")
        if any(
            not isinstance(each, Variable) or (isinstance(each, Literal) and each.number < 0)
            for each in changes
        ):
            raise ValueError("the keys of a move's changes are variables of the state")
        values = (value if isinstance(value, Expression) else whole(value) for value in changes.values())
        checked = (self._own(value) for value in values)
        self.moves[name] = Move(
            self._checked([when]), dict(zip(map(self.place, changes), checked, strict=True))
        )

    def place(self, variable: Variable) -> int:
        """Where a variable stands in a state."""
        number = variable.span.first if isinstance(variable, Integer) else abs(variable.number)
        if variable.owner != self._declared.identity or number not in self._places:
            raise ValueError(f"{variable} is not a part of this state")
        return self._places[number]

    def holds(self, conditions: Iterable[Truth], state: State) -> bool:
        return all(self._value(condition, state) for condition in conditions)

    def after(self, state: State, name: str) -> State | None:
        """The state after a move, or None if it may not be made."""
        when, changes = self.moves[name]
        if not self.holds(when, state):
            return None
        following = list(state)
        for place, expression in changes.items():
            following[place] = int(self._number(expression, state))
            if following[place] not in values_of(self.variables[place]):
                return None
        return tuple(following) if self.holds(self.invariants, tuple(following)) else None

    def _value(self, expression: Any, state: State) -> Any:
        places = self._places
        return evaluate(
            expression, lambda span: state[places[span.first]], lambda n: state[places[abs(n)]] == (n > 0)
        )

    def _number(self, expression: Any, state: State) -> Any:
        return self._value(expression + 0, state)

    def _declare(self, variable: Variable, start: int) -> None:
        if start not in values_of(variable):
            raise ValueError(f"{start!r} is not one of the values that {variable} can start with")
        self._places[variable.span.first if isinstance(variable, Integer) else variable.number] = len(
            self.start
        )
        self.variables.append(variable)
        self.start += (int(start),)

    def _checked(self, conditions: Iterable[Any]) -> tuple[Truth, ...]:
        return tuple(map(self._own, conditions_in(conditions)))

    def _own(self, expression: Any) -> Any:
        """Flattening it on the side refuses what a model would refuse."""
        fold(expression, lambda part, _: isinstance(part, Variable) and self.place(part), lambda *_: 0)
        self._declared.require(expression if isinstance(expression, Condition) else expression == 0)
        return expression


def values_of(variable: Variable) -> range:
    return variable.span.values if isinstance(variable, Integer) else range(2)


class Unrolling:
    """A model of a problem's plans up to a horizon, which can grow. `chosen` has each step's moves."""

    def __init__(self, problem: Planning) -> None:
        self.problem, self.model = problem, Model()
        self.chosen: list[dict[str, Literal]] = []
        self.done: list[Literal] = []
        self._new_state()
        self.model.require(now == value for now, value in zip(self._state, problem.start, strict=True))

    def of_length(self, length: int) -> list[int]:
        """Grow to a horizon. The literals hold just for the plans that end there."""
        while len(self.chosen) < length:
            self._step()
        return [int(self.done[length]), *(int(~done) for done in self.done[:length][-1:])]

    def decode(self, values: Assignment) -> Moves:
        return Moves(tuple(name for step in self.chosen for name, made in step.items() if values[made]))

    def _step(self) -> None:
        model, before = self.model, self._state
        self.chosen.append(chosen := model.variables(self.problem.moves))
        model.exactly(1, [self.done[-1], *chosen.values()])
        self._new_state()
        movers: list[list[Literal]] = [[] for _ in before]
        for name, (when, changes) in self.problem.moves.items():
            effects = [self._state[place] == self._at(before, value) for place, value in changes.items()]
            model.require(
                ~chosen[name] | each for each in [*(self._at(before, test) for test in when), *effects]
            )
            for place in changes:
                movers[place].append(chosen[name])
        for old, new, moves in zip(before, self._state, movers, strict=True):
            model.clause([old == new, *moves])

    def _new_state(self) -> None:
        model = self.model
        self._state: list[Variable] = [
            model.integer(each.span.low, each.span.high, answer=False)
            if isinstance(each, Integer)
            else model.variable(answer=False)
            for each in self.problem.variables
        ]
        model.require(self._at(self._state, each) for each in self.problem.invariants)
        self.done.append(model.all_of(self._at(self._state, each) for each in self.problem.goals))

    def _at(self, state: list[Variable], expression: Any) -> Any:
        def leaf(part: Any, _logical: bool) -> Any:
            if not isinstance(part, Variable):
                return part
            now = state[self.problem.place(part)]
            if isinstance(part, Literal) and isinstance(now, Literal):
                return Literal(now.number if part.number > 0 else -now.number, now.owner, part.is_minus)
            return now

        return fold(expression, leaf, operation)
