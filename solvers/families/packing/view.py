"""A packing's assemblies as pictures, in a gallery, or in the 3D viewer with how each comes apart."""

import re
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from puzzles import limits
from puzzles.errors import PuzzleError, warn
from puzzles.packing import Assembly, Packing
from puzzles.packing.instructions import printed_moves
from puzzles.packing.moves import moves_fault, names_of, play_of
from puzzles.packing.turn_words import play_words
from puzzles.packing.values import PieceSet, require_target
from puzzles.render.booklet import Guide
from puzzles.render.guide import guide_to
from puzzles.render.pages.motion import parting_steps, touring_steps
from puzzles.render.pages.solid import Scene, Showcase, first_that_fit, solid_page
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.packing import loose_pictures, tray_picture
from puzzles.wording import plural
from solvers.core.inquiry import Inquiry
from solvers.core.view import PageKind, View, ViewRequest, sentences
from solvers.families.packing.disassembly.batches import Findings
from solvers.families.packing.disassembly.stream import AssemblyStream
from solvers.families.packing.disassembly.values import Disassembly, Stuck, undecided
from solvers.families.packing.question import about_packing, cannot_part
from solvers.families.packing.turning.planner import taken_apart
from solvers.runtime.budget import Stopped

_SHOWN_ON_A_PAGE = 20
_MOST_PIECES_IN_A_PICTURE = 100
_POSITIONS_SHOWN = 200
# Past this many assemblies, the search ends as soon as all that are to be shown come apart.
ENOUGH_TO_RANK = 100_000


def open_view(inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]) -> View[Packing, Assembly]:
    """A solid is shown in an assembly that comes apart, since no other can be built."""
    packing = inquiry.puzzle
    question = about_packing(inquiry.question)
    request = replace(request, unsolved=request.unsolved or isinstance(packing, PieceSet))
    is_few = sum(piece.fewest for piece in packing.pieces) <= _MOST_PIECES_IN_A_PICTURE
    if packing.lattice.solid and (request.page or (is_few and packing.can_slide)):
        return SolidView(inquiry, request)
    inquiry.question = replace(question, separable=question.separable or bool(question.turning))
    return PackingView(inquiry, request)


class PackingView(View[Packing, Assembly]):
    def __init__(self, inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]) -> None:
        super().__init__(inquiry, request)
        # BurrTools names a problem, often just "Problem", and never the puzzle.
        if (file := Path(inquiry.label)).suffix.lower() == ".xmpuzzle":
            is_named = self.title != file.stem and not re.fullmatch(r"(?i)problem\s*1?", self.title)
            self.title = f"{file.stem}: {self.title}" if is_named else file.stem

    def entry(self, remark: str) -> object:
        album = self.album(remark)._replace(pieces=loose_pictures(self.puzzle))
        return album if self.shown else album._replace(cards=[Card(tray_picture(self.puzzle))])


