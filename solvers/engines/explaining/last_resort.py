"""Where no supposition helps: a mark that a search of all cases shows, and the clues that it needs."""

import copy
from collections.abc import Callable, Hashable
from functools import cached_property

from solvers.engines.deducing import minimal_core
from solvers.engines.explaining.network import Network
from solvers.engines.explaining.reasoner import Reasoner
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run

_MARKS_COMPARED = 6


class LastResort:
    """Its solver is made only if it is needed. Use it in a `with` block."""

    def __init__(self, network: Network, is_clue: Callable[[Hashable], bool], run: Run) -> None:
        self._network, self._run = network, run
        self._model = copy.copy(network.model)
        clues = dict.fromkeys(reason for reason in network.reasons.values() if is_clue(reason))
        self._switches = {reason: self._model.new_gate() for reason in clues}
        self._unforced: set[int] = set()

    @cached_property
    def _solver(self) -> IncrementalSolver:
        reasons = self._network.reasons.items()
        switches = {index: self._switches[reason] for index, reason in reasons if reason in self._switches}
        return incremental(self._model, self._run, switches)

    def __enter__(self) -> "LastResort":
        return self

    def __exit__(self, *_: object) -> None:
        if "_solver" in vars(self):
            self._solver.__exit__()

    def forced_mark(self, reasoner: Reasoner) -> int | None:
        """Of the first few marks that are forced, the one whose refutation uses the least."""
        assumed = [*reasoner.times, *self._switches.values()]
        sizes = {}
        for literal in sorted(reasoner.open_marks, key=abs):
            if literal in self._unforced:
                continue
            if other := self._solver.solve([-literal, *assumed]):
                self._unforced.update(each for each in reasoner.open_marks if not other.holds(each))
                continue
            sizes[literal] = len(self._solver.clauses.core(assumed))
            if len(sizes) == _MARKS_COMPARED:
                break
        return min(sizes, key=lambda literal: sizes[literal], default=None)

    def core(self, literal: int, given: list[int], found: list[int]) -> tuple[list[Hashable], list[int]]:
        """The clues and the facts that force it under all the rules. No clue or `given` fact is spare."""
        doubtful = [*self._switches.values(), *given]
        kept = minimal_core(self._solver, doubtful, self._run, [-literal, *found])
        assert kept is not None
        self._solver.solve([-literal, *kept, *found])
        clues = [reason for reason, switch in self._switches.items() if switch in kept]
        return clues, [*(each for each in given if each in kept), *self._solver.clauses.core(found)]
