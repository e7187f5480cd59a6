"""From nested expressions to flat constraints. Each helper is a function of what it stands for."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from constraints import operators
from constraints.clues import Name
from constraints.expressions import (
    Condition,
    Integer,
    Literal,
    Operation,
    Test,
    as_condition,
    flattened,
    in_order,
)
from constraints.flat import FlatModel
from constraints.kinds import (
    AllDifferent,
    Cardinality,
    Clause,
    Computed,
    Element,
    Extreme,
    Linear,
    Table,
    Within,
)
from constraints.parts import (
    COMPARISONS,
    Signed,
    Summand,
    conjuncts,
    inner_operations,
    is_conjunction,
    joined,
    linear_operands,
    summands,
)
from constraints.terms import Span, Total

T = TypeVar("T")
# A total and a constant.
Affine = tuple[Total, int]

# In `a | (b & c)`, repeating up to this many literals such as `a` is cheaper than a gate for `b & c`.
_MOST_TO_REPEAT = 6


def literals_of(flat: FlatModel, conditions: Iterable[Any]) -> tuple[int, ...]:
    """A literal for each condition, of nested lists or arrays too."""
    entries = conditions if type(conditions) is list else list(in_order(conditions))
    return _plain(flat, entries) or tuple(map(Flattener(flat).literal, flattened(entries)))


def _plain(flat: FlatModel, conditions: Sequence[Any]) -> tuple[int, ...] | None:
    """Their numbers, if they are all literals of this model."""
    identity, most = flat.identity, flat.variable_count
    numbers = []
    for each in conditions:
        if type(each) is not Literal or each.owner != identity or abs(each.number) > most:
            return None
        numbers.append(each.number)
    return tuple(numbers)


class Flattener:
    """It serves one call of one of a model's methods."""

    def __init__(self, flat: FlatModel) -> None:
        self.flat = flat
        # A literal or an `Affine` by the id of an operation. The operation is held, to keep its id.
        self._done: dict[int, tuple[Operation, Any]] = {}

    def require(self, condition: Any, name: Name = "") -> None:
        # Most conditions are plain clauses, and this is where large models spend their time.
        is_or = type(condition) is Test and condition.symbol == "|"
        if is_or and (plain := _plain(self.flat, condition.operands)):
            self.flat.post(Clause(plain), name)
            return
        is_equation = type(condition) is Test and condition.symbol in ("==", "!=", "^")
        if is_equation and (plain := _plain(self.flat, condition.operands)):
            one, other = plain[0], plain[1] if condition.symbol == "==" else -plain[1]
            self.flat.post(Clause((-one, other)), name)
            self.flat.post(Clause((one, -other)), name)
            return
        for part, truth in joined(condition, True, "&"):
            if type(part) is not Test or self._value_literal(part):
                self._post_clause([(part, truth)], name)
            elif part.symbol in ("&", "|") or is_conjunction(part, truth):
                self._require_one_of(joined(part, truth, "|"), name)
            elif part.symbol in COMPARISONS:
                self._require_comparison(part, truth, name)
            elif truth and part.symbol == "all_different":
                self.flat.post(AllDifferent(self.spans(part.operands)), name)
            elif truth and part.symbol == "table":
                self.flat.post(Table(self.spans(part.operands[1:]), part.operands[0]), name)
            else:
                self._post_clause([(part, truth)], name)

    def literal(self, condition: Any) -> int:
        """A literal that holds just when the condition does."""
        flat = self.flat
        if type(condition) is Literal:
            if condition.owner != flat.identity or abs(condition.number) > flat.variable_count:
                raise ValueError(f"{condition} is not a variable of this model, but of another")
            return condition.number
        if type(condition) is Test:
            return self._value_literal(condition) or self._flattened(condition)
        condition = as_condition(condition)
        if isinstance(condition, bool):
            return flat.true if condition else -flat.true
        return self.literal(condition)

    def total(self, terms: Sequence[Summand]) -> Affine:
        """As a sum over distinct variables."""
        integers: dict[Span, int] = {}
        literals: dict[int, int] = {}
        constant = 0
        for weight, part in summands(terms):
            if type(part) is Integer:
                span = self._own(part)
                integers[span] = integers.get(span, 0) + weight
            elif isinstance(part, int):
                constant += weight * part
            elif isinstance(part, Condition):
                literal = self.literal(part)
                if literal < 0:  # ~a is 1 - a.
                    constant, weight = constant + weight, -weight
                literals[abs(literal)] = literals.get(abs(literal), 0) + weight
            else:
                total, offset = self._flattened(part)
                constant += weight * offset
                for factor, span in total.integers:
                    integers[span] = integers.get(span, 0) + weight * factor
                for factor, variable in total.literals:
                    literals[variable] = literals.get(variable, 0) + weight * factor
        return Total(_terms(integers), _terms(literals)), constant

    def span(self, expression: Any) -> Span:
        """An integer that equals the expression."""
        if type(expression) is Integer:
            return self._own(expression)
        return self._span_of(self.total([(1, expression)]))

    def spans(self, expressions: Iterable[Any]) -> tuple[Span, ...]:
        return tuple(map(self.span, expressions))

    def _value_literal(self, test: Test) -> int:
        """For `x == 3` or `x != 3`, the literal that the integer already has. For any other test, 0."""
        if test.symbol not in ("==", "!="):
            return 0
        integer, value = test.operands
        if type(integer) is not Integer or type(value) is not int or integer.span.low == integer.span.high:
            return 0
        variable = self._own(integer).equals(value)
        return variable if test.symbol == "==" else -variable

    def _own(self, integer: Integer) -> Span:
        if integer.owner != self.flat.identity or self.flat.spans.get(integer.span.first) != integer.span:
            raise ValueError(f"{integer} is not an integer of this model, but of another")
        return integer.span

    def _once(self, key: Hashable, define: Callable[[], T]) -> T:
        if key not in self.flat.defined:
            self.flat.defined[key] = define()
        return self.flat.defined[key]  # type: ignore[no-any-return]

    def _flattened(self, root: Operation) -> Any:
        """The innermost operations go first, so that no depth of nesting can exhaust Python's stack."""
        waiting = [root]
        while waiting:
            part = waiting[-1]
            if id(part) in self._done:
                waiting.pop()
            elif missing := [each for each in inner_operations(part) if id(each) not in self._done]:
                waiting += reversed(missing)
            else:
                self._done[id(part)] = part, self._gate(part) if type(part) is Test else self._number(part)
        return self._done[id(root)][1]

    # Conditions.

    def _signed(self, parts: Iterable[Signed]) -> tuple[int, ...]:
        return tuple([self.literal(part) if truth else -self.literal(part) for part, truth in parts])

    def _require_one_of(self, parts: list[Signed], name: Name) -> None:
        """One `&` among a few parts is multiplied out, so that `a.implies(b & c)` is two clauses."""
        nested = [place for place, part in enumerate(parts) if is_conjunction(*part)]
        if len(nested) != 1 or len(parts) > _MOST_TO_REPEAT + 1:
            self._post_clause(parts, name)
            return
        (place,) = nested
        for clause in conjuncts(*parts[place]):
            self._post_clause(parts[:place] + clause + parts[place + 1 :], name)

    def _post_clause(self, parts: list[Signed], name: Name) -> None:
        literals = []
        for part, truth in parts:
            if type(part) is not bool:
                literals.append(self.literal(part) if truth else -self.literal(part))
            elif part == truth:
                return
        self.flat.post(Clause(tuple(literals)), name)

    def _require_comparison(self, test: Test, truth: bool, name: Name) -> None:
        total, low, high = self._comparison(test)
        least, most = total.bounds
        inside = truth != (test.symbol in ("!=", "^"))
        if literal := self._known(total, low, high):
            self.flat.post(Clause((literal if inside else -literal,)), name)
            return
        if not inside and low == least:
            inside, low, high = True, high + 1, most
        elif not inside and high == most:
            inside, low, high = True, least, low - 1
        if total.integers or not inside:
            self.flat.post(Within(total, low, high, inside), name)
        elif (counted := total.as_count()) is not None:
            self.flat.post(Cardinality(counted, low - least, high - least), name)
        else:
            self.flat.post(Linear(total.literals, low, high), name)

    def _gate(self, test: Test) -> int:
        match test.symbol:
            case "|" | "~":
                return self.flat.any_of(self._signed(joined(test, True, "|")))
            case "&":
                return self.flat.all_of(self._signed(joined(test, True, "&")))
            case "all_different":
                return self._all_different(self.spans(test.operands))
            case "table":
                return self._in_table(self.spans(test.operands[1:]), test.operands[0])
            case "!=" | "^":
                return -self._within(*self._comparison(test))
        return self._within(*self._comparison(test))

    def _comparison(self, test: Test) -> tuple[Total, int, int]:
        """The left side less the right, and the part of its range in which `==`, `<` or `<=` holds."""
        total, constant = self.total([(1, test.operands[0]), (-1, test.operands[1])])
        least, most = total.bounds
        if test.symbol == "<":
            return total, least, min(most, -constant - 1)
        if test.symbol == "<=":
            return total, least, min(most, -constant)
        return total, max(least, -constant), min(most, -constant)

    def _known(self, total: Total, low: int, high: int) -> int:
        """The literal that already says that a total is in a part of its range, or 0."""
        if low > high:
            return -self.flat.true
        if (low, high) == total.bounds:
            return self.flat.true
        if len(total.integers) + len(total.literals) > 1:
            return 0
        if total.integers and low == high:
            ((weight, span),) = total.integers
            return -self.flat.true if low % weight else span.equals(low // weight)
        if total.literals and low <= 0 <= high:
            return -total.literals[0][1]
        if total.literals and low <= total.literals[0][0] <= high:
            return total.literals[0][1]
        return 0

    def _within(self, total: Total, low: int, high: int) -> int:
        """A literal that holds just when a total is in a part of its range."""

        def define() -> int:
            gate = self.flat.new_gate()
            self.flat.define(Within(total, low, high, gate))
            return gate

        return self._known(total, low, high) or self._once((total, low, high), define)

    def _all_different(self, spans: tuple[Span, ...]) -> int:
        """By values where there are few of those, and else by pairs."""
        if sum(len(span.values) for span in spans) <= len(spans) ** 3:
            takers = [each for each in AllDifferent(spans).takers().values() if len(each) > 1]
            totals = [Total((), tuple((1, variable) for variable in each)) for each in takers]
            return self.flat.all_of(self._within(total, 0, 1) for total in totals)
        equal = []
        for place, span in enumerate(spans):
            for other in spans[:place]:
                difference = Total(((1, span), (-1, other)))
                least, most = difference.bounds
                equal.append(self._within(difference, max(least, 0), min(most, 0)))
        return -self.flat.any_of(tuple(equal))

    def _in_table(self, spans: tuple[Span, ...], rows: operators.Rows) -> int:
        return self.flat.any_of(tuple(map(self.flat.all_of, Table(spans, rows).possible_rows())))

    # Numbers.

    def _number(self, part: Operation) -> Affine:
        if operands := linear_operands(part, 1):
            return self.total(operands)
        affines = [self.total([(1, operand)]) for operand in part.operands]
        constants = [None if total.integers or total.literals else value for total, value in affines]
        match part.symbol, constants:
            case _ if None not in constants:
                return Total(), operators.apply(part.symbol, tuple(constants))
            case "*", [int(factor), _]:
                return self.total([(factor, part.operands[1])])
            case "*", [_, int(factor)]:
                return self.total([(factor, part.operands[0])])
            case "where", [_, int(then), int(otherwise)]:
                return self.total([(then - otherwise, part.operands[0]), (1, otherwise)])
        spans = tuple(map(self._span_of, affines))
        result = self._once((part.symbol, spans), lambda: self._result(part.symbol, spans))
        return Total(((1, result),)), 0

    def _result(self, symbol: str, spans: tuple[Span, ...]) -> Span:
        low, high = operators.result_range(symbol, tuple((span.low, span.high) for span in spans))
        if symbol == "*" and spans[0] == spans[1]:
            low = max(low, 0)
        if symbol not in ("where", "max", "min"):
            Computed.require_few_pairs(spans)
        result = self.flat.new_span(low, high, "a product" if symbol == "*" else "an expression")
        if symbol == "where":
            condition, then, otherwise = spans
            self.flat.define(Element(condition, (otherwise, then), result))
        elif symbol in ("max", "min"):
            self.flat.define(Extreme(spans, symbol, result))
        else:
            self.flat.define(Computed(spans, symbol, result))
        return result

    def _span_of(self, affine: Affine) -> Span:
        total, constant = affine
        match total:
            case Total(((1, span),), ()):
                return span.plus(constant)
        return self._once(total, lambda: self._equal_to(total)).plus(constant)

    def _equal_to(self, total: Total) -> Span:
        span = self.flat.new_span(*total.bounds, "an expression")
        self.flat.define(Within(Total((*total.integers, (-1, span)), total.literals), 0, 0))
        return span


def _terms(weights: dict[T, int]) -> tuple[tuple[int, T], ...]:
    return tuple([(weight, key) for key, weight in weights.items() if weight])
