"""A network for the kernel: the propagator that suits each rule, and the rules that follow from them."""

from collections.abc import Sequence

import numpy as np

from solvers.engines.native.masks.arcs import Arc, arcs_of
from solvers.engines.native.masks.cages import sets_by_pairs, sets_with_sum, values_of
from solvers.engines.native.masks.implied import implied_equations
from solvers.engines.native.masks.joined import joined_sums
from solvers.engines.native.masks.peers import Peers, variables_in
from solvers.engines.native.masks.state import MOST_VALUES, Rules
from solvers.engines.native.masks.writer import Writer
from solvers.engines.native.network import BY_VALUE, Distinct, Links, Network, Rows, Rule, Sum, Unsuited

# Up to this many terms, a sum with groups is also worth propagating value by value.
_LONGEST_BY_VALUE = 4
_LONGEST_WITH_GROUPS = 64


def rules_of(network: Network, cost: Sum | None) -> Rules:
    """Raises `Unsuited` if a domain does not fit a mask."""
    if max(network.domains) >> MOST_VALUES:
        raise Unsuited(f"integers of more than {MOST_VALUES} values")
    order = _order(network.domains, network.free)
    decisive = len(order) - len(network.free.intersection(order))
    rules = _Tables(network.rules, network.domains, cost).finished()
    return rules._replace(order=np.array(order, np.uint32), decisive=decisive)


def _order(domains: Sequence[int], free: frozenset[int]) -> list[int]:
    """The variables that are still open, with the free helpers last."""
    is_open = [variable for variable, domain in enumerate(domains) if domain & domain - 1]
    return sorted(is_open, key=lambda variable: variable in free) if free else is_open


class _Tables:
    def __init__(self, rules: Sequence[Rule], domains: Sequence[int], cost: Sum | None) -> None:
        self._domains = domains
        self._writer = Writer(domains)
        self._peers = peers = Peers(rules, len(domains))
        self._arcs: dict[tuple[int, int], Arc] = {}
        # Sets of variables: those whose values have a known total, and those that a cage keeps different.
        self._totals: dict[int, int] = {}
        self._caged: set[int] = set()
        self._groups: list[Distinct] = []
        self._writer.add_bounded_sum(cost or Sum((), 0, 0))
        for place, rule in enumerate(rules):
            if place not in peers.groups:
                self._add(rule)
        if self._totals:
            self._add_implied()
        for group in dict.fromkeys(peers.groups.values()):
            self._add_group(group)

    def finished(self) -> Rules:
        return self._writer.finished(self._groups, self._peers.of)

    def _add(self, rule: Rule) -> None:
        if isinstance(rule, Sum):
            self._add_sum(rule)
        elif isinstance(rule, Distinct):
            self._writer.add_distinct(rule)
        elif isinstance(rule, Rows):
            if not self._added_as_arcs(rule):
                self._writer.add_rows(rule)
        elif isinstance(rule, Links):
            self._writer.add_links(rule)
        else:
            self._writer.add_links(rule.with_no_stray_loop())
            for label_rule in rule.label_rules():
                self._writer.add_sum(label_rule)

    def _add_implied(self) -> None:
        equations = implied_equations(self._peers.groups.values(), self._totals, self._domains)
        joined = joined_sums(self._totals, self._peers, self._domains)
        equations |= {(members, 0): total for members, total in joined.items()}
        for (added, taken), total in equations.items():
            terms = [(variable, BY_VALUE, 1) for variable in variables_in(added)]
            terms += [(variable, BY_VALUE, -1) for variable in variables_in(taken)]
            self._add_sum(Sum(tuple(terms), total, total))

    def _add_group(self, group: int) -> None:
        """The peers alone see to a pair."""
        if group in self._caged or group.bit_count() <= 2:
            return
        variables = variables_in(group)
        if sets := sets_by_pairs(variables, self._arcs):
            self._writer.add_cage(variables, sets)
        else:
            self._groups.append(Distinct(variables, (0,) * len(variables)))

    def _add_sum(self, rule: Sum) -> None:
        by_weight = self._by_weight(rule)
        if rule.low == rule.high and by_weight.keys() in ({1}, {-1}):
            ((weight, members),) = by_weight.items()
            self._totals[members] = weight * rule.low
            if self._added_as_cage(members, weight * rule.low):
                return
        if self._added_as_arcs(rule):
            return
        groups = [
            (weight, clique)
            for weight, members in by_weight.items()
            for clique in self._peers.cliques(members)
        ]
        has_groups = 0 < len(groups) < len(rule.terms)
        if has_groups:
            self._writer.add_grouped_sum(rule, groups)
        if not has_groups or len(rule.terms) <= _LONGEST_BY_VALUE:
            self._writer.add_sum(rule)

    def _by_weight(self, rule: Sum) -> dict[int, int]:
        """The variables that have each weight. There are none unless it plainly adds up values, once each."""
        if not (self._peers.groups and rule.is_plain and len(rule.terms) <= _LONGEST_WITH_GROUPS):
            return {}
        by_weight: dict[int, int] = {}
        for variable, mask, weight in rule.terms:
            if mask != BY_VALUE:
                return {}
            by_weight[weight] = by_weight.get(weight, 0) | 1 << variable
        return by_weight if len(set(rule.variables)) == len(rule.terms) else {}

    def _added_as_cage(self, members: int, total: int) -> bool:
        if not self._peers.all_differ(members):
            return False
        variables = variables_in(members)
        if sets := sets_with_sum(values_of(variables, self._domains), len(variables), total):
            self._writer.add_cage(variables, sets)
            self._caged.add(members)
        return bool(sets)

    def _added_as_arcs(self, rule: Sum | Rows) -> bool:
        if arcs := arcs_of(rule, self._domains):
            one, other = rule.variables
            self._arcs[one, other], self._arcs[other, one] = arcs
            self._writer.add_arc(one, other, arcs[0])
            self._writer.add_arc(other, one, arcs[1])
        return bool(arcs)
