"""A variant sudoku as other programs see it: one grid and a list of rules, with no genre."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil.genre import Genre
from puzzles.pencil.geometry import Cell
from puzzles.pencil.keys import DIGITS
from puzzles.pencil.layers.listed import BARE, Listed
from puzzles.pencil.layers.rooms import box_that_fits
from puzzles.pencil.values import Pencil


class Kin(NamedTuple):
    """The genres that a sheet can hold, beside the one with boxes."""

    irregular: Genre
    plain: Genre
    caged: Genre


class Item(NamedTuple):
    """A line of a .pencil file."""

    key: str
    cells: tuple[Cell, ...]
    token: str = BARE


@dataclass
class Sheet:
    """`size` is the largest number. Unless `rows` and `columns` are given, it is each of them too."""

    size: int
    name: str = ""
    has_boxes: bool = True
    regions: list[list[Cell]] = field(default_factory=list)
    givens: dict[Cell, int] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    switches: set[str] = field(default_factory=set)
    rows: int = 0
    columns: int = 0

    def __post_init__(self) -> None:
        if self.size < 1:
            raise PuzzleError("this grid has no cells")
        limits.enforce(self.size, limits.SETTERS_SIDE, "cells on a side")
        self.rows, self.columns = self.rows or self.size, self.columns or self.size

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns

    @classmethod
    def of(cls, puzzle: Pencil, boxed: Genre, kin: Kin, program: str) -> "Sheet":
        if puzzle.genre not in (boxed, *kin) or puzzle.digits > limits.SETTERS_SIDE:
            raise Unsupported(f"{program} has no {puzzle.rows}x{puzzle.columns} {puzzle.genre.name}")
        sheet = cls(puzzle.digits, puzzle.name, puzzle.genre.has_layer("boxes"))
        sheet.rows, sheet.columns = puzzle.rows, puzzle.columns
        sheet.switches = {key for key, value in puzzle.settings.items() if value == "yes"}
        if puzzle.genre == kin.caged:
            for room in puzzle.rooms:
                sheet.add("cage", room, puzzle.clues.get(room[0], BARE))
        else:
            sheet.givens, sheet.regions = puzzle.numbers, puzzle.rooms
        if any(len(region) != sheet.size for region in sheet.regions):
            raise Unsupported(f"in {program}, each region has a cell for every number")
        for layer in puzzle.layers[len(puzzle.genre.layers) :]:
            sheet.items += [Item(layer.key, at, token) for at, token in puzzle[layer.key].items()]
        return sheet

    def add(self, key: str, cells: Iterable[Cell], token: object = BARE) -> None:
        self.items.append(Item(key, tuple(cells), str(token)))

    def has(self, key: str) -> bool:
        return any(item.key == key for item in self.items)

    @property
    def is_usual(self) -> bool:
        """Whether each row and column has every number."""
        return self.rows == self.columns == self.size

    @property
    def box(self) -> tuple[int, int]:
        """The height and width of a box. Where none fits, it is one cell, which adds no rule."""
        return box_that_fits(self.size, self.rows, self.columns) or (1, 1)

    @property
    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    @property
    def diagonals(self) -> tuple[tuple[Cell, Cell], tuple[Cell, Cell]]:
        """The corners of the falling one, and of the rising one."""
        last = self.rows - 1
        return ((0, 0), (last, last)), ((0, last), (last, 0))

    @property
    def usual_numbers(self) -> dict[str, int]:
        """What a line means if it is given no number."""
        return {"whisper": (self.size + 1) // 2, "lockout": self.size // 2, "modular": 3}

    def box_of(self, cell: Cell) -> int:
        height, width = self.box
        return cell[0] // height * (self.columns // width) + cell[1] // width

    def ray(self, outer: Cell, first: Cell) -> list[Cell]:
        """The cells in line from a place outside the grid."""
        down, across = first[0] - outer[0], first[1] - outer[1]
        cells = ((first[0] + n * down, first[1] + n * across) for n in range(self.size))
        return [cell for cell in cells if cell in self]

    def puzzle(self, boxed: Genre, kin: Kin) -> Pencil:
        genre = boxed if self.has_boxes else kin.plain
        regions = {cell: number for number, region in enumerate(self.regions) for cell in region}
        is_one_layout = sum(map(len, self.regions)) == len(regions) == self.rows * self.columns
        settings = {} if self.is_usual else {DIGITS.name: str(self.size)}
        if not self.has_boxes and is_one_layout:
            blank = Pencil(kin.irregular, self.rows, self.columns, {"regions": regions}, settings)
            extras = []
        else:
            blank = Pencil(genre, self.rows, self.columns, settings=settings)
            extras = [Item("extra", tuple(region)) for region in self.regions]
        content = {**blank.content, "clues": self.givens, **self._content(blank, [*self.items, *extras])}
        switched = settings | dict.fromkeys(sorted(self.switches), "yes")
        return Pencil(blank.genre, self.rows, self.columns, content, switched, self.name)

    def _content(self, blank: Pencil, items: Sequence[Item]) -> dict[str, dict[tuple[Cell, ...], str]]:
        content: dict[str, dict[tuple[Cell, ...], str]] = {}
        for key, cells, token in items:
            layer = blank.genre.layer(key)
            assert isinstance(layer, Listed)
            at = layer.standard(cells)
            if not layer.is_place(blank, at):
                raise PuzzleError(f"the {key} {layer.where(at)} needs {layer.shape}")
            meant = BARE if token == str(self.usual_numbers.get(key)) else token
            if content.setdefault(key, {}).setdefault(at, meant) != meant:
                raise PuzzleError(f"there are two different clues of {key} {layer.where(at)}; keep one")
        return content


def unknown_rules(names: Iterable[str]) -> PuzzleError:
    listed = ", ".join(repr(name[:30]) for name in sorted(set(names))[:10])
    return PuzzleError(f"this puzzle has a rule that we do not know: {listed}")
