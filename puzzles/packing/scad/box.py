"""puzzlecad's `packing_box`. Its outermost cells are the walls, which have a thickness of their own."""

import re
from fractions import Fraction
from itertools import product

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.lattice import Cell
from puzzles.packing.scad.calls import BoxCall
from puzzles.packing.scad.parts import notes_of, rows_of
from puzzles.packing.values import extents
from puzzles.packing.walls import Box

# puzzlecad leaves a gap in a wall for any other mark. A + is a wall that can be seen through.
_WALL_MARKS = "xo+"
_CUTS = {"circle": "a round opening (circle=)", "components": "a diagonal opening (components=)"}
_NUMBER = re.compile(r"\d{1,9}(\.\d{0,20})?|\.\d{1,20}")


class UnheldBox(Unsupported):
    """Its cause says what the box has that a `Box` cannot."""


def box_of(call: BoxCall) -> Box:
    scale = _lengths(call.scale, "$burr_scale")
    thickness = _lengths(call.thickness, "$box_wall_thickness")
    if call.engraving >= min(thickness):
        raise UnheldBox("lettering that may cut through a wall")
    marks = _marks(call)
    size = tuple(side - 2 for side in extents(tuple(marks)))
    inside = set(product(*(range(1, side + 1) for side in size)))
    room = tuple(cell for cell in inside if marks[cell] == ".")
    if not room or tuple(extents(room)) != size:
        raise UnheldBox("an inside that does not reach each of its walls")
    are_cubes = len(set(scale)) == 1
    if not are_cubes and (scale[1] != scale[2] or size[0] > 1):
        raise UnheldBox("cells that are neither cubes nor one layer of squares")
    gaps = {cell for cell, mark in marks.items() if cell not in inside and mark not in _WALL_MARKS}
    # A third of a cell has no exact decimal in millimetres.
    ratios = (across / side for across, side in zip(thickness, scale, strict=True))
    wall = tuple(ratio.limit_denominator(10**9) for ratio in ratios)
    return Box(size, wall, frozenset(gaps), filled=frozenset(inside.difference(room)), tilts=are_cubes)


def _lengths(text: str, name: str) -> list[Fraction]:
    """A number or a vector of puzzlecad's, along our three axes."""
    numbers = text[1:-1].split(",") if text.startswith("[") and text.endswith("]") else [text] * 3
    if len(numbers) != 3 or not all(_NUMBER.fullmatch(number) and Fraction(number) for number in numbers):
        raise UnheldBox(f"a {name} that is no plain length")
    return [Fraction(number) for number in reversed(numbers)]


def _marks(call: BoxCall) -> dict[Cell, str]:
    if not isinstance(call.spec, list) or not all(isinstance(layer, str) for layer in call.spec):
        raise UnheldBox("a shape that is no literal list of strings")
    limits.enforce(sum(map(len, call.spec)), limits.BOX_CELLS, "characters in a box", call.line)
    layers = [rows_of(layer) for layer in call.spec]
    sizes = {(len(layer), len(row)) for layer in layers for row in layer}
    if len(sizes) != 1 or 0 in min(sizes):
        raise UnheldBox("rows or layers of unequal size")
    marks: dict[Cell, str] = {}
    for z, layer in enumerate(layers):
        for row, cells in enumerate(reversed(layer)):
            for x, (mark, notes) in enumerate(cells):
                _require_whole_cell(mark, notes, call.line)
                marks[z, row, x] = mark
    return marks


def _require_whole_cell(mark: str, notes: str, line: int) -> None:
    if not re.fullmatch("[a-z+.]", mark):
        raise UnheldBox(f"the mark {mark!r}")
    for key, cut in _CUTS.items():
        if re.search(rf"(^|,){key}=", notes):
            raise UnheldBox(cut)
    try:
        notes_of(notes, line)
    except PuzzleError:
        raise UnheldBox(f"the annotation {notes[:30]!r}") from None


def box_layers(box: Box) -> list[str]:
    """The strings of a `packing_box`. A flat box gets a floor and a lid, which keep its pieces flat."""
    if box.fineness > 1:
        raise Unsupported(
            "puzzlecad's packing_box has openings of whole cells, and this box has finer ones; "
            "export it to STL or 3MF"
        )
    solid = set(box.cells)
    *height, depth, width = (side + 2 for side in box.size)

    def drawn(*layer: int) -> str:
        rows = ([(*layer, row, column) in solid for column in range(width)] for row in reversed(range(depth)))
        return "|".join("".join("x" if is_solid else "." for is_solid in row) for row in rows)

    if height:
        return [drawn(layer) for layer in range(height[0])]
    lid = ["x" * width, *["x" + "+" * (width - 2) + "x"] * (depth - 2), "x" * width]
    return ["|".join(["x" * width] * depth), drawn(), "|".join(lid)]
