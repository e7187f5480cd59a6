"""Variables, and what Python's operators make of them. Nothing here touches a model.

An expression has no value until its model is solved. So wherever Python itself would need one, as in `if`,
`max` or `[10, 20][x]`, it raises an error that says what to write.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from numbers import Real
from types import GeneratorType
from typing import Any, NoReturn, TypeVar

from constraints import operators
from constraints.keys import KeyUse, key_use
from constraints.terms import Span

T = TypeVar("T")

_HIGHEST_POWER = 64
# A short run of & or of | is one operation, which is quicker to flatten. A long one would be slow to copy.
_LONGEST_RUN = 8
_NO_VALUE = "this has no value until the model is solved"
NO_TRUTH = f"""{_NO_VALUE}, so Python cannot tell whether it is true. In place of
  a and b, a or b, not a    write  a & b, a | b, ~a
  any(xs), all(xs)          write  constraints.any_of(xs), constraints.all_of(xs)
  max(xs), min(xs)          write  constraints.maximum(xs), constraints.minimum(xs)
  a < x < b                 write  (a < x) & (x < b), and not a chain
  x in [1, 2]               write  x.isin([1, 2])
  a if c else b             write  constraints.where(c, a, b)
  if a: model.require(b)    write  model.require(a.implies(b))
  if route.edge(a, b):      write  if route.edge(a, b) is not None:
  xs == ys, xs != ys        write  (constraints.array(xs) == ys).all(), (constraints.array(xs) != ys).any()"""
_NO_HASH = f"""{_NO_VALUE}, so a set or a dict cannot look for it. In place of
  x in {{1, 2}}                write  x.isin({{1, 2}})
  len(set(xs)) == len(xs)    write  constraints.all_different(xs)
  {{1: 10, 2: 20}}[x]          write  sum(value * (x == key) for key, value in {{1: 10, 2: 20}}.items())
A variable may be stored as a dict's key, as in {{x: 3}}, and then be read with d[x]"""
_NO_NUMBER = (
    f"{_NO_VALUE}, so it is no index and no plain number. Write model.element(x, values) for values[x], or "
    "constraints.where(condition, a, b). A solution gives its value as solution[x]"
)
MINUS_FOR_NOT = "-a is minus a, and not its negation. Write ~a for 'not a', or -1 * a if minus is meant"


