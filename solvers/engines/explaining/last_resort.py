"""Where no supposition helps: a mark that a search of all cases shows, and the least that it needs."""

import copy
import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice

from solvers.engines.clause_solver import TooHard
from solvers.engines.deducing import minimal_core
from solvers.engines.explaining.citing import Citer, Step
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.runtime.run import Run

_MARKS_COMPARED = 8
_CONFLICTS_FOR_A_MARK, _CONFLICTS_FOR_CLUES, _CONFLICTS_FOR_FACTS = 3_000, 20_000, 500


class LastResort:
    """Its solver is made only if it is needed. Use it in a `with` block.

    Each clue has a switch, and so has each rule, for all its places that are no clues. Switches can make
    a model far harder than the puzzle is, so `is_unique` may ask a better one.
    """

    def __init__(self, citer: Citer, run: Run, is_unique: Callable[[], bool] = lambda: False) -> None:
        self._citer, self._run, self._is_unique = citer, run, is_unique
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

    def forced_mark(self, marks: Sequence[int], facts: Iterable[int], goals: Collection[int]) -> int | None:
        """Of the first few marks that are forced, the one whose refutation uses the least.

        If none is soon refuted, and the puzzle is unique, any mark will do, and one of the `goals` is best.
        """
        solver = self._solver
        assumed = [*self._rules.values(), *facts, *self._clues.values()]
        sizes = {}
        with suppress(TooHard), _allowing(solver, _CONFLICTS_FOR_A_MARK):
            for literal, size in islice(self._forced(marks, assumed), _MARKS_COMPARED):
                sizes[literal] = size
        if sizes:
            return min(sizes, key=lambda literal: sizes[literal])
        if self._unforced.issuperset(marks):
            return None
        if self._is_unique():
            return next((literal for literal in marks if literal in goals), marks[0])
        return next((literal for literal, _ in self._forced(marks, assumed)), None)

    def _forced(self, marks: Sequence[int], assumed: list[int]) -> Iterator[tuple[int, int]]:
        """Each mark that is forced, with the number of assumptions that its refutation uses."""
        for literal in marks:
            if literal in self._unforced:
                continue
            if other := self._solver.solve([*assumed, -literal]):
                self._unforced.update(each for each in marks if not other.holds(each))
            else:
                yield literal, len(self._solver.clauses.core(assumed))

    def step(self, literal: int, given: list[int], found: list[int]) -> Step:
        """No clue or `given` fact is spare, unless that is very hard to show. The rest get less effort."""
        rules = list(self._rules.values())
        kept = self._needed([*self._clues.values(), *given], [-literal, *rules, *found], _CONFLICTS_FOR_CLUES)
        kept |= self._needed([*rules, *found], [-literal, *kept], _CONFLICTS_FOR_FACTS)
        return Step(
            "search",
            (literal,),
            tuple(reason for reason, switch in self._clues.items() if switch in kept),
            tuple(each for each in (*given, *found) if each in kept),
            rules=tuple(rule for rule, switch in self._rules.items() if switch in kept),
        )

    def _needed(self, doubtful: list[int], fixed: list[int], conflicts: int) -> set[int]:
        """With fewer assumptions a refutation can be far harder. It then keeps those of the first."""
        solver, needed = self._solver, set(doubtful)
        with suppress(TooHard):
            with _allowing(solver, _CONFLICTS_FOR_A_MARK):
                if solver.solve([*fixed, *doubtful]):
                    return needed  # It is forced by a clue that this model does not see.
            used = solver.clauses.core(doubtful)
            needed = set(used)
            with _allowing(solver, conflicts):
                least = minimal_core(solver, used, self._run, fixed)
            assert least is not None
            needed = least
        return needed


@contextmanager
def _allowing(solver: IncrementalSolver, conflicts: int) -> Iterator[None]:
    solver.clauses.allow(conflicts)
    try:
        yield
    finally:
        solver.clauses.allow(sys.maxsize)
