"""Regions that are two blocks of one shape: a grey one and a white one."""

from collections.abc import Collection, Iterable, Iterator, Set
from itertools import product
from typing import Any

from constraints import Literal
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.islands import connected_set
from encoders.pencil.rules.regions import region_size, tile
from encoders.pencil.shapes import Shape, orientations
from encoders.pencil.unknowns import Unknowns
from puzzles import limits
from puzzles.graphs import components
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import STEPS, Cell, Turn, beside, cell_name, edge, groups
from puzzles.pencil.rule import Filled, Place, Rule

# The key of the layer that has the grey cells.
GREY = "grey"
_MOST_PAIRS = 200_000
# Past this many, the blocks that a number may have are not listed.
_MOST_BLOCKS = 400
# Past so many regions, or so many grey blocks tried, the regions of the whole grid are not listed.
_MOST_REGIONS = 30_000
_MOST_TRIED = 5_000
_TURNS = [Turn(1, 1, *flips) for flips in product((False, True), repeat=3)]


def congruent(one: Collection[Cell], other: Collection[Cell]) -> bool:
    """For checks: whether turning or mirroring makes two sets of cells alike."""

    def anchored(cells: Collection[Cell]) -> set[Cell]:
        top, left = min(cells)
        return {(r - top, c - left) for r, c in cells}

    return any(anchored([turn.step(cell) for cell in one]) == anchored(other) for turn in _TURNS)


