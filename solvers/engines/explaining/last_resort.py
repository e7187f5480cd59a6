"""Where no supposition helps: a mark that a search of all cases shows, and the least that it needs."""

import copy
import sys
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property

from solvers.engines.clause_solver import TooHard
from solvers.engines.deducing import minimal_core
from solvers.engines.explaining.citing import Citer, Step
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run

_MARKS_COMPARED = 8
_CONFLICTS_FOR_FACTS = 500


class LastResort:
    """Its solver is made only if it is needed. Use it in a `with` block.

    Each clue has a switch, and so has each rule, for all its places that are no clues.
    """

    def __init__(self, citer: Citer, run: Run) -> None:
        self._citer, self._run = citer, run
        self._model = copy.copy(citer.network.model)
        self._clues: dict[Hashable, int] = {}
        self._rules: dict[Hashable, int] = {}
        self._unforced: set[int] = set()

    @cached_property
    def _solver(self) -> IncrementalSolver:
        switches = {index: self._switch(reason) for index, reason in self._citer.network.reasons.items()}
        return incremental(self._model, self._run, switches)

    def _switch(self, reason: Hashable) -> int:
        is_clue = self._citer.is_clue(reason)
        switches, key = (self._clues, reason) if is_clue else (self._rules, self._citer.rule_of(reason))
        if key not in switches:
            switches[key] = self._model.new_gate()
        return switches[key]

    def __enter__(self) -> "LastResort":
        return self

    def __exit__(self, *_: object) -> None:
        if "_solver" in vars(self):
            self._solver.__exit__()

    def forced_mark(self, marks: Collection[int], facts: Iterable[int]) -> int | None:
        """Of the first few marks that are forced, the one whose refutation uses the least."""
        solver = self._solver
        assumed = [*self._rules.values(), *facts, *self._clues.values()]
        sizes = {}
        for literal in marks:
            if literal in self._unforced:
                continue
            if other := solver.solve([*assumed, -literal]):
                self._unforced.update(each for each in marks if not other.holds(each))
                continue
            sizes[literal] = len(solver.clauses.core(assumed))
            if len(sizes) == _MARKS_COMPARED:
                break
        return min(sizes, key=lambda literal: sizes[literal], default=None)

    def step(self, literal: int, given: list[int], found: list[int]) -> Step:
        """No clue or `given` fact is spare. Nor is a rule or a `found` fact, if that is soon shown."""
        rules = list(self._rules.values())
        kept = self._needed([*self._clues.values(), *given], [-literal, *rules, *found])
        kept |= self._soon_needed([*rules, *found], [-literal, *kept])
        return Step(
            "search",
            (literal,),
            tuple(reason for reason, switch in self._clues.items() if switch in kept),
            tuple(each for each in (*given, *found) if each in kept),
            rules=tuple(rule for rule, switch in self._rules.items() if switch in kept),
        )

    def _soon_needed(self, doubtful: list[int], fixed: list[int]) -> set[int]:
        """With fewer facts a refutation can be far harder. It then keeps those that the first one used."""
        clauses = self._solver.clauses
        self._solver.solve([*fixed, *doubtful])
        used = clauses.core(doubtful)
        clauses.allow(_CONFLICTS_FOR_FACTS)
        try:
            return self._needed(used, fixed)
        except TooHard:
            return set(used)
        finally:
            clauses.allow(sys.maxsize)

    def _needed(self, doubtful: list[int], fixed: list[int]) -> set[int]:
        kept = minimal_core(self._solver, doubtful, self._run, fixed)
        assert kept is not None
        return kept
