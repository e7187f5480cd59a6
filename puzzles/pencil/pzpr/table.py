"""A block of a pzprv3 board in which one token may stand for both a clue and a value."""

from collections import Counter
from collections.abc import Collection, Mapping

from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import SIDES, Cell
from puzzles.pencil.layers.outside import Margin
from puzzles.pencil.pzpr.blocks import Block, EntryGrid, grid_lines
from puzzles.pencil.pzpr.board import Board
from puzzles.pencil.pzpr.holes import with_holes
from puzzles.pencil.symbols.symbol import WALL

# A cell's clue or "", and its value if it has one.
Meaning = tuple[str, int | None]
_NO_NUMBER = ("-", "-1")


class TableGrid(Block):
    """The cells by a table of their tokens, and any margins above them and on their left.

    `notes` are a player's tokens that give no value. `no_number` and `corner` are written in the margins.
    """

    def __init__(
        self,
        meanings: Mapping[str, Meaning],
        *,
        notes: Collection[str] = (),
        no_number: str = ".",
        corner: str = ".",
    ) -> None:
        self._meanings, self._notes = meanings, notes
        self._no_number, self._corner = no_number, corner

    def read(self, board: Board) -> None:
        puzzle = board.puzzle
        spots, depth = _frame(puzzle)
        tokens = board.grid(puzzle.rows + depth, puzzle.columns + depth, (-depth, -depth))
        # A player may tick a number off with c.
        numbers = {at: tokens.pop(cell).lstrip("c") for at, cell in spots.items() if cell in tokens}
        clues = {}
        for cell, token in tokens.items():
            if cell not in puzzle:
                if token != self._corner:
                    raise PuzzleError(f"{token[:20]!r} stands in a corner of the margins")
            elif token in self._notes:
                board.noted.append(cell)
            elif token in self._meanings:
                clues[cell], value = self._meanings[token]
                if value is not None:
                    board.values[cell] = value
            else:
                raise board.strange(token)
        board.puzzle = self.with_clues(
            puzzle.having(margins={at: each for at, each in numbers.items() if each not in _NO_NUMBER}),
            {cell: clue for cell, clue in clues.items() if clue},
        )

    def with_clues(self, puzzle: Pencil, clues: Mapping[Cell, str]) -> Pencil:
        return puzzle.having(clues=clues)

    def clues_of(self, puzzle: Pencil) -> Mapping[Cell, str]:
        return puzzle.clues

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        spots, depth = _frame(puzzle)
        tokens = {cell: puzzle.margins.get(at, self._no_number) for at, cell in spots.items()}
        tokens[-1, -1] = self._corner
        exact = {meaning: token for token, meaning in self._meanings.items()}
        by_clue = {clue: token for token, (clue, _) in reversed(list(self._meanings.items())) if clue}
        clues = self.clues_of(puzzle)
        for cell in puzzle.cells:
            clue = clues.get(cell, "")
            tokens[cell] = exact.get((clue, answer.values.get(cell))) or by_clue.get(clue, ".")
        return grid_lines(tokens, puzzle.rows + depth, puzzle.columns + depth, (-depth, -depth))


class TableGridWithHoles(TableGrid):
    """Its table has a hole as the clue #."""

    def with_clues(self, puzzle: Pencil, clues: Mapping[Cell, str]) -> Pencil:
        holes = {cell for cell, clue in clues.items() if clue == WALL}
        others = {cell: clue for cell, clue in clues.items() if clue != WALL}
        return with_holes(puzzle, holes).having(clues=others)

    def clues_of(self, puzzle: Pencil) -> Mapping[Cell, str]:
        return {**puzzle.clues, **dict.fromkeys(puzzle.outside, WALL)}


class EntriesBesideClues(EntryGrid):
    """It follows a `TableGrid`. What a player has entered on a clue does not count there."""

    def read(self, board: Board) -> None:
        printed = dict(board.values)
        super().read(board)
        board.values |= printed


def _frame(puzzle: Pencil) -> tuple[dict[Margin, Cell], int]:
    """Where each place of the margins stands, and their depth. A line's first place is nearest the grid."""
    if not puzzle.genre.has_layer("margins"):
        return {}, 0
    spots = {}
    depths = Counter[tuple[bool, int]]()
    for side, index in puzzle.genre.clue_layer("margins").places(puzzle):
        line = side in SIDES[:2], index
        depths[line] += 1
        spots[side, index] = (-depths[line], index) if side in SIDES[:2] else (index, -depths[line])
    return spots, max(depths.values())
