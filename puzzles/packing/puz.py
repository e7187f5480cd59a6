"""The `.puz` files of interlocking assemblies: a box of numbers, each naming the piece in its cell."""

import re
from itertools import islice
from math import prod

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.lattice import CUBE, Cell
from puzzles.packing.values import Packing, Piece
from puzzles.reading.text import fold, is_title
from puzzles.wording import plural, printable

_HEADER_WORDS = 6
_MOST_CHARACTERS = 4 * limits.BOX_CELLS
_LONGEST_TITLE = 1000
_FENCE = re.compile(r"(```|~~~).*")
_COMMENT = re.compile(r"#.*")
_WHOLE = re.compile(r"[0-9]{1,12}")
_DECIMAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


def read_puz(text: str) -> Packing:
    """The pieces, to be packed into the shape that they fill. (x, y, z) becomes (z, -y, x), shifted."""
    limits.enforce(len(text), _MOST_CHARACTERS, "characters for a .puz file")
    name, body = _name_and_numbers(text)
    width, depth, _ = sizes = _sizes(body)
    box = prod(sizes)
    words = body.split(maxsplit=_HEADER_WORDS + box)[_HEADER_WORDS:]
    if len(words) != box:
        found = "more" if len(words) > box else f"only {len(words):,}"
        cause = f"the box has {plural(box, 'cell')}, but {found} numbers follow the voxel dimensions"
        raise PuzzleError(cause, _line_of(body, _HEADER_WORDS + len(words) - 1))
    limits.enforce(box - words.count("0"), limits.SHAPE_CELLS, "filled cells")
    cells: dict[int, list[Cell]] = {}
    for index, word in enumerate(words):
        if word == "0":
            continue
        if piece := _whole(word, "a cell", body, _HEADER_WORDS + index):
            rows, x = divmod(index, width)
            z, y = divmod(rows, depth)
            cells.setdefault(piece, []).append((z, depth - 1 - y, x))
    pieces = tuple(Piece(str(piece), tuple(sorted(cells[piece]))) for piece in sorted(cells))
    return Packing(CUBE, tuple(cell for piece in pieces for cell in piece.cells), pieces, name=name)


def _name_and_numbers(text: str) -> tuple[str, str]:
    """Any title, and the rest as words between white space, on the lines where they were."""
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", fold(text))
    first = text.lstrip().partition("\n")[0]
    name = ""
    if first.startswith("#") or is_title(first[:_LONGEST_TITLE], "0123456789."):
        name, text = printable(first[:_LONGEST_TITLE].lstrip("#").strip()), text.replace(first, "", 1)
    return name, _COMMENT.sub("", text).replace(",", " ").replace(";", " ")


def _sizes(body: str) -> list[int]:
    header = body.split(maxsplit=_HEADER_WORDS)[:_HEADER_WORDS]
    if len(header) < _HEADER_WORDS:
        raise PuzzleError("a .puz file starts with three sizes and then three voxel dimensions", 1)
    sizes = [_whole(word, "a size", body, index) for index, word in enumerate(header[:3])]
    limits.enforce(prod(sizes), limits.BOX_CELLS, "cells in the box", _line_of(body, 0))
    for index, word in enumerate(header[3:], 3):
        if not _DECIMAL.fullmatch(word):
            raise PuzzleError(f"a voxel dimension must be a number, not {word[:30]!r}", _line_of(body, index))
    if len(set(map(float, header[3:]))) > 1:
        cause = f"the voxel dimensions {' '.join(header[3:])[:60]} differ, and only cubes are read"
        raise Unsupported(cause, _line_of(body, 3))
    return sizes


def _whole(word: str, what: str, body: str, index: int) -> int:
    if not _WHOLE.fullmatch(word):
        cause = f"{what} must be a whole number, 0 or more, not {word[:30]!r}"
        raise PuzzleError(cause, _line_of(body, index))
    return int(word)


def _line_of(body: str, index: int) -> int:
    word = next(islice(re.finditer(r"\S+", body), index, None))
    return body.count("\n", 0, word.start()) + 1
