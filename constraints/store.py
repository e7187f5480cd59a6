"""What a model holds: its variables, constraints and objective, by number."""

import copy
import secrets
from bisect import bisect_right
from collections.abc import Container, Hashable, Iterable, Iterator
from typing import Any, Self, SupportsIndex, TypeVar

from constraints.arithmetic import Total
from constraints.expressions import Integer, Literal, Span, whole
from constraints.graphs import Graph
from constraints.integers import AllDifferent, Automaton, Computed, Element, Table, Within, value_of
from constraints.parts import Cardinality, Clause, Linear
from constraints.values import Assignment

Key = TypeVar("Key", bound=Hashable)
Constraint = (
    Clause | Cardinality | Linear | Within | AllDifferent | Table | Element | Automaton | Computed | Graph
)

MOST_VARIABLES = 5_000_000
MOST_VALUES = 1_000_000


class Store:
    """Solutions are told apart by the answer variables alone."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.variable_count = 0
        self.answers: list[int] = []
        self.names: dict[int, str] = {}
        # Every integer by its first variable, and by name those of the answer.
        self.spans: dict[int, Span] = {}
        self.answer_integers: dict[str, Integer] = {}
        self.constraints: list[Constraint] = []
        # The user's names for constraints, by index.
        self.labels: dict[int, str] = {}
        self.objective: tuple[tuple[int, int], ...] | None = None
        self.objective_integers: tuple[tuple[int, Span], ...] = ()
        # False while every helper is a function of the answer.
        self.has_free_helpers = False
        # The helpers that stand for parts of expressions.
        self.defined: dict[Hashable, Any] = {}
        self._true: Literal | None = None
        self._firsts: list[int] = []
        # Copies and pickles keep it, and so take the same variables.
        self.identity = secrets.randbits(63)

    def __copy__(self) -> Self:
        twin = type(self)()
        vars(twin).update({key: copy.copy(value) for key, value in vars(self).items()})
        return twin

    def variable(self, name: str = "", *, answer: bool = True) -> Literal:
        """A new Boolean variable. With `answer=False` it is a helper, which does not tell solutions apart."""
        self.variable_count += 1
        if answer:
            self.answers.append(self.variable_count)
        else:
            self.has_free_helpers = True
        if name:
            self.names[self.variable_count] = name
        return Literal(self.variable_count, self.identity)

    def variables(self, keys: Iterable[Key], name: str = "", *, answer: bool = True) -> dict[Key, Literal]:
        """A new variable for each key. Given a name, each is called `name[key]`."""
        return {key: self.variable(name and f"{name}[{key}]", answer=answer) for key in dict.fromkeys(keys)}

    def integer(self, low: int, high: int, name: str = "", answer: bool = True) -> Integer:
        """A new whole-number variable from `low` to `high`, both included."""
        integer = self.named_integer(self.new_span(whole(low), whole(high)), name, answer)
        self.has_free_helpers |= not answer
        return integer

    def integers(
        self, keys: Iterable[Key], low: int, high: int, name: str = "", answer: bool = True
    ) -> dict[Key, Integer]:
        return {
            key: self.integer(low, high, name and f"{name}[{key}]", answer) for key in dict.fromkeys(keys)
        }

    def literal(self, number: int) -> Literal:
        """The literal with a DIMACS number: `-3` is the negation of the third variable."""
        if not 0 < abs(number := int(number)) <= self.variable_count:
            raise ValueError(f"{number} is not a literal of this model; make one with model.variable()")
        return Literal(number, self.identity)

    @property
    def true(self) -> Literal:
        """A literal that always holds."""
        if self._true is None:
            self._true = Literal(self.new_gate(), self.identity)
            self.constraints.append(Clause((self._true.number,)))
        return self._true

    def new_gate(self) -> int:
        """A helper whose value the caller will define."""
        self.variable_count += 1
        return self.variable_count

    def new_span(self, low: int, high: int, what: str = "an integer") -> Span:
        if low > high:
            raise ValueError(f"{what} needs a low bound that is not above its high one, not {low} and {high}")
        if high - low >= MOST_VALUES:
            raise ValueError(f"{what} from {low:,} to {high:,} is past the limit of {MOST_VALUES:,} values")
        if self.variable_count + high - low >= MOST_VARIABLES:
            raise ValueError(
                f"the model is past the limit of {MOST_VARIABLES:,} variables and values of integers"
            )
        span = self.spans[self.variable_count + 1] = Span(self.variable_count + 1, low, high)
        self._firsts.append(span.first)
        self.variable_count += high - low + 1
        return span

    def named_integer(self, span: Span, name: str, answer: bool) -> Integer:
        """A name that is missing or taken gets the integer's first variable, as in `#10`."""
        while not name or name in self.answer_integers:
            name += f"#{span.first}"
        integer = Integer(span, name, self.identity)
        if answer:
            self.answer_integers[name] = integer
        return integer

    def span_with(self, variable: int) -> Span | None:
        """The integer that a variable stands for a value of, if any."""
        place = bisect_right(self._firsts, variable)
        span = self.spans[self._firsts[place - 1]] if place else None
        return span if span and variable - span.first <= span.high - span.low else None

    def post(self, constraint: Constraint, name: str = "") -> None:
        if name:
            self.labels[len(self.constraints)] = str(name)
        self.constraints.append(constraint)

    def without(self, names: Container[str]) -> Self:
        """A copy in which the constraints of these names hold whatever the values."""
        twin, nothing = copy.copy(self), Cardinality((), 0, 0)
        for index, name in self.labels.items():
            twin.constraints[index] = nothing if name in names else self.constraints[index]
        return twin

    @property
    def cost(self) -> Total:
        return Total(self.objective_integers, self.objective or ())

    @property
    def least_cost(self) -> int | None:
        """A bound that no cost is below, whatever the constraints."""
        return None if self.objective is None else self.cost.bounds[0]

    @property
    def answer_variables(self) -> list[int]:
        """With those for each value of each integer."""
        return [
            *self.answers,
            *(each for one in self.answer_integers.values() for each in one.span.variables),
        ]

    @property
    def helpers_have_a_cost(self) -> bool:
        """If so, one answer may have several costs, of which the least counts."""
        priced = {abs(literal) for _, literal in self.objective or ()} | {
            span.first for _, span in self.objective_integers
        }
        return self.has_free_helpers and not priced <= set(self.answer_variables)

    @property
    def heaviest_sum(self) -> int:
        """The most that the terms of one sum or of the objective come to, signs aside."""
        return max(total.magnitude for total in self.totals())

    def totals(self) -> Iterator[Total]:
        yield self.cost
        yield from (Total(((1, span),)) for span in self.spans.values())
        for each in self.constraints:
            if isinstance(each, Linear | Within):
                yield each.total if isinstance(each, Within) else Total((), each.terms)

    def assignment(self, true: Iterable[SupportsIndex], false: Iterable[int] = ()) -> Assignment:
        """The assignment in which just these variables hold."""
        chosen = frozenset(map(int, true))
        offsets: dict[int, int] = {}
        for variable in chosen if self.spans else ():
            if span := self.span_with(variable):
                offsets[span.first] = variable - span.first
        shown = tuple(self.answer_integers.values())
        values = (one.span.first + offsets[one.span.first] for one in shown if one.span.first in offsets)
        answer = chosen.intersection(self.answers).union(values)
        found = Assignment(answer, chosen, None, frozenset(false), offsets, shown)
        if self.objective is not None and all(span.first in offsets for _, span in self.objective_integers):
            return Assignment(answer, chosen, value_of(self.cost, found), found.false, offsets, shown)
        return found

    def violated(self, values: Assignment) -> Constraint | None:
        """The first constraint that an assignment breaks, if any. Each integer needs one value."""
        for span in self.spans.values():
            if span.first not in values.offsets or len(values.true.intersection(span.variables)) > 1:
                return Cardinality(tuple(span.variables), 1, 1)
        return next((each for each in self.constraints if not each.satisfied(values)), None)
