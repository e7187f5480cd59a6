"""A network of exactly-one and at-most-one rules and tables, as an exact cover problem.

Each value of a variable is an option, and the variable is an item. So is each count. A table is an item too,
whose options are its rows, and they agree with the variables through coloured items.
"""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

import numpy as np

from constraints import Assignment
from solvers.core.search import ANY_COST, Costs, Search
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.matrix import Ints, Matrix, Prefix, offsets
from solvers.engines.exact_cover.planning import candidates, estimated, quickest
from solvers.engines.exact_cover.racing import Race, racing_seconds
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.native.network import BY_VALUE, Distinct, Network, Rows, Sum, Unsuited, values_in
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_NO_COVER = "constraints other than exactly-one, at-most-one, all-different and tables"
# The items of an option, each with its colour or 0.
_Option = dict[int, int]


class CoverSearch(Search[Assignment]):
    """It knows nothing of costs, so it takes no question about them."""

    engine = "native"

    def __init__(self, network: Network, run: Run) -> None:
        if network.free:
            raise Unsuited("helpers that the answer leaves free")
        self._network, self._run = network, run
        problem = _Problem(network)
        self._tree = Tree(problem.matrix())
        self._meanings, self._defaults = problem.meanings, problem.defaults

    def seconds(self) -> float:
        """How long a search of the whole tree would take, by sampling."""
        return estimated(self._tree, [Prefix()], self._run.budget)[0].seconds

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        with closing(self._batches()) as batches:
            for options in chain.from_iterable(batch.tolist() for batch in batches):
                values = list(self._defaults)
                for option in options:
                    if 0 <= option < len(self._meanings):
                        variable, value = self._meanings[option]
                        values[variable] = value
                yield self._network.assignment(values)

    def count(self, costs: Costs = ANY_COST) -> int:
        run = self._run
        strategy = quickest(candidates(self._tree, [Prefix()], run.budget), counting=True, budget=run.budget)
        return tasks.counted(strategy, run, [1], label=self._network.job("counting", run))

    def _batches(self) -> Stream[Ints]:
        tree, roots, run = self._tree, [Prefix()], self._run
        race = Race((each for each, _ in islice(candidates(tree, roots, run.budget), 2)), roots[0], run)
        if race.is_decided(racing_seconds(tree, roots, True, run.budget)):
            return race.solutions()
        return tasks.listed(
            quickest(candidates(tree, roots, run.budget), counting=False, budget=run.budget), run
        )


class _Problem:
    def __init__(self, network: Network) -> None:
        self._domains = network.domains
        # How often each item must and may be covered.
        self._limits: list[tuple[int, int]] = []
        self._values = [{value: _Option() for value in values_in(domain)} for domain in network.domains]
        self._rows: list[_Option] = []
        self._coloured: dict[int, int] = {}
        # The variable and the value of each of the first options, and the values where none is chosen.
        self.meanings: list[tuple[int, int]] = []
        self.defaults = [0] * len(network.domains)
        for rule in network.rules:
            if isinstance(rule, Sum):
                self._add_count(rule)
            elif isinstance(rule, Distinct):
                for count in rule.by_value(network.domains):
                    self._add_count(count)
            elif isinstance(rule, Rows):
                self._add_table(rule)
            else:
                raise Unsuited(_NO_COVER)

    def matrix(self) -> Matrix:
        options = [*chain.from_iterable(map(self._options_of, range(len(self._values)))), *self._rows]
        fewest, most = np.array(self._limits, np.int32).T.copy()
        starts = offsets(np.array(list(map(len, options))))
        items = np.fromiter(chain.from_iterable(options), np.int32)
        colours = np.fromiter(chain.from_iterable(map(dict.values, options)), np.int32)
        whole = Matrix(np.arange(len(options), dtype=np.int32), starts, items, colours, fewest, most)
        return whole.keeping(~whole.rows_with(most == 0))

    def _options_of(self, variable: int) -> Iterator[_Option]:
        """A Boolean that only serves to cover some item needs no item of its own, nor an option for false."""
        values = self._values[variable]
        idle = [value for value, option in values.items() if not option]
        is_needed = any(self._limits[item][0] for option in values.values() for item in option)
        if len(values) == 2 and len(idle) == 1 and is_needed:
            self.defaults[variable] = idle[0]
            del values[idle[0]]
            own = {}
        else:
            own = {self._item(1, 1): 0}
        for value, option in values.items():
            self.meanings.append((variable, value))
            yield own | option

    def _item(self, fewest: int, most: int) -> int:
        self._limits.append((fewest, most))
        return len(self._limits) - 1

    def _add_count(self, rule: Sum) -> None:
        if not rule.is_plain or any(mask == BY_VALUE or abs(weight) != 1 for _, mask, weight in rule.terms):
            raise Unsuited(_NO_COVER)
        literals = [(variable, mask if weight > 0 else ~mask) for variable, mask, weight in rule.terms]
        negatives = sum(weight < 0 for _, _, weight in rule.terms)
        low, high = max(rule.low + negatives, 0), min(rule.high + negatives, len(literals))
        if high > 1:  # All but one of some literals hold just when at most one fails.
            literals = [(variable, ~mask) for variable, mask in literals]
            low, high = len(literals) - high, len(literals) - low
        if low > high:
            self._item(1, 1)
            return
        if high > 1:
            raise Unsuited(_NO_COVER)
        item = self._item(low, high)
        for variable, mask in literals:
            for value in values_in(mask & self._domains[variable]):
                if item in self._values[variable][value]:
                    raise Unsuited("a count with one variable twice")
                self._values[variable][value][item] = 0

    def _add_table(self, rule: Rows) -> None:
        for variable in rule.variables:
            if variable not in self._coloured:
                self._coloured[variable] = item = self._item(0, 1)
                for value, option in self._values[variable].items():
                    option[item] = value + 1
        own, items = self._item(1, 1), [self._coloured[variable] for variable in rule.variables]
        for row in rule.rows:
            self._rows.append({own: 0} | {item: value + 1 for item, value in zip(items, row, strict=True)})
