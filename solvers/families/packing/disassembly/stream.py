"""A packing's assemblies as they are found, each with its verdict."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

import numpy as np

from puzzles.packing.placements import Ints, Placements
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing
from solvers.core.search import Question
from solvers.families.packing.assembler import labelled_count
from solvers.families.packing.disassembly.batches import BatchDisassembler, Findings, Levels
from solvers.families.packing.disassembly.moves import take_apart
from solvers.families.packing.disassembly.records import LOCKED, SEPARABLE, STUCK, UNKNOWN
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.question import Turning, about_packing
from solvers.families.packing.search import open_assembler
from solvers.families.packing.turning.planner import attempt_by_turns, passes_of
from solvers.runtime.run import Run

_LARGEST_TASK = 2048
_TASKS_A_ROUND = 32
_LONGEST_GATHERING_SECONDS = 0.25


class AssemblyStream:
    """Labels change no verdict, so under `labelled` each `fixed` assembly is judged once, for them all."""

    def __init__(self, packing: Packing, question: Question, run: Run, levels: Levels = "all") -> None:
        self.packing = packing
        self.run = run
        self._levels = levels
        self._turning = about_packing(question).turning
        # How many assemblies wait for turns to be tried, and what those have found for each row.
        self.waiting = 0
        self._turned: dict[bytes, Disassembly] = {}
        self._labelled = question.symmetry == "labelled"
        self._gathers = question.aim not in ("first", "best", "few")
        symmetry = "fixed" if self._labelled else question.symmetry
        self.assembler = open_assembler(packing, replace(question, symmetry=symmetry), run)

    @cached_property
    def disassembler(self) -> BatchDisassembler:
        with self.run.timing("encode_seconds"):
            return BatchDisassembler(self.assembler.placements, self._levels)

    def batches(self) -> Generator[Findings, None, None]:
        """The rows come in the same order, however many workers there are.

        That is the search's order, except that those which need turns come last. Of those, the ones that
        slides take farthest are tried first, and all get the cheap motions before any gets the dear ones.
        """
        held = []
        with closing(self._by_slides()) as batches:
            for findings in batches:
                if not self._turning or not self.assembler.placements:
                    yield findings
                    continue
                is_stuck = ~findings.separable & ~findings.unknown
                held.append(findings.only(is_stuck))
                self.waiting += self.weight(held[-1].rows)
                yield findings.only(~is_stuck)
        if self._turning:
            stuck = [part.only([row]) for part in held for row in range(len(part.rows))]
            stuck.sort(key=lambda one: (-one.freed[0], -one.positions[0]))
            yield from self._by_turns(stuck, self._turning)

    def _by_turns(self, stuck: list[Findings], turning: Turning) -> Iterator[Findings]:
        """Each pass starts afresh, so a lone assembly goes straight to the last."""
        passes = passes_of(self.packing, turning)
        for number, last_round in enumerate(passes, 1):
            if number < len(passes) and len(stuck) == 1:
                continue
            work = partial(attempt_by_turns, self.packing, turning, self.run.options.seed, last_round)
            tried, stuck = stuck, []
            with closing(
                self.run.map(work, (self.assembler.assembly(each.rows[0]) for each in tried))
            ) as outcomes:
                for done, (findings, found) in enumerate(zip(tried, outcomes, strict=True), 1):
                    self.run.budget.report(f"Trying turns, pass {number} of {len(passes)}", done, len(tried))
                    if found.stuck and number < len(passes):
                        stuck.append(findings)
                        continue
                    self._turned[findings.rows[0].tobytes()] = found
                    self.waiting -= self.weight(findings.rows)
                    findings.verdicts[0] = {True: SEPARABLE, False: STUCK, None: UNKNOWN}[found.separable]
                    findings.levels[0] = found.level or 0
                    findings.left[0] = found.stuck.left if found.stuck else 0
                    yield findings

    def _by_slides(self) -> Generator[Findings, None, None]:
        with closing(self.assembler.batches()) as batches:
            if not self.assembler.placements:
                yield from map(_with_no_pieces, batches)
                return
            for tasks in self._rounds(batches):
                with closing(self.run.map(self.disassembler, tasks)) as outcomes:
                    for findings in outcomes:
                        self.run.add("positions", findings.examined)
                        yield findings

    def stuck_under_turns(self) -> list[Assembly]:
        return [found.solution for found in self._turned.values() if found.stuck]

    def weight(self, rows: Ints) -> int:
        """How many assemblies some rows stand for."""
        if not self._labelled:
            return len(rows)
        return labelled_count(self.assembler.placements, rows, np.ones(len(rows))) if len(rows) else 0

    def assemblies(self, row: Ints) -> Iterator[Assembly]:
        """All that a row stands for."""
        plain = self.assembler.assembly(row)
        if not self._labelled:
            yield plain
            return
        turned = []
        for placed in plain.pieces:
            shape = shape_of(self.packing.lattice, placed.cells, placed.colours)
            images = enumerate(self.packing.orientations[placed.piece])
            turned.append([placed._replace(orientation=turn) for turn, image in images if image == shape])
        for pieces in product(*turned):
            yield from self._with_labels.labellings(self._with_labels.indices(Assembly(pieces)))

    def assembly(self, row: Ints) -> Assembly:
        return next(self.assemblies(row))

    def disassembly(self, row: Ints, listed: int = 0, assembly: Assembly | None = None) -> Disassembly:
        """`assembly` is one that the row stands for. `listed` is as for `take_apart`."""
        assembly = assembly or self.assembly(row)
        if not assembly.pieces:
            return take_apart(self.packing, assembly, self.run)
        if found := self._turned.get(row.tobytes()):
            return found.for_pieces_of(assembly, listed)
        found = self.disassembler.disassembly(row, assembly, self.run.budget, listed)
        return replace(found, play=0) if self._turning else found

    @cached_property
    def _with_labels(self) -> Placements:
        return Placements(self.packing, labelled=True)

    def _rounds(self, batches: Iterator[Ints]) -> Iterator[Iterable[Ints]]:
        """The tasks to share out at once. Workers read ahead, which must not hold back a slow search's finds.

        So a round gathers batches only for as long as the last one took to judge.
        """
        if self.run.options.cluster:
            yield (task for batch in batches for task in _tasks([batch]))
            return
        judging = 0.0
        for batch in batches:
            gathered = [batch]
            rows = len(batch)
            until = time.monotonic() + self._gathers * min(judging, _LONGEST_GATHERING_SECONDS)
            while rows < _LARGEST_TASK * _TASKS_A_ROUND and time.monotonic() < until:
                if (following := next(batches, None)) is None:
                    break
                gathered.append(following)
                rows += len(following)
            started = time.monotonic()
            yield _tasks(gathered)
            judging = time.monotonic() - started


def _tasks(batches: list[Ints]) -> list[Ints]:
    size = min(sum(map(len, batches)) // _TASKS_A_ROUND + 1, _LARGEST_TASK)
    return [batch[start : start + size] for batch in batches for start in range(0, len(batch), size)]


def _with_no_pieces(rows: Ints) -> Findings:
    ones = np.ones(len(rows), np.int64)
    return Findings(rows, verdicts=LOCKED * ones, levels=0 * ones, positions=ones, left=0 * ones, examined=0)
