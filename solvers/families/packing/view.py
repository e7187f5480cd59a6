"""A packing's assemblies as pictures, in a gallery, or in the 3D viewer with how each comes apart."""

from bisect import insort
from contextlib import closing
from dataclasses import replace

import numpy as np

from puzzles.packing import Assembly, Packing
from puzzles.packing.moves import names_of
from puzzles.render.pages.motion import parting_steps, touring_steps
from puzzles.render.pages.solid import Scene, Showcase, library_path, solid_page
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.packing import loose_pictures, tray_picture
from puzzles.wording import plural
from solvers.core.inquiry import Inquiry
from solvers.core.view import PageKind, View, ViewRequest, sentences
from solvers.families.packing.disassembly.batches import Findings
from solvers.families.packing.disassembly.moves import take_apart
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import Disassembly, undecided
from solvers.runtime.budget import Stopped

_SHOWN_ON_A_PAGE = 20
_POSITIONS_SHOWN = 200
# Past this many assemblies, the search ends as soon as all that are to be shown come apart.
ENOUGH_TO_RANK = 100_000


def open_view(inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]) -> View[Packing, Assembly]:
    """A burr is shown in an assembly that comes apart, since no other can be built."""
    solid = inquiry.puzzle.lattice.solid and (request.page or inquiry.puzzle.stick_length)
    return (SolidView if solid else PackingView)(inquiry, request)


class PackingView(View[Packing, Assembly]):
    def entry(self, remark: str) -> object:
        album = self.album(remark)._replace(pieces=loose_pictures(self.puzzle))
        return album if self.shown else album._replace(cards=[Card(tray_picture(self.puzzle))])


class SolidView(PackingView):
    page_kind = PageKind("solid packings", solid_page)

    def __init__(self, inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]) -> None:
        super().__init__(inquiry, request)
        if request.page:
            library_path()  # A missing extra is reported before the search, not after it.
        self._room = request.limit or (_SHOWN_ON_A_PAGE if request.page else 1)
        self._disassemblies: dict[Assembly, Disassembly] = {}
        self._examined = self._separable = 0
        self._examined_all = False

    def find(self) -> str | None:
        if self.request.solutions:
            for assembly in filter(self.is_whole, self.solutions):
                self._disassemblies[assembly] = take_apart(
                    self.puzzle, assembly, self.inquiry.run, _POSITIONS_SHOWN
                )
        return super().find()

    def entry(self, remark: str) -> Showcase:
        scenes = [self._scene(ordinal, assembly) for ordinal, assembly in enumerate(self.shown, 1)]
        return Showcase(self.puzzle, self.title, sentences(*self._tally(), remark), scenes)

    def note(self, assembly: Assembly | None) -> str:
        disassembly = self._disassembly_of(assembly)
        if disassembly is None:
            return super().note(assembly)
        return f"level {disassembly.dotted_level}" if disassembly.moves else "stuck under straight slides"

    def _find_solutions(self) -> None:
        if self.inquiry.obstacle:
            return
        run = self.inquiry.run
        stream = AssemblyStream(self.puzzle, replace(self.inquiry.question, aim="all"), run)
        run.heading["engine"] = stream.assembler.engine
        unknown = 0
        with closing(stream.batches()) as batches:
            for findings in batches:
                self._keep_highest(stream, findings)
                self._examined += stream.weight(findings.rows)
                self._separable += stream.weight(findings.rows[findings.separable])
                unknown += stream.weight(findings.rows[findings.unknown])
                if self._examined > ENOUGH_TO_RANK and self._separable >= self._room:
                    break
            else:
                self._examined_all = True
        if unknown:
            raise Stopped(undecided(unknown))

    def _keep_highest(self, stream: AssemblyStream, findings: Findings) -> None:
        """Each is planned as it is kept, so that a limit leaves none without its moves."""
        wanted = np.flatnonzero(findings.separable if self.inquiry.question.separable else ~findings.unknown)
        for index in wanted[np.argsort(-findings.levels[wanted], kind="stable")]:
            if len(self.solutions) == self._room and findings.levels[index] <= self._level(
                self.solutions[-1]
            ):
                return
            disassembly = stream.disassembly(findings.rows[index], _POSITIONS_SHOWN)
            assembly = self.inquiry.checked(disassembly.solution)
            self._disassemblies[assembly] = disassembly
            insort(self.solutions, assembly, key=lambda kept: -self._level(kept))
            del self.solutions[self._room :]

    def _level(self, assembly: Assembly) -> int:
        return self._disassemblies[assembly].level or 0

    def _disassembly_of(self, assembly: Assembly | None) -> Disassembly | None:
        """None unless it is known, and there are pieces to part."""
        return self._disassemblies.get(assembly) if assembly and len(assembly.pieces) > 1 else None

    def _tally(self) -> list[str]:
        if not self._examined:
            return []
        assemblies = f"{self.family.solutions_in_words(self._examined)} ({self.inquiry.question.symmetry})"
        counted = assemblies if self._examined_all else f"the first {assemblies}"
        separable = f"{self._separable:,}" if self._separable else "none"
        some = len(self.shown) < self._examined
        return [
            f"{counted}, of which {separable} {'comes' if self._separable < 2 else 'come'} apart",
            f"showing {len(self.shown):,}, highest level first" if some else "",
        ]

    def _scene(self, ordinal: int, assembly: Assembly) -> Scene:
        lattice, disassembly = self.puzzle.lattice, self._disassembly_of(assembly)
        if disassembly is None:
            return Scene(assembly, f"No. {ordinal}", sentences(self.note(assembly)))
        if (stuck := disassembly.stuck) is None:
            moves, level = disassembly.moves or (), disassembly.level or 0
            note = f"{plural(level, 'move')} to the first separation, and {len(moves):,} in all."
            label = f"No. {ordinal}: level {disassembly.dotted_level}"
            return Scene(assembly, label, note, parting_steps(lattice, assembly, moves), separable=True)
        who = f"after {plural(len(stuck.opening), 'move')}, pieces {names_of(assembly, stuck.pieces)} are"
        note = sentences(
            f"{who if stuck.opening else 'it is'} stuck under straight slides",
            f"the pieces reach {plural(stuck.positions, 'position')}"
            if stuck.positions > 1
            else "nothing can move",
            f"the first {len(stuck.listed)} are shown" if len(stuck.listed) < stuck.positions else "",
        )
        steps = [
            *parting_steps(lattice, assembly, stuck.opening),
            *touring_steps(lattice, stuck.pieces, stuck.listed, stuck.positions),
        ]
        return Scene(assembly, f"No. {ordinal}: stuck", note, steps)
