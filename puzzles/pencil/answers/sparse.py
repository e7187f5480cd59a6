"""Answers in which only some cells have a number or a letter. The others have the value 0."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from puzzles.pencil.answers.layer import Entries, strange
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.answers.playing import Look, Playing
from puzzles.pencil.figures import SHADE, Figure, ground, moved
from puzzles.pencil.geometry import Cell, cell_name, middle
from puzzles.pencil.marks import Mark
from puzzles.pencil.symbols.letters import LETTERS
from puzzles.pencil.values import Answer, Pencil


class SomeNumbers(Numbers):
    # The ways to write a cell with no number, the usual one first.
    blanks: tuple[str, ...] = ("-", ".", "x")
    blank_action = "Leave {} empty"
    blank_figures: tuple[Figure, ...] = ()

    def word(self, value: int) -> str:
        return str(value) if value else self.blanks[0]

    def instruction(self, cell: Cell, value: int) -> str:
        if value:
            return f"Put {self.word(value)} at {cell_name(cell)}"
        return self.blank_action.format(cell_name(cell))

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        yield from (Mark(cell, 0) for cell, (token, _) in tokens.items() if token in self.blanks)
        yield from super().read(
            puzzle, {at: entry for at, entry in tokens.items() if entry[0] not in self.blanks}
        )

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterable[Figure]:
        written = {cell: value for cell, value in answer.values.items() if value}
        yield from super().figures(puzzle, Answer.of(puzzle, written))
        for cell in answer.values:
            if cell not in written:
                yield from moved(self.blank_figures, middle(cell))

    def playing(self, puzzle: Pencil) -> Playing:
        playing = super().playing(puzzle)
        values = {value for values in playing.cells.values() for value in values}
        looks = {value: Look(self.word(value)) for value in values}
        looks[0] = Look(self.blank_action.replace(" {}", ""), self.blank_figures)
        return replace(playing, looks=looks, blank=0)


class NumbersOrShade(SomeNumbers):
    blanks = ("x", "X", "#")
    blank_action = "Shade {}"
    blank_figures = (ground(SHADE),)


class SomeLetters(SomeNumbers):
    """A is the value 1, B is 2, and so on."""

    blanks = ("-", ".")

    def word(self, value: int) -> str:
        return LETTERS[value - 1] if 0 < value <= len(LETTERS) else super().word(value)

    def misfit(self, value: int, allowed: range) -> str:
        if not value:
            return "a letter is missing"
        return f"{self.word(value)} is not from A to {self.word(allowed[-1])}"

    def givens(self, puzzle: Pencil) -> Mapping[Cell, int]:
        return {cell: LETTERS.index(token) + 1 for cell, token in puzzle.clues.items()}

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        for cell, (token, line) in tokens.items():
            if token in self.blanks:
                yield Mark(cell, 0)
            elif token.upper() in LETTERS:
                yield Mark(cell, LETTERS.index(token.upper()) + 1)
            else:
                raise strange(puzzle, token, line)
