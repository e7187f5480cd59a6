"""Small random packings that use everything a BurrTools problem can hold."""

from itertools import product

from puzzles.packing import Packing, Piece


def random_design(lattice, chance):
    """A box cut into pieces, so that it mostly has an assembly, and then made looser or tighter."""
    depth = [range(2)] * lattice.solid
    box = [*product(*depth, range(chance.randint(1, 3)), range(3 if lattice.tile == "square" else 5))]
    box = [cell for cell in box if lattice.tile != "hex" or lattice.points_up(cell)]
    coloured, ranged, grouped = (chance.random() < 0.4 for _ in range(3))
    pieces = []
    for number, cells in enumerate(_cut(lattice, box, chance)):
        fewest, most = chance.choice([(1, 1), (0, 1), (1, 2)]) if ranged else (1, 1)
        colours = tuple(chance.choice([0, 0, 0, 1, 2]) for _ in cells) if coloured else ()
        groups = chance.choice([(), ((1, most),), ((1, 1), (2, 1))]) if grouped else ()
        weight = chance.choice([1, 1, 3])
        pieces.append(Piece(f"é<{number}>", cells, fewest, most, colours * any(colours), groups, weight))
    return Packing(
        lattice,
        tuple(box),
        tuple(pieces),
        optional=frozenset(cell for cell in box if ranged and chance.random() < 0.3),
        flip=lattice.solid or chance.random() < 0.5,
        target_colours={cell: chance.choice([1, 2]) for cell in box if coloured and chance.random() < 0.3},
        colour_pairs=frozenset(
            pair for pair in product((1, 2), repeat=2) if coloured and chance.random() < 0.7
        ),
        max_holes=chance.choice([None, None, 1]),
        merge_equal=chance.random() < 0.5,
        name='"Odd" & \\ 寄木',
    )


def _cut(lattice, box, chance):
    owner = {
        cell: number for number, cell in enumerate(chance.sample(box, min(len(box), chance.randint(2, 4))))
    }
    while len(owner) < len(box):
        cell = chance.choice(list(owner))
        if (beside := chance.choice(lattice.neighbours(cell))) in box:
            owner.setdefault(beside, owner[cell])
    return [tuple(cell for cell in box if owner[cell] == number) for number in sorted(set(owner.values()))]


def random_clump(lattice, chance):
    """A clump of cells, in three or four pieces."""
    cells = [next(filter(lattice.holds, product(range(10), repeat=3)))]
    while len(cells) < 9:
        cells = list(dict.fromkeys([*cells, chance.choice(lattice.neighbours(chance.choice(cells)))]))
    owners = {cell: number for number, cell in enumerate(chance.sample(cells, chance.randint(3, 4)))}
    while len(owners) < len(cells):
        cell = chance.choice(sorted(owners))
        if (beside := chance.choice(lattice.neighbours(cell))) in cells:
            owners.setdefault(beside, owners[cell])
    parts = [sorted(cell for cell in cells if owners[cell] == number) for number in set(owners.values())]
    return Packing(
        lattice, cells, [Piece("ABCD"[n], part) for n, part in enumerate(parts)], merge_equal=False
    )
