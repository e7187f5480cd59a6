"""Taking apart, cell by cell and subset by subset. It uses none of the product's geometry or search.

A lattice is read only for its name and phase. A state is a list of sets of cells.
"""

from itertools import combinations, product

from puzzles.packing import Assembly, Packing, Piece, PlacedPiece

_SLANTED = [(0, 2), (1, 1), (1, -1)]
_SLIDES = {
    "square": [(1, 0), (0, 1)],
    "cube": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "triangle": _SLANTED,
    "hex": _SLANTED,
    "prism": [(1, 0, 0), *((0, *slide) for slide in _SLANTED)],
}


def steps_of(lattice):
    return [tuple(sign * along for along in slide) for slide in _SLIDES[lattice.name] for sign in (1, -1)]


def moved(cells, shift):
    return frozenset(tuple(a + b for a, b in zip(cell, shift, strict=True)) for cell in cells)


def _crossed(lattice, cell, step):
    *layer, row, column = cell
    down, across = step[-2:]
    if lattice.name in ("square", "cube") or not across:
        return []
    if lattice.name == "hex":
        if down:
            return [(row, column + 2 * across), (row + down, column - across)]
        return [(row - 1, column + across // 2), (row + 1, column + across // 2)]
    if not down:
        return [(*layer, row, column + across // 2)]
    through_base = ((row + column + lattice.phase) % 2 == 0) == (down == 1)
    return [(*layer, row + down, column) if through_base else (*layer, row, column + across)]


def free_steps(lattice, moving, standing, step):
    """How many steps some cells can take without meeting others. None if there is no end to them."""
    span = max(max(axis) - min(axis) for axis in zip(*moving, *standing, strict=True))
    swept = moved(moving, step) | {met for cell in moving for met in _crossed(lattice, cell, step)}
    for taken in range(span + 2):
        if swept & standing:
            return taken
        swept = moved(swept, step)
    return None


def replay(lattice, solution, moves):
    """Make printed moves, asserting that each is legal. Returns the sets of pieces that stay together."""
    cells = [frozenset(map(tuple, piece["cells"])) for piece in solution["pieces"]]
    sides = [set(range(len(cells)))]
    for move in moves:
        pieces, shift = set(move["pieces"]), tuple(move["shift"])
        (side,) = [side for side in sides if pieces < side]
        ((step, distance),) = [
            (step, distance)
            for step, distance in product(steps_of(lattice), range(1, max(map(abs, shift)) + 1))
            if tuple(distance * along for along in step) == shift
        ]
        room = free_steps(lattice, _union(cells, pieces), _union(cells, side - pieces), step)
        if move["separates"]:
            assert room is None and distance == 1, move
            sides.append(pieces)
            side -= pieces
        else:
            assert room is not None and distance <= room, move
            cells = [moved(each, shift) if index in pieces else each for index, each in enumerate(cells)]
    return [side for side in sides if len(side) > 1]


def first_separation(lattice, cells):
    """(level, the two sides as they then stand), or if there is none, (None, all the positions)."""
    start = tuple(map(frozenset, cells))
    seen, layer, level = {start}, [start], 1
    everything = set(range(len(cells)))
    subsets = [set(each) for size in range(1, len(cells)) for each in combinations(everything - {0}, size)]
    while layer:
        following = []
        for state, pieces, step in product(layer, subsets, steps_of(lattice)):
            room = free_steps(lattice, _union(state, pieces), _union(state, everything - pieces), step)
            if room is None:
                return level, [
                    {index: state[index] for index in side} for side in (pieces, everything - pieces)
                ]
            for _ in range(room):
                state = tuple(
                    moved(each, step) if index in pieces else each for index, each in enumerate(state)
                )
                if state not in seen:
                    seen.add(state)
                    following.append(state)
        layer, level = following, level + 1
    return None, seen


def inseparable_parts(lattice, cells):
    """The sets of two or more pieces that are left when all that can part have. `cells` is by piece."""
    if len(cells) < 2:
        return []
    pieces = list(cells)
    level, sides = first_separation(lattice, list(cells.values()))
    if level is None:
        return [set(pieces)]
    renamed = [{pieces[index]: each for index, each in side.items()} for side in sides]
    return [part for side in renamed for part in inseparable_parts(lattice, side)]


def assembled(lattice, shapes, **settings):
    """A packing of some sets of cells in their own shape, and that assembly. Each setting is by piece."""
    shapes = [tuple(sorted(cells)) for cells in shapes]
    pieces = [
        Piece(str(index), cells, **{name: values[index] for name, values in settings.items()})
        for index, cells in enumerate(shapes)
    ]
    target = [cell for cells in shapes for cell in cells]
    placed = tuple(PlacedPiece(index, str(index), cells) for index, cells in enumerate(shapes))
    return Packing(lattice, target, pieces, merge_equal=False), Assembly(placed)


def random_tangle(lattice, chance, pieces):
    """Scattered cells for each piece, mostly inside a broken cage, so that many ways are blocked."""
    sizes = {"square": (6, 6), "cube": (4, 4, 4), "triangle": (5, 10), "hex": (7, 14), "prism": (4, 4, 7)}
    box = sizes[lattice.name]
    # A sliding hexagon sweeps two more cells, so hexagons need more room.
    density = 0.4 if lattice.name == "hex" else 1
    wall, filling = density * chance.uniform(0.6, 1), density * chance.uniform(0.15, 0.7)
    shapes = [set() for _ in range(pieces)]
    for cell in product(*map(range, box)):
        if lattice.name == "hex" and (sum(cell) + lattice.phase) % 2:
            continue
        outer = any(along in (0, size - 1) for along, size in zip(cell, box, strict=True))
        if chance.random() < (wall if outer else filling):
            shapes[0 if outer and chance.random() < 0.95 else chance.randrange(1, pieces)].add(cell)
    return [cells for cells in chance.sample(shapes, pieces) if cells]


def _union(cells, pieces):
    return frozenset().union(*(cells[index] for index in pieces))
