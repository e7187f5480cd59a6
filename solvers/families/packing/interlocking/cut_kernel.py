"""A cut, and the passing of one cell from piece to piece."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.families.packing.interlocking.level_kernel import Collisions, Numbers
from solvers.runtime.kernel import inlined, lean_kernel

SIDES = 6
_VISITED = 255
_CELLS_A_HOLE = 3


class Rules(NamedTuple):
    """The `cells` that may change hands, the `steps` among them, where holes may go, and the least size.

    `takers` has a bit for each piece that may own a cell. With `free_holes`, holes come and go: each costs
    `hole_penalty`, and a cut is finished only if it has from `fewest_holes` to `most_holes`.
    """

    cells: NDArray[np.uint16]
    steps: NDArray[np.uint16]
    hollows: NDArray[np.uint16]
    smallest: int
    takers: Numbers
    free_holes: bool
    hole_penalty: float
    fewest_holes: int
    most_holes: int


class Cut(NamedTuple):
    """Which piece owns each cell. Holes belong to one more piece, and a last cell outside to yet another.

    `spots` are the cells as offsets in the table of collisions. A piece's row of `members` begins with its
    own spots, and `ranks` says where in that row each spot is.
    """

    owners: NDArray[np.uint8]
    sizes: Numbers
    spots: NDArray[np.uint32]
    members: NDArray[np.uint32]
    ranks: NDArray[np.uint16]
    neighbours: NDArray[np.uint16]
    rules: Rules


@lean_kernel
def give(cut: Cut, table: Collisions, cell: np.uint16, taker: np.uint16) -> None:
    """Change a cell's owner, and with it the collisions of the two pieces with all others."""
    giver, here = cut.owners[cell], cut.spots[cell]
    cut.sizes[giver] -= 1
    last = cut.members[giver, cut.sizes[giver]]
    cut.members[giver, cut.ranks[here]] = last
    cut.ranks[last] = cut.ranks[here]
    for piece in range(len(cut.sizes) - 1):
        giver_sense = 1 if giver < piece else -1
        taker_sense = 1 if taker < piece else -1
        lost = table.centres[giver, piece] + giver_sense * here
        gained = table.centres[taker, piece] + taker_sense * here
        for rank in range(cut.sizes[piece]):
            spot = cut.members[piece, rank]
            table.overlaps[np.uint64(lost - giver_sense * spot)] -= 1
            table.overlaps[np.uint64(gained - taker_sense * spot)] += 1
    cut.members[taker, cut.sizes[taker]] = here
    cut.ranks[here] = cut.sizes[taker]
    cut.sizes[taker] += 1
    cut.owners[cell] = taker


@inlined
def can_spare(cut: Cut, trail: NDArray[np.uint16], cell: np.uint16) -> bool:
    """Whether a cell's piece is large enough without it, and still connected."""
    owners, owner = cut.owners, cut.owners[cell]
    if cut.sizes[owner] <= cut.rules.smallest:
        return False
    # Truth values are added up below, because a branch would be mispredicted half of the time.
    touching = 0
    for side in range(SIDES):
        trail[touching] = cut.neighbours[cell, side]
        touching += owners[cut.neighbours[cell, side]] == owner
    if touching == 1:
        return True
    # Flood the piece from one of the cells that touch this one, until it has met them all.
    owners[cell] = owners[trail[0]] = _VISITED
    length, at = 1, 0
    while at < length and touching:
        for side in range(SIDES):
            beside = cut.neighbours[trail[at], side]
            touching -= beside == cell
            fresh = owners[beside] == owner
            trail[np.uint64(length)] = beside
            owners[beside] |= _VISITED * fresh
            length += fresh
        at += 1
    for at in range(length):
        owners[trail[at]] = owner
    owners[cell] = owner
    return touching == 0


@inlined
def cells_wanting(cut: Cut) -> int:
    """How many cells the pieces that are too small still need, and some for each hole too many or few."""
    holes = cut.sizes[len(cut.sizes) - 1]
    wanting = _CELLS_A_HOLE * max(0, holes - cut.rules.most_holes, cut.rules.fewest_holes - holes)
    for piece in range(len(cut.sizes) - 1):
        if cut.sizes[piece] < cut.rules.smallest:
            wanting += cut.rules.smallest - cut.sizes[piece]
    return wanting