class Expression:
    """A whole number that depends on a model's variables."""

    __slots__ = ("_is_a_key",)

    def __add__(self, other: Number) -> Expression:
        return _binary(Operation, "+", self, other)

    def __radd__(self, other: Number) -> Expression:
        return _binary(Operation, "+", other, self)

    def __sub__(self, other: Number) -> Expression:
        return _binary(Operation, "-", self, other)

    def __rsub__(self, other: Number) -> Expression:
        return _binary(Operation, "-", other, self)

    def __mul__(self, other: Number) -> Expression:
        return _binary(Operation, "*", self, other)

    def __rmul__(self, other: Number) -> Expression:
        return _binary(Operation, "*", other, self)

    def __floordiv__(self, other: Number) -> Expression:
        return _division("//", self, other)

    def __rfloordiv__(self, other: Number) -> Expression:
        return _division("//", other, self)

    def __mod__(self, other: Number) -> Expression:
        return _division("%", self, other)

    def __rmod__(self, other: Number) -> Expression:
        return _division("%", other, self)

    def __divmod__(self, other: Number) -> tuple[Expression, Expression]:
        return self // other, self % other

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only whole numbers. Write x // n, or multiply the other side by n")

    __rtruediv__ = __truediv__

    def __pow__(self, exponent: int) -> Number:
        exponent = whole(exponent, "an exponent")
        if not 0 <= exponent <= _HIGHEST_POWER:
            raise ValueError(f"an exponent must be from 0 to {_HIGHEST_POWER}, not {exponent}")
        # By way of `abs`, the bounds of an even power show that it is never negative.
        base = abs(self) if exponent % 2 == 0 and value_range(self)[0] < 0 else self
        return math.prod(base for _ in range(exponent))

    def __neg__(self) -> Expression:
        return Operation("neg", (self,))

    def __pos__(self) -> Expression:
        return self

    def __abs__(self) -> Expression:
        return Operation("abs", (self,))

    def __eq__(self, other: Number) -> Condition:  # type: ignore[override]
        return _binary(Test, "==", self, other)

    def __ne__(self, other: Number) -> Condition:  # type: ignore[override]
        return _binary(Test, "!=", self, other)

    def __lt__(self, other: Number) -> Condition:
        return _binary(Test, "<", self, other)

    def __le__(self, other: Number) -> Condition:
        return _binary(Test, "<=", self, other)

    def __gt__(self, other: Number) -> Condition:
        return _binary(Test, "<", other, self)

    def __ge__(self, other: Number) -> Condition:
        return _binary(Test, "<=", other, self)

    def __and__(self, other: Truth) -> Condition:
        return _logical("&", self, other)

    def __or__(self, other: Truth) -> Condition:
        return _logical("|", self, other)

    def __xor__(self, other: Truth) -> Condition:
        return _logical("^", self, other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Condition:
        raise TypeError("~ negates a condition, not a number. A comparison after it needs brackets")

    def isin(self, values: Iterable[Any]) -> Condition:
        """The condition that this equals one of the values."""
        if isinstance(values, range) and values.step == 1:
            return (values.start <= self) & (self < values.stop)
        choices = [as_number(value) for value in flattened(values)]
        if any(isinstance(choice, Expression) for choice in choices):
            return Test("|", tuple(self == choice for choice in choices))
        return Test("table", (tuple((int(choice),) for choice in sorted(choices)), self))

    def __bool__(self) -> bool:
        raise TypeError(NO_TRUTH)

    def __index__(self) -> NoReturn:
        raise TypeError(_NO_NUMBER)

    def __hash__(self) -> int:
        use = key_use(sys._getframe(1))
        if use is KeyUse.STORING:
            self._is_a_key = True
        elif use is None or not hasattr(self, "_is_a_key"):
            raise TypeError(_NO_HASH)
        return id(self)


class Condition(Expression):
    """An expression that holds or does not. In a sum it counts as 1 or 0."""

    __slots__ = ()

    def __invert__(self) -> Condition:
        return Test("~", (self,))

    def implies(self, conclusion: Truth) -> Condition:
        """The condition that `conclusion` holds if this does."""
        if not isinstance(conclusion, (Condition, bool)):
            return ~self | conclusion
        denials = tuple([not each if type(each) is bool else ~each for each in _run(self, "&")])
        return Test("|", denials if conclusion is False else denials + _run(conclusion, "|"))


# `True`, `False` and plain numbers are constants.
Truth = Condition | bool
Number = Expression | int
# `isinstance` is quicker with a tuple.
_NUMBERS = (Expression, int)
_PLAIN_COLLECTIONS = (list, tuple, GeneratorType, type(dict[int, int]().values()))


class Integer(Expression):
    """A whole-number variable. `owner` is the identity of the model that made it."""

    __slots__ = ("name", "owner", "span")

    def __init__(self, span: Span, owner: int, name: str) -> None:
        self.span, self.owner, self.name = span, owner, name

    def equals(self, value: int) -> Literal:
        """`self == value`, as the literal that it already is. The value must be in range."""
        if not (number := self.span.equals(value)):
            raise ValueError(f"{self.name} is never {value}")
        return Literal(number, self.owner)

    def __repr__(self) -> str:
        return self.name


class Literal(Condition):
    """A Boolean variable `a`, or its negation `~a`. `number` is what DIMACS and JSON call it."""

    __slots__ = ("_negation", "name", "number", "owner")

    def __init__(self, number: int, owner: int, name: str = "") -> None:
        self.number, self.owner, self.name = number, owner, name
        self._negation: Literal | None = None

    def __invert__(self) -> Literal:
        if self._negation is None:
            self._negation = Literal(-self.number, self.owner, self.name)
            self._negation._negation = self
        return self._negation

    def __repr__(self) -> str:
        name = self.name or f"#{abs(self.number)}"
        return name if self.number > 0 else f"~{name}"

    def to_json(self) -> int:
        return self.number


Variable = Integer | Literal


class Operation(Expression):
    """One of the `operators` on expressions and constants."""

    __slots__ = ("operands", "symbol")

    def __init__(self, symbol: str, operands: tuple[Any, ...]) -> None:
        self.symbol, self.operands = symbol, operands

    def __repr__(self) -> str:
        return f"<an expression with {self.symbol}>"


class Test(Operation, Condition):
    """An operation that gives a condition."""

    __slots__ = ()
    __test__ = False  # It is not one for pytest.


class Required:
    """What `model.all_different` and its like give. With None, `not model.table(...)` would be True."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            "this method of Model requires its constraint, and gives no condition. For one that nests, write "
            "constraints.all_different, constraints.table or constraints.any_of, or compare a sum"
        )

    __bool__ = __eq__ = __ne__ = __invert__ = __and__ = __rand__ = __or__ = __ror__ = _refuse

    def __repr__(self) -> str:
        return "<required>"


def values_of(variable: Variable) -> range:
    return variable.span.values if isinstance(variable, Integer) else range(2)


def operation(symbol: str, operands: tuple[Any, ...]) -> Expression:
    return Test(symbol, operands) if symbol in operators.TESTS else Operation(symbol, operands)


def _binary(kind: type[T], symbol: str, left: Any, right: Any) -> T:
    if not (isinstance(left, _NUMBERS) and isinstance(right, _NUMBERS)):
        if is_array(left) or is_array(right):  # It applies the operator to each of its entries.
            return NotImplemented  # type: ignore[no-any-return]
        left, right = as_number(left), as_number(right)
    return kind(symbol, (left, right))  # type: ignore[call-arg]


def _division(symbol: str, dividend: Any, divisor: Any) -> Expression:
    quotient = _binary(Operation, symbol, dividend, divisor)
    if quotient is not NotImplemented:
        low, high = value_range(quotient.operands[1])
        if low <= 0 <= high:
            raise ValueError(
                f"the divisor may be 0: its variables' bounds let it range from {low:,} to {high:,}. "
                "If a constraint keeps it positive, divide by constraints.maximum([divisor, 1])"
            )
    return quotient


def _logical(symbol: str, one: Expression, other: Any) -> Condition:
    if isinstance(one, Condition) and isinstance(other, Condition):
        return Test(symbol, (one, other) if symbol == "^" else _run(one, symbol) + _run(other, symbol))
    if is_array(other):
        return NotImplemented  # type: ignore[no-any-return]
    try:
        return Test(symbol, (as_condition(one), as_condition(other)))
    except ValueError as error:
        raise TypeError(
            f"{symbol} joins conditions, and comparisons beside it need brackets: {error}"
        ) from None


def _run(condition: Truth, symbol: str) -> tuple[Any, ...]:
    if type(condition) is Test and condition.symbol == symbol and len(condition.operands) < _LONGEST_RUN:
        return condition.operands
    return (condition,)


def is_array(value: Any) -> bool:
    """Without loading NumPy, which most models never need."""
    return getattr(value, "ndim", 0) > 0


def _plain(value: Any) -> Any:
    """NumPy's scalars as Python's."""
    return value.item() if getattr(value, "shape", None) == () else value


def is_minus_a_condition(value: Any) -> bool:
    """`-a` is so often written for `~a` that it is refused wherever a literal could stand."""
    return type(value) is Operation and value.symbol == "neg" and isinstance(value.operands[0], Condition)


def whole(number: Any, what: str = "a weight or a bound") -> int:
    if type(number) is int:
        return number
    number = _plain(number)
    if not isinstance(number, Real) or number % 1 != 0:
        raise ValueError(f"{what} must be a whole number, not {number!r:.60}")
    return int(number)  # type: ignore[call-overload, no-any-return]


def as_number(value: Any) -> Number:
    value = _plain(value)
    if isinstance(value, _NUMBERS):
        return value
    if isinstance(value, Required):
        value._refuse()
    if not isinstance(value, Real):
        raise TypeError(f"{value!r:.60} is not a number or an expression")
    return whole(value, "a number in a model")


def as_condition(value: Any) -> Truth:
    if isinstance(value, Condition):
        return value
    value = _plain(value)
    if isinstance(value, Truth):
        return value
    if isinstance(value, Required):
        value._refuse()
    if is_minus_a_condition(value):
        raise ValueError(MINUS_FOR_NOT)
    if isinstance(value, Expression):
        raise ValueError(f"{value!r} is a number, not a condition; compare it with something")
    if isinstance(value, int):
        raise ValueError(
            f"{value} is a number, not a condition. Write True or False for a constant (~True is -2), "
            "or model.literal(number) for the literal with a DIMACS number"
        )
    raise ValueError(f"{value!r:.60} is not a condition; those are comparisons, literals, True and False")


def in_order(values: Iterable[T]) -> Iterable[T]:
    """The entries of a list, or of an array row by row."""
    if isinstance(values, _PLAIN_COLLECTIONS):
        return values
    if isinstance(values, Mapping):
        raise ValueError("a mapping would give its keys; pass its .values()")
    if not is_collection(values):
        raise ValueError(f"a list belongs here, not {values!r:.60}")
    return values.flat if is_array(values) else values  # type: ignore[attr-defined]


def flattened(values: Iterable[Any]) -> Iterator[Any]:
    """The entries of nested lists and arrays."""
    for value in in_order(values):
        if isinstance(value, _NUMBERS) or not is_collection(value):
            yield value
        else:
            yield from flattened(value)


def is_collection(value: Any) -> bool:
    return isinstance(_plain(value), Iterable) and not isinstance(value, str | bytes)


def operations_under(roots: Iterable[Any], known: Container[int] = ()) -> list[Operation]:
    """Each operation once, after those among its operands. One whose `id` is `known` is passed over."""
    ordered: dict[int, Operation] = {}
    opened = set()
    waiting = [root for root in roots if isinstance(root, Operation)]
    while waiting:
        part = waiting.pop()
        key = id(part)
        if key in opened:
            ordered.setdefault(key, part)
        elif key not in known:
            opened.add(key)
            waiting.append(part)
            waiting += [each for each in part.operands if isinstance(each, Operation)]
    return list(ordered.values())


def fold(root: Any, leaf: Callable[[Any], T], combine: Callable[[str, tuple[T, ...]], T]) -> T:
    """Work out an expression of any depth from its variables and constants up, each part once."""
    if not isinstance(root, Operation):
        return leaf(root)
    done: dict[int, T] = {}
    for part in operations_under([root]):
        operands = [done[id(each)] if isinstance(each, Operation) else leaf(each) for each in part.operands]
        done[id(part)] = combine(part.symbol, tuple(operands))
    return done[id(root)]


def evaluate(expression: Any, value_of: Callable[[Variable], int | None]) -> Any:
    """The value of an expression, or None if that of one of its variables is."""

    def leaf(part: Any) -> Any:
        return value_of(part) if isinstance(part, Variable) else part

    def combine(symbol: str, operands: tuple[Any, ...]) -> int | None:
        return None if None in operands else operators.apply(symbol, operands)

    return fold(expression, leaf, combine)


def value_range(expression: Number) -> operators.Range:
    """Bounds on an expression, whatever the constraints."""

    def leaf(part: Any) -> operators.Range:
        if isinstance(part, Integer):
            return part.span.low, part.span.high
        return (part, part) if isinstance(part, int) else (0, 1)

    return fold(expression, leaf, operators.result_range)
