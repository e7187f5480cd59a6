"""Simulated annealing of a cut: hand a few nearby cells to neighbouring pieces, and keep what scores well."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.values import extents
from solvers.families.packing.interlocking.cut_kernel import SIDES, Cut, Rules, can_spare, cells_wanting, give
from solvers.families.packing.interlocking.level_kernel import (
    RIM,
    Collisions,
    Numbers,
    Walk,
    first_separation,
    looseness,
    new_walk,
)
from solvers.families.packing.interlocking.spec import CutSpec
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, lean_kernel, popcount

_LOOSENESS_PENALTY = 0.25
# Holes raise the level, but also let the pieces go together in other ways.
_HOLE_PENALTY = 1.0
_MOST_CELLS = 4
_TRIES = 40
_FILLS_A_CUT = 5
# Effort is a count that follows the time taken, but is the same on every machine.
_EFFORT_A_PROPOSAL = 400
_EFFORT_A_PAIR = 10

_TALLY = np.dtype([("random", np.uint64), ("score", np.float64), ("effort", np.int64)])


class Chain(NamedTuple):
    """The state of one chain. `changes` lists the cells of a proposal, each with its former owner."""

    tally: NDArray[np.void]
    best: NDArray[np.uint8]
    changes: NDArray[np.uint16]
    parts: Numbers
    trail: NDArray[np.uint16]


def new_chain(cells: int, pieces: int, seed: int) -> Chain:
    return Chain(
        tally=np.array([(seed, -math.inf, 0)], _TALLY),
        best=np.zeros(cells, np.uint8),
        changes=np.zeros((_MOST_CELLS + 1, 2), np.uint16),
        parts=np.zeros(pieces, np.int64),
        trail=np.zeros(cells + 1, np.uint16),
    )


@lean_kernel
def anneal(
    cut: Cut, table: Collisions, walk: Walk, chain: Chain, temperature: float, effort: int
) -> tuple[int, int]:
    """Spend `effort`. Returns the highest level met, whose cut is `chain.best`, and the cuts judged."""
    tally = chain.tally[0]
    tally["effort"] = best_level = evaluations = 0
    while tally["effort"] < effort:
        changed = _propose(cut, table, chain)
        evaluations += 1
        tally["effort"] += _EFFORT_A_PROPOSAL + 2 * changed * len(cut.spots)
        wanting = cells_wanting(cut)
        least = tally["score"] + temperature * math.log((1 + _below(chain, 1 << 30)) / (1 << 30))
        penalty = wanting + cut.rules.hole_penalty * cut.sizes[len(cut.sizes) - 1]
        level, score = _judge(table, walk, chain, least + penalty)
        if level == 0:
            _undo(cut, table, chain, changed)
            continue
        tally["score"] = score - penalty
        if level > best_level and not wanting:
            best_level = level
            for cell in range(len(chain.best)):
                chain.best[cell] = cut.owners[cell]
    return best_level, evaluations


@lean_kernel
def stuck_neighbour(cut: Cut, table: Collisions, walk: Walk, chain: Chain) -> bool:
    """Whether a proposal is stuck. If so its cut is `chain.best`. The chain stays where it is."""
    changed = _propose(cut, table, chain)
    is_stuck = not cells_wanting(cut) and _judge(table, walk, chain, -math.inf)[0] == 0
    for cell in range(len(chain.best)):
        chain.best[cell] = cut.owners[cell]
    _undo(cut, table, chain, changed)
    return is_stuck


@inlined
def _undo(cut: Cut, table: Collisions, chain: Chain, changed: int) -> None:
    for change in range(changed - 1, -1, -1):
        give(cut, table, chain.changes[change, 0], chain.changes[change, 1])


@inlined
def _judge(table: Collisions, walk: Walk, chain: Chain, least: float) -> tuple[int, float]:
    """The cut's level and score. The level is 0 if it scores under `least`, or does not come wholly apart.

    Moves can be undone, so each side of a separation may start again from home.
    """
    chain.parts[0] = (1 << len(chain.parts)) - 1
    waiting, first_level, score = 1, 0, 0.0
    while waiting:
        waiting -= 1
        part = chain.parts[waiting]
        level, seen, leaving = first_separation(table, walk, part)
        chain.tally[0]["effort"] += _EFFORT_A_PAIR * seen * len(walk.pairs)
        if level == 0:
            return 0, score
        if first_level == 0:
            # Dead ends count, as they may grow into longer ways out. At level 1, tighter cuts score more.
            first_level = level
            score = level + math.log2(float(seen)) if level > 1 else -_LOOSENESS_PENALTY * looseness(walk)
            if score < least:
                return 0, score
        for side in (leaving, part ^ leaving):
            if popcount(side) > 1:
                chain.parts[waiting] = side
                waiting += 1
    return first_level, score


@inlined
def _propose(cut: Cut, table: Collisions, chain: Chain) -> int:
    """Walk at random and change a few cells, keeping every piece connected and large. Returns how many."""
    rules, hole = cut.rules, len(cut.sizes) - 1
    wanted = 1 + _below(chain, _MOST_CELLS)
    cell = rules.cells[_below(chain, len(rules.cells))]
    changed = 0
    for _ in range(_TRIES):
        beside = rules.steps[cell, _below(chain, SIDES)]
        giver, taker = cut.owners[cell], cut.owners[beside]
        if rules.free_holes:
            if taker > hole or _below(chain, _FILLS_A_CUT + 1) == 0:
                taker = np.uint8(hole)
            if (
                giver != taker
                and rules.takers[cell] >> taker & 1
                and (giver == hole or can_spare(cut, chain.trail, cell))
            ):
                chain.changes[changed, 0], chain.changes[changed, 1] = cell, giver
                give(cut, table, cell, np.uint16(taker))
                changed += 1
                if changed >= wanted:
                    break
            taker = cut.owners[beside]
        elif taker < hole and giver != taker:
            # A hole that is filled opens again somewhere else.
            lost = rules.hollows[_below(chain, len(rules.hollows))] if giver == hole else cell
            if lost != beside and cut.owners[lost] != hole and can_spare(cut, chain.trail, lost):
                if giver == hole:
                    chain.changes[changed, 0] = lost
                    chain.changes[changed, 1] = cut.owners[lost]
                    give(cut, table, lost, np.uint16(hole))
                    changed += 1
                chain.changes[changed, 0], chain.changes[changed, 1] = cell, giver
                give(cut, table, cell, np.uint16(taker))
                changed += 1
                if changed >= wanted:
                    break
        if taker <= hole:
            cell = beside
    return changed


@inlined
def _below(chain: Chain, bound: int) -> int:
    """A random number from 0 up to `bound`, from the high half of a linear congruential generator."""
    tally = chain.tally[0]
    tally["random"] = tally["random"] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(tally["random"] >> np.uint64(32)) * bound >> 32)


# A cool chain improves fast, and then stays at a local best. A hot one escapes those. Much hotter, it finds
# no high level at all.
COOL, HOT = 0.32, 0.385
# A larger shape needs more rounds, not longer ones, as the budget is consulted between them.
MOST_CELLS_A_ROUND = 256
_EFFORT_A_CELL = 64_000


class Annealer:
    def __init__(self, spec: CutSpec, owners: Sequence[int], seed: int, budget: Budget) -> None:
        self.table = _empty_table(spec, budget)
        self.cut = _all_holes(spec, self.table)
        self.walk = new_walk(spec.pieces)
        self.chain = new_chain(len(spec.cells), spec.pieces, seed)
        for cell, owner in enumerate(owners):
            budget.check()
            give(self.cut, self.table, np.uint16(cell), np.uint16(owner))

    @property
    def score(self) -> float:
        return float(self.chain.tally["score"][0])

    def fork(self, seed: int, budget: Budget) -> Annealer:
        """A chain that goes its own way from here. They share scratch space, so must stay on one thread."""
        budget.reserve(self.table.overlaps.nbytes, "the table of collisions")
        twin = copy.copy(self)
        twin.cut, twin.table, twin.chain = copy.deepcopy((self.cut, self.table, self.chain))
        twin.chain.tally["random"] = seed
        return twin

    def obey(self, rules: Rules) -> None:
        """Change the rules, and the score with them, as it counts the cells that small pieces want."""
        sizes = self.cut.sizes[:-1]
        before, after = (np.maximum(0, each.smallest - sizes).sum() for each in (self.cut.rules, rules))
        self.chain.tally["score"] += before - after
        self.cut = self.cut._replace(rules=rules)

    def advance(self, temperature: float = COOL, share: float = 1) -> tuple[int, bytes, int]:
        """Anneal for a share of a round.

        Returns the highest level, the first cut to have it, and how many cuts were judged.
        """
        effort = int(share * _EFFORT_A_CELL * min(len(self.cut.spots), MOST_CELLS_A_ROUND))
        level, evaluations = anneal(self.cut, self.table, self.walk, self.chain, temperature, effort)
        return level, self.chain.best.tobytes(), evaluations

    def stuck_neighbours(self, tries: int) -> list[bytes]:
        """Cuts close to the chain's that slides do not take apart."""
        found = (
            self.chain.best.tobytes()
            for _ in range(tries)
            if stuck_neighbour(self.cut, self.table, self.walk, self.chain)
        )
        return list(dict.fromkeys(found))


