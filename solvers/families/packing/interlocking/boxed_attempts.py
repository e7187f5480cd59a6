"""Designing pieces for a box.

Loose pieces reach a high level easily, and nearly always go in several ways. So many short rounds of
annealing each propose a cut, and few are kept. The annealer knows only whole cells, so each cut is judged
again with the box's real walls.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from puzzles.packing import Cell
from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.bodies import Grid, bodies_at
from solvers.families.packing.disassembly.values import Disassembly
from solvers.families.packing.disassembly.workspace import TooManyPositions, Workspace
from solvers.families.packing.interlocking.annealer import Annealer, rules_within
from solvers.families.packing.interlocking.attempts import CHEAP_ROUND, Candidate
from solvers.families.packing.interlocking.boxed import BoxedCut
from solvers.families.packing.interlocking.rivals import Rivals
from solvers.families.packing.question import Turning
from solvers.families.packing.turning.planner import attempt_by_turns
from solvers.runtime.budget import Budget

_ROUNDS, _ROUNDS_A_REPORT, _SHARE_OF_A_ROUND = 400, 100, 0.1
_TEMPERATURES = (0.5, 0.8, 1.2)
# The shares of the inside that attempts leave empty. More holes give higher levels, and more ways in.
_EMPTY_SHARES = (0.17, 0.22, 0.11, 0.28, 0.0)
_NEIGHBOURS = 12
_MOST_POSITIONS = 2**13
# Most cuts have another way in among their first few assemblies.
_FIRST_BATCH = 12
# Every other assembly must be searched in vain for turns, which is slow.
_MOST_RIVALS_TO_TURN = 20


def boxed_attempt(
    spec: BoxedCut, turning: Turning | None, seed: int, number: int, budget: Budget
) -> Iterator[Candidate]:
    """Cuts of rising level that go into the box in just one way. With `turning`, that way needs a turn."""
    chance = random.Random(f"{seed} {number}")
    judge = _Judge(spec, turning, seed, budget)
    chain = _chain(spec, _first_cut(spec, judge, chance), number, chance, budget)
    temperature = _TEMPERATURES[number % len(_TEMPERATURES)]
    best = evaluations = 0
    for done in range(1, _ROUNDS + 1):
        budget.check()
        rough_level, proposal, judged = chain.advance(temperature, _SHARE_OF_A_ROUND)
        evaluations += judged
        if turning:
            proposals = chain.stuck_neighbours(_NEIGHBOURS)
        else:
            is_promising = rough_level > (0 if spec.part_open else best)
            proposals = [proposal] if is_promising else []
        for cut in map(spec.with_its_box, proposals):
            if level := judge.level_of_design(cut, above=best):
                best = level
                yield Candidate(number, level, cut, evaluations)
                evaluations = 0
        if done % _ROUNDS_A_REPORT == 0:
            yield Candidate(number, evaluations=evaluations)
            evaluations = 0


def _chain(spec: BoxedCut, cut: bytes, number: int, chance: random.Random, budget: Budget) -> Annealer:
    """To the annealer, a cell of the wall that is partly open is one more hole."""
    owners = list(cut)
    for cell in spec.part_open:
        owners[cell] = spec.pieces
    if spec.wanted_holes is None:
        fewest = 0
        most = round(len(spec.inside) * _EMPTY_SHARES[number % len(_EMPTY_SHARES)])
        if not spec.is_new and number % 2:
            most = max(most, spec.holes)
    else:
        fewest = most = spec.wanted_holes
    chain = Annealer(spec, owners, chance.getrandbits(64), budget)
    rules = rules_within(spec, spec.inside)._replace(
        smallest=spec.smallest,
        hole_penalty=0.0,
        fewest_holes=fewest + len(spec.part_open),
        most_holes=min(most, len(spec.optional)) + len(spec.part_open),
    )
    chain.obey(rules)
    return chain


class _Judge:
    def __init__(self, spec: BoxedCut, turning: Turning | None, seed: int, budget: Budget) -> None:
        self._spec = spec
        self._turning = turning
        self._seed = seed
        self._budget = budget
        self._grid = Grid.of(spec.work.packing, spec.solution)
        self._rivals = Rivals(spec)
        self._seen: set[bytes] = set()

    def level_of_design(self, cut: bytes, above: int) -> int:
        """The level of a cut that is new, has one way in, and is above a level. Otherwise 0."""
        if cut in self._seen or not self._spec.allows_holes(cut):
            return 0
        self._seen.add(cut)
        if self._turning:
            return self._level_by_turns(cut, self._turning, above)
        level = self.level(cut)
        return level if level > above and not self._has_another_way(cut) else 0

    def level(self, cut: bytes) -> int:
        """It is 0 if slides leave the pieces stuck, or if they rattle too freely to be worth following."""
        shapes, bodies = bodies_at(self._grid, self._parts(cut))
        workspace = Workspace(shapes, len(bodies), self._budget, _MOST_POSITIONS)
        (finding,) = workspace.sift(bodies, np.arange(len(bodies))[None])
        try:
            return len(workspace.way_out(bodies)) if finding["verdict"] == records.SEPARABLE else 0
        except TooManyPositions:
            return 0

    def _level_by_turns(self, cut: bytes, turning: Turning, above: int) -> int:
        """It is 0 unless a cheap turn frees this assembly, and no other."""
        rivals = list(islice(self._rivals.of(cut), _MOST_RIVALS_TO_TURN + 1))
        if len(rivals) > _MOST_RIVALS_TO_TURN or (rivals and self._may_come_apart(rivals)):
            return 0
        packing = self._spec.packing(cut)

        def tried(way: bytes) -> Disassembly:
            assembly = self._spec.assembly(way)
            return attempt_by_turns(packing, turning, self._seed, CHEAP_ROUND, assembly, self._budget)

        found = tried(cut)
        if not found.turns or not found.level or found.level <= above:
            return 0
        return found.level if all(tried(rival).stuck for rival in rivals) else 0

    def _has_another_way(self, cut: bytes) -> bool:
        rivals = self._rivals.of(cut)
        size = _FIRST_BATCH
        while batch := list(islice(rivals, size)):
            if self._may_come_apart(batch):
                return True
            size *= 4
        return False

    def _may_come_apart(self, cuts: Sequence[bytes]) -> bool:
        """Whether any of some cuts may. They are judged together, which is far quicker."""
        numbers: dict[tuple[Cell, ...], int] = {}
        rows = [[numbers.setdefault(part, len(numbers)) for part in self._parts(cut)] for cut in cuts]
        shapes, bodies = bodies_at(self._grid, list(numbers))
        workspace = Workspace(shapes, self._spec.pieces, self._budget, _MOST_POSITIONS)
        verdicts = workspace.sift(bodies, np.array(rows))["verdict"]
        return bool(np.isin(verdicts, (records.SEPARABLE, records.UNKNOWN)).any())

    def _parts(self, cut: bytes) -> list[tuple[Cell, ...]]:
        """The cells of the box, and of each piece."""
        spec = self._spec
        parts: list[list[Cell]] = [[] for _ in range(spec.pieces + 1)]
        for cell in spec.inside:
            parts[cut[cell]].append(spec.work.packing.target[cell])
        return [spec.solution.pieces[0].cells, *map(tuple, parts[1:-1])]


def _first_cut(spec: BoxedCut, judge: _Judge, chance: random.Random) -> bytes:
    """The user's design, or else single cubes that can all be taken out."""
    if spec.is_new:
        for _ in range(len(spec.inside)):
            cut = [spec.pieces if owner else 0 for owner in spec.start]
            for piece, cell in enumerate(chance.sample(spec.inside, spec.pieces - 1), 1):
                cut[cell] = piece
            if judge.level(bytes(cut)):
                return bytes(cut)
    return bytes(spec.start)
