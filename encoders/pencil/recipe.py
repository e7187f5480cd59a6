"""Hints that a genre or a rule may give to the generator, which needs none to start with."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from encoders.pencil.chooser import Chooser
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Filled, Rule
from puzzles.pencil.values import Answer, Pencil


@dataclass(frozen=True)
class Recipe:
    """The generator makes a layout and an answer, writes every clue that is true, and thins those out.

    A layout is a puzzle with no numbers yet: its regions, its walls, the places of its islands. In a layer
    where it has tokens, clues go only in those places. Any hint may raise `DeadEnd`, to start again.
    """

    # The size of a puzzle for which none is asked.
    side: int = 7
    # A random layout, for which the solver then finds an answer.
    layout: Callable[[Chooser], Pencil] | None = None
    # Or else a random answer, where one can be made more quickly or better than the solver would.
    answer: Callable[[Chooser], Answer] | None = None
    # A layout that suits an answer, also one that the setter has drawn.
    fit: Callable[[Chooser, Answer], Pencil] | None = None
    # How many of its cells or lines the solver tries to mark in a random answer.
    share: float = 0.5
    # Whether clues that can be spared are taken away.
    thin: bool = True
    # Whether its clues can stand alike under a half turn.
    symmetric: bool = False
    # Whether the cells that a layout leaves outside its regions are added to them, or stay as holes.
    grow: bool = True


class PlacesClues(Rule):
    """A rule that no grid without clues can keep, such as one clue to each island.

    The generator finds an answer without it, and then asks it where the clues go.
    """

    @abstractmethod
    def clue_cells(self, filled: Filled, rng: Random, /) -> list[Cell]: ...
