from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from constraints import Model
from encoders.pencil import GREY, BlockSize, ClueEquals, Recipe, TwinBlocks, congruent
from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.pencil import Answer, Genre, InCells, Number, Pencil, Regions, Sign, regions_of
from puzzles.pencil.figures import ground
from puzzles.pencil.geometry import Cell, Point, edge, groups, middle
from puzzles.pencil.pzpr import Block, Board, BorderGrids, Link, Packed, Tokens, grid_lines

# The most cells of a region whose halves the generator looks for.
_LARGEST_TO_HALVE = 16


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


def _halves(region: Collection[Cell]) -> Iterator[list[Cell]]:
    """Each connected half of the region whose other half has the same shape."""
    if len(region) % 2 == 0:
        for half in map(list, combinations(sorted(region), len(region) // 2)):
            if len(groups(half)) == 1 and congruent(half, set(region).difference(half)):
                yield half


def _merged_dominoes(chooser: Chooser) -> Answer:
    if len(chooser.grid.cells) % 2:
        raise DeadEnd
    model = Model()
    laid = model.variables(chooser.grid.edges)
    for cell in chooser.grid.cells:
        model.exactly(1, [laid[edge(cell, other)] for other in chooser.grid.neighbours(cell)])
    tiling = chooser.sample(model, 0.5)
    region = {cell: frozenset(pair) for pair in laid if tiling[laid[pair]] for cell in pair}
    for a, b in chooser.shuffled(laid)[::3]:
        merged = region[a] | region[b]
        if len(merged) <= 10 and any(_halves(merged)):
            region |= dict.fromkeys(merged, merged)
    return chooser.labelling(region.values())


def _grey_halves(chooser: Chooser, answer: Answer) -> Pencil:
    grey = []
    for region in regions_of(answer):
        halves = list(_halves(region)) if len(region) <= _LARGEST_TO_HALVE else []
        if not halves:
            raise DeadEnd
        grey += chooser.rng.choice(halves)
    return chooser.blank.having(grey=dict.fromkeys(grey, "g"))


GENRE = Genre(
    "dbchoco",
    layers=[InCells(Number(unknown=True)), GreyCells(Sign("g", "a grey cell", ground("#d6d3cd")), key=GREY)],
    answer=Regions(),
    rules=[TwinBlocks(), ClueEquals(BlockSize())],
    link=Link("dbchoco", [Tokens(Packed(["", "g"], 5), GREY), Tokens()], [ShadedClueGrid(), BorderGrids()]),
    recipe=Recipe(6, answer=_merged_dominoes, fit=_grey_halves),
)
