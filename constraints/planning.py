"""Planning: a state, moves and a goal. A plan is a list of moves that ends when the goal first holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple, overload

import constraints
from constraints.expressions import (
    MINUS_FOR_NOT,
    Expression,
    Integer,
    Literal,
    Number,
    Operation,
    Truth,
    Variable,
    as_condition,
    as_number,
    flattened,
    in_order,
    is_minus_a_condition,
    operations_under,
    values_of,
    whole,
)
from constraints.model import Key, Model

# The value of each of a problem's variables, in their order.
State = tuple[int, ...]

HIGHEST_COST = 1_000_000
_VARIABLES = (Integer, Literal)


class Move(NamedTuple):
    """`changes` has new values by the variables' places in a state."""

    when: tuple[Truth, ...]
    changes: Mapping[int, Number]
    cost: int = 1


class Planning:
    """A state, moves and a goal. The verbs take one as they take a model, and find its cheapest plans."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.state: list[Variable] = []
        self.start: State = ()
        self.invariants: list[Truth] = []
        self.goals: list[Truth] = []
        self.moves: dict[str, Move] = {}
        self._declared = Model()
        self._places: dict[int, int] = {}
        self._own_parts: dict[int, Operation] = {}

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

    @overload
    def variables(self, starts: Mapping[Key, bool], name: str = "") -> dict[Key, Literal]: ...
    @overload
    def variables(self, starts: Sequence[bool], name: str = "") -> list[Literal]: ...
    def variables(self, starts: Any, name: str = "") -> Any:
        """A Boolean part of the state for each first value in a dict or a list, in a dict or a list."""
        return _each(starts, name, self.variable)

    @overload
    def integers(
        self, starts: Mapping[Key, int], low: int, high: int, name: str = ""
    ) -> dict[Key, Integer]: ...
    @overload
    def integers(self, starts: Sequence[int], low: int, high: int, name: str = "") -> list[Integer]: ...
    def integers(self, starts: Any, low: int, high: int, name: str = "") -> Any:
        """The same with whole numbers."""
        return _each(starts, name, partial(self.integer, low, high))

    def variable_array(self, starts: Any, name: str = "") -> constraints.Array:
        """An array of Boolean parts of the state, from an array or nested lists of their first values."""
        return _array(starts, name, self.variable)

    def integer_array(self, starts: Any, low: int, high: int, name: str = "") -> constraints.Array:
        """The same with whole numbers."""
        return _array(starts, name, partial(self.integer, low, high))

    def always(self, *conditions: Any) -> None:
        """Every state obeys these, the first too."""
        self.invariants += self._conditions(conditions)

    def goal(self, *conditions: Any) -> None:
        """A plan ends as soon as all of these hold."""
        self.goals += self._conditions(conditions)

    def move(self, name: str, changes: Mapping[Any, Number], when: Any = True, cost: int = 1) -> None:
        """`changes` gives variables their new values. Those and `when` speak of the state before the move."""
        is_a_line = isinstance(name, str) and name.strip() == name and len(name.splitlines()) == 1
        if not is_a_line or name in self.moves:
            raise ValueError(f"each move needs a name of its own, on one line, not {name!r:.60}")
        if not 1 <= whole(cost, "a move's cost") <= HIGHEST_COST:
            raise ValueError(f"a move's cost must be from 1 to {HIGHEST_COST:,}, not {cost}")
        by_place = {}
        for variable, value in changes.items():
            if not isinstance(variable, Variable) or _number_of(variable) < 0:
                raise ValueError("the keys of a move's changes are variables of the state")
            if isinstance(variable, Literal) and is_minus_a_condition(value):
                raise ValueError(MINUS_FOR_NOT)
            by_place[self.place(variable)] = self._checked(as_number(value))
        self.moves[name] = Move(self._conditions([when]), by_place, whole(cost))

    def place(self, variable: Variable) -> int:
        """Where a variable stands in a state."""
        number = abs(_number_of(variable))
        if variable.owner != self._declared.flat.identity or number not in self._places:
            raise ValueError(f"{variable} is not a part of this state")
        return self._places[number]

    @property
    def has_costs(self) -> bool:
        """Whether a plan's cost may differ from its number of moves."""
        return any(move.cost != 1 for move in self.moves.values())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_own_parts": {}}  # A copy's parts have other ids.

    def _declare(self, variable: Variable, start: int) -> None:
        if isinstance(start, Expression) or start not in values_of(variable):
            raise ValueError(f"{start!r} is not one of the values that {variable} can start with")
        self._places[_number_of(variable)] = len(self.state)
        self.state.append(variable)
        self.start += (int(start),)

    def _conditions(self, conditions: Iterable[Any]) -> tuple[Truth, ...]:
        return tuple(self._checked(as_condition(each)) for each in flattened(conditions))

    def _checked(self, expression: Any) -> Any:
        """Refuses another problem's variables."""
        if isinstance(expression, _VARIABLES):
            self.place(expression)
        for part in operations_under([expression], self._own_parts):
            for operand in part.operands:
                if isinstance(operand, _VARIABLES):
                    self.place(operand)
            self._own_parts[id(part)] = part
        return expression


def _each(starts: Any, name: str, declare: Callable[[Any, str], Variable]) -> Any:
    if isinstance(starts, Mapping):
        return {key: declare(start, name and f"{name}[{key}]") for key, start in starts.items()}
    return list(_each(dict(enumerate(in_order(starts))), name, declare).values())


def _array(starts: Any, name: str, declare: Callable[[Any, str], Variable]) -> constraints.Array:
    if isinstance(starts, int | tuple):
        raise ValueError("an array of the state is made from lists of its first values, not from its shape")
    values = constraints.arrays.array(starts)
    places = (", ".join(map(str, place)) for place in product(*map(range, values.shape)))
    variables = _each(dict(zip(places, values.flat, strict=True)), name, declare)
    return constraints.arrays.shaped(list(variables.values()), values.shape)


def _number_of(variable: Variable) -> int:
    return variable.span.first if isinstance(variable, Integer) else variable.number
