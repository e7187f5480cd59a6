"""Rules that say where clues stand."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Filled, Rule
from puzzles.pencil.values import Pencil


class PlacesClues(Rule):
    """A rule that no grid without clues can keep, such as one clue to each island.

    The generator finds an answer without it, and then asks it where the clues go.
    """

    @abstractmethod
    def homes(self, filled: Filled, /) -> Iterable[Sequence[Cell]]:
        """For each clue that the answer needs, the cells in which it may stand."""


def placers_of(puzzle: Pencil) -> list[PlacesClues]:
    return [rule for rule in puzzle.rules if isinstance(rule, PlacesClues)]
