"""`disassemble`: which assemblies come apart, and how."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Unpack

from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing.values import Assembly, Packing
from puzzles.wording import plural
from solvers.families.packing.disassembly.survey import Survey, surveys
from solvers.families.packing.disassembly.values import Disassembly, undecided
from solvers.families.packing.question import about_packing, cannot_part
from solvers.families.packing.turning.least_play import lower_plays
from solvers.families.packing.turning.planner import taken_apart
from solvers.runtime.concluding import conclude
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, chosen_solution, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import SearchOptions, checks_options
from solvers.verbs.results import DisassembleResult

Each = Callable[[Disassembly], object] | None
Surveys = Stream[Survey]

_MOST_POSITIONS_LISTED = 100_000


@checks_options
def disassemble(
    puzzle: Source,
    *,
    solution: object = None,
    each: Each = None,
    min_level: int | None = None,
    assemble: bool = False,
    positions: bool = False,
    any: bool = False,
    **options: Unpack[SearchOptions],
) -> DisassembleResult:
    """Find which assemblies come apart, and the steps for the hardest.

    It tries every assembly, or just `solution`. `each` is called for each of `min_level` or more.
    `assemble` adds the moves that put the pieces together, and `positions` lists where stuck pieces can go.
    `any` stops at the first assembly that comes apart.
    """
    if min_level is not None and min_level < 1:
        raise PuzzleError(f"--min-level must be 1 or more, not {min_level}")
    inquiry = inquire(puzzle, options, "all", takes_apart=True)
    if not isinstance(inquiry.puzzle, Packing):
        raise inquiry.family.refusal("disassemble")
    if reason := cannot_part(inquiry.puzzle):
        raise Unsupported(reason, file=inquiry.label)
    # To come apart is to have level 1 or more.
    least = min_level or (1 if about_packing(inquiry.question).separable else 0)
    listed = _MOST_POSITIONS_LISTED if positions else 0
    if solution is None:
        surveys = _of_all(inquiry, each, least, listed, only_first=any)
    elif inquiry.question.given is None:
        surveys = _of_one(inquiry, chosen_solution(inquiry, solution), each, least, listed)
    else:
        raise Unsupported("--solution is a whole assembly and --given a part of one; keep one")
    return conclude(inquiry.run, DisassembleResult(), _snapshots(inquiry, surveys, min_level, assemble))


def _of_one(inquiry: AnyInquiry, assembly: Assembly, each: Each, least: int, listed: int) -> Surveys:
    inquiry.run.heading["engine"] = "native"
    turning = about_packing(inquiry.question).turning
    found = taken_apart(inquiry.puzzle, assembly, turning, inquiry.run, listed)
    matches = (found.level or 0) >= least
    if each and matches:
        each(found)
    separable = int(found.separable is True)
    farthest = found if found.stuck else None
    survey = Survey(
        assemblies=1, separable=separable, matching=int(matches), featured=found, farthest=farthest
    )
    yield survey
    if found.stuck and turning:
        for play in lower_plays(inquiry.puzzle, [assembly], turning, inquiry.run):
            yield replace(survey, needs_play=play)


def _of_all(inquiry: AnyInquiry, each: Each, least: int, listed: int, only_first: bool) -> Surveys:
    if inquiry.obstacle:
        inquiry.run.heading["engine"] = inquiry.search.engine
        return

    def checked(found: Disassembly) -> None:
        inquiry.checked(found.solution)
        if each:
            each(found)

    puzzle, question, run = inquiry.puzzle, inquiry.question, inquiry.run
    yield from surveys(
        puzzle,
        question,
        run,
        each=checked if each else None,
        min_level=least,
        listed=listed,
        only_first=only_first,
        seek_play=True,
    )


def _snapshots(
    inquiry: AnyInquiry, surveys: Surveys, min_level: int | None, assemble: bool
) -> Stream[DisassembleResult]:
    found = Survey()
    snapshot = DisassembleResult(min_level=min_level)
    is_announced = False
    with closing(surveys):
        for found in surveys:
            if found.featured and found.featured.solution is not snapshot.solution:
                inquiry.checked(found.featured.solution)
                snapshot = _featuring(snapshot, found.featured, assemble)
            so_far = {"assemblies": found.assemblies + found.waiting, "separable": found.separable}
            counts = {**so_far, "unknown": found.unknown + found.waiting, "level": found.level}
            snapshot = replace(snapshot, so_far=counts, farthest=found.farthest, needs_play=found.needs_play)
            yield snapshot
            if found.separable and found.waiting and not (is_announced or found.is_cut_short):
                inquiry.run.budget.announce(_first_way(found))
                is_announced = True
    if found.is_cut_short:
        yield replace(
            snapshot, separable=found.separable, level=found.level, matching=min_level and found.matching
        )
        return
    if found.unknown:
        yield replace(
            snapshot, status="stopped", reason=undecided(found.unknown), assemblies=found.assemblies
        )
        return
    advice = "" if cannot_part(inquiry.puzzle, turns=True) else ", so try --turns"
    yield replace(
        snapshot,
        status="solved" if found.assemblies else "unsolvable",
        reason=_why_not(found, min_level, advice) if found.assemblies else inquiry.why_none(),
        assemblies=found.assemblies,
        separable=found.separable,
        level=found.level,
        matching=min_level and found.matching,
        so_far=None,
    )


def _first_way(found: Survey) -> str:
    assert found.featured
    others = plural(found.waiting, "other assembly", "other assemblies")
    return (
        f"Found a way, of {found.featured.verdict}. Trying turns on {others}; "
        "Ctrl-C gives its steps now, and --any stops here"
    )


def _featuring(snapshot: DisassembleResult, found: Disassembly, assemble: bool) -> DisassembleResult:
    return replace(
        snapshot,
        solution=found.solution,
        dotted_level=found.dotted_level,
        moves=found.moves,
        assembly_moves=found.assembly_moves if assemble else None,
        positions=found.stuck.positions if found.stuck else None,
        stuck=found.stuck,
        turns=found.turns,
        play=found.play if found.moves else None,
        featured=found,
    )


def _why_not(found: Survey, min_level: int | None, advice: str) -> str | None:
    if not found.separable:
        if found.featured and len(found.featured.solution.pieces) < 2 and found.assemblies == 1:
            return (
                f"the assembly has {plural(len(found.featured.solution.pieces), 'piece')}: nothing can part"
            )
        motions = found.featured.stuck.motions if found.featured and found.featured.stuck else ()
        if found.needs_play:
            return f"no way was found at this play, but one was at --play {found.needs_play:g}"
        if len(motions) > 1:
            return f"no assembly comes apart under the motions tried: {'; '.join(motions)}"
        return "no assembly comes apart under straight slides; turns and tilts were not tried" + advice
    if min_level and not found.matching:
        return f"no assembly has level {min_level} or more; the highest is {found.level}"
    return None
