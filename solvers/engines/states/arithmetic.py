"""Every operator of the modelling language as gates. Numbers are as wide as they need, so none overflows."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from constraints.operators import Range, Rows, result_range
from solvers.engines.states.circuit import FALSE, TRUE, Circuit, Wire, negated

Bits = Sequence[Wire]


class Binary(NamedTuple):
    """A number from `low` to `high`. `bits` spell how far it is above `low`, lowest bit first."""

    low: int
    high: int
    bits: tuple[Wire, ...] = ()

    @property
    def wire(self) -> Wire:
        """Of a condition."""
        return self.bits[0] if self.bits else self.low


def constant(value: int) -> Binary:
    return Binary(value, value)


def condition(wire: Wire) -> Binary:
    return constant(wire) if wire in (FALSE, TRUE) else Binary(0, 1, (wire,))


def width_of(low: int, high: int) -> int:
    return (high - low).bit_length()


class Arithmetic:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._results: dict[tuple[str, tuple[Any, ...]], Binary] = {}

    def apply(self, symbol: str, *operands: Any) -> Binary:
        result = self._results.get((symbol, operands))
        if result is None:
            wire = self._test(symbol, operands)
            result = self._number(symbol, operands) if wire is None else condition(wire)
            self._results[symbol, operands] = result
        return result

    def above(self, number: Binary, base: int, width: int) -> Bits:
        """The lowest bits of `number - base`, in two's complement."""
        bits = _padded(number.bits, width)
        return bits if number.low == base else self._sum(bits, _spelt(number.low - base, width))

    def _test(self, symbol: str, operands: tuple[Any, ...]) -> Wire | None:
        circuit = self._circuit
        match symbol:
            case "&":
                return circuit.all_of([each.wire for each in operands])
            case "|":
                return circuit.any_of([each.wire for each in operands])
            case "~":
                return negated(operands[0].wire)
            case "==":
                return self._equal(*operands)
            case "!=" | "^":
                return negated(self._equal(*operands))
            case "<":
                return self._less(*operands)
            case "<=":
                return negated(self._less(operands[1], operands[0]))
            case "all_different":
                return negated(circuit.any_of(self._equal(a, b) for a, b in combinations(operands, 2)))
            case "table":
                return self._in_table(operands[0], operands[1:])
        return None

    def _number(self, symbol: str, operands: tuple[Binary, ...]) -> Binary:
        low, high = span = result_range(symbol, tuple((each.low, each.high) for each in operands))
        width = width_of(low, high)
        match symbol, operands:
            case "+", (a, b):
                return Binary(low, high, self._sum(_padded(a.bits, width), _padded(b.bits, width)))
            case "-", (a, b):
                return self.apply("+", a, self.apply("neg", b))
            case "neg", (a,):
                inverted = [negated(bit) for bit in a.bits]
                return Binary(low, high, self._sum(inverted, _spelt(high - low + 1, width)))
            case "*", (a, b):
                return Binary(low, high, self._product(a, b, low, width))
            case "//" | "%", (a, b):
                quotient, remainder = self._divided(a, b)
                result = quotient if symbol == "//" else remainder
                return Binary(low, high, tuple(self.above(result, low, width)))
            case "abs", (a,):
                return self._chosen(self._less(a, constant(0)), self.apply("neg", a), a, span)
            case "where", (test, a, b):
                return self._chosen(test.wire, a, b, span)
            case "max" | "min", _:
                return self._extreme(symbol, operands)
        raise AssertionError(f"there are no gates for {symbol}")

    def _extreme(self, symbol: str, operands: tuple[Binary, ...]) -> Binary:
        best = operands[0]
        for other in operands[1:]:
            is_better = self._less(best, other) if symbol == "max" else self._less(other, best)
            span = result_range(symbol, ((best.low, best.high), (other.low, other.high)))
            best = self._chosen(is_better, other, best, span)
        return best

    def _in_table(self, rows: Rows, values: tuple[Binary, ...]) -> Wire:
        def matches(row: tuple[int, ...]) -> Wire:
            pairs = zip(values, row, strict=True)
            return self._circuit.all_of(
                self.apply("==", value, constant(entry)).wire for value, entry in pairs
            )

        return self._circuit.any_of(map(matches, rows))

    def _equal(self, a: Binary, b: Binary) -> Wire:
        if a.high < b.low or b.high < a.low:
            return FALSE
        if not b.bits:
            return self._circuit.spells(a.bits, b.low - a.low)
        if not a.bits:
            return self._equal(b, a)
        return negated(self._circuit.any_of(map(self._circuit.differ, *self._aligned(a, b))))

    def _less(self, a: Binary, b: Binary) -> Wire:
        if a.high < b.low:
            return TRUE
        if b.high <= a.low:
            return FALSE
        less = FALSE
        for left, right in zip(*self._aligned(a, b), strict=True):
            less = self._majority(negated(left), right, less)
        return less

    def _aligned(self, a: Binary, b: Binary) -> tuple[Bits, Bits]:
        base = min(a.low, b.low)
        width = width_of(base, max(a.high, b.high))
        return self.above(a, base, width), self.above(b, base, width)

    def _chosen(self, test: Wire, then: Binary, otherwise: Binary, span: Range) -> Binary:
        """`span` need only hold the one that is chosen."""
        low = span[0]
        width = width_of(*span)
        pairs = zip(self.above(then, low, width), self.above(otherwise, low, width), strict=True)
        return Binary(*span, tuple(self._circuit.choose(test, a, b) for a, b in pairs))

    def _majority(self, a: Wire, b: Wire, c: Wire) -> Wire:
        circuit = self._circuit
        a, b, c = sorted((a, b, c))
        if a == FALSE:
            return circuit.both(b, c)
        if a == TRUE:
            return circuit.either(b, c)
        return circuit.either(circuit.both(a, b), circuit.both(c, circuit.either(a, b)))

    def _sum(self, a: Bits, b: Bits, carry: Wire = FALSE) -> tuple[Wire, ...]:
        """The last carry is dropped."""
        differ = self._circuit.differ
        bits = []
        for left, right in zip(a, b, strict=True):
            bits.append(differ(differ(left, right), carry))
            carry = self._majority(left, right, carry)
        return tuple(bits)

    def _product(self, a: Binary, b: Binary, base: int, width: int) -> tuple[Wire, ...]:
        total = _spelt(-base, width)
        multiplicand = self.above(a, 0, width)
        for shift, bit in enumerate(self.above(b, 0, width)):
            if bit != FALSE:
                addend = [FALSE] * shift + [self._circuit.both(bit, each) for each in multiplicand]
                total = self._sum(total, addend[:width])
        return total

    def _divided(self, a: Binary, b: Binary) -> tuple[Binary, Binary]:
        """Python's quotient and remainder, by long division."""
        if b.high < 0:
            quotient, remainder = self._divided(self.apply("neg", a), self.apply("neg", b))
            return quotient, self.apply("neg", remainder)
        if a.low < 0:
            times = constant(-(a.low // b.low))
            quotient, remainder = self._divided(self.apply("+", a, self.apply("*", b, times)), b)
            return self.apply("-", quotient, times), remainder
        width = b.high.bit_length() + 2  # Room to double the remainder, and for a sign.
        inverted = [negated(bit) for bit in self.above(b, 0, width)]
        rest: Bits = _spelt(0, width)
        digits = []
        for bit in reversed(self.above(a, 0, a.high.bit_length())):
            rest = [bit, *rest[:-1]]
            less = self._sum(rest, inverted, carry=TRUE)
            fits = negated(less[-1])
            rest = [self._circuit.choose(fits, new, old) for new, old in zip(less, rest, strict=True)]
            digits.append(fits)
        remainder = Binary(0, b.high - 1, _padded(rest, width_of(0, b.high - 1)))
        return Binary(0, a.high, tuple(reversed(digits))), remainder


def _padded(bits: Bits, width: int) -> tuple[Wire, ...]:
    return (*bits[:width], *[FALSE] * (width - len(bits)))


def _spelt(number: int, width: int) -> tuple[Wire, ...]:
    return tuple(number >> bit & 1 for bit in range(width))
