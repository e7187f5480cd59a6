"""Random puzzles in real boxes, and the same puzzles drawn so large that the box is an ordinary piece.

The large box is built here from the pictures, with none of the code that reads `[box]`.
"""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from puzzles.packing import CUBE, SQUARE, Assembly, Packing, Piece, PlacedPiece

# The axis that crosses a wall, counted from the last, and whether the wall is at its high end.
SIDES = {
    "bottom": (-3, 0),
    "top": (-3, 1),
    "north": (-2, 0),
    "south": (-2, 1),
    "west": (-1, 0),
    "east": (-1, 1),
}


class Boxed(NamedTuple):
    """`holes` has, for some walls, the open patches, by their place along the other axes."""

    size: tuple
    wall: Fraction
    fineness: int
    holes: dict
    parts: list

    @property
    def scale(self):
        return math.lcm(self.fineness, self.wall.denominator)

    def text(self):
        cells = [list(cell) for cell in product(*map(range, self.size))]
        lines = [f'lattice = "{"cube" if len(self.size) == 3 else "square"}"', f"cells = {cells}"]
        if sum(map(len, self.parts)) < len(cells):
            lines.append(f"optional = {cells}")
        lines += ["merge_equal = false", "[box]", f'wall = "{self.wall.numerator}/{self.wall.denominator}"']
        lines += [f'{name} = """\n{self._picture(name)}\n"""' for name in self.holes]
        for part in self.parts:
            lines += ["[[piece]]", f"cells = {[list(cell) for cell in part]}"]
        return "\n".join(lines)

    def _picture(self, name):
        *down, along = (range(side * self.fineness) for side in _others(self.size, SIDES[name][0]))
        rows = [["#."[(*row, column) in self.holes[name]] for column in along] for row in product(*down)]
        if name not in ("top", "bottom"):
            rows.reverse()
        if name in ("north", "east"):
            rows = [row[::-1] for row in rows]
        return "\n".join(map("".join, rows))

    def large_box(self):
        """Its inside starts at the origin."""
        scale, thick = self.scale, int(self.wall * self.scale)
        spans = (range(-thick, side * scale + thick) for side in self.size)
        return tuple(cell for cell in product(*spans) if self._is_wall(cell))

    def _is_wall(self, cell):
        """An edge is there unless both its walls are open next to it."""
        scale = self.scale
        nearest = [min(max(place, 0), side * scale - 1) for place, side in zip(cell, self.size, strict=True)]
        patch = [place * self.fineness // scale for place in nearest]
        for name, (axis, is_high) in SIDES.items():
            if -axis > len(cell):
                continue
            is_beyond = cell[axis] > nearest[axis] if is_high else cell[axis] < 0
            if is_beyond and _others(patch, axis) not in self.holes.get(name, ()):
                return True
        return False

    def enlarged(self, assembly):
        """An assembly of the puzzle in `text`, and a packing for it."""
        scale = self.scale
        inner = list(product(range(scale), repeat=len(self.size)))
        shapes = [self.large_box()]
        for placed in assembly.pieces[1:]:
            cubes = product(placed.cells, inner)
            shapes.append(tuple(sorted(_within(cell, part, scale) for cell, part in cubes)))
        pieces = tuple(Piece(str(number), cells) for number, cells in enumerate(shapes))
        target = tuple(cell for cells in shapes for cell in cells)
        packing = Packing(CUBE if len(self.size) == 3 else SQUARE, target, pieces, merge_equal=False)
        return packing, Assembly(tuple(PlacedPiece(n, str(n), cells) for n, cells in enumerate(shapes)))


def _within(cell, part, scale):
    return tuple((place - 1) * scale + offset for place, offset in zip(cell, part, strict=True))


def _others(values, axis):
    return tuple(value for number, value in enumerate(values) if number != axis % len(values))


def random_boxed(rng, flat=False, closed=False):
    size = rng.choice([(2, 3), (3, 3), (3, 4)] if flat else [(1, 2, 3), (2, 2, 2), (2, 2, 3)])
    fineness = rng.choice([1, 1, 2, 3] if flat else [1, 1, 2])
    walls = ["1/4", "1/3", "1/2", "2/3", "1", "3/2"] if flat or fineness == 1 else ["1/4", "1/2", "1"]
    names = [name for name, (axis, _) in SIDES.items() if -axis <= len(size)]
    holes = {}
    for name in rng.sample(names, 0 if closed else rng.randint(1, 3)):
        spans = []
        for side in _others(size, SIDES[name][0]):
            length = rng.randint(fineness, side * fineness)
            start = rng.randint(0, side * fineness - length)
            spans.append(range(start, start + length))
        holes[name] = set(product(*spans))
    return Boxed(size, Fraction(rng.choice(walls)), fineness, holes, _parts(rng, size))


def _parts(rng, size):
    """Two or three pieces that fit together, and most often leave some room."""
    free, parts = set(product(*map(range, size))), []
    for _ in range(rng.randint(2, 3)):
        if not free:
            break
        part = [rng.choice(sorted(free))]
        for _ in range(rng.randint(1, 4)):
            beside = [cell for cell in sorted(free) if any(math.dist(cell, own) == 1 for own in part)]
            if beside := [cell for cell in beside if cell not in part]:
                part.append(rng.choice(beside))
        free.difference_update(part)
        parts.append(sorted(part))
    return parts
