"""Brute force for packings and exact covers, and random small ones.

It makes its own placements and symmetries, from the centres of cells as points in space.
"""

import math
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import numpy as np

from puzzles.cover import ExactCover, Item
from puzzles.packing import CUBE, HEX, SQUARE, TRIANGLE, Packing, Piece


def covers(problem):
    """Every solution, as a rising tuple of options."""
    usable = [
        index
        for index, option in enumerate(problem.options)
        if any(problem.items[item].primary for item in option)
    ]
    subsets = (subset for size in range(len(usable) + 1) for subset in combinations(usable, size))
    return {subset for subset in subsets if _solves(problem, subset)}


def _solves(problem, subset):
    for index, item in enumerate(problem.items):
        colours = [
            problem.colours.get((option, index)) for option in subset if index in problem.options[option]
        ]
        in_one_colour = None not in colours and len(set(colours)) == 1
        if not (in_one_colour or item.fewest <= len(colours) <= item.most):
            return False
    return True


def random_cover(rng):
    items = [
        Item(f"p{index}", *rng.choice([(1, 1)] * 5 + [(0, 1), (0, 2), (1, 2), (2, 2), (2, 3)]))
        for index in range(rng.randint(1, 5))
    ]
    items += [Item.secondary(f"s{index}") for index in range(rng.randint(0, 3))]
    options = [
        tuple(rng.sample(range(len(items)), rng.randint(1, min(3, len(items)))))
        for _ in range(rng.randint(0, 11))
    ]
    colours = {
        (index, item): rng.choice("ab")
        for index, option in enumerate(options)
        for item in option
        if not items[item].primary and rng.random() < 0.7
    }
    return ExactCover(tuple(items), tuple(options), colours)


