"""Answers in which each cell holds one of a few things: shading, objects, diagonals, letters and the like."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.pencil.answers.layer import CellLayer, Entries, Kind, strange
from puzzles.pencil.answers.playing import Look, Playing
from puzzles.pencil.figures import PENCIL, SHADE, Disc, Figure, ground, moved
from puzzles.pencil.geometry import Cell, cell_name, middle
from puzzles.pencil.marks import Mark
from puzzles.pencil.rows import EMPTY
from puzzles.pencil.values import Answer, Pencil


class Choice(NamedTuple):
    """`tokens` are the ways to write it in a token grid, the usual one first. {} in `action` is the cell."""

    tokens: Sequence[str]
    action: str
    word: str = ""
    figures: Sequence[Figure] = ()

    @property
    def name(self) -> str:
        """The action without its cell, as in "Put a lamp"."""
        return re.sub(r"( at| in)? \{\}", "", self.action)


NOTHING = Choice(EMPTY[::-1], "Leave {} empty")
_CLEAR = range(1)


class Choices(CellLayer):
    """A cell's value is the index of its choice. One that must stay clear, such as a black cell, has 0."""

    kind: Kind = "placing"

    def __init__(self, sentence: str, *choices: Choice, on_clues: bool = True) -> None:
        self.sentence, self.choices, self.on_clues = sentence, choices, on_clues
        self.is_boolean = len(choices) == 2
        self._all_values = range(len(choices))

    def values(self, puzzle: Pencil, cell: Cell) -> range:
        is_clear = cell in puzzle.outside or (not self.on_clues and cell in puzzle.clues)
        return _CLEAR if is_clear else self._all_values

    def can_show(self, value: int) -> bool:
        return 0 <= value < len(self.choices)

    def misfit(self, value: int, allowed: range) -> str:
        return "this cell may not be marked"

    def instruction(self, cell: Cell, value: int) -> str:
        return self.choices[value].action.format(cell_name(cell))

    def value_of(self, token: str) -> int | None:
        return next((value for value, choice in enumerate(self.choices) if token in choice.tokens), None)

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """In a whole answer, a clue that is left standing is a cell with no mark."""
        for cell, (token, line) in tokens.items():
            if (value := self.value_of(token)) is not None:
                yield Mark(cell, value)
            elif not self.is_clue(puzzle, cell, token):
                raise strange(puzzle, token, line)
            elif len(tokens) == len(puzzle.cells):
                yield Mark(cell, 0)
            else:
                raise PuzzleError(
                    f"write - in place of the clue at {cell_name(cell)} if its cell has no mark, "
                    "or ? if it is open",
                    line,
                )

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        for cell, value in answer.values.items():
            yield from moved(self.choices[value].figures, middle(cell))

    def shown(self, puzzle: Pencil, answer: Answer) -> Mapping[Cell, str]:
        chosen = {cell: self.choices[value] for cell, value in answer.values.items()}
        words = {cell: choice.word for cell, choice in chosen.items() if choice.word}
        if answer.cells and answer.lines is None:
            taken = {*answer.values, *puzzle.clues, *puzzle.outside}
            words |= {cell: "?" for cell in puzzle.cells if cell not in taken}
        return words

    def playing(self, puzzle: Pencil) -> Playing:
        givens = self.givens(puzzle)
        ranges = {cell: self.values(puzzle, cell) for cell in puzzle.cells if cell not in givens}
        cells = {cell: values for cell, values in ranges.items() if len(values) > 1}
        looks = {value: Look(choice.name, choice.figures) for value, choice in enumerate(self.choices)}
        blank = 0 if any(0 in values for values in cells.values()) else None
        return Playing(cells=cells, givens=givens, looks=looks, blank=blank)


class Shading(Choices):
    kind = "shading"

    def __init__(self, *, on_clues: bool = True) -> None:
        sentence = "Shade some cells." if on_clues else "Shade some of the cells that have no clue."
        shaded = Choice(tuple("xX#LITS"), "Shade {}", "███", [ground(SHADE)])
        super().__init__(sentence, NOTHING._replace(action="Leave {} unshaded"), shaded, on_clues=on_clues)

    def words(self, puzzle: Pencil) -> str:
        if self.on_clues and 0 < len(puzzle.numbers) < len(puzzle.cells):
            return f"{self.sentence} A cell with a number may be shaded too."
        return self.sentence


class Placing(Choices):
    """One kind of object, such as a lamp. Each character of `tokens` is a way to write it."""

    def __init__(
        self, noun: str, *figures: Figure, tokens: str = "xX#*", word: str = "*", on_clues: bool = True
    ) -> None:
        sentence = f"Put {noun}s in some {'cells' if on_clues else 'empty cells'}."
        thing = Choice(tuple(tokens), f"Put a {noun} at {{}}", word, figures or [Disc(0.28, PENCIL)])
        super().__init__(sentence, NOTHING, thing, on_clues=on_clues)
