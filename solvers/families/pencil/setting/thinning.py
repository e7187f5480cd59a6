"""Taking away the clues that a unique puzzle can spare."""

import copy
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from encoders.pencil import encode
from encoders.pencil.chooser import Chooser
from puzzles.pencil import Answer, Pencil
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question
from solvers.engines.clause_solver import TooHard
from solvers.engines.sat import incremental
from solvers.families.pencil.family import FAMILY
from solvers.families.pencil.setting.attempts import Attempt, opposite
from solvers.runtime.run import Run

# A clue, by the key of its layer and its place there. Those of a group stay or go together.
Spot = tuple[str, Any]
Group = tuple[Spot, ...]


def solutions_of(puzzle: Pencil, run: Run) -> list[Answer]:
    """Up to two, from a fresh model, each checked by the rules."""
    with closing(Inquiry(FAMILY, puzzle, Question("few"), run).solutions()) as solutions:
        return list(islice(solutions, 2))


@dataclass
class Thinner:
    """`bare` is what is left of the attempt's puzzle if every clue goes that may."""

    attempt: Attempt
    bare: Pencil
    run: Run

    def groups(self, chooser: Chooser) -> list[Group]:
        """In the order to try them: those in cells first, and rare tokens last, so that a mix stays."""
        puzzle = self.attempt.puzzle
        groups: list[Group] = []
        for layer in sorted(puzzle.clue_layers, key=lambda layer: layer.key != "clues"):
            bare = self.bare[layer.key]
            loose = {at: token for at, token in puzzle[layer.key].items() if bare.get(at) != token}
            times = Counter(loose.values())
            # Clues that leave a token behind stay in their places.
            is_paired = chooser.symmetric and bare.keys().isdisjoint(loose)
            for at in sorted(loose, key=lambda at: -chooser.rng.random() * times[loose[at]]):
                if at in loose:
                    places = {at, opposite(puzzle, layer, at)} if is_paired else {at}
                    groups.append(
                        tuple((layer.key, each) for each in sorted(places) if loose.pop(each, None))
                    )
        return groups

    def without(self, groups: Iterable[Group]) -> Pencil:
        puzzle = self.attempt.puzzle
        content = {layer.key: dict(puzzle[layer.key]) for layer in puzzle.clue_layers}
        for key, at in chain.from_iterable(groups):
            del content[key][at]
        return puzzle.having(**{key: {**self.bare[key], **kept} for key, kept in content.items()})

    def spare(self, groups: Sequence[Group], conflicts: int) -> list[Group]:
        """Each, in turn, that can go after those before it, as the solver sees within so many conflicts."""
        if not groups:
            return []
        if not any(rule.is_opaque for rule in self.attempt.puzzle.rules):
            spare = self._spare_on_one_solver(groups, conflicts)
            # A rule may read from the puzzle where its clues stand, which no switch undoes.
            if self._is_unique_without(spare):
                return spare
        spare = []
        for group in groups:
            if self._is_unique_without([*spare, group]):
                spare.append(group)
        return spare

    def leaving(self, spare: Sequence[Group], density: float) -> list[Group]:
        """The first of those, as far as that share of the cells keeps a clue."""
        puzzle = self.attempt.puzzle
        surplus = len(puzzle.clues) - density * len(puzzle.cells)
        gone = []
        for group in spare:
            in_cells = sum(key == "clues" for key, _ in group)
            if in_cells <= surplus or not in_cells:
                surplus -= in_cells
                gone.append(group)
        return gone

    def _is_unique_without(self, groups: Collection[Group]) -> bool:
        return solutions_of(self.without(groups), self.run) == [self.attempt.answer]

    def _spare_on_one_solver(self, groups: Sequence[Group], conflicts: int) -> list[Group]:
        """The constraints of a group hold while its switch does. The question is whether a rival exists."""
        puzzle = self.attempt.puzzle
        encoding = encode(puzzle, traced=True, lasting=self.bare)
        model = copy.copy(encoding.model.flat)
        switches = {group: model.new_gate() for group in groups}
        switch_of = {spot: switch for group, switch in switches.items() for spot in group}
        by_index = {
            index: switch_of[place.key, place.at]
            for index, (_, place, clue, *_) in encoding.model.origins.items()
            if clue and (place.key, place.at) in switch_of
        }
        marks = encoding.unknowns.marks(self.attempt.answer)
        spare = []
        with incremental(model, self.run, by_index) as solver:
            solver.clauses.add([-literal for literal in marks])
            if not puzzle.genre.answer.on_clues:
                for literal, cells in marks.items():
                    for cell in cells:
                        if cell not in self.bare.clues and ("clues", cell) in switch_of:
                            solver.clauses.add([-switch_of["clues", cell], literal])
            untried = list(reversed(switches.values()))
            needed = set(untried)
            for group, switch in switches.items():
                untried.pop()
                if switch in needed:
                    solver.clauses.allow(conflicts)
                    try:
                        can_go = not solver.solve([*untried, -switch])
                    except TooHard:
                        can_go = False
                    if not can_go:
                        solver.clauses.add([switch])
                        continue
                    needed = set(solver.clauses.core(untried))
                solver.clauses.add([-switch])
                spare.append(group)
        return spare
