"""Variables, and what Python's operators make of them. Nothing here touches a model."""

from __future__ import annotations

import operator
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "abs": abs,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "~": operator.not_,
}
_NO_TRUTH = (
    "this has no value until the model is solved. Write &, | and ~ for and, or and not; (a < x) & (x < b) "
    "for a < x < b; and np.equal(left, right, dtype=object) to compare arrays"
)


class Span(NamedTuple):
    """An integer in a constraint: variable `first` says that it is `low`, the next `low + 1`, and so on.

    The same variables with other bounds are that integer plus a constant.
    """

    first: int
    low: int
    high: int

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def variables(self) -> range:
        return range(self.first, self.first + self.high - self.low + 1)

    def equals(self, value: int) -> int:
        """The variable for a value, or 0 if it is out of range."""
        return self.first + value - self.low if self.low <= value <= self.high else 0


def _arithmetic(symbol: str, swapped: bool = False) -> Callable[[Expression, Any], Expression]:
    def apply(self: Expression, other: Any) -> Any:
        if (other := _operand(other)) is NotImplemented:
            return NotImplemented
        return Operation(symbol, (other, self) if swapped else (self, other))

    return apply


def _comparison(symbol: str, swapped: bool = False) -> Callable[[Expression, Any], Any]:
    def apply(self: Expression, other: Any) -> Any:
        if (operand := _operand(other)) is not NotImplemented:
            return Test(symbol, (operand, self) if swapped else (self, operand))
        if isinstance(self, Literal) or hasattr(other, "shape"):
            return NotImplemented
        raise TypeError(f"an expression cannot be compared with {other!r:.60}")

    return apply


def _logical(symbol: str) -> Callable[[Expression, Any], Condition]:
    def apply(self: Expression, other: Any) -> Any:
        if getattr(other, "ndim", 0):
            return NotImplemented
        other = other.item() if hasattr(other, "item") else other
        if not isinstance(self, Condition) or not isinstance(other, Condition | bool):
            raise TypeError(f"{symbol} joins conditions, not numbers. Comparisons beside it need brackets")
        return Test(symbol, (self, other))

    return apply


def _operand(value: Any) -> Any:
    if isinstance(value, Expression | int):
        return value
    value = value.item() if getattr(value, "shape", None) == () else value
    return whole(value) if isinstance(value, Real) else NotImplemented


def whole(number: Any) -> int:
    if not isinstance(number, Real) or number % 1 != 0:
        raise ValueError(
            f"a weight or a bound must be a whole number, and comes before its literals: {number!r}"
        )
    return int(number)  # type: ignore[call-overload, no-any-return]


class Expression:
    """A whole number that depends on a model's variables."""

    __slots__ = ()

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", swapped=True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", swapped=True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", swapped=True)
    __eq__, __ne__ = _comparison("=="), _comparison("!=")
    __lt__, __gt__ = _comparison("<"), _comparison("<", swapped=True)
    __le__, __ge__ = _comparison("<="), _comparison("<=", swapped=True)
    __and__ = __rand__ = _logical("&")
    __or__ = __ror__ = _logical("|")
    __xor__ = __rxor__ = _logical("^")
    __hash__ = object.__hash__

    def __neg__(self) -> Expression:
        return Operation("-", (0, self))

    def __pos__(self) -> Expression:
        return self

    def __abs__(self) -> Expression:
        return Operation("abs", (self,))

    def __bool__(self) -> bool:
        raise TypeError(_NO_TRUTH)


class Condition(Expression):
    """An expression that holds or does not. In a sum it counts as 1 or 0."""

    __slots__ = ()

    def __invert__(self) -> Condition:
        return Test("~", (self,))

    def implies(self, conclusion: Condition | bool) -> Condition:
        return ~self | conclusion


class Integer(Expression):
    """A whole-number variable."""

    __slots__ = ("name", "owner", "span")

    def __init__(self, span: Span, name: str, owner: int) -> None:
        self.span, self.name, self.owner = span, name, owner

    def equals(self, value: int) -> Literal:
        """`self == value`, as the literal that it already is. The value must be in range."""
        if not (number := self.span.equals(value)):
            raise ValueError(f"{self.name} is never {value}")
        return Literal(number, self.owner)

    def __repr__(self) -> str:
        return self.name


