"""Six-piece burrs and the `.burr` format.

A stick is typed lying west to east with its notches up. Its four rows are the top layer's back and front,
then the bottom layer's back and front.
"""

import re
from collections.abc import Sequence
from itertools import product

from puzzles.errors import PuzzleError, warn
from puzzles.packing.lattice import CUBE, Cell
from puzzles.packing.shapes import loose_cells
from puzzles.packing.values import STICK_LENGTHS, STICKS, Packing, Piece, slots
from puzzles.reading.text import Line, read_sheet, require_typed_size
from puzzles.wording import plural

Block = tuple[str, ...]

ROWS = COLUMNS = 4


def read_burr(text: str) -> Packing:
    require_typed_size(text, "burr")
    sheet = read_sheet(text, keys=["length"], marks="01-")
    length = sheet.keys.get("length", Line(0, "6"))
    if not re.fullmatch(r"\d{1,3}", length.text) or int(length.text) not in STICK_LENGTHS:
        raise PuzzleError("the length must be an even number from 6 to 100; write 'length: 8'", length.number)
    packing = burr(_blocks(sheet.body), int(length.text), sheet.name)
    for piece in packing.pieces:
        if loose := loose_cells(CUBE, piece.cells):
            cause = f"stick {piece.name} falls apart as typed"
            warn(cause, advice="1 is wood and 0 is cut away", pieces=[piece.name], cells=loose)
    return packing


def burr(blocks: Sequence[Block], length: int = 6, name: str = "") -> Packing:
    """Three crossing slabs, in which a cell may stay empty if it cannot be seen."""
    target = frozenset[Cell]().union(*slots(length))
    return Packing(
        lattice=CUBE,
        target=tuple(target),
        pieces=tuple(Piece(str(number), _stick(block, length)) for number, block in enumerate(blocks, 1)),
        optional=frozenset(cell for cell in target if target.issuperset(CUBE.neighbours(cell))),
        stick_length=length,
        name=name,
    )


def block_of(stick: Piece, length: int) -> Block:
    def digit(row: int, column: int) -> str:
        return "1" if typed_cell(row, column, length) in stick.cells else "0"

    return tuple("".join(digit(row, column) for column in range(COLUMNS)) for row in range(ROWS))


def fits_burr_file(packing: Packing) -> bool:
    """The format has no mark for a cell that may change."""
    return not any(piece.changeable for piece in packing.pieces)


def write_burr(packing: Packing, length: int) -> str:
    header = [f"name: {' '.join(packing.name.split())}"] if packing.name else []
    rows = [row for stick in packing.pieces for row in ("----", *block_of(stick, length))]
    return "\n".join([*header, f"length: {length}", *rows, "----", ""])


def typed_cell(row: int, column: int, length: int) -> Cell:
    """The cell of a stick that one digit of its block stands for."""
    return 1 - row // 2, row % 2, length // 2 - 2 + column


def _stick(block: Block, length: int) -> tuple[Cell, ...]:
    cut = {
        typed_cell(row, column, length)
        for row, bits in enumerate(block)
        for column, bit in enumerate(bits)
        if bit == "0"
    }
    return tuple(cell for cell in product(range(2), range(2), range(length)) if cell not in cut)


def _blocks(lines: list[Line]) -> list[Block]:
    runs: list[list[Line]] = [[]]
    for number, text in lines:
        if re.fullmatch(r"[-=_ ]+", text):
            runs.append([])
        elif re.fullmatch("[01]{4}", bits := re.sub(r"[\s,]", "", text)):
            runs[-1].append(Line(number, bits))
        else:
            raise PuzzleError(
                f"{text[:40]!r} is not a row of a stick; write four digits, 1 for wood and 0 for a gap",
                number,
            )
    runs = [run for run in runs if run]
    if len(runs) == 1 and len(runs[0]) == STICKS * ROWS:
        runs = [runs[0][start : start + ROWS] for start in range(0, STICKS * ROWS, ROWS)]
    for stick, run in enumerate(runs, 1):
        if len(run) != ROWS:
            raise PuzzleError(
                f"stick {stick} has {plural(len(run), 'row')}; write four, then ----", run[0].number
            )
    if len(runs) != STICKS:
        last = lines[-1].number if lines else 1
        raise PuzzleError(f"a burr has six sticks, but this has {len(runs)}; write ---- between them", last)
    return [tuple(line.text for line in run) for run in runs]