def _empty_table(spec: CutSpec, budget: Budget) -> Collisions:
    """A block of offsets for each pair of pieces, after a first that takes the counts nobody reads."""
    sides = [2 * side + 1 for side in extents(spec.cells)]
    block = math.prod(sides)
    blocks = math.comb(spec.pieces, 2) + 1
    budget.reserve(2 * block * blocks, "the table of collisions")
    overlaps = np.full((blocks, *sides), RIM, np.int16)
    overlaps[:, 1:-1, 1:-1, 1:-1] = 0
    centres = np.full((spec.pieces + 1, spec.pieces + 1), block // 2, np.int64)
    for number, (first, second) in enumerate(combinations(range(spec.pieces), 2), 1):
        centres[first, second] = centres[second, first] = number * block + block // 2
    return Collisions(overlaps.ravel(), centres, (sides[1] * sides[2], sides[2], 1))


def _all_holes(spec: CutSpec, table: Collisions) -> Cut:
    size = len(spec.cells)
    spots = (np.array(spec.cells) @ table.strides).astype(np.uint32)
    ranks = np.zeros(spots[-1] + 1, np.uint16)
    ranks[spots] = range(size)
    return Cut(
        owners=np.array([spec.pieces] * size + [spec.pieces + 1], np.uint8),
        sizes=np.array([0] * spec.pieces + [size], np.int64),
        spots=spots,
        members=np.tile(spots, (spec.pieces + 1, 1)),
        ranks=ranks,
        neighbours=np.array(spec.neighbours, np.uint16),
        rules=rules_within(spec, range(size)),
    )


def rules_within(spec: CutSpec, zone: Sequence[int]) -> Rules:
    """Only the cells of `zone` change hands, and the pieces need fill only their share of it."""
    neighbours = np.array(spec.neighbours)
    return Rules(
        cells=np.array(zone, np.uint16),
        steps=np.where(np.isin(neighbours, zone), neighbours, len(spec.cells)).astype(np.uint16),
        hollows=np.array(sorted(set(zone).intersection(spec.hollows)) or spec.hollows, np.uint16),
        smallest=math.ceil(spec.smallest * len(zone) / len(spec.cells)),
        takers=np.array(spec.takers, np.int64),
        free_holes=spec.start is not None,
        hole_penalty=0.0 if spec.start is None else _HOLE_PENALTY,
        fewest_holes=0,
        most_holes=len(spec.cells),
    )
