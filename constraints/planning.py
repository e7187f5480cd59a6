"""Planning: a state, moves and a goal. A plan is a list of moves that ends when the goal first holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from constraints.expressions import (
    MINUS_FOR_NOT,
    Condition,
    Integer,
    Literal,
    Number,
    Truth,
    Variable,
    as_condition,
    as_number,
    evaluate,
    flattened,
    fold,
    is_minus_a_condition,
)
from constraints.model import Key, Model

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
    """A state, moves and a goal. The verbs take one as they take a model, and find its shortest plans."""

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
        literal = self._declared.variable(name)
        self._declare(literal, start)
        return literal

    def integer(self, low: int, high: int, start: int, name: str = "") -> Integer:
        """A whole-number part of the state. No move may take it out of its range."""
        integer = self._declared.integer(low, high, name)
        self._declare(integer, start)
        return integer

    def integers(self, starts: Mapping[Key, int], low: int, high: int, name: str = "") -> dict[Key, Integer]:
        """A whole-number part of the state for each key, which starts with that key's value."""
        return {
            key: self.integer(low, high, start, name and f"{name}[{key}]") for key, start in starts.items()
        }

    def always(self, *conditions: Any) -> None:
        """Every state obeys these, the first too."""
        self.invariants += self._conditions(conditions)

    def goal(self, *conditions: Any) -> None:
        """A plan ends as soon as all of these hold."""
        self.goals += self._conditions(conditions)

    def move(self, name: str, changes: Mapping[Any, Number], when: Any = True) -> None:
        """`changes` gives variables their new values. Those and `when` speak of the state before the move."""
        is_a_line = isinstance(name, str) and name.strip() == name and len(name.splitlines()) == 1
        if not is_a_line or name in self.moves:
            raise ValueError(f"each move needs a name of its own, on one line, not {name!r:.60}")
        by_place = {}
        for variable, value in changes.items():
            if not isinstance(variable, Variable) or _number_of(variable) < 0:
                raise ValueError("the keys of a move's changes are variables of the state")
            if isinstance(variable, Literal) and is_minus_a_condition(value):
                raise ValueError(MINUS_FOR_NOT)
            by_place[self.place(variable)] = self._checked(as_number(value))
        self.moves[name] = Move(self._conditions([when]), by_place)

    def place(self, variable: Variable) -> int:
        """Where a variable stands in a state."""
        number = abs(_number_of(variable))
        if variable.owner != self._declared.flat.identity or number not in self._places:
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
            following[place] = int(self._value(expression, state))
            if following[place] not in values_of(self.variables[place]):
                return None
        return tuple(following) if self.holds(self.invariants, tuple(following)) else None

    def _value(self, expression: Number, state: State) -> Any:
        def value_of(variable: Variable) -> int:
            number = _number_of(variable)
            value = state[self._places[abs(number)]]
            return value if number > 0 else not value

        return evaluate(expression, value_of)

    def _declare(self, variable: Variable, start: int) -> None:
        if start not in values_of(variable):
            raise ValueError(f"{start!r} is not one of the values that {variable} can start with")
        self._places[_number_of(variable)] = len(self.variables)
        self.variables.append(variable)
        self.start += (int(start),)

    def _conditions(self, conditions: Iterable[Any]) -> tuple[Truth, ...]:
        return tuple(self._checked(as_condition(each)) for each in flattened(conditions))

    def _checked(self, expression: Any) -> Any:
        """Refuses another problem's variables and, by flattening it on the side, what a model would."""
        fold(expression, lambda part: isinstance(part, Variable) and self.place(part), lambda *_: 0)
        self._declared.require(expression if isinstance(expression, Condition) else expression == 0)
        return expression


def values_of(variable: Variable) -> range:
    return variable.span.values if isinstance(variable, Integer) else range(2)


def _number_of(variable: Variable) -> int:
    return variable.span.first if isinstance(variable, Integer) else variable.number
