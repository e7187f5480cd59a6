"""`repair` against every way to cut and grow a few small flat pieces."""

from itertools import combinations, product

import solvers
from puzzles.graphs import components
from puzzles.packing import SQUARE, Packing, Piece
from puzzles.packing.toml_writer import write_packing
from tests.crosscheck.case import Check
from tests.support import brute_slides
from tests.support.solids import random_piece


def _repair(trial):
    """The case's own puzzle goes together as a rule, so this draws one that is spoiled."""
    rng = trial.rng
    design = _spoiled(rng)
    keep = [piece.name for piece in design.pieces if rng.random() < 0.1]
    apart = rng.random() < 0.15
    result = solvers.repair(design, keep=keep, separable=apart, workers=1)
    what = f"the repair, with {keep=} and {apart=}, of\n{write_packing(design)}"
    found = None if result.changes is None else len(result.changes)
    trial.expect(what, found, fewest_changes(design, keep, apart))
    trial.reach("no repair" if found is None else "a repair")
    for repair in result.alternatives or ():
        changes = repair.changes
        cut_away = sum(change.to is None for change in changes)
        filled = {cell for placed in repair.solution.pieces for cell in placed.cells}
        trial.require(len(changes) == found, f"{what} has an alternative of another length")
        trial.require(len(design.required - filled) <= cut_away, f"{what} leaves a gap that no cut pays for")
        trial.expect(what, [set(piece.cells) for piece in repair.packing.pieces], applied(design, changes))
        if cut_away and any(change.piece is None for change in changes):
            trial.reach("a cut and a new cell")


REPAIR = Check(_repair, 0.3, ("a repair", "no repair", "a cut and a new cell"))


def applied(design, changes):
    """The cells of each piece after the changes."""
    cells = {piece.name: set(piece.cells) for piece in design.pieces}
    for change in changes:
        if change.piece:
            cells[change.piece].remove(change.cell)
    for change in changes:
        if change.to:
            cells[change.to].add(change.at)
    return list(cells.values())


def fewest_changes(design, keep, apart):
    """Each cut pays for one new cell or one gap. A new cell needs no cut, but a gap does."""
    regions = [frozenset(cells) for cells in _connected_subsets(design.target)]
    is_marked = any(piece.changeable for piece in design.pieces)
    options = []
    for piece in design.pieces:
        loose = piece.changeable if is_marked else set(piece.cells)
        options.append(_reshapings(design, piece, loose, regions, piece.name in keep))
    costs = []
    for choice in product(*options):
        shapes, cuts, gains = zip(*choice, strict=True)
        filled = frozenset().union(*shapes)
        gaps = len(design.required - filled)
        if len(filled) == sum(map(len, shapes)) and gaps <= sum(cuts):
            costs.append((max(sum(cuts), sum(gains) + gaps), shapes))
    for cost, shapes in sorted(costs, key=lambda each: each[0]):
        if not apart or not brute_slides.inseparable_parts(SQUARE, dict(enumerate(shapes))):
            return cost
    return None


def _reshapings(design, piece, loose, regions, is_kept):
    """(the cells that it fills, how many it has lost, how many it has gained)."""
    found = set()
    for left in _connected_subsets(piece.cells):
        lost = set(piece.cells).difference(left)
        if not lost <= loose:
            continue
        for placed, region in product(_placements(design, left), regions):
            gained = len(region - placed)
            if placed <= region and not (is_kept and (lost or gained)):
                found.add((region, len(lost), gained))
    return found


def _placements(design, cells):
    poses = [cells]
    if design.flip:
        poses.append([(row, -column) for row, column in cells])
    found = set()
    for pose in poses:
        for _ in range(4):
            pose = [(column, -row) for row, column in pose]
            for row, column in design.target:
                found.add(brute_slides.moved(pose, (row - pose[0][0], column - pose[0][1])))
    return [placed for placed in found if placed.issubset(design.target)]


def _connected_subsets(cells):
    subsets = (subset for size in range(len(cells)) for subset in combinations(cells, size + 1))
    return [subset for subset in subsets if len(components(subset, SQUARE.neighbours)) == 1]


def _spoiled(rng):
    """One or two pieces that are mostly too small for the target, and often of the wrong shape."""
    strip = [(0, column) for column in range(rng.randint(5, 6))]
    # A cell that stands alone is mostly left as a gap.
    with_island = [*strip[:5], (2, 0)]
    tray = list(product(range(2), range(3)))
    target = rng.choice([strip, strip, with_island, with_island, tray, random_piece(SQUARE, 6, rng)])
    is_marked = rng.random() < 0.6
    pieces = []
    for name, sizes in rng.choice([{"A": (3, 4)}, {"A": (3, 3), "B": (1, 2)}]).items():
        cells = sorted(random_piece(SQUARE, rng.randint(*sizes), rng))
        tips = [cell for cell in cells if len(set(cells).intersection(SQUARE.neighbours(cell))) < 2]
        marks = [rng.choice(tips or cells)] if is_marked and name == "A" else []
        pieces.append(Piece(name, cells, changeable=marks))
    optional = [cell for cell in sorted(target) if rng.random() < 0.1]
    return Packing(SQUARE, sorted(target), pieces, optional=optional, flip=rng.random() < 0.7)
