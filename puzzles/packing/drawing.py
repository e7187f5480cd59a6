"""A packing and its assembly in the terminal."""

import string
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle, islice

from rich.text import Text

from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.picture_text import mark_of
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing, PlacedPiece
from puzzles.wording import printable

FRAME = "│"
_WIDTH = 100
_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
_COLOURS = (214, 117, 79, 227, 69, 209, 218, 150, 183, 180, 152, 250)
_COMPASS: dict[Cell, str] = {
    (1, 0, 0): "up",
    (-1, 0, 0): "down",
    (0, 1, 0): "south",
    (0, -1, 0): "north",
    (0, 0, 1): "east",
    (0, 0, -1): "west",
}

Painted = Mapping[Cell, tuple[str, str]]


def draw(packing: Packing, assembly: Assembly | None) -> Text:
    """Each piece has a letter and a colour. Layers stand side by side, lowest first, seen from above."""
    lattice = packing.lattice
    if assembly is None:
        marks = {cell: mark_of(lattice, cell) for cell in packing.target} | dict.fromkeys(
            packing.optional, "?"
        )
        return _framed(lattice, {cell: (mark, "none") for cell, mark in marks.items()})
    painted = dict.fromkeys(packing.target, (".", "dim"))
    legend: list[Text] = []
    letters = letters_of(lattice, assembly)
    for index, (placed, letter) in enumerate(zip(assembly.pieces, letters, strict=True)):
        style = f"black on color({_COLOURS[index % len(_COLOURS)]})"
        painted |= dict.fromkeys(placed.cells, (letter, style))
        if packing.stick_length or letter != placed.name or placed.copy is not None:
            legend.append(Text().append(letter, style).append(f" {_describe(packing, placed)}"))
    picture = _framed(lattice, painted)
    if legend:
        picture.append("\n").append(Text("\n" if packing.stick_length else "  ").join(legend))
    return picture


def draw_marked(lattice: Lattice, cells: Iterable[Cell], marks: Mapping[Cell, str]) -> Text:
    painted = {cell: (mark_of(lattice, cell), "none") for cell in cells}
    return _framed(lattice, painted | {cell: (mark, "bold reverse") for cell, mark in marks.items()})


def letters_of(lattice: Lattice, assembly: Assembly) -> list[str]:
    """A letter for each piece: its name, if that is one letter that no other has. Neighbours all differ."""
    names = [placed.name for placed in assembly.pieces]
    own = {name for name, uses in Counter(names).items() if uses == 1 and len(name) == 1 and name in _LETTERS}
    if len(names) > len(own) > len(_LETTERS) // 2:
        own = set()  # Too few letters would be left for the others.
    pool = cycle(letter for letter in _LETTERS if letter not in own)
    letter_at: dict[Cell, str] = {}
    letters = []
    for placed in assembly.pieces:
        if placed.name in own:
            letters.append(placed.name)
            continue
        taken = {letter_at.get(beside) for cell in placed.cells for beside in lattice.neighbours(cell)}
        letters.append(next((letter for letter in islice(pool, len(_LETTERS)) if letter not in taken), "@"))
        letter_at |= dict.fromkeys(placed.cells, letters[-1])
    return letters


def _describe(packing: Packing, placed: PlacedPiece) -> str:
    label = "" if placed.copy is None else f" (copy {placed.copy}, orientation {placed.orientation})"
    if not packing.stick_length:
        return f"= {printable(placed.name)}{label}"
    orientation = placed.orientation
    if orientation is None:
        orientation = packing.orientations[placed.piece].index(shape_of(packing.lattice, placed.cells))
    top, left = packing.lattice.transformed([(1, 0, 0), (0, 0, -1)], packing.turns[orientation])
    centre = packing.stick_length - 1
    offsets = [min(axis) + max(axis) - centre for axis in zip(*placed.cells, strict=True)]
    side = _COMPASS.get(tuple(max(-1, min(offset, 1)) for offset in offsets))
    place = {"up": "on top", "down": "underneath", None: "in the middle"}.get(side, f"on the {side} side")
    pose = f"typed top facing {_COMPASS[top]}, left end pointing {_COMPASS[left]}"
    return f"stick {placed.name}{label}: {place}, {pose}"


def _framed(lattice: Lattice, painted: Painted) -> Text:
    *layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*painted, strict=True))
    if not layers:
        return _strip(lattice, painted, [()], rows, columns)
    across = max(1, _WIDTH // (2 * len(columns) + 2))
    heights: list[Cell] = [(height,) for height in layers[0]]
    strips = [
        _strip(lattice, painted, heights[start : start + across], rows, columns)
        for start in range(0, len(heights), across)
    ]
    return Text("\n").join([Text().append("Layers from the bottom up, seen from above:", "dim"), *strips])


def _strip(lattice: Lattice, painted: Painted, layers: list[Cell], rows: range, columns: range) -> Text:
    # A character is twice as tall as it is wide, so squares and hexagons take two.
    padding = "" if lattice.tile == "triangle" else " "
    places = range(columns.start, columns.stop)
    lines = []
    for row in rows:
        line = Text()
        for layer in layers:
            line.append(f"{FRAME} ")
            if lattice.tile == "hex":
                first = columns.start
                if not lattice.points_up((row, first)):
                    first += 1
                    line.append(" ")
                places = range(first, columns.stop, 2)
            for column in places:
                letter, style = painted.get((*layer, row, column), (" ", "none"))
                line.append(letter + padding, style)
        lines.append(line)
    width = max(map(len, lines)) // len(layers)
    for line in lines:
        line.append(FRAME.rjust(width * len(layers) - len(line) + 1))
    rules = ["─" * (width - 1)] * len(layers)
    return Text("\n").join([Text(f"┌{'┬'.join(rules)}┐"), *lines, Text(f"└{'┴'.join(rules)}┘")])
