"""Black cells among regions. On puzz.link they are in none, and cut apart any that they lie across."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import inner_edges
from puzzles.pencil.pzpr.blocks import ClueGrid, EntryGrid, RoomGrid
from puzzles.pencil.pzpr.codes import BITS
from puzzles.pencil.pzpr.hidden import HiddenNumbers, missing_numbers
from puzzles.pencil.pzpr.parts import Borders, Part, Tokens, with_walls
from puzzles.pencil.symbols.symbol import WALL
from puzzles.pencil.values import Pencil

if TYPE_CHECKING:
    from puzzles.pencil.pzpr.board import Board


def _with_solids_apart(puzzle: Pencil) -> Pencil:
    pairs = chain(*inner_edges(puzzle.rows, puzzle.columns))
    return with_walls(
        puzzle, {pair for pair in pairs if puzzle.has_wall(*pair) or puzzle.blocked.intersection(pair)}
    )


class TokensAmongRooms(Tokens):
    """Clues, of which each solid one becomes a region of its own."""

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        puzzle, rest = super().read(puzzle, text)
        return _with_solids_apart(puzzle), rest


class NumbersThenSolids(Part):
    """The numbers, and then a bit for each cell if any is black."""

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        return TokensAmongRooms(BITS).read(*Tokens().read(puzzle, text))

    def write(self, puzzle: Pencil) -> str:
        white = {cell: token for cell, token in puzzle.clues.items() if cell not in puzzle.blocked}
        numbers = Tokens().write(puzzle.having(clues=white))
        if not puzzle.blocked:
            return numbers
        return numbers + Tokens(BITS).write(puzzle.having(clues=dict.fromkeys(puzzle.blocked, WALL)))


class ClueGridAmongRooms(ClueGrid):
    def read(self, board: Board) -> None:
        super().read(board)
        board.puzzle = _with_solids_apart(board.puzzle)


class NumbersAlone(ClueGrid):
    """For a genre whose address has black cells, and whose board has no way to write them."""

    def read(self, board: Board) -> None:
        super().read(board)
        if board.puzzle.blocked:
            raise PuzzleError("a pzprv3 board of this genre holds no black cells, though its address does")


# The address and the board of most genres in which each region counts up from 1.
NUMBERED_ROOMS = (
    (Borders(), NumbersThenSolids()),
    (RoomGrid(walled_since=0), NumbersAlone(), EntryGrid(), HiddenNumbers(missing_numbers)),
)
