"""The fewest changes that let a design be built.

More wood never frees a piece. So the search only cuts cells away, fewest first, and asks for an assembly
that comes apart. It then tries handing those cells to the pieces beside the gaps that are left.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, combinations, product, zip_longest
from typing import Any, NamedTuple

from rich.text import Text

from puzzles.graphs import components
from puzzles.packing import Assembly, Cell, Packing, classes, obstacles, rules
from puzzles.packing.drawing import draw_marked
from puzzles.packing.shapes import images, shape_of
from solvers.core.inquiry import EngineFault
from solvers.core.search import Question
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import undecided
from solvers.families.packing.question import about_packing
from solvers.families.packing.reworking import Workpiece, as_drawn, as_placed, reshaped
from solvers.families.packing.search import open_assembler
from solvers.families.packing.turning.planner import taken_apart
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

Cut = tuple[int, Cell]

# Once there is a repair, how many more sets of cuts are tried, and how many assemblies of one are judged.
_MORE_CUTS, _MORE_ASSEMBLIES = 400, 8


class Change(NamedTuple):
    """`piece` loses `cell`, and `to` gains the cell `at`, each as that piece is drawn. Either may be None."""

    piece: str | None
    cell: Cell | None
    to: str | None
    at: Cell | None

    def to_json(self) -> dict[str, Any]:
        return {
            key: list(value) if isinstance(value, tuple) else value for key, value in self._asdict().items()
        }

    def __str__(self) -> str:
        gain = f"{self.to} at {list(self.at or ())}"
        if self.cell is None:
            return f"add a cell to {gain}"
        loss = f"cell {list(self.cell)} of {self.piece}"
        return f"hand {loss} to {gain}" if self.to else f"cut away {loss}"


@dataclass(frozen=True)
class Repair:
    """`gaps` and `seams` count what shows outside: cells left empty, and cells that have changed hands."""

    changes: tuple[Change, ...]
    packing: Packing
    solution: Assembly
    level: int | None
    gaps: int
    seams: int

    @property
    def rank(self) -> tuple[int, ...]:
        return (
            self.gaps,
            self.seams,
            sum(change.to is not None for change in self.changes),
            -(self.level or 0),
        )

    def to_json(self) -> dict[str, Any]:
        changes = [change.to_json() for change in self.changes]
        return {"changes": changes, "level": self.level, "hidden": not self.gaps + self.seams}

    def pictures(self) -> Iterator[str | Text]:
        """Each piece that changes, with x where it loses a cell and + where it gains one."""
        for piece in self.packing.pieces:
            marks = {
                change.cell: "x" for change in self.changes if change.piece == piece.name and change.cell
            }
            marks |= {change.at: "+" for change in self.changes if change.to == piece.name and change.at}
            if marks:
                yield f"Piece {piece.name}:"
                yield draw_marked(self.packing.lattice, piece.cells, marks)


class Repairer:
    """The design must come apart if the question is `separable`. Otherwise it need only go together."""

    def __init__(self, work: Workpiece, question: Question, run: Run) -> None:
        self._work, self._packing = work, work.packing
        self._question = replace(about_packing(question), symmetry="rotations")
        self._run = run.aside(workers=1, cluster=None)
        inside = frozenset(self._packing.target)
        self._surface = {
            cell for cell in inside if not inside.issuperset(self._packing.lattice.neighbours(cell))
        }
        self._cuts = [(index, cell) for index, cells in enumerate(work.loose) for cell in sorted(cells)]
        # Every loose cell may go, and every cell that the pieces lack may be added besides.
        self.most_changes = len(self._cuts) + max(0, len(inside) - self._packing.volumes[0])

    def repairs(self, changes: int) -> Iterator[Repair]:
        """Those of just so many changes. After the first, the search is no longer exhaustive."""
        cuts_to_try = math.inf
        for size in range(changes, -1, -1):
            for cuts, smaller in self._cut_down(size, changes):
                if cuts_to_try == 0:
                    return
                cuts_to_try -= 1
                for repair in self._repairs_after(cuts, smaller, changes):
                    cuts_to_try = min(cuts_to_try, _MORE_CUTS)
                    yield repair

    def _cut_down(self, size: int, changes: int) -> Iterator[tuple[Sequence[Cut], Packing]]:
        """Each different set of smaller pieces, with a target of which any cell may stay empty."""
        packing, lattice = self._packing, self._packing.lattice
        seen = set()
        left = packing.volumes[0] - size
        if not len(packing.required) - changes <= left <= len(packing.target):
            return
        for cuts in combinations(self._cuts, size):
            self._run.budget.check()
            pieces = list(packing.pieces)
            forms = []
            for index in sorted({index for index, _ in cuts}):
                piece = pieces[index]
                cells = [cell for cell in piece.cells if (index, cell) not in cuts]
                if not cells or not self._holds_together(cells, piece.cells):
                    break
                pieces[index] = piece = reshaped(piece, cells)
                shape = shape_of(lattice, piece.cells, piece.colours)
                after = min(images(lattice, shape, packing.turns))
                forms.append((min(packing.orientations[index]), piece.groups, after))
            else:
                if (key := tuple(sorted(forms))) not in seen:
                    seen.add(key)
                    optional = frozenset(packing.target) if changes else packing.optional
                    smaller = replace(packing, pieces=tuple(pieces), optional=optional)
                    # A piece that is kept cannot stand in for an equal one that may gain a cell.
                    is_mixed = any(
                        0 < len(self._work.kept.intersection(kind.entries)) < len(kind.entries)
                        for kind in smaller.kinds
                    )
                    yield cuts, replace(smaller, merge_equal=False) if is_mixed else smaller

    def _holds_together(self, cells: Sequence[Cell], before: Sequence[Cell]) -> bool:
        """A piece that was drawn in several parts may stay so."""
        neighbours = self._packing.lattice.neighbours
        return len(components(cells, neighbours)) <= len(components(before, neighbours))

    def _repairs_after(self, cuts: Sequence[Cut], smaller: Packing, changes: int) -> Iterator[Repair]:
        judged = 0
        for found in self._assemblies(smaller):
            # With all its cells optional, the target may have more symmetries than the design's.
            turned = classes.equivalents(smaller, found, "rotations", None) if changes else [found]
            for assembly in turned:
                fillings = (
                    self._filled(cuts, smaller, assembly, gaps)
                    for gaps in self._gaps(assembly, len(cuts), changes)
                )
                if repairs := list(chain.from_iterable(fillings)):
                    yield min(repairs, key=lambda repair: repair.rank)
                    judged += 1
                    if not self._packing.optional or judged >= _MORE_ASSEMBLIES:
                        break
            if judged >= (_MORE_ASSEMBLIES if changes else 1):
                return

    def _gaps(self, assembly: Assembly, cuts: int, changes: int) -> Iterator[list[Cell]]:
        """The cells that must be filled, with any optional ones by which a piece might reach them."""
        empty = set(self._packing.target).difference(*(placed.cells for placed in assembly.pieces))
        gaps = near = empty & self._packing.required
        for spare in range(changes - len(gaps) + 1):
            if max(cuts, len(gaps) + spare) == changes:
                yield from ([*sorted(gaps), *bridge] for bridge in combinations(sorted(near - gaps), spare))
            near = near | empty.intersection(chain.from_iterable(map(self._packing.lattice.neighbours, near)))

    def _assemblies(self, smaller: Packing) -> Iterator[Assembly]:
        if smaller.required and obstacles.obstacle(smaller):
            return
        if not self._question.separable:
            yield from open_assembler(smaller, self._question, self._run).solutions()
            return
        stream = AssemblyStream(smaller, self._question, self._run, levels="none")
        with closing(stream.batches()) as batches:
            for findings in batches:
                for row in findings.rows[findings.separable]:
                    yield from stream.assemblies(row)
                if findings.unknown.any():
                    raise Stopped(undecided(int(findings.unknown.sum())))

    def _filled(
        self, cuts: Sequence[Cut], smaller: Packing, assembly: Assembly, gaps: list[Cell]
    ) -> Iterator[Repair]:
        """Each gap goes to a piece, or stays empty for a cell that was cut away."""
        lattice, placed = smaller.lattice, assembly.pieces
        near = {beside for gap in gaps for beside in lattice.neighbours(gap)}
        takers = [
            each.piece
            for each in placed
            if each.piece not in self._work.kept and near.intersection(each.cells)
        ]
        # An optional cell is among the gaps only as a bridge, so some piece must take it.
        choices = ([None, *takers] if gap in self._packing.required else takers for gap in gaps)
        for choice in product(*choices):
            self._run.budget.check()
            given = [(taker, gap) for taker, gap in zip(choice, gaps, strict=True) if taker is not None]
            grown = [(*each.cells, *(gap for taker, gap in given if taker == each.piece)) for each in placed]
            if choice.count(None) <= len(cuts) and all(
                self._holds_together(cells, each.cells) for each, cells in zip(placed, grown, strict=True)
            ):
                yield from self._judged(
                    cuts, smaller, assembly, given, set(gaps).difference(gap for _, gap in given)
                )

    def _judged(
        self,
        cuts: Sequence[Cut],
        smaller: Packing,
        assembly: Assembly,
        given: Sequence[Cut],
        empty: set[Cell],
    ) -> Iterator[Repair]:
        pieces = list(smaller.pieces)
        placed = list(assembly.pieces)
        gains = []
        for taker in sorted({taker for taker, _ in given}):
            taken = [gap for each, gap in given if each == taker]
            if not (drawn := as_drawn(smaller, assembly.pieces[taker], taken)):
                return
            gains += [(pieces[taker].name, at) for at in drawn]
            pieces[taker] = reshaped(pieces[taker], [*pieces[taker].cells, *drawn])
            painted = dict(zip(placed[taker].cells, placed[taker].colours, strict=False))
            cells = tuple(sorted([*placed[taker].cells, *taken]))
            colours = tuple(painted.get(cell, 0) for cell in cells) if painted else ()
            placed[taker] = placed[taker]._replace(cells=cells, colours=colours)
        packing = replace(self._packing, pieces=tuple(pieces), optional=self._packing.optional | empty)
        solution = Assembly(tuple(placed))
        level = None
        if broken := rules.fault(packing, solution):
            raise EngineFault(f"a repair breaks the rules: {broken}")
        if self._question.separable:
            level = taken_apart(packing, solution, self._question.turning, self._run).level
            if not level:
                return
        losses = [(pieces[index].name, cell) for index, cell in cuts]
        # A cut that leaves a cell empty has no cell to hand on.
        handed = len(losses) - len(empty)
        pairs = [
            *zip_longest(losses[:handed], gains, fillvalue=(None, None)),
            *((loss, (None, None)) for loss in losses[handed:]),
        ]
        lost = {at for index, cell in cuts for at in as_placed(smaller, assembly.pieces[index], [cell])}
        bare = (empty | lost).difference(*(each.cells for each in placed))
        seams = self._surface.intersection(gap for _, gap in given)
        changes = tuple(Change(*loss, *gain) for loss, gain in pairs)
        yield Repair(changes, packing, solution, level, len(bare & self._surface), len(seams))
