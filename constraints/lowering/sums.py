"""Cardinality and linear sums as clauses."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations

from constraints.lowering.formula import Formula

_MOST_FOR_SUBSETS = 8
_GROUP_SIZE = 4
_MOST_UNARY_CLAUSES = 400_000


def require_count(formula: Formula, literals: Sequence[int], low: int, high: int) -> None:
    """From `low` to `high` of the literals hold."""
    size = len(literals)
    low, high = max(low, 0), min(high, size)
    if low > high:
        formula.add([])
    elif size <= _MOST_FOR_SUBSETS or high == 0 or low == size:
        formula.clauses += count_by_subsets(literals, low, high)
    elif high == 1:
        groups = [list(literals[start : start + _GROUP_SIZE]) for start in range(0, size, _GROUP_SIZE)]
        formula.clauses += [[-a, -b] for group in groups for a, b in combinations(group, 2)]
        require_count(formula, [formula.any_of(group) for group in groups], low, high)
    elif (low, high) == (1, size):
        formula.add(literals)
    elif low > size // 2:
        require_count(formula, [-literal for literal in literals], size - high, size - low)
    else:
        require_sum(formula, [(1, literal) for literal in literals], low, high)


def count_by_subsets(literals: Sequence[int], low: int, high: int) -> list[list[int]]:
    """Of any `high` + 1 literals one fails, and of any that leave out fewer than `low` one holds."""
    too_many = combinations([-literal for literal in literals], high + 1)
    too_few = combinations(literals, len(literals) - low + 1)
    return [*map(list, too_many), *map(list, too_few)]


def require_sum(formula: Formula, terms: Sequence[tuple[int, int]], low: int, high: int) -> None:
    total = Sum(formula, terms)
    if high < total.most:
        formula.add([-total.at_least(high + 1)])
    if low > total.least:
        formula.add([total.at_least(low)])


def unary_sum(left: Sequence[int], right: Sequence[int], total: Sequence[int]) -> list[list[int]]:
    """Clauses that make `total` the sum of two numbers, as far as it goes. Literal n says "more than n"."""
    clauses = []
    for i in range(min(len(left), len(total)) + 1):
        for j in range(min(len(right), len(total) - i) + 1):
            # At least i and at least j make at least i + j.
            if i + j > 0:
                clause = [total[i + j - 1]]
                if i > 0:
                    clause.append(-left[i - 1])
                if j > 0:
                    clause.append(-right[j - 1])
                clauses.append(clause)
            # At most i and at most j make at most i + j.
            if i + j < len(total):
                clauses.append([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
    return clauses


class Sum:
    """A sum of (weight, literal) terms: in unary, which propagates well, or in binary if it is large."""

    def __init__(self, formula: Formula, terms: Sequence[tuple[int, int]]) -> None:
        self._formula = formula
        self._terms = [
            (abs(weight), literal if weight > 0 else -literal) for weight, literal in terms if weight
        ]
        self.least = sum(min(weight, 0) for weight, _ in terms)
        self.most = sum(max(weight, 0) for weight, _ in terms)
        self._unary: list[int] = []
        self._binary: list[int] = []

    def at_least(self, bound: int) -> int:
        """A literal that holds just when the sum is `bound` or more. Ask for the largest bound first."""
        if bound <= self.least:
            return self._formula.true
        if bound > self.most:
            return -self._formula.true
        bound -= self.least
        if len(self._unary) < bound and bound * (self.most - self.least) <= _MOST_UNARY_CLAUSES:
            self._unary = self._totalizer(self._terms, bound)
        return self._unary[bound - 1] if bound <= len(self._unary) else self._binary_at_least(bound)

    def _totalizer(self, terms: list[tuple[int, int]], cap: int) -> list[int]:
        """Literals for "1 or more", "2 or more" and so on, up to `cap` (Bailleux and Boufkhad, 2003)."""
        if len(terms) == 1:
            return [terms[0][1]] * min(terms[0][0], cap)
        left = self._totalizer(terms[: len(terms) // 2], cap)
        right = self._totalizer(terms[len(terms) // 2 :], cap)
        total = [self._formula.variable() for _ in range(min(len(left) + len(right), cap))]
        self._formula.clauses += unary_sum(left, right, total)
        return total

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
