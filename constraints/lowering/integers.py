"""Integers and their sums as clauses.

An integer has a variable for each value (the direct encoding). Literals for "at least" (the order encoding)
and for its bits are defined from those when a sum first needs them.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from constraints.lowering.formula import Formula
from constraints.lowering.sums import Sum, require_count
from constraints.terms import Span, Total

# Past this many values, the order encoding is the cheapest way to allow only one.
_MOST_FOR_PAIRS = 12
_MOST_DIAGRAM_ARCS = 60_000


def diagram_arcs(total: Total) -> int:
    """A bound on the size of a sum's decision diagram. A layer is narrow if what is above or below it is."""
    sizes = [(abs(weight), span.high - span.low) for weight, span in total.integers]
    sizes += [(abs(weight), 1) for weight, _ in total.literals]
    sizes.sort(reverse=True)
    below = sum(weight * steps for weight, steps in sizes)
    above = 0
    ways, arcs = 1, 0
    for weight, steps in sizes[:-1]:
        arcs += min(ways, above + 1, below) * (steps + 1)
        below, above = below - weight * steps, above + weight * steps
        ways = min(ways * (steps + 1), _MOST_DIAGRAM_ARCS + 1)
    return arcs


class _Digit(NamedTuple):
    """A term of a sum: `step` times the number of `levels` that hold. Each level implies the one before."""

    step: int
    levels: Sequence[int]


class IntegerFormula(Formula):
    def __init__(self, variable_count: int = 0) -> None:
        super().__init__(variable_count)
        self._orders: dict[int, list[int]] = {}
        self._bits: dict[int, list[int]] = {}
        self._adders: dict[Total, Sum] = {}

    def declare(self, span: Span) -> None:
        """The integer has exactly one value."""
        left, holding = self.unsettled(span.variables)
        if holding or len(left) <= _MOST_FOR_PAIRS:
            require_count(self, span.variables, 1, 1)
        else:
            self.add([span.first, self._order(span)[0]])

    def at_least(self, span: Span, bound: int) -> int:
        """A literal that holds just when an integer is `bound` or more."""
        if bound <= span.low:
            return self.true
        if bound > span.high:
            return -self.true
        return self._order(span)[bound - span.low - 1]

    def at_most(self, total: Total, bounds: Sequence[int]) -> list[int]:
        """For each bound, a literal that holds just when the total does not exceed it."""
        least = total.bounds[0]
        if diagram_arcs(total) > _MOST_DIAGRAM_ARCS:
            return self._added_at_most(total, bounds)
        digits = [
            _Digit(abs(weight), [literal if weight > 0 else -literal]) for weight, literal in total.literals
        ]
        for weight, span in total.integers:
            order = self._order(span)
            digits.append(_Digit(abs(weight), order if weight > 0 else [-level for level in reversed(order)]))
        digits = sorted(
            (digit for digit in digits if digit.step and digit.levels), key=lambda digit: -digit.step
        )
        return self._diagram(digits, [bound - least for bound in bounds])

    def _diagram(self, digits: list[_Digit], bounds: list[int]) -> list[int]:
        """A decision diagram (Abío et al., 2012). A node bounds the sum of the digits from one on."""
        true, clauses = self.true, self.clauses
        mosts = [*accumulate((step * len(levels) for step, levels in reversed(digits)), initial=0)][::-1]
        units = [*accumulate((digit.step for digit in reversed(digits)), math.gcd, initial=0)][::-1]
        layers: list[dict[int, int]] = [{} for _ in mosts]

        def node(depth: int, bound: int) -> int:
            if not 0 <= bound < mosts[depth]:
                return -true if bound < 0 else true
            if depth == len(digits) - 1:
                return -digits[depth].levels[bound // units[depth]]
            bound -= bound % units[depth]
            if bound not in layers[depth]:
                layers[depth][bound] = self.variable()
            return layers[depth][bound]

        roots = [node(0, bound) for bound in bounds]
        for depth, (step, levels) in enumerate(digits):
            for bound, within in layers[depth].items():
                # Below `first` the rest always fits, and above `last` it never does.
                first = max(0, (bound - mosts[depth + 1]) // step)
                last = min(len(levels), bound // step + 1)
                for count in range(first, last + 1):
                    rest = node(depth + 1, bound - step * count)
                    if rest != true:
                        clauses.append([-within, rest, -levels[count - 1]] if count else [-within, rest])
                    if rest != -true:
                        clauses.append(
                            [within, -rest, levels[count]] if count < len(levels) else [within, -rest]
                        )
        return roots

    def _added_at_most(self, total: Total, bounds: Sequence[int]) -> list[int]:
        least = sum(weight * span.low for weight, span in total.integers)
        with self.shared():
            if total not in self._adders:
                bits = (
                    (weight << place, bit)
                    for weight, span in total.integers
                    for place, bit in self._binary(span)
                )
                self._adders[total] = Sum(self, [*total.literals, *bits])
            return [-self._adders[total].at_least(bound - least + 1) for bound in bounds]

    def _order(self, span: Span) -> list[int]:
        """Literals for more than the least value, more than the next, and so on."""
        if span.first not in self._orders:
            with self.shared():
                order = list(span.variables[1:][-1:])
                for value in reversed(span.variables[1:-1]):
                    self.add([-value, -order[-1]])
                    order.append(self.any_of([value, order[-1]]))
                if order:
                    self.clauses += [[-span.first, -order[-1]], [span.first, order[-1]]]
                self._orders[span.first] = order[::-1]
        return self._orders[span.first]

    def _binary(self, span: Span) -> Iterator[tuple[int, int]]:
        """The place and the literal of each bit of the integer less its least value."""
        if span.first not in self._bits:
            values = list(enumerate(span.variables))
            places = range((span.high - span.low).bit_length())
            self._bits[span.first] = [
                self.any_of([each for n, each in values if n >> place & 1]) for place in places
            ]
        return enumerate(self._bits[span.first])