class BrutePacking:
    """An assembly is a sorted tuple of (kind, cells, colours), where a kind is named by its first entry."""

    def __init__(self, packing):
        self.packing = packing
        self._rotations, self._reflections = _motions(packing.lattice.name)
        self._turns = self._rotations + (
            self._reflections if packing.flip and not packing.lattice.solid else []
        )
        self._forms = [self._form(piece, self._turns) for piece in packing.pieces]
        self.kind_of = [
            self._forms.index(form) if packing.merge_equal else index
            for index, form in enumerate(self._forms)
        ]
        self._moves = {}
        self._ways = {kind: Counter(self._placements(kind)) for kind in set(self.kind_of)}
        self.placements = sorted(place for ways in self._ways.values() for place in ways)
        self.fixed = set(self._assemblies(self.placements, (), frozenset()))

    def key(self, assembly):
        return tuple(sorted((self.kind_of[each.piece], each.cells, each.colours) for each in assembly.pieces))

    def least_images(self, convention, given=()):
        """One for each class, under `distinct`, `rotations` or `fixed`."""
        allowed = (assembly for assembly in self.fixed if set(given) <= set(assembly))
        return {min(self.images(assembly, convention, given)) for assembly in allowed}

    def images(self, assembly, convention, given=()):
        """The assembly's class."""
        if convention not in self._moves:
            self._moves[convention] = self._symmetries(convention)
        images = self.fixed.intersection(_image(assembly, *move) for move in self._moves[convention])
        return {image for image in images if set(given) <= set(image)}

    def _symmetries(self, convention):
        same = dict(enumerate(self.kind_of))
        motions = [(motion, same) for motion in self._rotations[: 1 if convention == "fixed" else None]]
        motions += [(motion, self._partners()) for motion in self._reflections if convention == "distinct"]
        return [(cells, kinds) for motion, kinds in motions if (cells := self._symmetry(motion))]

    def labelled_count(self, given=()):
        return sum(self._labellings(assembly) for assembly in self.fixed if set(given) <= set(assembly))

    def _labellings(self, assembly):
        total = math.prod(self._ways[place[0]][place] for place in assembly)
        for kind in self._ways:
            entries = {
                index: piece for index, piece in enumerate(self.packing.pieces) if self.kind_of[index] == kind
            }
            copies = [index for index, piece in entries.items() for _ in range(piece.most)]
            used = sum(place[0] == kind for place in assembly)
            hands = combinations(copies, used)
            total *= math.factorial(used) * sum(
                all(hand.count(index) >= entries[index].fewest for index in entries) for hand in hands
            )
        return total

    def _assemblies(self, places, chosen, filled):
        packing, used = self.packing, Counter(place[0] for place in chosen)
        fewest, most = Counter(), Counter()
        for kind, piece in zip(self.kind_of, packing.pieces, strict=True):
            fewest[kind] += piece.fewest
            most[kind] += piece.most
        places = [
            place for place in places if filled.isdisjoint(place[1]) and used[place[0]] < most[place[0]]
        ]
        if empty := set(packing.target) - packing.optional - filled:
            for place in places:
                if min(empty) in place[1]:
                    yield from self._assemblies(places, (*chosen, place), filled.union(place[1]))
            return
        limited = packing.max_holes is not None and any(piece.fewest < piece.most for piece in packing.pieces)
        if used >= fewest and not (limited and len(packing.target) - len(filled) > packing.max_holes):
            yield tuple(sorted(chosen))
        for index, place in enumerate(places):
            yield from self._assemblies(places[index + 1 :], (*chosen, place), filled.union(place[1]))

    def _points(self, cells):
        return np.array([_centre(self.packing.lattice.name, cell) for cell in cells])

    def _form(self, piece, motions):
        """The same for pieces of one shape."""
        forms = []
        for motion in motions:
            points = self._points(piece.cells) @ motion
            spots = [_rounded(point - points.mean(axis=0)) for point in points]
            forms.append(sorted(zip(spots, piece.colours or [0] * len(spots), strict=True)))
        return min(forms)

    def _placements(self, kind):
        """Each once for every orientation that gives it."""
        packing, piece = self.packing, self.packing.pieces[kind]
        cell_at = dict(zip(map(_rounded, self._points(packing.target)), packing.target, strict=True))
        for motion, anchor in product(self._turns, packing.target):
            points = self._points(piece.cells) @ motion
            shift = self._points([anchor])[0] - points[0]
            cells = [cell_at.get(_rounded(point + shift)) for point in points]
            if None in cells or not _keeps_lattice(packing.lattice.name, piece.cells[0], motion, anchor):
                continue
            cells, colours = zip(
                *sorted(zip(cells, piece.colours or [0] * len(cells), strict=True)), strict=True
            )
            under = [packing.target_colours.get(cell, 0) for cell in cells]
            if all(0 in pair or pair in packing.colour_pairs for pair in zip(colours, under, strict=True)):
                yield kind, cells, colours if any(colours) else ()

    def _partners(self):
        """Kinds of one shape are paired with those of its mirror image in the file's order."""
        partners = {}
        for kind in self._ways:
            mirrored = self._form(
                self.packing.pieces[kind], [self._reflections[0] @ turn for turn in self._turns]
            )
            alike = [other for other in sorted(self._ways) if self._forms[other] == self._forms[kind]]
            images = [other for other in sorted(self._ways) if self._forms[other] == mirrored]
            partners[kind] = dict(zip(alike, images, strict=False)).get(kind, -1)
        return partners

    def _symmetry(self, motion):
        packing, points = self.packing, self._points(self.packing.target)
        points = points - points.mean(axis=0)
        cell_at = dict(zip(map(_rounded, points), packing.target, strict=True))
        moved = {
            cell: cell_at.get(_rounded(point))
            for cell, point in zip(packing.target, points @ motion, strict=True)
        }

        def marks(cell):
            return cell in packing.optional, packing.target_colours.get(cell, 0)

        keeps = all(
            image
            and marks(cell) == marks(image)
            and _keeps_lattice(packing.lattice.name, cell, motion, image)
            for cell, image in moved.items()
        )
        return moved if keeps else None


def _image(assembly, cells, kinds):
    image = []
    for kind, old_cells, colours in assembly:
        pairs = sorted(zip(map(cells.get, old_cells), colours or [0] * len(old_cells), strict=True))
        new_cells, new_colours = zip(*pairs, strict=True)
        image.append((kinds[kind], new_cells, new_colours if colours else ()))
    return tuple(sorted(image))


def _rounded(point):
    """The offset keeps simple fractions away from a tie."""
    return tuple(round(value * 1009 + 0.0137) for value in point.tolist())


