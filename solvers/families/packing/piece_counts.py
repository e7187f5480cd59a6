"""`count --by-pieces`: which sets of pieces work, and in how many ways each."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

import numpy as np

from puzzles.packing import Packing
from puzzles.packing.labels import first_hand, labellings_of
from solvers.core.abilities import Breakdown
from solvers.core.search import Question
from solvers.families.packing.disassembly.separable import SeparableSearch
from solvers.families.packing.search import open_assembler
from solvers.runtime.run import Run


def count_by_pieces(packing: Packing, question: Question, run: Run) -> Breakdown:
    """The commonest first. A class whose mirror images use other pieces counts for both sets."""
    is_labelled = question.symmetry == "labelled"
    listing = replace(question, aim="all", symmetry="fixed" if is_labelled else question.symmetry)
    search = (
        SeparableSearch(packing, listing, run)
        if question.separable
        else open_assembler(packing, listing, run)
    )
    assembler = search.assembler if isinstance(search, SeparableSearch) else search
    run.heading["engine"] = assembler.engine
    classes = assembler.classes(assembler.placements, assembler.convention)
    counts, shared = Counter[tuple[int, ...]](), 0
    with closing(search.batches()) as batches:
        for rows in batches:
            used, kinds = assembler.placements.copies_used(rows), len(packing.kinds)
            cases, times = np.unique(
                np.column_stack([used, classes.counting(rows)]), axis=0, return_counts=True
            )
            for case, number in zip(cases.tolist(), times.tolist(), strict=True):
                # Being a mirror image goes both ways, and a kind with none has no copies here.
                copies = [*case[:kinds], 0]
                images = (
                    each.kinds
                    for each, counted in zip(classes.symmetries, case[kinds:], strict=True)
                    if counted
                )
                sets = {tuple(copies[kind] for kind in image) for image in images}
                counts.update(dict.fromkeys(sets, number))
                shared += number * (len(sets) - 1)
    found = []
    for used_kinds, number in sorted(counts.items(), reverse=True):
        dealt = (
            label
            for kind, n in zip(packing.kinds, used_kinds, strict=True)
            for label in first_hand(packing, kind, n)
        )
        names = Counter(packing.pieces[entry].name for entry, _ in sorted(dealt))
        found.append((dict(names), number * (labellings_of(packing, used_kinds) if is_labelled else 1)))
    found.sort(key=lambda entry: -entry[1])
    return Breakdown(sum(number for _, number in found) - shared, found)
