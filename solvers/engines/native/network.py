"""A model as the native methods see it: variables with small domains, and a few forms of rule.

A variable's values are numbered from 0, and a set of them is a bit mask. A Boolean is false at 0 and true
at 1. Variable 0 has one value, so that constants need no special case.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from constraints import Assignment
from constraints.flat import FlatModel
from puzzles.errors import Unsupported
from solvers.core.search import Costs
from solvers.runtime.run import Run

# A variable, and the mask of the values for which the literal holds. A negative mask is a complement.
Literal = tuple[int, int]
# A variable, a mask and a weight. It adds the weight if that literal holds.
Term = tuple[int, int, int]

TRUE: Literal = (0, 1)
FALSE: Literal = (0, ~1)
# In place of a term's mask: the term adds its weight times the variable's value.
BY_VALUE = 0


class Unsuited(Unsupported):
    """A method cannot take this model. The message names what is in its way."""


class GaveUp(Exception):
    """A method has spent all the effort that it was allowed, or expects to."""


def negated(literal: Literal) -> Literal:
    return literal[0], ~literal[1]


def values_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def amount(mask: int, weight: int, value: int) -> int:
    """What a term adds when its variable has this value."""
    return weight * (value if mask == BY_VALUE else mask >> value & 1)


def bounds(terms: Iterable[Term], domains: Sequence[int]) -> tuple[int, int]:
    least = most = 0
    for variable, mask, weight in terms:
        domain = domains[variable]
        if mask == BY_VALUE:
            low, high = (domain & -domain).bit_length() - 1, domain.bit_length() - 1
        else:
            low, high = not domain & ~mask, bool(domain & mask)
        if weight < 0:
            low, high = high, low
        least += weight * low
        most += weight * high
    return least, most


class Sum(NamedTuple):
    """`inside` must hold if the terms come to `low` to `high`, and `outside` must hold if they do not."""

    terms: tuple[Term, ...]
    low: int
    high: int
    inside: Literal = TRUE
    outside: Literal = FALSE

    @classmethod
    def counting(cls, literals: Iterable[Literal], low: int, high: int) -> "Sum":
        return cls(tuple([(variable, mask, 1) for variable, mask in literals]), low, high)

    @classmethod
    def clause(cls, literals: Sequence[Literal]) -> "Sum":
        return cls.counting(literals, 1, len(literals))

    @property
    def is_plain(self) -> bool:
        """Whether it simply requires the sum to be in range."""
        return self.inside == TRUE and self.outside == FALSE

    @property
    def variables(self) -> list[int]:
        variables = [term[0] for term in self.terms]
        if not self.is_plain:
            variables += [variable for variable, _ in (self.inside, self.outside) if variable]
        return variables


class Distinct(NamedTuple):
    """No two variables are equal once each has had its shift added. No shift is negative."""

    variables: tuple[int, ...]
    shifts: tuple[int, ...]

    def values(self, domains: Sequence[int]) -> int:
        """The mask of all the shifted values."""
        values = 0
        for variable, shift in zip(self.variables, self.shifts, strict=True):
            values |= domains[variable] << shift
        return values

    def takers(self, domains: Sequence[int]) -> dict[int, list[Literal]]:
        """For each shifted value, the literals that say that a variable has it."""
        takers: dict[int, list[Literal]] = {}
        for variable, shift in zip(self.variables, self.shifts, strict=True):
            for value in values_in(domains[variable]):
                takers.setdefault(value + shift, []).append((variable, 1 << value))
        return takers

    def by_value(self, domains: Sequence[int]) -> list[Sum]:
        """The same rule as a count for each value."""
        takers = self.takers(domains)
        if len(takers) == len(self.variables):
            return [Sum.counting(literals, 1, 1) for literals in takers.values()]
        if len(takers) < len(self.variables):
            return [Sum.clause([])]
        return [Sum.counting(literals, 0, 1) for literals in takers.values() if len(literals) > 1]


class Rows(NamedTuple):
    """The variables, of which none stands twice, have the values of one of the rows."""

    variables: tuple[int, ...]
    rows: tuple[tuple[int, ...], ...]


class Links(NamedTuple):
    """The present nodes of a graph are one component, or there are none.

    An edge with no literal joins its ends if both are present. Other rules see to it that an edge holds only
    between present nodes, and that each node of a loop has two. With a `root`, every present node must be
    within `steps` of it.
    """

    present: tuple[Literal, ...]
    edges: tuple[tuple[int, int, Literal | None], ...]
    is_loop: bool = False
    root: int | None = None
    steps: int = 0

    @property
    def variables(self) -> list[int]:
        return [variable for variable, _ in self.present] + [edge[0] for _, _, edge in self.edges if edge]


class Paths(NamedTuple):
    """The edges form a path between each pair. Other rules see to the nodes' degrees.

    `labels` has, for each node, the bits of its pair's number from 1, or of 0 if it is absent.
    """

    present: tuple[Literal, ...]
    edges: tuple[tuple[int, int, Literal], ...]
    pairs: tuple[tuple[int, int], ...]
    labels: tuple[tuple[Literal, ...], ...]

    @property
    def variables(self) -> list[int]:
        literals = *self.present, *(edge[2] for edge in self.edges), *chain.from_iterable(self.labels)
        return [variable for variable, _ in literals]

    def label_rules(self) -> list[Sum]:
        """An edge joins nodes with the same label."""
        rules = []
        for node, other, edge in self.edges:
            for bit, other_bit in zip(self.labels[node], self.labels[other], strict=True):
                rules.append(Sum(((*bit, 1), (*other_bit, -1)), 0, 0, TRUE, negated(edge)))
        for here, label in zip(self.present, self.labels, strict=True):
            rules += [Sum.clause([here, negated(bit)]) for bit in label]
        for number, pair in enumerate(self.pairs, 1):
            for place, bit in chain.from_iterable(enumerate(self.labels[end]) for end in pair):
                rules.append(Sum.clause([bit if number >> place & 1 else negated(bit)]))
        return rules

    def with_no_stray_loop(self) -> Links:
        starts = tuple((one[0], other[0], None) for one, other in pairwise(self.pairs))
        return Links(self.present, self.edges + starts)


Rule = Sum | Distinct | Rows | Links | Paths


@dataclass
class Network:
    model: FlatModel
    domains: list[int]
    rules: list[Rule]
    # The model's variables come first. Each has the model's number for its value 0, and the least value
    # that is a true variable there: 1 for a Boolean and 0 for an integer.
    origins: list[tuple[int, int]]
    # The helpers that are not known to be functions of the answer.
    free: frozenset[int]
    cost_terms: tuple[Term, ...]
    cost_constant: int

    @property
    def helpers_have_a_cost(self) -> bool:
        """If so, one answer may have several costs, of which the least counts."""
        return any(variable in self.free for variable, _, _ in self.cost_terms)

    def job(self, name: str, run: Run, *details: object) -> str:
        """The label of a count's tasks. A stored one has a digest, so that no other rules resume them."""
        if run.options.checkpoint is None:
            return name
        content = self.domains, self.rules, sorted(self.free), self.cost_terms, self.cost_constant, details
        return f"{name} {hashlib.sha256(repr(content).encode()).hexdigest()[:12]}"

    def cost_rule(self, costs: Costs) -> Sum:
        """Where helpers have a cost, an answer's least cost is not known in time for a lower bound."""
        low, high = bounds(self.cost_terms, self.domains)
        if costs.low is not None and not self.helpers_have_a_cost:
            low = max(low, costs.low - self.cost_constant)
        if costs.high is not None:
            high = min(high, costs.high - self.cost_constant)
        return Sum(self.cost_terms, low, high) if low <= high else Sum.clause([])

    def assignment(self, values: Sequence[int]) -> Assignment:
        true, offsets = [], {}
        for (number, least), value in zip(self.origins, values, strict=False):
            if least == 0:
                offsets[number] = value
            elif value:
                true.append(number + value)
        return self.model.whole_assignment(true, offsets)
