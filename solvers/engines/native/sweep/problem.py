"""A network made ready for the sweep: constants folded in, and each graph in the form that it sweeps best."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from solvers.engines.native.network import (
    FALSE,
    TRUE,
    Distinct,
    Links,
    Literal,
    Network,
    Paths,
    Rows,
    Sum,
    Unsuited,
    amount,
    bounds,
)
from solvers.runtime.budget import Budget

# An all-different with more sets of used values than this is swept as a count for each value.
_MOST_VALUE_SETS = 1000
# About how many bits a frontier spends on a node of a graph, and on an edge between chosen nodes.
_NODE_BITS = 1.6
_EDGE_BITS = 1.3

CONNECTED, TREE, LOOP, PATHS = "connected", "tree", "loop", "paths"

LocalRule = Sum | Distinct | Rows
# A sum of Booleans, as their weights and the total that they must have.
_Equation = tuple[frozenset[tuple[int, int]], int]


class Graph(NamedTuple):
    """As `Links` or `Paths`, less absent nodes and edges."""

    form: str
    present: dict[int, Literal]
    edges: list[tuple[int, int, Literal | None]]
    pairs: tuple[tuple[int, int], ...]

    @property
    def is_route(self) -> bool:
        """Whether its parts are all paths, as long as it is unfinished."""
        return self.form in (LOOP, PATHS)


class Tie(NamedTuple):
    """Variables that should be swept close together. Until all are, the frontier is `bits` wider."""

    variables: tuple[int, ...]
    bits: float
    # Whether the frontier could hold the values of the variables instead.
    is_local: bool = True


@dataclass
class Problem:
    domains: list[int]
    rules: list[LocalRule] = field(default_factory=list)
    graphs: list[Graph] = field(default_factory=list)
    # Their labels are left out of the sweep, since nothing else depends on them.
    unlabelled: list[Paths] = field(default_factory=list)

    @classmethod
    def of(cls, network: Network, budget: Budget) -> "Problem":
        problem = cls(list(network.domains))
        for rule in network.rules:
            budget.check()
            if isinstance(rule, Sum):
                problem.add_sum(rule)
            elif isinstance(rule, Distinct) and problem.value_sets(rule) > _MOST_VALUE_SETS:
                for count in rule.by_value(problem.domains):
                    problem.add_sum(count)
            elif isinstance(rule, Distinct | Rows):
                problem.rules.append(rule)
        for rule in network.rules:
            if isinstance(rule, Links):
                problem.add_links(rule)
            elif isinstance(rule, Paths):
                problem.add_paths(rule, network)
        return problem

    def labelled(self, values: list[int]) -> list[int]:
        """The values of a solution, with the labels that were left out."""
        for paths in self.unlabelled:
            onward: list[list[int]] = [[] for _ in paths.present]
            for node, other, (variable, mask) in paths.edges:
                if mask >> values[variable] & 1:
                    onward[node].append(other)
                    onward[other].append(node)
            numbers = [0] * len(paths.present)
            for number, (start, _) in enumerate(paths.pairs, 1):
                path = [start]
                for node in path:
                    numbers[node] = number
                    path += [other for other in onward[node] if not numbers[other]]
            for number, label in zip(numbers, paths.labels, strict=True):
                for place, (variable, _) in enumerate(label):
                    values[variable] = number >> place & 1
        return values

    def settled(self, literal: Literal) -> Literal:
        """`TRUE` or `FALSE`, if the domains decide it."""
        variable, mask = literal
        if not self.domains[variable] & mask:
            return FALSE
        return literal if self.domains[variable] & ~mask else TRUE

    def folded(self, rule: Sum) -> Sum:
        terms, constant = [], 0
        for term in rule.terms:
            domain = self.domains[term[0]]
            if domain & domain - 1:
                terms.append(term)
            else:
                constant += amount(term[1], term[2], domain.bit_length() - 1)
        if len(terms) == len(rule.terms) and rule.is_plain:
            return rule
        inside, outside = self.settled(rule.inside), self.settled(rule.outside)
        return Sum(tuple(terms), rule.low - constant, rule.high - constant, inside, outside)

    def add_sum(self, rule: Sum) -> None:
        rule = self.folded(rule)
        least, most = bounds(rule.terms, self.domains)
        if not (rule.inside == TRUE and rule.low <= least and most <= rule.high):
            self.rules.append(rule)

    def add_links(self, links: Links) -> None:
        if links.root is not None:
            raise Unsuited("'reachable' constraints")
        if links.is_loop:
            self._add_graph(LOOP, links)
        else:
            self._add_graph(TREE if self._drop_count_of_edges(links) else CONNECTED, links)

    def add_paths(self, paths: Paths, network: Network) -> None:
        uses = Counter(variable for rule in network.rules for variable in rule.variables)
        uses.update(variable for variable, _, _ in network.cost_terms)
        bits = list(chain.from_iterable(paths.labels))
        if all(
            uses[variable] == 1 and (self.domains[variable], mask) == (0b11, 0b10) for variable, mask in bits
        ):
            self.unlabelled.append(paths)
            for variable, _ in bits:
                self.domains[variable] = 1
        else:
            for rule in paths.label_rules():
                self.add_sum(rule)
        self._add_graph(PATHS, paths, paths.pairs)

    def _add_graph(self, form: str, links: Links | Paths, pairs: tuple[tuple[int, int], ...] = ()) -> None:
        present = {node: self.settled(literal) for node, literal in enumerate(links.present)}
        present = {node: literal for node, literal in present.items() if literal != FALSE}
        edges: list[tuple[int, int, Literal | None]] = []
        placed = set()
        for node, other, literal in links.edges:
            if node not in present or other not in present:
                continue
            if literal is None:
                edges.append((node, other, None))
            elif (chosen := self.settled(literal)) != FALSE:
                edges.append((node, other, self._anchor() if chosen == TRUE else chosen))
                placed |= {node, other}
        for node, literal in present.items():
            if literal == TRUE and node not in placed:
                present[node] = self._anchor()
        for node, other, literal in edges:
            if literal is None:
                present |= {end: self._anchor() for end in (node, other) if present[end] == TRUE}
        self.graphs.append(Graph(form, present, edges, pairs))

    def _anchor(self) -> Literal:
        """A truth with a variable of its own, which gives a fixed node or edge a place in the order."""
        self.domains.append(1)
        return len(self.domains) - 1, 1

    def _drop_count_of_edges(self, links: Links) -> bool:
        """A connected graph with one edge fewer than nodes is a tree, and cycles are cheaper to see."""
        chosen = [literal for _, _, literal in links.edges if literal]
        if len(chosen) < len(links.edges):
            return False
        terms = [(*literal, 1) for literal in chosen] + [(*literal, -1) for literal in links.present]
        opposite = [(variable, mask, -weight) for variable, mask, weight in terms]
        count = self.folded(Sum(tuple(terms), -1, -1))
        wanted = {self._equation(count), self._equation(self.folded(Sum(tuple(opposite), 1, 1)))} - {None}
        for place, rule in enumerate(self.rules):
            if (
                isinstance(rule, Sum)
                and len(rule.terms) == len(count.terms)
                and self._equation(rule) in wanted
            ):
                del self.rules[place]
                self.add_sum(Sum.clause(links.present))
                return True
        return False

    def _equation(self, rule: Sum) -> _Equation | None:
        if not rule.is_plain or rule.low != rule.high:
            return None
        weights: dict[int, int] = {}
        total = rule.low
        for variable, mask, weight in rule.terms:
            if self.domains[variable] != 0b11:
                return None
            if_false, if_true = amount(mask, weight, 0), amount(mask, weight, 1)
            weights[variable] = weights.get(variable, 0) + if_true - if_false
            total -= if_false
        return frozenset(weights.items()), total

    def value_sets(self, rule: Distinct) -> int:
        """The most sets of values that can have been used, part of the way through."""
        values = rule.values(self.domains).bit_count()
        return math.comb(values, min(len(rule.variables) - 1, values // 2))

    def partial_sums(self, rule: Sum) -> int:
        """About how many sums must be told apart, part of the way through."""
        least, most = bounds(rule.terms, self.domains)
        upwards = (rule.high if rule.high < most else rule.low) - least
        downwards = most - (rule.low if rule.low > least else rule.high)
        return max(0, min(upwards, downwards)) + (1 if rule.is_plain else 2)

    def ties(self) -> list[Tie]:
        ties = []
        sizes = [math.log2(domain.bit_count()) for domain in self.domains]
        for rule in self.rules:
            variables = tuple(dict.fromkeys(rule.variables))
            if len(variables) > 1:
                own = [sizes[variable] for variable in variables]
                ties.append(Tie(variables, min(math.log2(self._states(rule)), sum(own) - min(own))))
        for graph in self.graphs:
            ties += self._graph_ties(graph)
        return ties

    def _states(self, rule: LocalRule) -> int:
        if isinstance(rule, Sum):
            return self.partial_sums(rule)
        return self.value_sets(rule) if isinstance(rule, Distinct) else len(rule.rows)

    def _graph_ties(self, graph: Graph) -> Iterator[Tie]:
        at_node = {node: [variable] if variable else [] for node, (variable, _) in graph.present.items()}
        for node, other, literal in graph.edges:
            if literal:
                at_node[node].append(literal[0])
                at_node[other].append(literal[0])
            else:
                yield Tie((graph.present[node][0], graph.present[other][0]), _EDGE_BITS, False)
        for variables in at_node.values():
            # In a route, the rule for the node's degree already ties all but the fixed edges.
            is_tied = graph.is_route and all(self.domains[variable] != 1 for variable in variables)
            if len(variables) > 1 and not is_tied:
                yield Tie(tuple(variables), _NODE_BITS, False)