class Literal(Condition):
    """A Boolean variable, numbered from 1, or its negation `~x`. `int(x)` is its DIMACS number.

    `-x` is the same negation wherever a condition is wanted, and one less in arithmetic: minus `x`.
    """

    __slots__ = ("_negation", "is_minus", "number", "owner")

    def __init__(self, number: int, owner: int | None = None, is_minus: bool = False) -> None:
        self.number = operator.index(number)
        # The identity of the model that made it.
        self.owner = owner
        self.is_minus = is_minus
        self._negation: Literal | None = None

    def __invert__(self) -> Literal:
        if self._negation is None:
            self._negation = Literal(-self.number, self.owner)
        return self._negation

    def __neg__(self) -> Literal:
        return Literal(-self.number, self.owner, not self.is_minus)

    def __abs__(self) -> Literal:
        return ~self if self.is_minus else self

    def __bool__(self) -> bool:
        return True

    def __index__(self) -> int:
        return self.number

    def __hash__(self) -> int:
        return hash(self.number)

    def __reduce__(self) -> tuple[Any, ...]:
        return Literal, (self.number, self.owner, self.is_minus)

    def __repr__(self) -> str:
        return str(self.number)

    def __format__(self, spec: str) -> str:
        return format(self.number, spec)

    def to_json(self) -> int:
        return self.number


class Operation(Expression):
    """One of the `OPERATORS` on expressions and constants."""

    __slots__ = ("operands", "symbol", "was_asked")

    def __init__(self, symbol: str, operands: tuple[Any, ...]) -> None:
        self.symbol, self.operands = symbol, operands
        self.was_asked = False

    def __repr__(self) -> str:
        return f"<an expression with {self.symbol}>"


class Test(Operation, Condition):
    """An operation that gives a condition."""

    __slots__ = ()
    __test__ = False

    def __bool__(self) -> bool:
        """Literals serve as keys and can be sorted, by their numbers. A model then refuses the comparison."""
        if self.symbol in ("==", "!=", "<") and isinstance(left := self.operands[0], Literal):
            right = self.operands[1]
            is_key = (
                type(right) is int and self.symbol != "<" and (right == left.number or right not in (0, 1))
            )
            if isinstance(right, Literal) or is_key:
                self.was_asked = True
                return bool(OPERATORS[self.symbol](left.number, int(right)))
        raise TypeError(_NO_TRUTH)


def operation(symbol: str, operands: tuple[Any, ...]) -> Expression:
    return (Operation if symbol in ("+", "-", "*", "abs") else Test)(symbol, operands)


def fold(root: Any, leaf: Callable[[Any, bool], T], combine: Callable[[str, tuple[T, ...]], T]) -> T:
    """Work out an expression of any depth, each part once. `leaf` is told if it stands as a condition."""
    if not isinstance(root, Operation):
        return leaf(root, False)
    done: dict[int, T] = {}
    waiting = [root]
    while waiting:
        node = waiting[-1]
        if missing := [
            each for each in node.operands if isinstance(each, Operation) and id(each) not in done
        ]:
            waiting += missing
            continue
        logical = waiting.pop().symbol in "&|^~"
        parts = (
            done[id(each)] if isinstance(each, Operation) else leaf(each, logical) for each in node.operands
        )
        done[id(node)] = combine(node.symbol, tuple(parts))
    return done[id(root)]


def evaluate(
    expression: Any, integer: Callable[[Span], int | None], holds: Callable[[int], bool | None]
) -> Any:
    """The value of an expression, or None if that of one of its variables is."""

    def leaf(part: Any, logical: bool) -> Any:
        if not isinstance(part, Literal):
            return integer(part.span) if isinstance(part, Integer) else part
        truth = holds(part.number)
        return truth - 1 if truth is not None and part.is_minus and not logical else truth

    if isinstance(expression, Literal):
        return holds(expression.number)
    return fold(expression, leaf, lambda symbol, parts: None if None in parts else OPERATORS[symbol](*parts))
