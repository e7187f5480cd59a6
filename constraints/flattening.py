"""From nested expressions to a model's flat constraints. Each helper is a function of what it stands for."""

import math
import sys
import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from constraints.arithmetic import Total
from constraints.expressions import Condition, Expression, Integer, Literal, Operation, Span, Test, whole
from constraints.integers import Computed, Within
from constraints.parts import Cardinality, Clause, Linear
from constraints.store import MOST_VALUES, Store

T = TypeVar("T")


class Flattener:
    """For one call of one of a model's methods."""

    def __init__(self, model: Store) -> None:
        self.model = model
        # Results by the id of a part, which may be used many times. Each part is held, to keep its id.
        self._literals: dict[int, tuple[Any, int]] = {}
        self._totals: dict[int, tuple[Any, tuple[Total, int]]] = {}

    def require(self, condition: Any, name: str) -> None:
        for part, truth in _parts(condition, "&"):
            if isinstance(part, Test) and part.symbol in ("==", "!=", "<", "<="):
                self._require_comparison(part, truth, name)
            else:
                self.model.post(Clause(tuple(self._literals_of(part, "|", truth))), name)

    def literal(self, condition: Any) -> int:
        """A literal that holds just when the condition does."""
        model = self.model
        if type(condition) is Literal:
            if condition.owner not in (model.identity, None) or abs(condition.number) > model.variable_count:
                raise ValueError(f"{condition} is not a literal of this model, but of another")
            return condition.number or model.literal(0).number
        if not isinstance(condition, Test):
            return self._constant(condition)
        if id(condition) not in self._literals:
            self._literals[id(condition)] = condition, self._reified(condition)
        return self._literals[id(condition)][1]

    def either(self, literals: Sequence[int]) -> int:
        either = self.model.new_gate()
        self.model.constraints.append(Clause((-either, *literals)))
        self.model.constraints += [Clause((-literal, either)) for literal in literals]
        return either

    def total(self, *terms: tuple[int, Any]) -> tuple[Total, int]:
        """Some (weight, expression) terms as a sum over distinct variables, and a constant."""
        integers: dict[Span, int] = {}
        literals: dict[int, int] = {}
        constant, waiting, seen = 0, list(terms), set()
        while waiting:
            weight, part = waiting.pop()
            if type(part) is Integer:
                span = self._own(part)
                integers[span] = integers.get(span, 0) + weight
            elif isinstance(part, Condition):
                number = self.literal(part)
                constant += weight * ((number < 0) - (isinstance(part, Literal) and part.is_minus))
                literals[abs(number)] = literals.get(abs(number), 0) + (weight if number > 0 else -weight)
            elif not isinstance(part, Operation):
                constant += weight * (part if type(part) is int else whole(_plain(part)))
            elif id(part) not in seen and (operands := _weighted_operands(part, weight)):
                seen.add(id(part))
                waiting += operands
            else:
                total, offset = self._total_of(part)
                constant += weight * offset
                for factor, span in total.integers:
                    integers[span] = integers.get(span, 0) + weight * factor
                for factor, number in total.literals:
                    literals[number] = literals.get(number, 0) + weight * factor
        return Total(_terms(integers), _terms(literals)), constant

    def span(self, expression: Any) -> Span:
        """An integer that equals the expression."""
        return self._span_of(*self.total((1, expression)))

    def _own(self, integer: Integer) -> Span:
        if integer.owner != self.model.identity or self.model.spans.get(integer.span.first) != integer.span:
            raise ValueError(f"{integer} is not an integer of this model, but of another")
        return integer.span

    def _once(self, key: Hashable, define: Callable[[], T]) -> T:
        if key not in self.model.defined:
            self.model.defined[key] = define()
        return self.model.defined[key]  # type: ignore[no-any-return]

    def _constant(self, value: Any) -> int:
        if isinstance(value := _plain(value), bool):
            return self.model.true.number if value else -self.model.true.number
        if isinstance(value, Operation) and value.symbol == "*":
            # A sign times a literal, as programs write that think of literals as DIMACS numbers.
            for sign, literal in _weighted_operands(value, 1):
                if abs(sign) == 1 and isinstance(literal, Literal):
                    return sign * self.literal(literal)
        if isinstance(value, Expression):
            raise ValueError(f"{value!r} is a number, not a condition; compare it with something")
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a literal of this model; make one with model.variable()")
        number = self.model.literal(value).number
        _warn(
            "a bare number is taken as a literal, which is wrong if it came from ~True or ~False; "
            "write model.literal(number) if it is meant"
        )
        return number

    def _literals_of(self, condition: Any, symbol: str, truth: bool = True) -> list[int]:
        return [self.literal(part) * (1 if sign else -1) for part, sign in _parts(condition, symbol, truth)]

    def _reified(self, test: Test) -> int:
        if test.symbol == "~":
            return -self.literal(test.operands[0])
        if test.symbol in "&|":
            sign = 1 if test.symbol == "|" else -1
            literals = tuple(self._literals_of(test, "|", sign > 0))
            return sign * self._once(("|", literals), lambda: self.either(literals))
        if test.symbol == "^":
            odd, *others = self._literals_of(test, "^")
            for other in others:
                odd = self.either([-self.either([-odd, other]), -self.either([odd, -other])])
            return odd
        total, low, high = self._comparison(test)
        literal = self._known(total, low, high) or self._once(
            (total, low, high), lambda: self._gate(total, low, high)
        )
        return -literal if test.symbol == "!=" else literal

    def _gate(self, total: Total, low: int, high: int) -> int:
        self.model.post(Within(total, low, high, gate := self.model.new_gate()))
        return gate

    def _comparison(self, test: Test) -> tuple[Total, int, int]:
        """A total, and the part of its range in which the test holds, or for `!=` fails."""
        if test.was_asked:
            raise ValueError(
                "Python has already taken this comparison as true or false; write & and |, not a chain"
            )
        total, constant = self.total((-1, test.operands[1]), (1, test.operands[0]))
        least, most = total.bounds
        low = least if test.symbol[0] == "<" else max(least, -constant)
        return total, low, min(most, -constant - (test.symbol == "<"))

    def _known(self, total: Total, low: int, high: int) -> int:
        """The literal that already says that a total is in range, or 0."""
        if low > high or (low, high) == total.bounds:
            return self.model.true.number * (1 if low <= high else -1)
        if low == high and len(total.integers) == 1 and not total.literals:
            ((weight, span),) = total.integers
            return -self.model.true.number if low % weight else span.equals(low // weight)
        return 0

    def _require_comparison(self, test: Test, truth: bool, name: str) -> None:
        total, low, high = self._comparison(test)
        truth ^= test.symbol == "!="
        if literal := self._known(total, low, high):
            self.model.post(Clause((literal if truth else -literal,)), name)
        elif total.integers or not truth:
            self.model.post(Within(total, low, high, truth), name)
        elif all(abs(weight) == 1 for weight, _ in total.literals):
            least, literals = total.bounds[0], tuple(weight * literal for weight, literal in total.literals)
            self.model.post(Cardinality(literals, low - least, high - least), name)
        else:
            self.model.post(Linear(total.literals, low, high), name)

    def _total_of(self, part: Operation) -> tuple[Total, int]:
        if id(part) not in self._totals:
            found = self.total((1, part)) if _weighted_operands(part, 1) else self._nonlinear(part)
            self._totals[id(part)] = part, found
        return self._totals[id(part)][1]

    def _nonlinear(self, part: Operation) -> tuple[Total, int]:
        totals = [self.total((1, operand)) for operand in part.operands]
        for (total, constant), other in zip(totals, part.operands[::-1], strict=True):
            if total == Total():
                return self.total((constant, other)) if part.symbol == "*" else (total, abs(constant))
        spans = tuple(self._span_of(*total) for total in totals)
        return Total(((1, self._once(("computed", spans), lambda: self._computed(spans))),)), 0

    def _computed(self, spans: tuple[Span, ...]) -> Span:
        one, other = spans[0], spans[-1]
        if math.prod({span.first: len(span.values) for span in spans}.values()) > MOST_VALUES:
            raise ValueError(f"this product is past the limit of {MOST_VALUES:,} pairs of values")
        if len(spans) == 1:
            result = self.model.new_span(max(0, one.low, -one.high), max(-one.low, one.high))
        else:
            corners = [a * b for a in one[1:] for b in other[1:]]
            low = max(0, min(corners)) if one == other else min(corners)
            result = self.model.new_span(low, max(corners), "a product")
        self.model.post(Computed(spans, result))
        return result

    def _span_of(self, total: Total, constant: int) -> Span:
        is_integer = len(total.integers) == 1 == total.integers[0][0] and not total.literals
        first, low, high = (
            total.integers[0][1] if is_integer else self._once(total, lambda: self._equal_to(total))
        )
        return Span(first, low + constant, high + constant)

    def _equal_to(self, total: Total) -> Span:
        span = self.model.new_span(*total.bounds, "an expression")
        self.model.post(Within(Total((*total.integers, (-1, span)), total.literals), 0, 0))
        return span


def _parts(condition: Any, symbol: str, truth: bool = True) -> Iterator[tuple[Any, bool]]:
    """The operands of nested &, | or ^, through negations by De Morgan's laws, each with its sign."""
    waiting, seen = [(condition, truth)], set()
    while waiting:
        part, truth = waiting.pop()
        if type(part) is not Test or (id(part), truth) in seen:
            yield part, truth
        elif part.symbol == "~":
            waiting.append((part.operands[0], not truth))
        elif part.symbol == (symbol if truth else _DUALS.get(symbol)):
            seen.add((id(part), truth))
            waiting += [(part.operands[1], truth), (part.operands[0], truth)]
        else:
            yield part, truth


_DUALS = {"&": "|", "|": "&"}


def _weighted_operands(part: Operation, weight: int) -> list[tuple[int, Any]]:
    """The last first. None, unless the operation is plainly linear."""
    left, right = part.operands[0], part.operands[-1]
    if part.symbol in "+-":
        return [(weight if part.symbol == "+" else -weight, right), (weight, left)]
    if part.symbol == "*" and (isinstance(left, int) or isinstance(right, int)):
        return [(weight * left, right) if isinstance(left, int) else (weight * right, left)]
    return []


def _terms(weights: dict[T, int]) -> tuple[tuple[int, T], ...]:
    return tuple([(weight, key) for key, weight in weights.items() if weight])


def _plain(value: Any) -> Any:
    """NumPy's scalars as Python's."""
    return value.item() if getattr(value, "shape", None) == () else value


def _warn(message: str) -> None:
    """Warn of the caller's own line, however many of this package's calls lie between."""
    frame, level = sys._getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
