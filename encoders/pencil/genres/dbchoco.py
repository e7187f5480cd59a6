from collections.abc import Mapping

from encoders.pencil import GREY, BlockSize, ClueEquals, Recipe, TwinBlocks
from encoders.pencil.layouts.dominoes import change_half, grey_halves, merged_dominoes
from puzzles.pencil import Answer, Genre, InCells, Number, Pencil, Regions, Sign
from puzzles.pencil.figures import ground
from puzzles.pencil.geometry import Point, middle
from puzzles.pencil.pzpr import Block, Board, BorderGrids, Link, Packed, Tokens, grid_lines


class GreyCells(InCells):
    def words(self, puzzle: Pencil) -> Mapping[Point, str]:
        return {middle(cell): f"░{puzzle.clues.get(cell, '░')}░" for cell in puzzle[GREY]}


class ShadedClueGrid(Block):
    """A - before a cell's number makes it grey, and the number 0 is a ?."""

    def read(self, board: Board) -> None:
        words = board.grid(board.puzzle.rows, board.puzzle.columns)
        grey = {cell: "g" for cell, word in words.items() if word.startswith("-")}
        numbers = {cell: word.removeprefix("-") for cell, word in words.items() if word != "-"}
        clues = {cell: "?" if number == "0" else number for cell, number in numbers.items()}
        board.puzzle = board.puzzle.having(clues=clues, grey=grey)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        words = {cell: token.replace("?", "0") for cell, token in puzzle.clues.items()}
        words |= {cell: "-" + words.get(cell, "") for cell in puzzle[GREY]}
        return grid_lines(words, puzzle.rows, puzzle.columns)


GENRE = Genre(
    "dbchoco",
    title="Double Choco",
    layers=[InCells(Number(unknown=True)), GreyCells(Sign("g", "a grey cell", ground("#d6d3cd")), key=GREY)],
    answer=Regions(),
    rules=[TwinBlocks(), ClueEquals(BlockSize())],
    link=Link("dbchoco", [Tokens(Packed(["", "g"], 5), GREY), Tokens()], [ShadedClueGrid(), BorderGrids()]),
    recipe=Recipe(6, answer=merged_dominoes, fit=grey_halves, moves=[change_half]),
)