def _centre(lattice, cell):
    if lattice == "hex":
        return cell[0] * 1.5, cell[1] * math.sqrt(3) / 2
    if lattice == "triangle":
        return (cell[0] + (2 - sum(cell) % 2) / 3) * math.sqrt(3) / 2, cell[1] / 2
    return tuple(map(float, cell))


def _keeps_lattice(lattice, cell, motion, image):
    """Whether a triangle, once turned, points as the one that it is laid on does."""
    if lattice != "triangle":
        return True
    tip = np.array([(-1) ** sum(cell), 0.0]) @ motion
    return round(2 * tip[0] * (-1) ** sum(image)) in (2, -1)


@cache
def _motions(lattice):
    """Rotations, the identity first, and reflections, as matrices."""
    if lattice == "cube":
        every = [
            np.eye(3)[list(axes)] * signs
            for axes in permutations(range(3))
            for signs in product((1, -1), repeat=3)
        ]
        return [[motion for motion in every if np.linalg.det(motion) * sign > 0] for sign in (1, -1)]
    order = 4 if lattice == "square" else 6
    angles = [2 * math.pi * step / order for step in range(order)]
    rotations = [np.array([[math.cos(a), -math.sin(a)], [math.sin(a), math.cos(a)]]) for a in angles]
    return rotations, [rotation * (1, -1) for rotation in rotations]


_TARGETS = {
    SQUARE: [
        list(product(range(rows), range(columns)))
        for rows, columns in [(1, 5), (2, 2), (2, 4), (3, 3), (3, 4)]
    ],
    CUBE: [list(product(*map(range, sizes))) for sizes in [(2, 2, 2), (1, 2, 3), (2, 2, 3)]],
    TRIANGLE: [
        [(row, column) for row in (0, 1) for column in (0, 1, 2)],
        [(row, column) for row in range(3) for column in range(2 - row, 3 + row)],
        [(row, column + row) for row in (0, 1) for column in range(1, 5)],
    ],
    HEX: [
        [(1, 1), (1, 3), (1, 5), (0, 2), (0, 4), (2, 2), (2, 4)],
        [(row, row + 2 * k) for row in range(3) for k in range(3)],
    ],
}


def random_packing(rng):
    """Mostly a symmetrical target, cut into its own pieces, and then loosened in some ways."""
    lattice = rng.choice([SQUARE, SQUARE, CUBE, CUBE, TRIANGLE, HEX])
    target = list(rng.choice(_TARGETS[lattice]))
    if rng.random() < 0.15:
        target.remove(rng.choice(target))
    parts = _cut(rng, lattice, target)
    optional = rng.choice([[], [], [], parts[-1], target if len(target) <= 8 else parts[0]])
    coloured = rng.random() < 0.15
    pieces = []
    for number, cells in enumerate(parts):
        fewest, most = rng.choice([(1, 1)] * 4 + [(0, 1), (0, 2), (1, 2), (0, 6 // len(cells))])
        colours = tuple(rng.choice([0, 0, 1]) for _ in cells) if coloured else ()
        pieces.append(Piece(str(number), tuple(cells), fewest, most, colours if any(colours) else ()))
    if rng.random() < 0.3 and lattice.tile == "square":
        mirrored = tuple((*cell[:-1], -cell[-1]) for cell in max(parts, key=len))
        pieces.append(Piece("mirrored", mirrored, 0, rng.randint(1, 2)))
    return Packing(
        lattice,
        tuple(target),
        tuple(pieces),
        optional=frozenset(optional),
        flip=rng.random() < 0.6,
        target_colours={target[0]: 1, target[-1]: rng.choice([1, 2])} if coloured else {},
        colour_pairs=frozenset({(1, 2)} if coloured else ()),
        max_holes=rng.choice([None, None, 0, 1, 2]),
        merge_equal=rng.random() < 0.75,
    )


def _cut(rng, lattice, target):
    left, parts = list(target), []
    while left:
        part = [left.pop(0)]
        for _ in range(rng.randint(1 if len(target) < 10 else 2, 3)):
            if beside := [cell for cell in left if any(cell in lattice.neighbours(own) for own in part)]:
                part.append(rng.choice(beside))
                left.remove(part[-1])
        parts.append(part)
    return parts
