"""The answers of the search on bit masks to the questions of a search."""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from constraints import Assignment
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.native.masks import kernels
from solvers.engines.native.masks.state import Rules
from solvers.engines.native.masks.tables import rules_of
from solvers.engines.native.masks.walk import Walk
from solvers.engines.native.network import BY_VALUE, GaveUp, Network, Term, values_in
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# Pairs of a variable and its value.
_Task = list[list[int]]

# A count that takes more effort than this is split into tasks.
_WORTH_SPLITTING = 3_000_000
_TASKS_WANTED = 200


class MaskSearch(Search[Assignment]):
    """With a `patience`, a method raises `GaveUp` after that much effort without a result."""

    engine = "native"

    def __init__(
        self,
        network: Network,
        run: Run,
        patience: float = math.inf,
        if_hopeful: float = 0,
        earlier: "MaskSearch | None" = None,
    ) -> None:
        """A hopeful listing has that much more patience. It goes on from where an `earlier` one gave up."""
        self._network, self._run = network, run
        self.patience, self._if_hopeful = patience, if_hopeful
        self._unbounded: Rules = earlier._unbounded if earlier else rules_of(network, None)
        # The walk that lists all solutions, and what it has found, for as long as that is at most one.
        self._listing: tuple[Walk, list[list[int]]] | None = None
        if earlier:
            self._listing, earlier._listing = earlier._listing, None

    @property
    def is_hopeful(self) -> bool:
        """Whether a listing has begun, and seems to be on its way to the end."""
        listing = self._listing
        return listing is not None and listing[0].is_hopeful

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        network = self._network
        priced = rules_of(network, network.cost_rule(costs)) if network.helpers_have_a_cost else None
        if priced is None and costs == ANY_COST:
            yield from map(network.assignment, self._listed())
            return
        for values in self._walked(Walk(priced or self._rules(costs), network.domains, kernels.LIST)):
            solution = network.assignment(self._with_cheapest_helpers(priced, values) if priced else values)
            if costs.allows(solution.cost):
                yield solution

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        network = self._network
        if costs.low is not None and network.helpers_have_a_cost:
            yield from super().improve(costs)
            return
        for values in self._walked(
            Walk(rules_of(network, network.cost_rule(costs)), network.domains, kernels.IMPROVE)
        ):
            yield Bounds(
                network.assignment(values), network.model.least_cost if costs.low is None else costs.low
            )

    def count(self, costs: Costs = ANY_COST) -> int:
        if costs.low is not None and self._network.helpers_have_a_cost:
            return super().count(costs)
        return sum(self._tallies(costs, ()).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        network = self._network
        if network.helpers_have_a_cost:
            return super().histogram(costs)
        found = self._tallies(costs, network.cost_terms)
        return {total + network.cost_constant: count for total, count in found.items()}

    def _rules(self, costs: Costs) -> Rules:
        return (
            self._unbounded if costs == ANY_COST else rules_of(self._network, self._network.cost_rule(costs))
        )

    def _listed(self) -> Iterator[list[int]]:
        walk, found = self._listing or (Walk(self._unbounded, self._network.domains, kernels.LIST), [])
        self._listing = walk, found
        try:
            yield from found
            for values in self._walked(walk, self._if_hopeful):
                if found:
                    self._listing = None
                else:
                    found.append(values)
                yield values
        except GaveUp:
            raise
        except BaseException:
            # It may have been stopped with solutions in hand.
            self._listing = None
            raise

    def _walked(self, walk: Walk, if_hopeful: float = 0) -> Iterator[list[int]]:
        nodes = walk.nodes
        try:
            for batch in walk.batches(self._run.budget, self.patience, if_hopeful):
                yield from batch.tolist()
        finally:
            self._run.add("nodes", walk.nodes - nodes)

    def _with_cheapest_helpers(self, rules: Rules, values: list[int]) -> list[int]:
        network = self._network
        domains = [
            network.domains[variable] if variable in network.free else 1 << value
            for variable, value in enumerate(values)
        ]
        return deque(self._walked(Walk(rules, domains, kernels.IMPROVE)), maxlen=1)[0]

    def _tallies(self, costs: Costs, terms: Sequence[Term]) -> dict[int, int]:
        """How many answers give each sum of these terms."""
        run, rules, domains = self._run, self._rules(costs), self._network.domains
        work = partial(_tallied, rules, domains, terms)
        outcomes = None
        if self.patience < math.inf:
            outcomes = [work([], run.budget, self.patience)]
        elif not run.options.checkpoint:
            with suppress(GaveUp):
                outcomes = [work([], run.budget, _WORTH_SPLITTING)]
        if outcomes is None:
            label = self._network.job("searching", run, costs, bool(terms))
            outcomes = run.gather(label, work, lambda: _split(rules, domains, run.budget))
        found = Counter[int]()
        for nodes, tallies in outcomes:
            run.add("nodes", nodes)
            found.update(dict(tallies))
        return {total: count for total, count in found.items() if count}


def _narrowed(domains: Sequence[int], task: _Task) -> list[int]:
    narrowed = list(domains)
    for variable, value in task:
        narrowed[variable] = 1 << value
    return narrowed


def _split(rules: Rules, domains: Sequence[int], budget: Budget) -> list[_Task]:
    """Tasks whose solutions are disjoint, from the top of the tree, breadth first."""
    waiting: deque[_Task] = deque([[]])
    whole: list[_Task] = []
    while waiting and len(waiting) + len(whole) < _TASKS_WANTED:
        task = waiting.popleft()
        if choice := Walk(rules, _narrowed(domains, task), kernels.COUNT).first_choice(budget):
            variable, domain = choice
            waiting += ([*task, [variable, value]] for value in values_in(domain))
        else:
            whole.append(task)
    return [*whole, *waiting]


def _tallied(
    rules: Rules,
    domains: Sequence[int],
    terms: Sequence[Term],
    task: _Task,
    budget: Budget,
    limit: float = math.inf,
) -> list[Any]:
    """The nodes that a task took, and pairs of a sum of the terms and how many answers give it."""
    walk = Walk(rules, _narrowed(domains, task), kernels.LIST if terms else kernels.COUNT)
    if not terms:
        count = walk.count(budget, limit)
        return [walk.nodes, [[0, count]]]
    found = Counter[int]()
    for batch in walk.batches(budget, limit):
        totals = np.zeros(len(batch), np.int64)
        for variable, mask, weight in terms:
            values = batch[:, variable]
            totals += weight * (values if mask == BY_VALUE else (mask & domains[variable]) >> values & 1)
        sums, counts = np.unique(totals, return_counts=True)
        found.update(dict(zip(sums.tolist(), counts.tolist(), strict=True)))
        if walk.effort > limit:
            raise GaveUp
    return [walk.nodes, [list(pair) for pair in found.items()]]
