"""`disassemble`: which assemblies come apart, and how."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.moves import Move
from puzzles.packing.values import Assembly
from puzzles.text import plural
from solvers.disassembly.values import Disassembly, Stuck, Survey, undecided
from solvers.inquiry import Inquiry
from solvers.loading import Source
from solvers.results import HIDDEN, OPTIONAL, Result

Each = Callable[[Disassembly], None] | None
Surveys = Generator[Survey, None, None]

_MOST_POSITIONS_LISTED = 100_000


@dataclass(frozen=True, kw_only=True)
class DisassembleResult(Result):
    """`solution` is the first assembly of the highest level, or if none comes apart, the first that is stuck.

    A figure that a limit has left open is None, and `so_far` has it for the assemblies that were reached.
    `matching` is how many have `min_level` or more.
    """

    assemblies: int | None = None
    separable: int | None = None
    level: int | None = None
    matching: int | None = field(default=None, metadata=OPTIONAL)
    so_far: Mapping[str, int | None] | None = field(default=None, metadata=OPTIONAL)
    solution: Assembly | None = None
    dotted_level: str | None = None
    moves: tuple[Move, ...] | None = None
    assembly_moves: tuple[Move, ...] | None = field(default=None, metadata=OPTIONAL)
    positions: int | None = None
    stuck: Stuck | None = field(default=None, metadata=OPTIONAL)
    min_level: int | None = field(default=None, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status == "solved" and bool(self.separable) and self.matching != 0


def disassemble(
    puzzle: Source,
    *,
    solution: Any = None,
    each: Each = None,
    min_level: int | None = None,
    assemble: bool = False,
    positions: bool = False,
    **options: Any,
) -> DisassembleResult:
    """Try every assembly, or just `solution`. `each` is called for each of `min_level` or more.

    `assemble` adds the moves that put the pieces together, and `positions` lists where stuck pieces can go.
    """
    if min_level is not None and min_level < 1:
        raise PuzzleError(f"--min-level must be 1 or more, not {min_level}")
    inquiry = Inquiry(puzzle, options, "all", verb="disassemble")
    inquiry.family.ability("disassemble")
    # To come apart is to have level 1 or more.
    least = min_level or int(inquiry.question.separable)
    listed = _MOST_POSITIONS_LISTED if positions else 0
    if solution is None:
        surveys = _of_all(inquiry, each, least, listed)
    elif inquiry.question.given is None:
        surveys = _of_one(inquiry, inquiry.chosen(solution), each, least, listed)
    else:
        raise Unsupported("--solution is a whole assembly and --given a part of one; keep one")
    return inquiry.conclude(DisassembleResult(), _drafts(inquiry, surveys, min_level, assemble))


def _of_one(inquiry: Inquiry, assembly: Assembly, each: Each, least: int, listed: int) -> Surveys:
    inquiry.run.heading["engine"] = "native"
    found = inquiry.family.ability("disassemble")(inquiry.puzzle, assembly, inquiry.run, listed)
    matches = (found.level or 0) >= least
    if each and matches:
        each(found)
    yield Survey(assemblies=1, separable=int(found.separable), matching=int(matches), featured=found)


def _of_all(inquiry: Inquiry, each: Each, least: int, listed: int) -> Surveys:
    if inquiry.obstacle:
        inquiry.run.heading["engine"] = inquiry.search.engine
        return
    from solvers.disassembly.survey import surveys

    def checked(found: Disassembly) -> None:
        inquiry.checked(found.solution)
        if each:
            each(found)

    puzzle, question, run = inquiry.puzzle, inquiry.question, inquiry.run
    yield from surveys(puzzle, question, run, each=each and checked, min_level=least, listed=listed)


def _drafts(
    inquiry: Inquiry, surveys: Surveys, min_level: int | None, assemble: bool
) -> Iterator[DisassembleResult]:
    found, draft = Survey(), DisassembleResult(min_level=min_level)
    with closing(surveys):
        for found in surveys:
            if found.featured and found.featured.solution is not draft.solution:
                inquiry.checked(found.featured.solution)
                draft = _featuring(draft, found.featured, assemble)
            figures = ("assemblies", "separable", "unknown", "level")
            yield (draft := replace(draft, so_far={name: getattr(found, name) for name in figures}))
    if found.unknown:
        yield replace(draft, status="stopped", reason=undecided(found.unknown), assemblies=found.assemblies)
        return
    yield replace(
        draft,
        status="solved" if found.assemblies else "unsolvable",
        reason=_why_not(found, min_level) if found.assemblies else inquiry.why_none(),
        assemblies=found.assemblies,
        separable=found.separable,
        level=found.level,
        matching=min_level and found.matching,
        so_far=None,
    )


def _featuring(draft: DisassembleResult, found: Disassembly, assemble: bool) -> DisassembleResult:
    return replace(
        draft,
        solution=found.solution,
        dotted_level=found.dotted_level,
        moves=found.moves,
        assembly_moves=found.assembly_moves if assemble else None,
        positions=found.stuck.positions if found.stuck else None,
        stuck=found.stuck,
    )


def _why_not(found: Survey, min_level: int | None) -> str | None:
    if not found.separable:
        if found.featured and len(found.featured.solution.pieces) < 2 and found.assemblies == 1:
            return (
                f"the assembly has {plural(len(found.featured.solution.pieces), 'piece')}: nothing can part"
            )
        return "no assembly comes apart under straight slides; turns and tilts were not tried"
    if min_level and not found.matching:
        return f"no assembly has level {min_level} or more; the highest is {found.level}"
    return None
