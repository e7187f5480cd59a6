"""Hints that a genre or a rule may give to the generator, which needs none to start with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from encoders.pencil.chooser import Chooser
from encoders.pencil.layouts.moves import USUAL_MOVES, Move
from puzzles.pencil.values import Answer, Pencil


@dataclass(frozen=True)
class Recipe:
    """The generator makes a layout and an answer, writes every clue that is true, makes `moves` until that
    puzzle is unique, and thins its clues out.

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
    # Small changes to a layout or its answer, at a place where a second solution differs.
    moves: Sequence[Move] = USUAL_MOVES
    # A puzzle that is too easy is dropped after so many changes in a row that make it no harder.
    patience: int = 20
    # Whether clues that can be spared are taken away, or the key of the one layer in which they are.
    thin: bool | str = True
    # The share of its cells that keep a clue even so, unless the puzzle is to be medium or hard.
    density: float = 0
    # Tokens that each puzzle must have in its cells, unless it is tiny or its answer is drawn.
    shows: Sequence[str] = ()
    # Whether its clues can stand alike under a half turn.
    symmetric: bool = False
