"""Hints for a target in which some pieces have been put."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from puzzles.packing.answers import without_labels
from puzzles.packing.values import Assembly, Packing, PlacedPiece
from solvers.core.hints import Attempt
from solvers.runtime.budget import Budget


class StartedAssembly(Attempt[Packing, Assembly, PlacedPiece]):
    step_noun = "piece"
    any_order = True

    def steps_of(self, solution: Assembly) -> Sequence[PlacedPiece]:
        return without_labels(self.puzzle, solution).pieces

    def made_of(self, steps: Sequence[PlacedPiece]) -> Assembly:
        return Assembly(tuple(sorted(self._dealt(steps))))

    def name(self, step: PlacedPiece) -> str:
        return f"piece {step.name} at {list(step.cells[0])}"

    def instruction(self, kept: Sequence[PlacedPiece], step: PlacedPiece, budget: Budget) -> str:
        return f"Put piece {step.name} on {' '.join(str(list(cell)) for cell in step.cells)}."

    def next_step(self, kept: Sequence[PlacedPiece], completion: Assembly) -> PlacedPiece:
        """The piece on the first empty cell, under a name that the player still has in hand."""
        taken = {placed.cells for placed in kept}
        step = min(
            (placed for placed in completion.pieces if placed.cells not in taken), key=attrgetter("cells")
        )
        return self._dealt([*kept, step])[-1]

    def _dealt(self, steps: Sequence[PlacedPiece]) -> list[PlacedPiece]:
        """Equal pieces are interchangeable, so each takes a name in hand, and first one that is due."""
        pieces = self.puzzle.pieces
        used = Counter[int]()
        dealt = []
        alike = {entry: kind.entries for kind in self.puzzle.kinds for entry in kind.entries}

        def unsuitability(entry: int) -> tuple[bool, bool]:
            return used[entry] >= pieces[entry].most, used[entry] >= pieces[entry].fewest

        for step in steps:
            if step.piece not in alike:
                dealt.append(step)
                continue
            # Of names that suit equally, the step's own is kept.
            entry = min([step.piece, *alike[step.piece]], key=unsuitability)
            used[entry] += 1
            dealt.append(step._replace(piece=entry, name=pieces[entry].name))
        return dealt
