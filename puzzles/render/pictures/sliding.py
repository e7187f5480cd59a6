"""Sliding blocks and Sokoban levels: a floor, and separate pieces that a page can move."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from puzzles.blocks import Blocks, Slides
from puzzles.blocks.values import GAP, WALL, shape_of
from puzzles.cells import Cell, cells_by_mark
from puzzles.render.pictures.layout import SLOT, legible, lines, stack
from puzzles.render.pictures.palette import ink_on
from puzzles.render.pictures.svg import INK, PAPER, Picture, element, label, polyline, stroke
from puzzles.sokoban import Sokoban, Walk

CELL = 48
RIM = 8
_FRAME, _TRAY, _FLOOR = "#54453a", "#d9cfba", "#f3e9d2"
_RED = "#c5302a"
_WOOD = "#d9a05b"
_GREEN = "#009e73"
_BLUE = "#0072b2"
# The palette without its reds, which mark the blocks that must go home.
_COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#0072b2", "#cc79a7", "#ccddaa", "#7a4a21", "#004488")
_GOAL_SCALE = 0.55
_LETTERS_A_WORD = 10


class Piece(NamedTuple):
    """`markup` draws it where it starts."""

    name: str
    cells: tuple[Cell, ...]
    markup: str


class Scene(NamedTuple):
    floor: Picture
    pieces: list[Piece]

    def picture(self) -> Picture:
        body = self.floor.body + "".join(piece.markup for piece in self.pieces)
        return Picture(self.floor.width, self.floor.height, body)


def blocks_picture(puzzle: Blocks, plan: Slides | None = None) -> Picture:
    start = blocks_scene(puzzle).picture()
    goal = goal_picture(puzzle).scaled(_GOAL_SCALE)
    pair = stack([start, stack([*lines("Goal", goal.width, 14), goal], 2)], 8)
    moves = [str(move).replace(" ", "\N{NO-BREAK SPACE}") for move in plan.moves] if plan else []
    return _over_moves(pair, ", ".join(moves))


def goal_picture(puzzle: Blocks) -> Picture:
    pieces = [_block(name, cells, _RED) for name, cells in puzzle.homes.items()]
    return Scene(blocks_scene(puzzle).floor, pieces).picture()


def blocks_scene(puzzle: Blocks) -> Scene:
    return tray_scene(puzzle.rows, puzzle.homes)


def tray_scene(rows: Sequence[str], homes: Mapping[str, Sequence[Cell]]) -> Scene:
    """It need not be a puzzle yet."""
    height, width = len(rows), len(rows[0])
    frame = element("rect", width=width * CELL + 2 * RIM, height=height * CELL + 2 * RIM, rx=10, fill=_FRAME)
    marks = cells_by_mark(rows)
    blocks = {name: marks[name] for name in sorted(marks) if name not in (WALL, GAP)}
    body = (
        frame
        + _squares(list(product(range(height), range(width))), _TRAY)
        + _squares(marks.get(WALL, ()), _FRAME)
        + _squares([cell for cells in homes.values() for cell in cells], "#e5a99c")
    )
    shapes = list(dict.fromkeys(shape_of(cells) for name, cells in blocks.items() if name not in homes))
    pieces = []
    for name, cells in blocks.items():
        colour = _RED if name in homes else _COLOURS[shapes.index(shape_of(cells)) % len(_COLOURS)]
        pieces.append(_block(name, cells, colour))
    return Scene(Picture(width * CELL + 2 * RIM, height * CELL + 2 * RIM, body), pieces)


def sokoban_picture(level: Sokoban, walk: Walk | None = None) -> Picture:
    letters = walk.lurd if walk else ""
    words = [letters[first : first + _LETTERS_A_WORD] for first in range(0, len(letters), _LETTERS_A_WORD)]
    return _over_moves(sokoban_scene(level).picture().scaled(2 / 3), " ".join(words))


def sokoban_scene(level: Sokoban) -> Scene:
    return warehouse_scene(level.rows, level.floor | level.goals | level.boxes)


def warehouse_scene(rows: Sequence[str], floor: Collection[Cell]) -> Scene:
    """The keeper is the first piece. It need not be a level yet."""
    marks = cells_by_mark(rows)

    def cells_with(wanted: str) -> list[Cell]:
        return sorted(cell for mark in wanted for cell in marks.get(mark, ()))

    goals = cells_with(".*+")
    body = _squares(floor, _FLOOR) + _squares(cells_with("#"), _FRAME)
    for cell in goals:
        x, y = _centre(cell)
        body += element("circle", cx=x, cy=y, r=8, fill="none", stroke=_GREEN, stroke_width=4)
    pieces = [Piece("keeper", (cell,), _keeper(cell)) for cell in cells_with("@+")]
    pieces += [Piece("box", (cell,), _box(cell, cell in goals)) for cell in cells_with("$*")]
    return Scene(Picture(max(map(len, rows)) * CELL + 2 * RIM, len(rows) * CELL + 2 * RIM, body), pieces)


def _keeper(cell: Cell) -> str:
    x, y = _centre(cell)
    eyes = "".join(element("circle", cx=x + side, cy=y - 4, r=3.5, fill=PAPER) for side in (-6, 6))
    return element("circle", cx=x, cy=y, r=17, fill=_BLUE) + eyes


def _box(cell: Cell, is_home: bool) -> str:
    """A box on a goal has a ring for its cross, so that colour is not the only sign. A page swaps them."""
    x, y = _centre(cell)
    cross = polyline([(x - 11, y - 11), (x + 11, y + 11)]) + polyline([(x - 11, y + 11), (x + 11, y - 11)])
    ring = element("circle", cx=x, cy=y, r=8, fill="none", stroke=PAPER, stroke_width=4)
    loose = _slab(cell, 1, 1, _WOOD) + stroke(cross, INK, 3, opacity=0.45)
    return loose + element("g", _slab(cell, 1, 1, _GREEN), ring, data_home="", opacity=int(is_home))


def _block(name: str, cells: tuple[Cell, ...], colour: str) -> Piece:
    """Rounded slabs over each cell, pair and square of the block merge into its shape."""
    slabs = []
    for (row, column), height, width in product(cells, (1, 2), (1, 2)):
        if all(cell in cells for cell in product(range(row, row + height), range(column, column + width))):
            slabs.append(_slab((row, column), height, width, colour))
    rows, columns = zip(*cells, strict=True)
    is_rectangle = len(cells) == len(set(rows)) * len(set(columns))
    left, top = _centre(cells[0])
    right, bottom = _centre(cells[-1] if is_rectangle else cells[0])
    text = label(name, ((left + right) / 2, (top + bottom) / 2), 20, ink_on(colour), 600)
    return Piece(name, cells, "".join(slabs) + text)


def _slab(cell: Cell, height: int, width: int, colour: str) -> str:
    x, y = RIM + cell[1] * CELL + 3, RIM + cell[0] * CELL + 3
    return element("rect", x=x, y=y, width=width * CELL - 6, height=height * CELL - 6, rx=7, fill=colour)


def _squares(cells: Collection[Cell], colour: str) -> str:
    """One path, so that no seam shows between them."""
    outlines: Iterable[str] = (
        f"M{RIM + column * CELL} {RIM + row * CELL}h{CELL}v{CELL}h-{CELL}z" for row, column in sorted(cells)
    )
    return element("path", d="".join(outlines), fill=colour) if cells else ""


def _centre(cell: Cell) -> tuple[float, float]:
    return RIM + (cell[1] + 0.5) * CELL, RIM + (cell[0] + 0.5) * CELL


def _over_moves(picture: Picture, moves: str) -> Picture:
    if not moves:
        return picture
    width = max(picture.width, SLOT)
    return stack([picture, stack(lines(moves, width, max(13, legible(width)), most=200), 0)], 10)