class SolidView(PackingView):
    page_kind = PageKind("solid packings", solid_page)
    seeks_more = False

    def __init__(self, inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]) -> None:
        super().__init__(inquiry, request)
        self._room = request.limit or (_SHOWN_ON_A_PAGE if request.page else 1)
        self._disassemblies: dict[Assembly, Disassembly] = {}
        # By level. Stuck ones rank below all others, by the pieces that come off.
        self._ranks: dict[Assembly, int] = {}
        self._examined = self._separable = 0
        self._examined_all = False

    def find(self) -> str | None:
        if self.request.solutions and self.puzzle.can_slide:
            for assembly in filter(self.is_whole, self.solutions):
                self._disassemblies[assembly] = self._as_saved(assembly) or taken_apart(
                    self.puzzle,
                    assembly,
                    about_packing(self.inquiry.question).turning,
                    self.inquiry.run,
                    _POSITIONS_SHOWN,
                )
        return super().find()

    def _as_saved(self, assembly: Assembly) -> Disassembly | None:
        """By the moves that came with it, at whatever play they need."""
        try:
            moves = printed_moves(self.puzzle, assembly, self.request.printed.get(assembly, {}))
            fault = moves_fault(self.puzzle, assembly, moves, limits.PLAY) if moves else None
            if fault:
                raise PuzzleError(fault)
        except PuzzleError as error:
            warn(f"the saved moves are not played: {error.cause}")
            return None
        return Disassembly(assembly, moves, play=play_of(assembly, moves, self.puzzle.box)) if moves else None

    def entry(self, remark: str) -> Showcase:
        scenes = [self._scene(ordinal, assembly) for ordinal, assembly in enumerate(self.shown, 1)]
        if not self.request.limit and not self.request.solutions:
            scenes = first_that_fit(scenes)
            del self.solutions[len(scenes) :]
        return Showcase(self.puzzle, self.title, sentences(*self._tally(), remark), scenes)

    def note(self, assembly: Assembly | None) -> str:
        disassembly = self._disassembly_of(assembly)
        if disassembly is None:
            return super().note(assembly)
        if disassembly.stuck:
            return _stuck_under(disassembly.stuck)
        if disassembly.turns:
            return f"{_length(disassembly)}, with {plural(disassembly.turns, 'turn')}"
        return _length(disassembly)

    def guide(self) -> Guide | str:
        require_target(self.puzzle)
        assembly = self.solutions[0]
        disassembly = self._disassembly_of(assembly) or Disassembly(assembly)
        if disassembly.stuck:
            subject = "this assembly" if self.request.solutions else "every assembly"
            advice = "more --play or --effort" if about_packing(self.inquiry.question).turning else "--turns"
            return f"{subject} is {_stuck_under(disassembly.stuck)}, so there are no steps; try {advice}"
        why_no_steps = cannot_part(self.puzzle) or ""
        pieces = plural(len(assembly.pieces), "piece")
        if self.puzzle.box:
            pieces = f"{plural(len(assembly.pieces) - 1, 'piece')} and a box"
        note = sentences(pieces, self.note(assembly), why_no_steps)
        moves = disassembly.moves or ()
        check = self.inquiry.run.budget.check
        return guide_to(self.puzzle, assembly, self.title, note, moves, disassembly.play, check)

    def _find_solutions(self) -> None:
        if not self.puzzle.can_slide:
            self.request = replace(self.request, limit=self._room)
            super()._find_solutions()
            return
        if self.inquiry.obstacle:
            return
        run = self.inquiry.run
        stream = AssemblyStream(self.puzzle, replace(self.inquiry.question, aim="all"), run)
        run.heading["engine"] = stream.assembler.engine
        unknown = 0
        seeks_highest = self.request.page or self.puzzle.stick_length
        with closing(stream.batches()) as batches:
            for findings in batches:
                self._keep_highest(stream, findings)
                self._examined += stream.weight(findings.rows)
                self._separable += stream.weight(findings.rows[findings.separable])
                unknown += stream.weight(findings.rows[findings.unknown])
                has_seen_enough = self._examined > ENOUGH_TO_RANK or not seeks_highest
                if has_seen_enough and self._separable >= self._room:
                    break
            else:
                self._examined_all = True
        if unknown:
            raise Stopped(undecided(unknown))

    def _keep_highest(self, stream: AssemblyStream, findings: Findings) -> None:
        """Each is planned as it is kept, so that a limit leaves none without its moves."""
        wanted = np.flatnonzero(
            findings.separable if about_packing(self.inquiry.question).separable else ~findings.unknown
        )
        ranks = np.where(findings.separable, findings.levels + limits.PIECES, findings.freed)
        for index in wanted[np.argsort(-ranks[wanted], kind="stable")]:
            if len(self.solutions) == self._room and ranks[index] <= self._ranks[self.solutions[-1]]:
                return
            disassembly = stream.disassembly(findings.rows[index], _POSITIONS_SHOWN)
            assembly = self.inquiry.checked(disassembly.solution)
            self._disassemblies[assembly] = disassembly
            self._ranks[assembly] = ranks[index]
            self.solutions.append(assembly)
            self.solutions.sort(key=self._standing, reverse=True)
            del self.solutions[self._room :]

    def _standing(self, assembly: Assembly) -> list[int]:
        """Its rank, and then the later parts of its level, so that level 2.2 is above level 2."""
        _, *later = (self._disassemblies[assembly].dotted_level or "").split(".")
        return [self._ranks[assembly], *map(int, later)]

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
        lattice = self.puzzle.lattice
        disassembly = self._disassembly_of(assembly)
        if disassembly is None:
            return Scene(assembly, f"No. {ordinal}", sentences(self.note(assembly)))
        if (stuck := disassembly.stuck) is None:
            moves, level = disassembly.moves or (), disassembly.level or 0
            note = f"{plural(level, 'move')} to the first separation, and {len(moves):,} in all."
            label = f"No. {ordinal}: {_length(disassembly)}"
            if disassembly.turns:
                note += f" {play_words(disassembly.play or 0)}"
            is_bare = sum(move.separates for move in moves) == len(assembly.pieces) - 1
            apart = "The pieces are apart" + ("." if is_bare else ", but for groups, which stay together.")
            return Scene(
                assembly, label, note, parting_steps(self.puzzle, assembly, moves, disassembly.play), apart
            )
        who = f"after {plural(len(stuck.opening), 'move')}, pieces {names_of(assembly, stuck.pieces)} are"
        note = sentences(
            f"{who if stuck.opening else 'it is'} {_stuck_under(stuck)}",
            f"the pieces reach {plural(stuck.positions, 'position')}"
            if stuck.positions > 1
            else "nothing can move",
            f"the first {len(stuck.listed)} are shown" if len(stuck.listed) < stuck.positions else "",
        )
        steps = [
            *parting_steps(self.puzzle, assembly, stuck.opening, play=None),
            *touring_steps(lattice, stuck.pieces, stuck.listed, stuck.positions),
        ]
        return Scene(assembly, f"No. {ordinal}: stuck", note, steps)


def _length(disassembly: Disassembly) -> str:
    """Saved moves need not be the fewest, and so show no level."""
    level = disassembly.dotted_level
    return f"level {level}" if level else plural(len(disassembly.moves or ()), "saved move")


def _stuck_under(stuck: Stuck) -> str:
    return f"stuck under {'; '.join(stuck.motions)}"
