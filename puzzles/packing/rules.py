"""Whether an assembly obeys a packing's rules. This knows no placement table and no engine."""

from collections import Counter
from functools import lru_cache

from puzzles.packing.lattice import Cell
from puzzles.packing.shapes import shape_of
from puzzles.packing.values import Assembly, Packing, PlacedPiece
from puzzles.wording import plural

# A long listing checks the same few thousand placed pieces again and again.
_shape_of = lru_cache(maxsize=2**15)(shape_of)


def fault(packing: Packing, assembly: Assembly) -> str | None:
    """The first rule that a whole assembly breaks, if any."""
    if broken := partial_fault(packing, assembly):
        return broken
    used = Counter(placed.piece for placed in assembly.pieces)
    for index, piece in enumerate(packing.pieces):
        if used[index] < piece.fewest:
            return f"piece {piece.name} is used {plural(used[index], 'time')}, but needs {piece.fewest}"
    filled = {cell for placed in assembly.pieces for cell in placed.cells}
    if empty := packing.required - filled:
        return f"{list(min(empty))} is left empty"
    holes = len(packing.target) - len(filled)
    if packing.hole_limit is not None and holes > packing.hole_limit:
        return f"{plural(holes, 'cell')} left empty, but the limit is {packing.hole_limit}"
    return None


def partial_fault(packing: Packing, assembly: Assembly) -> str | None:
    """The first rule that a partly filled target has already broken, if any."""
    filled: set[Cell] = set()
    for placed in assembly.pieces:
        if broken := _piece_fault(packing, placed):
            return f"piece {placed.name} {broken}"
        if not filled.isdisjoint(placed.cells):
            return f"piece {placed.name} overlaps another at {list(min(filled.intersection(placed.cells)))}"
        filled.update(placed.cells)
    for index, copies in Counter(placed.piece for placed in assembly.pieces).items():
        piece = packing.pieces[index]
        if copies > piece.most:
            return f"piece {piece.name} is used {plural(copies, 'time')}, but the most is {piece.most}"
    labels = [(placed.piece, placed.copy) for placed in assembly.pieces if placed.copy is not None]
    return "one copy of a piece is used twice" if len(set(labels)) < len(labels) else None


def completes(packing: Packing, assembly: Assembly, started: Assembly) -> bool:
    """Whether each started piece, or one that is interchangeable with it, is where it was put."""
    kind_of = {entry: index for index, kind in enumerate(packing.kinds) for entry in kind.entries}
    placed = {(kind_of[each.piece], each.cells, each.colours) for each in assembly.pieces}
    return all((kind_of[each.piece], each.cells, each.colours) in placed for each in started.pieces)


def _piece_fault(packing: Packing, placed: PlacedPiece) -> str | None:
    if not 0 <= placed.piece < len(packing.pieces):
        return "is not in this puzzle"
    for cell in placed.cells:
        if cell not in packing.cell_index:
            return f"sticks out of the target at {list(cell)}"
    shapes = packing.orientations[placed.piece]
    if placed.orientation is not None:
        shapes = shapes[placed.orientation : placed.orientation + 1] if placed.orientation >= 0 else ()
    if not placed.cells or _shape_of(packing.lattice, placed.cells, placed.colours) not in shapes:
        return "does not have its own shape, turned as the rules allow"
    if placed.copy is not None and not 0 <= placed.copy < packing.pieces[placed.piece].most:
        return f"has no copy {placed.copy}"
    for cell, colour in zip(placed.cells, placed.colours, strict=False):
        if not packing.colour_fits(colour, cell):
            return f"has a colour that is not allowed at {list(cell)}"
    return None
