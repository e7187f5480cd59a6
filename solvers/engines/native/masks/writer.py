"""Rules as arrays for the kernel."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from solvers.engines.native.masks import state
from solvers.engines.native.masks.arcs import Arc
from solvers.engines.native.masks.branching import BLAME
from solvers.engines.native.masks.state import MOST_VALUES, VARIABLES_IN_A_WORD, Indices, Rules, Words
from solvers.engines.native.network import (
    BY_VALUE,
    FALSE,
    TRUE,
    Distinct,
    Links,
    Rows,
    Sum,
    amount,
    bounds,
    values_in,
)

_SHORT = 10


class Writer:
    def __init__(self, domains: Sequence[int]) -> None:
        self._domains = domains
        self._rules: list[int] = []
        self._entries: list[int] = []
        self._tables = [0]
        self._offsets: dict[tuple[int, ...], int] = {}
        # Pairs of a variable and a rule that watches it, apart from those of the rules' entries.
        self._watches: list[int] = []
        self._arcs: list[int] = []

    def finished(self, groups: Sequence[Distinct], peers: Sequence[int]) -> Rules:
        """With these last rules, which have no shifts. There are no variables to branch on yet."""
        first_group = len(self._rules) // state.RULE_COLUMNS
        for group in groups:
            self.add_distinct(group)
        count = len(self._domains)
        rules = np.array(self._rules, np.int64).reshape(-1, state.RULE_COLUMNS)
        entries = np.array(self._entries, np.int64).reshape(-1, 3)
        variables = entries[:, 0].astype(np.uint32)
        sizes = rules[:, state.END] - rules[:, state.START]
        owners = np.repeat(np.arange(len(rules)), sizes)
        watches = np.array(self._watches, np.int64).reshape(-1, 2)
        arcs = np.array(self._arcs, np.int64).reshape(-1, 3)
        # A short rule is the likelier to fail.
        weights = np.bincount(variables, np.maximum(_SHORT - sizes, 1)[owners], count)
        weights = weights + (_SHORT - 2) * np.bincount(arcs[:, 0], minlength=count)
        return Rules(
            rules,
            variables,
            entries[:, 1:].copy(),
            np.array(self._tables, np.int64),
            *_by_variable(np.append(variables, watches[:, 0]), np.append(owners, watches[:, 1]), count),
            *_by_variable(arcs[:, 0], arcs[:, 1:], count),
            _as_words(peers),
            BLAME * weights.astype(np.int64) + 1,
            first_group,
            order=np.empty(0, np.uint32),
            decisive=0,
        )

    def add_arc(self, variable: int, other: int, arc: Arc) -> None:
        self._arcs += variable, other, self._table(arc)

    def add_cage(self, variables: Iterable[int], sets: tuple[int, ...]) -> None:
        entries: list[int] = []
        for variable in variables:
            entries += variable, 0, 0
        table = self._table(sets)
        self._add(state.CAGE, entries, table, table + len(sets))

    def add_grouped_sum(self, rule: Sum, groups: Iterable[tuple[int, Sequence[int]]]) -> None:
        """Each group is a weight, and variables that are all different."""
        entries: list[int] = []
        end = len(self._entries) // 3
        for weight, variables in groups:
            end += len(variables)
            for variable in variables:
                entries += variable, end, weight
        self._add(
            state.GROUPED_SUM, entries, *_in_reach(rule.low, rule.high, *bounds(rule.terms, self._domains))
        )

    def add_sum(self, rule: Sum) -> None:
        if any(mask == BY_VALUE for _, mask, _ in rule.terms):
            least, most = bounds(rule.terms, self._domains)
            if most - least < MOST_VALUES:
                self._add_small_sum(rule, least, most)
                return
        self.add_bounded_sum(rule)

    def add_bounded_sum(self, rule: Sum) -> None:
        entries: list[int] = []
        terms, constant = [], 0
        for variable, mask, weight in rule.terms:
            if mask != BY_VALUE:
                if weight < 0:
                    mask, weight, constant = ~mask, -weight, constant + weight
                mask &= self._domains[variable]
                if not mask:
                    continue
            terms.append((variable, mask, weight))
            entries += terms[-1]
        low, high = _in_reach(rule.low - constant, rule.high - constant, *bounds(terms, self._domains))
        self._add(state.SUM, entries, low, high, rule)

    def _add_small_sum(self, rule: Sum, least: int, most: int) -> None:
        entries: list[int] = []
        for variable, mask, weight in rule.terms:
            entries += variable, 0, self._table(_amounts(self._domains[variable], mask, weight))
        low, high = max(rule.low, least) - least, min(rule.high, most) - least
        self._add(state.SMALL_SUM, entries, (2 << high) - (1 << low) if low <= high else 0, 0, rule)

    def add_distinct(self, rule: Distinct) -> None:
        if rule.values(self._domains) >> MOST_VALUES:
            for count in rule.by_value(self._domains):
                self.add_bounded_sum(count)
            return
        entries: list[int] = []
        for variable, shift in zip(rule.variables, rule.shifts, strict=True):
            entries += variable, 0, shift
        self._add(state.DISTINCT, entries, 0, 0)

    def add_rows(self, rule: Rows) -> None:
        words = -(-len(rule.rows) // MOST_VALUES)
        entries: list[int] = []
        for column, variable in enumerate(rule.variables):
            sets = [0] * (words * self._domains[variable].bit_length())
            for number, row in enumerate(rule.rows):
                if self._domains[variable] >> row[column] & 1:
                    sets[row[column] * words + number // MOST_VALUES] |= 1 << number % MOST_VALUES
            entries += variable, 0, self._table(tuple(sets))
        self._add(state.ROWS, entries, words, 0)

    def add_links(self, rule: Links) -> None:
        ways: list[list[int]] = [[] for _ in rule.present]
        for node, other, literal in rule.edges:
            variable, mask = literal or TRUE
            ways[node] += other, variable, mask & self._domains[variable]
            ways[other] += node, variable, mask & self._domains[variable]
            self._watch(variable)
        entries: list[int] = []
        for (variable, mask), own in zip(rule.present, ways, strict=True):
            entries += variable, mask & self._domains[variable], self._table((len(own) // 3, *own))
        if rule.root is None:
            self._add(state.LINKS, entries, -1, len(ways))
        else:
            self._add(state.LINKS, entries, rule.root, rule.steps)

    def _watch(self, variable: int) -> None:
        """Have the rule that is added next watch a variable."""
        if variable:
            self._watches += variable, len(self._rules) // state.RULE_COLUMNS

    def _add(self, kind: int, entries: list[int], low: int, high: int, gate: Sum | None = None) -> None:
        start = len(self._entries) // 3
        self._entries += entries
        literals: list[int] = []
        for variable, mask in (gate.inside, gate.outside) if gate else (TRUE, FALSE):
            self._watch(variable)
            literals += variable, mask & self._domains[variable]
        self._rules += kind, start, len(self._entries) // 3, low, high, *literals

    def _table(self, entries: tuple[int, ...]) -> int:
        if entries not in self._offsets:
            self._offsets[entries] = len(self._tables)
            self._tables += entries
        return self._offsets[entries]


def _in_reach(low: int, high: int, least: int, most: int) -> tuple[int, int]:
    """A range with the same sums in it, whose ends fit a word."""
    low, high = max(low, least), min(high, most)
    return (low, high) if low <= high else (most + 1, most + 1)


def _by_variable(variables: Words, rows: Words, count: int) -> tuple[Indices, Indices]:
    """Where each variable's rows start, and the rows in that order."""
    starts = np.zeros(count + 1, np.uint32)
    starts[1:] = np.bincount(variables, minlength=count).cumsum()
    return starts, np.ascontiguousarray(rows[variables.argsort(kind="stable")], np.uint32)


def _as_words(sets: Sequence[int]) -> Words:
    whole = (1 << VARIABLES_IN_A_WORD) - 1
    shifts = range(0, max(sets).bit_length(), VARIABLES_IN_A_WORD)
    return np.array([[members >> shift & whole for shift in shifts] for members in sets], np.int64)


@lru_cache(maxsize=1024)
def _amounts(domain: int, mask: int, weight: int) -> tuple[int, ...]:
    """What each value adds to a sum, beyond the least that any does."""
    amounts = {value: amount(mask, weight, value) for value in values_in(domain)}
    least = min(amounts.values())
    return tuple(amounts.get(value, least) - least for value in range(domain.bit_length()))
