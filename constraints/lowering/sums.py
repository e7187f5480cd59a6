"""Cardinality and linear sums as clauses."""

from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from operator import neg

from constraints.lowering.formula import Formula
from constraints.lowering.patterns import Pattern

_MOST_FOR_SUBSETS = 8
_GROUP_SIZE = 4
_LONGEST_SUM_BY_PATTERN = 16
_MOST_UNARY_CLAUSES = 400_000


def require_count(formula: Formula, literals: Sequence[int], low: int, high: int) -> None:
    """From `low` to `high` of the literals hold."""
    literals, holding = formula.unsettled(literals)
    size = len(literals)
    low = low - holding if low > holding else 0
    high = size if high - holding > size else high - holding
    if low > high:
        formula.add([])
    elif high == 0:
        formula.add_facts([-literal for literal in literals])
    elif low == size:
        formula.add_facts(literals)
    elif size <= _MOST_FOR_SUBSETS:
        formula.clauses += count_by_subsets(literals, low, high)
    elif high == 1:
        groups = [list(literals[start : start + _GROUP_SIZE]) for start in range(0, size, _GROUP_SIZE)]
        for group in groups:
            formula.clauses += combinations(map(neg, group), 2)
        require_count(formula, [formula.any_of(group) for group in groups], low, high)
    elif (low, high) == (1, size):
        formula.add(literals)
    elif low > size // 2:
        require_count(formula, [-literal for literal in literals], size - high, size - low)
    elif (cap := high + 1 if high < size else low) * size <= _MOST_UNARY_CLAUSES:
        halves = literals[: size // 2], literals[size // 2 :]
        left, right = (totalizer(formula, [[literal] for literal in half], cap) for half in halves)
        require_unary_sum(formula, left, right, low, high if high < size else None)
    else:
        require_sum(formula, [(1, literal) for literal in literals], low, high)


def require_two_or_none(formula: Formula, literals: Sequence[int], two: int) -> None:
    """Two of the literals hold if `two` does, and else none: the edges of a loop at a node."""
    if two in formula.facts:
        require_count(formula, literals, 2, 2)
    elif not 2 <= len(literals) <= _MOST_FOR_SUBSETS:
        require_count(formula, [-two, -two, *literals], 2, 2)
    else:
        formula.clauses += _two_or_none_pattern(len(literals)).over(*literals, two)


@cache
def _two_or_none_pattern(size: int) -> Pattern:
    literals, two = range(1, size + 1), size + 1
    none_without = [(-literal, two) for literal in literals]
    never_three = combinations(map(neg, literals), 3)
    never_fewer = [(-two, *others) for others in combinations(literals, size - 1)]
    return Pattern([*none_without, *never_three, *never_fewer])


def count_by_subsets(literals: Sequence[int], low: int, high: int) -> list[Sequence[int]]:
    """Of any `high` + 1 literals one fails, and of any that leave out fewer than `low` one holds."""
    too_many = combinations(map(neg, literals), high + 1)
    too_few = combinations(literals, len(literals) - low + 1)
    return [*too_many, *too_few]


def require_sum(formula: Formula, terms: Sequence[tuple[int, int]], low: int, high: int) -> None:
    total = Sum(formula, terms)
    if high < total.most:
        formula.add([-total.at_least(high + 1)])
    if low > total.least:
        formula.add([total.at_least(low)])


def unary_sum(left: Sequence[int], right: Sequence[int], total: Sequence[int]) -> list[Sequence[int]]:
    """Clauses that make `total` the sum of two numbers, as far as it goes. Literal n says "more than n"."""
    # At least i and at least j make at least i + j.
    clauses: list[Sequence[int]] = [
        (sum_, -part) for parts in (left, right) for sum_, part in zip(total, parts, strict=False)
    ]
    for i, one in enumerate(left[: len(total)], 1):
        clauses += [(sum_, -one, -other) for sum_, other in zip(total[i:], right, strict=False)]
    # At most i and at most j make at most i + j.
    for i, one in enumerate(left[: len(total)]):
        clauses += [(one, other, -sum_) for sum_, other in zip(total[i:], right, strict=False)]
    for whole, parts in ((left, right), (right, left)):
        clauses += [(part, -sum_) for sum_, part in zip(total[len(whole) :], parts, strict=False)]
    return clauses


@cache
def _unary_sum_pattern(left: int, right: int, total: int) -> Pattern:
    """For numbers of these lengths."""
    variables = range(1, left + right + total + 1)
    return Pattern(unary_sum(variables[:left], variables[left : left + right], variables[left + right :]))


def totalizer(formula: Formula, numbers: Sequence[Sequence[int]], cap: int) -> Sequence[int]:
    """The sum of some numbers in unary, up to `cap` (Bailleux and Boufkhad, 2003)."""
    if len(numbers) < 2:
        return numbers[0][:cap] if numbers else []
    left = totalizer(formula, numbers[: len(numbers) // 2], cap)
    right = totalizer(formula, numbers[len(numbers) // 2 :], cap)
    total = formula.variables(min(len(left) + len(right), cap))
    if len(total) <= _LONGEST_SUM_BY_PATTERN:
        formula.clauses += _unary_sum_pattern(len(left), len(right), len(total)).over(*left, *right, *total)
    else:
        formula.clauses += unary_sum(left, right, total)
    return total


def require_unary_sum(
    formula: Formula, left: Sequence[int], right: Sequence[int], low: int, high: int | None
) -> None:
    """Two numbers in unary add up to `low` to `high`. A last sum that is only bounded needs no variables."""
    for i in range(low):
        j = low - 1 - i
        formula.clauses.append((*left[i : i + 1], *right[j : j + 1]))
    if high is not None:
        # The item at n says "fewer than n". For 0 that is false, and needs no literal.
        left_under, right_under = ([(), *zip(map(neg, number))] for number in (left, right))
        for i in range(max(0, high + 1 - len(right)), min(len(left), high + 1) + 1):
            formula.clauses.append(left_under[i] + right_under[high + 1 - i])


class Sum:
    """A sum of (weight, literal) terms: in unary, which propagates well, or in binary if it is large."""

    def __init__(self, formula: Formula, terms: Sequence[tuple[int, int]]) -> None:
        self._formula = formula
        self._terms = [
            (abs(weight), literal if weight > 0 else -literal) for weight, literal in terms if weight
        ]
        self.least = sum(min(weight, 0) for weight, _ in terms)
        self.most = sum(max(weight, 0) for weight, _ in terms)
        self._unary: Sequence[int] = []
        self._binary: list[int] = []

    def at_least(self, bound: int) -> int:
        """A literal that holds just when the sum is `bound` or more. Ask for the largest bound first."""
        if bound <= self.least:
            return self._formula.true
        if bound > self.most:
            return -self._formula.true
        bound -= self.least
        if len(self._unary) < bound and bound * (self.most - self.least) <= _MOST_UNARY_CLAUSES:
            numbers = [[literal] * min(weight, bound) for weight, literal in self._terms]
            self._unary = totalizer(self._formula, numbers, bound)
        return self._unary[bound - 1] if bound <= len(self._unary) else self._binary_at_least(bound)

    def _binary_at_least(self, bound: int) -> int:
        formula = self._formula
        self._binary = self._binary or self._adders()
        enough = formula.true
        for place, bit in enumerate(self._binary):
            enough = formula.all_of([bit, enough]) if bound >> place & 1 else formula.any_of([bit, enough])
        return enough

    def _adders(self) -> list[int]:
        """The sum's bits, lowest first."""
        formula = self._formula
        bits: list[int] = []
        carries: list[int] = []
        for place in range((self.most - self.least).bit_length()):
            column = deque([*(literal for weight, literal in self._terms if weight >> place & 1), *carries])
            carries = []
            while len(column) > 1:
                a, b = column.popleft(), column.popleft()
                c = column.popleft() if column else -formula.true
                column.append(formula.differ(formula.differ(a, b), c))
                carries.append(formula.majority(a, b, c))
            bits.append(column[0] if column else -formula.true)
        return bits
