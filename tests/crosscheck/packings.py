"""Packings under each counting convention, and assemblies to take apart."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import product

import solvers
from puzzles.packing import CUBE, HEX, PRISM, SQUARE, SYMMETRIES, TRIANGLE, Assembly, Packing, Piece
from puzzles.packing.space_lattices import RHOMBIC, SPHERE, TETRA_OCTA
from solvers.families.packing import class_filter, counting, native
from solvers.families.packing.disassembly.moves import take_apart
from solvers.runtime.run import Run
from tests.crosscheck.boxes import BOXES
from tests.crosscheck.case import Check, Family, some_solution, without_each
from tests.crosscheck.covers import kernel_routes
from tests.crosscheck.repairs import REPAIR
from tests.support import brute_slides, brute_turns
from tests.support.brute_packings import BrutePacking, random_packing
from tests.support.random_designs import random_clump

_MOST_ASSEMBLIES = 48
_SMALL_SHAPES = [
    [(0, 0), (0, 1)],
    [(0, 0), (0, 1), (0, 2)],
    [(0, 0), (0, 1), (1, 0)],
    [(0, 0), (0, 1), (0, 2), (1, 0)],
    [(0, 0), (0, 1), (0, 2), (1, 1)],
]
_brute = lru_cache(maxsize=1)(BrutePacking)


def _by_pieces(trial):
    """Each set has the classes that hold an assembly of it, which brute force finds among all assemblies."""
    packing, symmetry = trial.puzzle, trial.question.get("symmetry", "distinct")
    result = trial.pose(solvers.count, by_pieces=True, engine=trial.rng.choice(["native", "native", "sat"]))
    trial.expect("the count by pieces", result.count, len(trial.found))
    if len(packing.target) > 12 or not packing.lattice.slides:
        return
    brute = _brute(packing)
    given = brute.key(trial.question.get("given", Assembly(())))
    expected = Counter()
    for assembly in trial.found:
        members = brute.images(brute.key(assembly), "fixed" if symmetry == "labelled" else symmetry, given)
        expected.update({tuple(sorted(kind for kind, _, _ in member)) for member in members})
    kind_of = {piece.name: kind for piece, kind in zip(packing.pieces, brute.kind_of, strict=True)}
    rows = [
        (tuple(sorted(kind_of[name] for name in Counter(row.pieces).elements())), row.count)
        for row in result.by_pieces
    ]
    trial.expect("the sets of pieces", sorted(rows), sorted(expected.items()))
    if len(rows) > 1:
        trial.reach("several sets of pieces")
    if expected.total() > len(trial.found):
        trial.reach("mirror-image sets")


def _levels(trial):
    packing, found = trial.puzzle, []
    solvers.disassemble(packing, symmetry="fixed", each=found.append, workers=1)
    if packing.lattice.tile == "square":
        trial.faults += _turning_faults(packing, found)
    for each in found:
        cells = [placed.cells for placed in each.solution.pieces]
        level, rest = brute_slides.first_separation(packing.lattice, cells)
        if each.separable:
            trial.expect("the level", each.level, level)
        if level is None and each.stuck:
            trial.expect("the number of positions", each.stuck.positions, len(rest))


class Packings(Family):
    name, share = "packing", 13
    FEATURES = (
        *SYMMETRIES,
        *("square", "triangle", "hex", "cube"),
        *("ranges", "copies", "optional cells", "a hole limit", "colours", "no flip", "given", "separable"),
    )
    brute_force_chance = 0.5
    own_checks = (Check(_by_pieces, 0.3, ("several sets of pieces", "mirror-image sets")), REPAIR)

    def draw(self, rng):
        while True:
            packing = _tray(rng) if rng.random() < 0.15 else random_packing(rng)
            if rng.random() < 0.1:
                packing = random_clump(rng.choice([SPHERE, RHOMBIC, TETRA_OCTA]), rng)
            if rng.random() < 0.08:
                packing = _misfits(rng)
            question = {"symmetry": rng.choice(SYMMETRIES)}
            if rng.random() < 0.06:
                packing, question = _both_hands(rng), {"symmetry": "distinct"}
            if (
                rng.random() < 0.3
                and (whole := some_solution(packing, rng, symmetry="fixed"))
                and whole.pieces
            ):
                question["given"] = Assembly(rng.sample(whole.pieces, 1))
            # The model engines list each class by way of most of its members.
            widest = question | {"symmetry": "labelled" if question["symmetry"] == "labelled" else "fixed"}
            if len(list(solvers.all(packing, limit=_MOST_ASSEMBLIES + 1, **widest))) <= _MOST_ASSEMBLIES:
                return packing, question | (
                    {"separable": True} if rng.random() < 0.1 and packing.lattice.slides else {}
                )

    def features(self, case):
        packing = case.puzzle
        present = {
            packing.lattice.name: True,
            case.question.get("symmetry", "distinct"): True,
            "ranges": any(piece.fewest < piece.most for piece in packing.pieces),
            "copies": any(kind.most > 1 for kind in packing.kinds),
            "optional cells": packing.optional,
            "a hole limit": packing.hole_limit is not None,
            "colours": packing.target_colours,
            "no flip": not packing.flip and not packing.lattice.solid,
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        if len(case.puzzle.target) > 12 or "separable" in case.question or not case.puzzle.lattice.slides:
            return None
        brute, symmetry = _brute(case.puzzle), case.question.get("symmetry", "distinct")
        given = brute.key(case.question.get("given", Assembly(())))
        return (
            brute.labelled_count(given)
            if symmetry == "labelled"
            else len(brute.least_images(symmetry, given))
        )

    def smaller(self, packing):
        yield from (replace(packing, pieces=pieces) for pieces in without_each(packing.pieces) if pieces)
        yield replace(packing, target_colours={}, colour_pairs=(), max_holes=None)
        yield replace(packing, optional=(), flip=True, merge_equal=True)
        for index, piece in enumerate(packing.pieces):
            simple = replace(piece, fewest=1, most=1, colours=())
            yield replace(packing, pieces=(*packing.pieces[:index], simple, *packing.pieces[index + 1 :]))

    def as_if_large(self, rng):
        dash = [(native, "_MANY_KINDS", 0)]
        by_burnside = [(counting, "_MANY_COPIES", 0), (counting, "_WORTH_BURNSIDE_SECONDS", 0)]
        return [
            *kernel_routes(rng),
            (class_filter, "_ROWS_IN_PYTHON", 0),
            *dash * rng.randint(0, 1),
            *by_burnside * rng.randint(0, 1),
        ]


class Tangles(Packings):
    """Pieces that fit in few ways and block each other, for the kernels that take them apart."""

    name, share = "tangle", 2
    FEATURES = ("square", "triangle", "hex", "cube", "prism", "separable", "level 2 or more")
    only_separable = True
    own_checks = (Check(_levels, 1), *BOXES)

    def draw(self, rng):
        lattice = rng.choice([SQUARE, SQUARE, TRIANGLE, HEX, CUBE, PRISM])
        while True:
            shapes = brute_slides.random_tangle(lattice, rng, rng.randint(2, 3))
            if len(shapes) < 2 or min(map(len, shapes)) < 3:
                continue
            # Most are locked, so few of those are kept.
            packing, assembly = brute_slides.assembled(lattice, shapes)
            if rng.random() < 0.1 or take_apart(packing, assembly, Run()).separable:
                return packing, {"symmetry": "fixed", "separable": True}

    def features(self, case):
        level = solvers.disassemble(case.puzzle, symmetry="fixed", workers=1).level
        return [case.puzzle.lattice.name, *["level 2 or more"] * ((level or 0) > 1)]

    def brute_force(self, case):
        lattice, assemblies = case.puzzle.lattice, solvers.all(case.puzzle, symmetry="fixed")
        return dict.fromkeys(
            assembly
            for assembly in assemblies
            if len(assembly.pieces) > 1
            and not brute_slides.inseparable_parts(
                lattice, dict(enumerate(each.cells for each in assembly.pieces))
            )
        )


def _turning_faults(packing, by_slides):
    """Turns must leave alone what slides take apart, and each must pass a naive replay."""
    found = []
    solvers.disassemble(packing, symmetry="fixed", each=found.append, workers=1, turns=True, effort=0)
    moves = {each.solution: each.moves for each in found}
    if len(found) != len(by_slides) or any(
        each.moves not in (None, moves[each.solution]) for each in by_slides
    ):
        yield "turns change what slides find"
    for printed in (each.to_json() for each in found if each.turns):
        if (
            brute_turns.replay(packing.lattice, printed["solution"], printed["moves"])
            > printed["play"] + 2e-4
        ):
            yield "a turn overlaps by more than its play"


def _tray(rng):
    """A rectangle past brute force, for many copies of one or two small pieces."""
    rows, columns = rng.choice([(2, 7), (3, 5), (3, 6), (4, 4), (4, 5), (4, 6)])
    pieces = [
        Piece(str(number), cells, 0, rows * columns if number == 0 else rng.randint(1, 2))
        for number, cells in enumerate(rng.sample(_SMALL_SHAPES, rng.randint(1, 2)))
    ]
    return Packing(SQUARE, list(product(range(rows), range(columns))), pieces, flip=rng.random() < 0.7)


def _misfits(rng):
    """Any pieces, in a target of about their area. Often they do not fit, and `conflict` must say why."""
    pieces = [Piece(name, rng.choice(_SMALL_SHAPES[1:])) for name in "abc"[: rng.randint(2, 3)]]
    area = sum(len(piece.cells) for piece in pieces)
    target = list(product(range(4), range(3)))[: area + rng.randint(0, 1)]
    return Packing(SQUARE, target, pieces, optional=rng.sample(target, 2) if len(target) > area else ())


def _both_hands(rng):
    """A piece and its mirror image, neither of which may turn over, and a small one to fill up with."""
    left = rng.choice([[(0, 0), (0, 1), (0, 2), (1, 0)], [(0, 0), (0, 1), (1, 1), (1, 2)]])
    pieces = [
        Piece("left", left, 0, rng.randint(1, 2)),
        Piece("right", [(row, -column) for row, column in left], 0, rng.randint(1, 2)),
        Piece("small", [(0, column) for column in range(rng.randint(1, 2))], 0, 4),
    ]
    return Packing(SQUARE, list(product(range(2), range(rng.randint(3, 4)))), pieces, flip=False)
