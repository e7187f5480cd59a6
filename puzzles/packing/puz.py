"""The `.puz` files of interlocking assemblies: a box of numbers, each naming the piece in its cell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from math import prod

from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.packing.lattice import CUBE, Cell
from puzzles.packing.values import Packing, Piece
from puzzles.text import Line, fold, is_title, numbered_lines, plural

_WORD = re.compile(r"[^\s,;]+")
_WHOLE = re.compile(r"[0-9]{1,12}")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def read_puz(text: str) -> Packing:
    """The pieces, to be packed into the shape that they fill. (x, y, z) becomes (z, -y, x), shifted."""
    name, words = _words(text)
    header = list(islice(words, 6))
    if len(header) < 6:
        raise PuzzleError("a .puz file starts with three sizes and then three voxel dimensions")
    width, depth, _ = sizes = [_whole(word, "a size") for word in header[:3]]
    limits.enforce(prod(sizes), limits.BOX_CELLS, "cells in the box", header[0].number)
    for number, word in header[3:]:
        if not _DECIMAL.fullmatch(word):
            raise PuzzleError(f"a voxel dimension must be a number, not {word[:30]!r}", number)
    cells: dict[int, list[Cell]] = {}
    written = filled = 0
    for cell in islice(words, prod(sizes)):
        if cell.text != "0" and (piece := _whole(cell, "a cell")):
            rows, x = divmod(written, width)
            z, y = divmod(rows, depth)
            cells.setdefault(piece, []).append((z, depth - 1 - y, x))
            filled += 1
            limits.enforce(filled, limits.SHAPE_CELLS, "filled cells", cell.number)
        written += 1
    if (extra := next(words, None)) or written < prod(sizes):
        found = "more" if extra else f"only {written:,}"
        cause = f"the box has {plural(prod(sizes), 'cell')}, but {found} numbers follow the voxel dimensions"
        raise PuzzleError(cause, extra.number if extra else None)
    pieces = tuple(Piece(str(piece), tuple(sorted(cells[piece]))) for piece in sorted(cells))
    return Packing(CUBE, tuple(cell for piece in pieces for cell in piece.cells), pieces, name=name)


def _words(text: str) -> tuple[str, Iterator[Line]]:
    """Any title, and each word after it with its line number."""
    lines = [Line(number, fold(row).strip()) for number, row in numbered_lines(text) if row.strip()]
    name = ""
    if lines and (lines[0].text.startswith("#") or is_title(lines[0].text, "0123456789.")):
        name = lines.pop(0).text.lstrip("#").strip()
    rows = (line for line in lines if not line.text.startswith("#"))
    return name, (Line(number, word[0]) for number, row in rows for word in _WORD.finditer(row))


def _whole(word: Line, what: str) -> int:
    if not _WHOLE.fullmatch(word.text):
        raise PuzzleError(f"{what} must be a whole number, 0 or more, not {word.text[:30]!r}", word.number)
    return int(word.text)
