"""`count --by-pieces`: which sets of pieces work, and in how many ways each."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from puzzles.packing import Packing
from puzzles.packing.classes import Classes
from puzzles.packing.labels import first_hand, labellings_of
from puzzles.packing.placements import Ints
from solvers.core.search import Question
from solvers.families.packing.assembler import Assembler
from solvers.families.packing.disassembly.records import Integers
from solvers.families.packing.disassembly.separable import SeparableSearch
from solvers.families.packing.question import about_packing
from solvers.families.packing.search import open_assembler
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# The copies of each kind of piece.
Copies = tuple[int, ...]


class Breakdown(NamedTuple):
    """Each of `sets` has copies by name, a count, and any level. Mirror-image sets share solutions.

    `total` counts each solution once.
    """

    total: int
    sets: list[tuple[dict[str, int], int, int | None]]


def count_by_pieces(packing: Packing, question: Question, run: Run, by_level: bool) -> Breakdown:
    """The commonest first, or `by_level` the hardest, and then those with the fewest assemblies.

    A class whose mirror images use other pieces counts for both sets.
    """
    is_labelled = question.symmetry == "labelled"
    listing = replace(question, aim="all", symmetry="fixed" if is_labelled else question.symmetry)
    assembler, batches = _assemblies(packing, listing, run, by_level)
    run.heading["engine"] = assembler.engine
    classes = assembler.classes(assembler.placements, assembler.convention)
    counts = Counter[Copies]()
    levels = Counter[Copies]()
    shared = 0
    kinds = len(packing.kinds)
    with closing(batches):
        for rows, row_levels in batches:
            table = np.column_stack(
                [row_levels, assembler.placements.copies_used(rows), classes.counting(rows)]
            )
            cases, times = np.unique(table, axis=0, return_counts=True)
            for (level, *case), number in zip(cases.tolist(), times.tolist(), strict=True):
                sets = _sets_in_class(classes, used=case[:kinds], counted=case[kinds:])
                for copies in sets:
                    counts[copies] += number
                    levels[copies] = max(levels[copies], level)
                shared += number * (len(sets) - 1)
    if is_labelled:
        for copies in counts:
            counts[copies] *= labellings_of(packing, copies)
    order = sorted(counts, reverse=True)
    if by_level:
        order.sort(key=lambda copies: (-levels[copies], counts[copies]))
    else:
        order.sort(key=lambda copies: -counts[copies])
    found = [
        (_named(packing, copies), counts[copies], levels[copies] if by_level else None) for copies in order
    ]
    return Breakdown(counts.total() - shared, found)


def _assemblies(
    packing: Packing, question: Question, run: Run, by_level: bool
) -> tuple[Assembler, Stream[tuple[Ints, Integers]]]:
    """Batches of rows of placements, with each row's level if that is wanted."""
    if about_packing(question).separable:
        search = SeparableSearch(packing, question, run, "all" if by_level else "none")
        return search.assembler, ((findings.rows, findings.levels) for findings in search.findings())
    assembler = open_assembler(packing, question, run)
    return assembler, ((rows, np.zeros(len(rows), np.int64)) for rows in assembler.batches())


def _sets_in_class(classes: Classes, used: list[int], counted: list[int]) -> set[Copies]:
    """The pieces that the images of an assembly use. `counted` says which of those images count."""
    # Being a mirror image goes both ways, and a kind with none gets the last entry: no copies.
    copies = [*used, 0]
    images = [each for each, counts in zip(classes.symmetries, counted, strict=True) if counts]
    return {tuple(copies[kind] for kind in image.kinds) for image in images}


def _named(packing: Packing, copies: Copies) -> dict[str, int]:
    kinds = zip(packing.kinds, copies, strict=True)
    labels = [label for kind, number in kinds for label in first_hand(packing, kind, number)]
    return dict(Counter(packing.pieces[entry].name for entry, _ in sorted(labels)))
