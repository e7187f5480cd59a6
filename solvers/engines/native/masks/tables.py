"""A network as arrays for the kernel."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.cages import with_cages
from solvers.engines.native.masks.kernels import MOST_VALUES, Rules, Words
from solvers.engines.native.network import (
    BY_VALUE,
    FALSE,
    TRUE,
    Distinct,
    Links,
    Network,
    Rows,
    Rule,
    Sum,
    Unsuited,
    amount,
    bounds,
    values_in,
)

_MOST_KEPT = 200
# The fields of `Rules` before its order of variables.
_Arrays = tuple[Words, Words, Words, Words, Words]


def rules_of(network: Network, cost: Sum | None) -> Rules:
    """Raises `Unsuited` if a domain does not fit a mask."""
    if max(network.domains) >> MOST_VALUES:
        raise Unsuited(f"integers of more than {MOST_VALUES} values")
    order = _order(network.domains, network.free)
    decisive = len(order) - len(network.free.intersection(order))
    if cost is None and _ignore_domains(network.rules):
        arrays = _arrays_of_distinct(tuple(network.rules), len(network.domains))
    else:
        arrays = _arrays(network.rules, network.domains, cost)
    return Rules(*arrays, np.array(order, np.int64), decisive)


def _order(domains: Sequence[int], free: frozenset[int]) -> list[int]:
    """The variables that are still open, with the free helpers last."""
    is_open = [variable for variable, domain in enumerate(domains) if domain & domain - 1]
    return sorted(is_open, key=lambda variable: variable in free) if free else is_open


def _ignore_domains(rules: Sequence[Rule]) -> bool:
    """Whether their arrays are the same for any domains, and small enough to keep."""
    return len(rules) <= _MOST_KEPT and all(
        isinstance(rule, Distinct) and not any(rule.shifts) for rule in rules
    )


@lru_cache(maxsize=2)
def _arrays_of_distinct(rules: tuple[Rule, ...], variables: int) -> _Arrays:
    return _arrays(rules, [1] * variables, None)


def _arrays(all_rules: Sequence[Rule], domains: Sequence[int], cost: Sum | None) -> _Arrays:
    writer = _Writer(domains)
    writer.add_bounded_sum(cost or Sum((), 0, 0))
    rules, cages = with_cages(all_rules, domains)
    for cage, sets in cages:
        writer.add_distinct(cage, sets)
    for rule in rules:
        if isinstance(rule, Sum):
            writer.add_sum(rule)
        elif isinstance(rule, Distinct):
            writer.add_distinct(rule)
        elif isinstance(rule, Rows):
            writer.add_rows(rule)
        elif isinstance(rule, Links):
            writer.add_links(rule)
        else:
            writer.add_links(rule.with_no_stray_loop())
            for label_rule in rule.label_rules():
                writer.add_sum(label_rule)
    return writer.finished()


class _Writer:
    def __init__(self, domains: Sequence[int]) -> None:
        self._domains = domains
        self._rules: list[int] = []
        self._entries: list[int] = []
        self._tables = [0]
        self._offsets: dict[tuple[int, ...], int] = {}
        # Pairs of a variable and a rule that watches it, apart from those of the rules' entries.
        self._watches: list[int] = []

    def finished(self) -> _Arrays:
        rules = np.array(self._rules, np.int64).reshape(-1, kernels.RULE_COLUMNS)
        entries = np.array(self._entries, np.int64).reshape(-1, 3)
        owners = np.repeat(np.arange(len(rules)), rules[:, kernels.END] - rules[:, kernels.START])
        watched = np.concatenate([entries[:, kernels.VARIABLE], np.array(self._watches[::2], np.int64)])
        watchers = np.concatenate([owners, np.array(self._watches[1::2], np.int64)])
        starts = np.zeros(len(self._domains) + 1, np.int64)
        np.cumsum(np.bincount(watched, minlength=len(self._domains)), out=starts[1:])
        tables = np.array(self._tables, np.int64)
        return rules, entries, tables, starts, watchers[watched.argsort(kind="stable")]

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
        least, most = bounds(terms, self._domains)
        low, high = max(rule.low - constant, least), min(rule.high - constant, most)
        if low > high:
            low, high = most + 1, most + 1
        self._add(kernels.SUM, entries, low, high, rule)

    def _add_small_sum(self, rule: Sum, least: int, most: int) -> None:
        entries: list[int] = []
        for variable, mask, weight in rule.terms:
            entries += variable, 0, self._table(_amounts(self._domains[variable], mask, weight))
        low, high = max(rule.low, least) - least, min(rule.high, most) - least
        self._add(kernels.SMALL_SUM, entries, (2 << high) - (1 << low) if low <= high else 0, 0, rule)

    def add_distinct(self, rule: Distinct, sets: tuple[int, ...] = ()) -> None:
        if rule.values(self._domains) >> MOST_VALUES:
            for count in rule.by_value(self._domains):
                self.add_bounded_sum(count)
            return
        entries: list[int] = []
        for variable, shift in zip(rule.variables, rule.shifts, strict=True):
            entries += variable, 0, shift
        table = self._table(sets)
        self._add(kernels.DISTINCT, entries, table, table + len(sets))

    def add_rows(self, rule: Rows) -> None:
        words = -(-len(rule.rows) // MOST_VALUES)
        entries: list[int] = []
        for column, variable in enumerate(rule.variables):
            sets = [0] * (words * self._domains[variable].bit_length())
            for number, row in enumerate(rule.rows):
                if self._domains[variable] >> row[column] & 1:
                    sets[row[column] * words + number // MOST_VALUES] |= 1 << number % MOST_VALUES
            entries += variable, 0, self._table(tuple(sets))
        self._add(kernels.ROWS, entries, words, 0)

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
            self._add(kernels.LINKS, entries, -1, len(ways))
        else:
            self._add(kernels.LINKS, entries, rule.root, rule.steps)

    def _watch(self, variable: int) -> None:
        """Have the rule that is added next watch a variable."""
        if variable:
            self._watches += variable, len(self._rules) // kernels.RULE_COLUMNS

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


@lru_cache(maxsize=1024)
def _amounts(domain: int, mask: int, weight: int) -> tuple[int, ...]:
    """What each value adds to a sum, beyond the least that any does."""
    amounts = {value: amount(mask, weight, value) for value in values_in(domain)}
    least = min(amounts.values())
    return tuple(amounts.get(value, least) - least for value in range(domain.bit_length()))
