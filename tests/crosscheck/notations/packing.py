"""An assembly's steps are its pieces, each as (kind, cells, colours). A kind goes by its first entry."""

from collections import Counter
from functools import cached_property
from itertools import permutations, product
from string import ascii_letters

import solvers
from puzzles.packing import Assembly
from puzzles.packing.placements import Placements
from puzzles.packing.values import PlacedPiece
from tests.crosscheck.notations.notation import Notation, common_and_open
from tests.support.brute_packings import BrutePacking
from tests.support.plain_cover import covers

_MOST_CELLS_FOR_BRUTE_FORCE = 12
# A turn is an even permutation of the axes with an even number of them reversed, or else odd with odd.
_TURNS = [
    (axes, signs)
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3))
    if (axes in [(0, 1, 2), (1, 2, 0), (2, 0, 1)]) == (signs.count(-1) % 2 == 0)
]


class PackingNotation(Notation):
    TEXTS = ("lettered_picture", "printed")
    SOLVER_FORMATS = (*Notation.SOLVER_FORMATS, "dlx")
    PUZZLE_FORMATS = ("toml", "xmpuzzle", "scad")

    def __init__(self, packing):
        super().__init__(packing)
        self._entries = {kind.entries[0]: kind.entries for kind in packing.kinds}
        self._kind_named = {
            packing.pieces[entry].name: kind for kind, entries in self._entries.items() for entry in entries
        }

    def steps(self, content):
        return tuple(
            (self._kind_named[each["name"]], tuple(map(tuple, each["cells"])), tuple(each.get("colours", ())))
            for each in content["pieces"]
        )

    def step(self, value):
        return self.steps({"pieces": [value.to_json()]})[0]

    def as_json(self, part):
        return self.as_value(part).to_json()

    def as_value(self, part):
        """Of equal pieces, those that must be used are taken first."""
        pieces, used, placed = self.puzzle.pieces, Counter(), []
        for kind, cells, colours in part:
            entry = min(
                self._entries[kind],
                key=lambda entry: (used[entry] >= pieces[entry].most, used[entry] >= pieces[entry].fewest),
            )
            used[entry] += 1
            placed.append(PlacedPiece(entry, pieces[entry].name, cells, colours))
        return Assembly(tuple(placed))

    def as_lettered_picture(self, part, rng):
        packing = self.puzzle
        if packing.lattice.name not in ("square", "cube") or not self._can_be_drawn(part):
            return None
        marks = dict.fromkeys(packing.target, ".")
        for (_, cells, _), letter in zip(part, rng.sample(ascii_letters, len(part)), strict=True):
            marks |= dict.fromkeys(cells, letter)
        *layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
        gap = rng.choice(["", " "])
        pictures = [
            [gap.join(marks.get((*layer, row, column), " ") for column in columns) for row in rows]
            for layer in product(*layers)
        ]
        # An empty row would part two layers.
        if not all(line.strip() for picture in pictures for line in picture):
            return None
        return "\n\n".join("\n".join(picture) for picture in pictures)

    def as_printed(self, part, rng):
        return super().as_printed(part, rng) if self._can_be_drawn(part) else None

    def strayed(self, part, rng):
        if not len(self._placements):
            return part
        assembly = self._placements.assembly([rng.randrange(len(self._placements))])
        place = rng.randint(0, len(part))
        return (*part[:place], *self.whole(assembly), *part[place:])

    def shared(self, wholes):
        pieces, _ = common_and_open(wholes)
        filled = {cell for _, cells, _ in pieces for cell in cells}
        return {"pieces": pieces, "open": [list(cell) for cell in self.puzzle.target if cell not in filled]}

    def found_shared(self, content):
        return content | {"pieces": set(self.steps(content))}

    def obeys(self, whole, clue):
        kind = self._kind_named[clue.name.removeprefix("given piece ")]
        return any(step[:2] == (kind, tuple(clue.cells)) for step in whole)

    def is_solvable_with(self, clues, part, bounds):
        """A cell or a piece that is dropped may be covered or used any number of times."""
        packing, names = self.puzzle, {clue.name for clue in clues}
        # With no clues, it is the area that is blamed.
        if not clues or len(packing.target) > _MOST_CELLS_FOR_BRUTE_FORCE or not packing.lattice.slides:
            return None
        limits_holes = "the limit on holes" in names or packing.hole_limit == 0
        ranges = {"holes": (0, packing.hole_limit)} if limits_holes else {}
        for cell in (cell for clue in clues for cell in clue.cells):
            ranges[cell] = (0, 1) if cell in packing.optional and not limits_holes else (1, 1)
        for kind, entries in self._entries.items():
            if f"the number of piece {packing.pieces[kind].name}" in names:
                pieces = [packing.pieces[entry] for entry in entries]
                ranges[kind] = sum(piece.fewest for piece in pieces), sum(piece.most for piece in pieces)
        options = [(kind, *cells) for kind, cells, _ in self._plain_placements]
        if limits_holes:
            options += [(cell, "holes") for cell in packing.optional]
        options = [{item: None for item in option if item in ranges} for option in options]
        return next(covers(ranges, options), None) is not None

    def is_same_puzzle(self, other, format):
        """A file may move a shape, or give a flat one depth, so they are compared by their counts."""
        if format == "scad":
            return _solids(other) == _solids(self.puzzle)
        return _outline(other) == _outline(self.puzzle)

    @cached_property
    def _placements(self):
        """Only to draw strays from."""
        return Placements(self.puzzle)

    @cached_property
    def _plain_placements(self):
        return BrutePacking(self.puzzle).placements

    def _can_be_drawn(self, part):
        """A picture shows no overlap, and tells pieces by their shapes alone."""
        packing, cells = self.puzzle, [cell for _, cells, _ in part for cell in cells]
        has_colours = any(piece.colours for piece in packing.pieces)
        return len(set(cells)) == len(cells) and packing.merge_equal and not has_colours


class TangleNotation(PackingNotation):
    """Only `--given` and `hint` take --separable."""

    has_clues = False
    TEXTS = SOLVER_FORMATS = PUZZLE_FORMATS = ()


def _outline(packing):
    counts = [solvers.count(packing, symmetry=name, workers=1).count for name in ("distinct", "fixed")]
    return counts, sum(piece.fewest for piece in packing.pieces), sum(piece.most for piece in packing.pieces)


def _solids(packing):
    """The pieces' shapes, which are all that a model to print holds, each as the least of its 24 turns."""
    solids = set()
    for piece in packing.pieces:
        cells = [(0, *cell)[-3:] for cell in piece.cells]
        solids.add(min(_turned(cells, axes, signs) for axes, signs in _TURNS))
    return solids


def _turned(cells, axes, signs):
    cells = sorted(tuple(sign * cell[axis] for axis, sign in zip(axes, signs, strict=True)) for cell in cells)
    return tuple(tuple(here - first for here, first in zip(cell, cells[0], strict=True)) for cell in cells)
