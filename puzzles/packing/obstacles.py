"""Cheap tests that show a packing to have no assembly."""

from collections.abc import Iterable

from puzzles.packing.grid import Grid, set_bits
from puzzles.packing.lattice import Cell
from puzzles.packing.values import Packing
from puzzles.solution import Obstacle
from puzzles.wording import plural


def obstacle(packing: Packing) -> Obstacle | None:
    return area(packing) or misfit(packing) or parity(packing)


def area(packing: Packing) -> Obstacle | None:
    size = len(packing.target)
    needed = len(packing.required) if packing.hole_limit is None else size - packing.hole_limit
    least, most = packing.volumes
    if least > size:
        return Obstacle(
            "area", f"too much area: the pieces have {plural(least, 'cell')}, but the target has {size:,}"
        )
    if most < needed:
        return Obstacle(
            "area",
            f"too little area: the pieces have {plural(most, 'cell')}, but the target needs {needed:,}; "
            "mark cells that may stay empty with ?",
        )
    totals = 1 << least
    for piece in packing.pieces:
        spare = min(piece.most - piece.fewest, size)
        totals = _with_copies(totals, len(piece.cells), spare) & _below(size + 1)
    if not totals >> needed:
        span = f"{needed:,}" if needed == size else f"{needed:,} to {size:,}"
        return Obstacle("area", f"area: no choice of the pieces has the {span} cells that the target needs")
    return None


def misfit(packing: Packing) -> Obstacle | None:
    grid = Grid(packing)
    covered = 0
    for piece, shapes in zip(packing.pieces, packing.orientations, strict=True):
        if not piece.most:
            continue
        reach = 0
        for shape in set(shapes):
            reach |= grid.reach(shape)
        if piece.fewest and not reach:
            return Obstacle("misfit", f"piece {piece.name} fits nowhere in the target")
        covered |= reach
    if bare := packing.required.difference(packing.target[grid.index_at[bit]] for bit in set_bits(covered)):
        return Obstacle("uncovered", f"no piece can cover the cell {list(min(bare))}")
    return None


def parity(packing: Packing) -> Obstacle | None:
    """On a chequerboard, each piece covers more of one colour than of the other by an amount of its own."""
    if packing.lattice.tile == "hex":
        return None
    # Bit b of `reachable` stands for an excess of b - `centre`.
    reachable, centre = 1, 0
    for piece in packing.pieces:
        excess = abs(_excess(piece.cells))
        spare = min(piece.most - piece.fewest, len(packing.target))
        reachable = _with_copies(_with_copies(reachable, 2 * excess, piece.fewest), excess, 2 * spare)
        centre += excess * (piece.fewest + spare)
    lightest = _excess(packing.required) - sum(sum(cell) % 2 for cell in packing.optional)
    # Both shifts are lengthened, because one by a negative number is an error.
    from_lightest = (reachable << len(packing.target)) >> (len(packing.target) + centre + lightest)
    if from_lightest & _below(len(packing.optional) + 1):
        return None
    light = sum(sum(cell) % 2 == 0 for cell in packing.target)
    return Obstacle(
        "parity",
        f"chequerboard parity: the target has {light:,} cells of one colour and "
        f"{len(packing.target) - light:,} of the other, which the pieces cannot match",
    )


def _excess(cells: Iterable[Cell]) -> int:
    return sum(1 - 2 * (sum(cell) % 2) for cell in cells)


def _below(bit: int) -> int:
    return (1 << bit) - 1


def _with_copies(totals: int, size: int, copies: int) -> int:
    """The totals, as bits, that are reached by adding up to `copies` times `size`."""
    bundle = 1
    while copies > 0:
        totals |= totals << size * min(bundle, copies)
        copies -= bundle
        bundle *= 2
    return totals