class TwinBlocks(Rule):
    sentence = (
        "Each region is one connected block of grey cells and one of white cells. The two have the same "
        "shape and size, though one may be turned or mirrored."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        for region in regions_of(filled.answer):
            grey = [cell for cell in region if cell in filled.puzzle[GREY]]
            white = [cell for cell in region if cell not in grey]
            if len(groups(grey)) != 1 or len(groups(white)) != 1:
                return f"a region is not one grey block and one white one, at {cell_name(region[0])}"
            if not congruent(grey, white):
                return f"a region's blocks differ in shape, at {cell_name(region[0])}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        """If the regions are too many to list, each grey cell has a white twin, and blocks turn as one."""
        if (listed := model.shared(_listed)) is not None:
            tile(model, listed)
            return
        model.adopt(Unknowns(together=model.variables(model.grid.edges)))
        twins = _twins(model)
        _require_same_shape(model, twins)
        _require_same_region(model, twins)


Twins = dict[Cell, dict[Cell, Literal]]


def _alike(model: PencilModel, cell: Cell) -> list[Cell]:
    """Its neighbours of the same colour."""
    grey = model.puzzle[GREY]
    return [other for other in model.grid.neighbours(cell) if (other in grey) == (cell in grey)]


def _listed(model: PencilModel) -> dict[Shape, Literal] | None:
    """A literal for each region that there may be, or None if there are too many."""
    grey = set(model.puzzle[GREY])
    numbers = model.puzzle.numbers
    white = set(model.grid.cells) - grey
    blocks: set[Shape] = {(cell,) for cell in grey}
    regions = set[Shape]()
    tried = 0
    while blocks:
        size = len(min(blocks))
        fitting = {cell for cell in model.grid.cells if numbers.get(cell, size) == size}
        space = _Space(white & fitting, model.grid.width)
        for block in filter(fitting.issuperset, blocks):
            regions.update(tuple(sorted([*block, *twin])) for twin in space.copies_beside(block))
            if len(regions) > _MOST_REGIONS:
                return None
        blocks = {tuple(sorted([*block, cell])) for block in blocks for cell in _rim(block) & grey}
        blocks = {block for block in blocks if all(numbers.get(cell, size + 1) > size for cell in block)}
        if (tried := tried + len(blocks)) > _MOST_TRIED:
            return None
    return model.variables(sorted(regions), answer=False)


def _twins(model: PencilModel) -> Twins:
    """For each grey cell, a literal for each white one that it may pair off with."""
    grid = model.grid
    grey = model.puzzle[GREY]
    numbers = model.puzzle.numbers
    patches = components(grid.cells, lambda cell: _alike(model, cell))
    patch_of = {cell: index for index, patch in enumerate(patches) for cell in patch}
    touching = {(patch_of[a], patch_of[b]) for a in grey for b in grid.neighbours(a) if b not in grey}
    pairs = sum(len(patches[one]) * len(patches[other]) for one, other in touching)
    limits.enforce(pairs, _MOST_PAIRS, "pairs of a grey cell and a white one in patches that touch")
    twins: Twins = {cell: {} for cell in grid.cells}
    for one, other in sorted(touching):
        for a, b in product(sorted(patches[one]), sorted(patches[other])):
            sizes = {numbers[cell] for cell in (a, b) if cell in numbers}
            largest = min(len(patches[one]), len(patches[other]), *sizes)
            if len(sizes) < 2 and abs(a[0] - b[0]) + abs(a[1] - b[1]) < 2 * largest:
                twins[a][b] = twins[b][a] = model.variable(answer=False)
    for own in twins.values():
        model.exactly(1, own.values())
    return {cell: twins[cell] for cell in grey}


def _require_same_shape(model: PencilModel, twins: Twins) -> None:
    together = model.together
    turned = {cell: model.variables(_TURNS, answer=False) for cell in twins}
    for cell, own in twins.items():
        model.exactly(1, turned[cell].values())
        # By the step from its twin, whether each neighbour is in the block and lands there.
        lands: dict[Cell, dict[Cell, Literal]] = {step: {} for step in STEPS.values()}
        for other in _alike(model, cell):
            joined = together[edge(cell, other)]
            to_other = other[0] - cell[0], other[1] - cell[1]
            for turn in _TURNS:
                model.clause([~joined, ~turned[cell][turn], turned[other][turn]])
            for step in lands:
                ways = [turned[cell][turn] for turn in _TURNS if turn.step(to_other) == step]
                lands[step][other] = model.all_of([joined, model.any_of(ways)])
        for (down, across), others in lands.items():
            goes_on = model.any_of(others.values())
            for twin, is_twin in own.items():
                onward = twin[0] + down, twin[1] + across
                if onward in twins or onward not in model.puzzle:
                    model.clause([~is_twin, ~goes_on])
                    continue
                model.clause([~is_twin, ~goes_on, together[edge(twin, onward)]])
                model.clause([~is_twin, goes_on, ~together[edge(twin, onward)]])
                for other, lands_there in others.items():
                    if cell < other:
                        model.clause([~is_twin, ~lands_there, twins[other].get(onward, False)])


def _require_same_region(model: PencilModel, twins: Twins) -> None:
    """Each grey block has a root, joined to a white cell. Its region and its twin bear its code."""
    together = model.together
    places = range(len(twins).bit_length())
    bits = {cell: [model.variable(answer=False) for _ in places] for cell in model.grid.cells}
    for (a, b), joined in together.items():
        model.require(joined == model.all_of(x == y for x, y in zip(bits[a], bits[b], strict=True)))
    roots = model.variables(twins, answer=False)
    for code, (cell, is_root) in enumerate(roots.items()):
        whites = [other for other in model.grid.neighbours(cell) if other not in twins]
        model.clause([~is_root, *(together[edge(cell, other)] for other in whites)])
        for bearer, bears in {cell: model.true, **twins[cell]}.items():
            for place, bit in enumerate(bits[bearer]):
                model.clause([~is_root, ~bears, bit if code >> place & 1 else ~bit])
    hub: Any = "hub"
    within = {(a, b): joined for (a, b), joined in together.items() if a in twins and b in twins}
    spokes = {(hub, cell): is_root for cell, is_root in roots.items()}
    model.connected(dict.fromkeys([hub, *twins], model.true), within | spokes)


class BlockSize(Measure):
    """It goes with `TwinBlocks`."""

    words = "how many cells of its own colour its region has"

    def value(self, filled: Filled, clue: Place) -> int:
        return region_size(filled, clue.at) // 2

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if (listed := model.shared(_listed)) is not None:
            model.clause([listed[each] for each in listed if len(each) == 2 * number and clue.at in each])
            return
        grey, numbers = model.puzzle[GREY], model.puzzle.numbers
        fitting = {cell for cell in model.grid.cells if numbers.get(cell, number) == number}
        own = {cell for cell in fitting if (cell in grey) == (clue.at in grey)}
        if (blocks := _blocks(clue.at, number, own)) is not None:
            space = _Space(fitting - own, model.grid.width)
            regions = [{*block, *twin} for block in blocks for twin in space.copies_beside(block)]
            model.clause([_is_region(model, region) for region in regions])
            return
        member = connected_set(model, clue.at, number, lambda cell: cell in own)
        for cell, here in member.items():
            for other in _alike(model, cell):
                model.require(~here | (model.together[edge(cell, other)] == member.get(other, ~model.true)))


def _blocks(start: Cell, size: int, room: Set[Cell]) -> list[Shape] | None:
    """The connected sets of a size that hold `start`, or None if there are too many."""
    blocks: set[Shape] = {(start,)}
    for _ in range(min(size - 1, len(room))):
        blocks = {tuple(sorted([*block, cell])) for block in blocks for cell in _rim(block) & room}
        if len(blocks) > _MOST_BLOCKS:
            return None
    return sorted(blocks)


def _rim(cells: Collection[Cell]) -> set[Cell]:
    return {other for cell in cells for other in beside(cell)}.difference(cells)


class _Space:
    """Cells for copies of blocks. They are the bits of a number, to try all shifts of a shape at once."""

    def __init__(self, cells: Set[Cell], width: int) -> None:
        # A spare column keeps a shape from running on into the next row.
        self._cells, self._width = cells, width + 1
        self._free = self._bits(cells)

    def _bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << r * self._width + c for r, c in cells)

    def copies_beside(self, block: Shape) -> Iterator[list[Cell]]:
        contacts = self._bits(_rim(block) & self._cells)
        top, left = block[0]
        for oriented in orientations(tuple((r - top, c - left) for r, c in block)):
            fits = self._free
            touches = 0
            for r, c in oriented:
                if (shift := r * self._width + c) < 0:
                    break  # It is wider than the grid.
                fits &= self._free >> shift
                touches |= contacts >> shift
            else:
                starts = fits & touches
                while starts:
                    start = starts.bit_length() - 1
                    starts ^= 1 << start
                    down, across = divmod(start, self._width)
                    yield [(down + r, across + c) for r, c in oriented]


def _is_region(model: PencilModel, cells: Set[Cell]) -> Literal:
    sides = sorted({edge(cell, other) for cell in cells for other in model.grid.neighbours(cell)})
    together = model.together
    return model.all_of(together[a, b] if a in cells and b in cells else ~together[a, b] for a, b in sides)
