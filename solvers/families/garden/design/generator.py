"""Generate the levels that meet a request, with no two the same up to mirror image.

While there are few layouts, it tries them all, with one more stone each time. Past that it anneals. If
annealing stops finding levels and trying everything is affordable, it goes back to that.

Every decision depends on the tasks' outcomes in order, and never on the clock, so a seed fixes the levels.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import count

from puzzles.errors import warn
from puzzles.garden.values import Garden
from puzzles.wording import plural
from solvers.families.garden.design import anneal, exhaust
from solvers.families.garden.design.levels import Found, Level
from solvers.families.garden.design.request import EFFORT_PER_SECOND, Request
from solvers.families.garden.design.variety import Pack, mirror_image
from solvers.runtime.run import Run

# The most effort worth spending on trying every layout: before annealing, and once annealing has run dry.
_EFFORT_AT_FIRST = EFFORT_PER_SECOND // 2
_EFFORT_FOR_A_SKETCH = 20 * EFFORT_PER_SECOND
_EFFORT_AT_LAST = 100 * EFFORT_PER_SECOND
# Annealing has run dry when it has found nothing new for 1/_DRY_SHARE of the effort of trying every layout.
_DRY_SHARE = 4
_REPEATS_BEFORE_ANOTHER_STONE = 12
_WALKS_FOR_A_SKETCH = 12
# With fewer stones than this, a garden can still be unique at par, but it is bare and slow to prove.
_CELLS_PER_STONE_AT_PAR = 16


class LevelGenerator:
    """Annealing gives up after `patience` seconds' worth of effort without a new level.

    Every layout with fewer than `tried` added stones has been tried. `dull` counts those that had one answer
    but were rejected by `LevelTester.is_puzzle`.
    """

    def __init__(self, request: Request, patience: float, run: Run) -> None:
        self._request, self._run = request, run
        self._patience = patience * EFFORT_PER_SECOND
        self._seen: set[Garden] = set()
        self._pack = Pack()
        self._held_back: list[Level] = []
        self._found = self._wanted = 0
        self.tried = request.additions[0]
        self.dull = 0

    @property
    def exhausted(self) -> bool:
        return self.tried not in self._request.additions

    def levels(self, wanted: int) -> Generator[Level, None, None]:
        """Near-duplicates come only once there is nothing else. `wanted` is only for showing progress."""
        self._wanted = wanted
        yield from self._unlike_levels()
        if self._held_back:
            warn(f"each level after the first {self._found:,} is nearly the same as an earlier one")
        yield from self._held_back

    def _unlike_levels(self) -> Iterator[Level]:
        request = self._request
        affordable = _EFFORT_FOR_A_SKETCH if request.sketched else _EFFORT_AT_FIRST
        while self._worth_trying_all(affordable):
            yield from self._try_all()
        if self.exhausted:
            return
        left = range(self.tried, request.additions.stop)
        remaining = sum(exhaust.effort(request, additions) for additions in left)
        if remaining > _EFFORT_AT_LAST:
            yield from self._anneal(left, self._patience)
            return
        yield from self._anneal(left, remaining // _DRY_SHARE)
        while not self.exhausted:
            yield from self._try_all()

    def _worth_trying_all(self, affordable: int) -> bool:
        return not self.exhausted and exhaust.effort(self._request, self.tried) <= affordable

    def _try_all(self) -> Iterator[Level]:
        label = f"Trying every way to add {plural(self.tried, 'stone')}"
        batches = exhaust.batches(self._request, self.tried, self._run.options.seed, self._run.budget)
        outcomes = self._run.stream(
            partial(exhaust.levels_in, self._request, self.tried), batches, in_python=True
        )
        done = 0
        with closing(outcomes):
            for finds in outcomes:
                if not finds.levels:  # A batch ends with an outcome that has no level.
                    done += 1
                self.dull += finds.dull
                yield from filter(self._is_new, finds.levels)
                self._run.budget.report(label, done, len(batches))
        self.tried += 1

    def _anneal(self, additions: range, patience: float) -> Iterator[Level]:
        """Anneal for levels with the fewest stones. If walks keep finding known levels, allow one more."""
        request = self._request
        if request.unique == "par" and not request.sketched:
            bare = len(request.base.sand) // _CELLS_PER_STONE_AT_PAR - request.ripples
            additions = range(min(max(bare, additions[0]), additions[-1]), additions.stop)
        fruitless = 0
        while additions:
            repeats = 0
            with closing(self._rounds(additions)) as rounds:
                for finds in rounds:
                    fruitless += finds.effort
                    repeats += len(finds.levels)
                    for level in filter(self._is_new, finds.levels):
                        fruitless = repeats = 0
                        yield level
                    if fruitless >= patience:
                        return
                    self._report(fruitless, patience)
                    if repeats >= _REPEATS_BEFORE_ANOTHER_STONE and len(additions) > 1:
                        break
            additions = additions[1:]

    def _rounds(self, additions: range) -> Generator[Found, None, None]:
        """The levels of each round. A round is one walk, or for a sketch the sparsest results of several."""
        walks = _WALKS_FOR_A_SKETCH if self._request.sketched and len(additions) > 1 else 1
        seeds = (f"{self._run.options.seed} {additions[0]} {number}" for number in count())
        outcomes = self._run.map(partial(anneal.attempt, self._request, additions), seeds, in_python=True)
        with closing(outcomes):
            while True:
                finds = [next(outcomes) for _ in range(walks)]
                self._run.add("walks", walks)
                levels = [level for found in finds for level in found.levels]
                fewest = min((len(level.garden.stones) for level in levels), default=0)
                kept = [level for level in levels if len(level.garden.stones) == fewest]
                yield Found(kept, sum(found.effort for found in finds))

    def _is_new(self, level: Level) -> bool:
        """Whether a level is unlike all earlier ones. It is remembered, and a near-duplicate is held back."""
        if level.garden in self._seen:
            return False
        self._seen |= {level.garden, mirror_image(level.garden)}
        if not self._pack.admits(level):
            self._held_back.append(level)
            return False
        self._found += 1
        return True

    def _report(self, fruitless: int, patience: float) -> None:
        if fruitless * _DRY_SHARE < patience:
            self._run.budget.report("Annealing levels", self._found, self._wanted)
        else:
            self._run.budget.report(f"Patience for level {self._found + 1}", fruitless, patience)
