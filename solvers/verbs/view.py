"""`view`: one picture or one page, of one puzzle or of many."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Unpack

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.render.pictures.sheet import contact_sheet
from puzzles.wording import plural
from solvers.core.abilities import Explaining, Viewing
from solvers.core.search import Aim
from solvers.core.view import Drawing, View, ViewRequest
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.results import Result
from solvers.runtime.threads import Stream
from solvers.verbs.answers import file_of, read_answers
from solvers.verbs.asking import SOLUTION_OPTIONS, AnyInquiry, inquire
from solvers.verbs.batch import each
from solvers.verbs.loading import Source, as_list, is_list
from solvers.verbs.options import ViewOptions, checks_options
from solvers.verbs.results import ViewResult

# A puzzle can be drawn and played even if its search would never end.
DEFAULT_TIME_LIMIT = 60.0
_WORST_LAST = ("solved", "unsolvable", "stopped", "error")
_REMARKS = {"unsolvable": "no solution", "stopped": "the search was stopped"}
_IS_PAGE = {".svg": False, ".html": True, ".htm": True}


@checks_options
def view(
    puzzles: Source | Sequence[Source],
    output: PathLike | None = None,
    *,
    solution: object = None,
    limit: int | None = None,
    unsolved: bool = False,
    explain: bool = False,
    **options: Unpack[ViewOptions],
) -> ViewResult:
    """Write a picture (.svg) or a page (.html). With no `output` it makes a page, for a notebook to show.

    It shows `solution`, or the first `limit` that it finds, or none if `unsolved`. `explain` draws the
    reasoning step by step. A puzzle with no solution, or whose search is stopped, is drawn all the same.
    In a list or a folder, a bad file gives a part with the status `error`, and the rest are drawn.
    """
    if limit is not None and not 1 <= limit <= limits.SOLUTIONS_SHOWN:
        raise PuzzleError(f"--limit must be from 1 to {limits.SOLUTIONS_SHOWN:,}, not {limit}")
    if unsolved and (solution is not None or limit):
        raise Unsupported("--unsolved shows no solution, so it does not go with --solution or --limit")
    if explain and (unsolved or solution is not None or limit):
        raise Unsupported(
            "--explain finds its own solution, so it takes no --unsolved, --solution or --limit"
        )
    request: ViewRequest[Any] = ViewRequest(
        page=is_page(output), limit=limit, unsolved=unsolved, explain=explain
    )
    if options.get("time_limit") is None:
        options["time_limit"] = DEFAULT_TIME_LIMIT
    parts = list(each(_part, as_list(puzzles), request=request, solution=solution, **options))
    if not parts:
        raise PuzzleError("there is no puzzle to view")
    if not is_list(puzzles) and len(parts) == 1 and parts[0].status == "error":
        raise PuzzleError(parts[0].reason or "")
    if len(parts) > 1 and solution is not None:
        raise Unsupported("--solution belongs to one puzzle; name that one alone")
    drawings = [part.drawing for part in parts if isinstance(part, ViewResult) and part.drawing]
    content = document(drawings) if drawings else ""
    files: tuple[str, ...] = ()
    if content and output is not None:
        write_file(output, content)
        files = (os.fspath(output),)
    parts = [replace(part, files=files) if isinstance(part, ViewResult) else part for part in parts]
    return replace(_whole(parts), files=files, content=content, parts=tuple(parts))


def _part(
    puzzle: Source, *, request: ViewRequest[Any], solution: object, **options: Unpack[ViewOptions]
) -> ViewResult:
    if solution is not None:
        Options.of(options).refuse(SOLUTION_OPTIONS, "a view of --solution")
    inquiry = inquire(puzzle, options, _aim(request.limit or 1), takes_apart=True)
    if solution is not None:
        printed = _handed_in(inquiry, solution, request.limit)
        request = replace(request, solutions=list(printed), printed=printed)
    family = inquiry.family
    shown = view_of(inquiry, request)
    if request.explain and not isinstance(family, Explaining):
        raise family.refusal("--explain")

    def snapshots() -> Stream[ViewResult]:
        reason = shown.find()
        if request.explain and not reason and isinstance(family, Explaining):
            found = family.explain(inquiry.puzzle, shown.solutions[0], inquiry.question, inquiry.run)
            shown.reasoning = found.cards(inquiry.puzzle)
        yield ViewResult(status="unsolvable" if reason else "solved", reason=reason)

    result = conclude(inquiry.run, ViewResult(), snapshots())
    remark = f"{_REMARKS[result.status]}: {result.reason}" if result.status in _REMARKS else ""
    if result.status == "unsolvable" and shown.is_narrowed:
        remark = result.reason or ""
    drawing = shown.drawing(remark)
    return replace(result, shown=len(shown.shown), drawing=drawing)


def view_of(inquiry: AnyInquiry, request: ViewRequest[Any]) -> View[Any, Any]:
    family = inquiry.family
    return family.view(inquiry, request) if isinstance(family, Viewing) else View(inquiry, request)


def _aim(limit: int) -> Aim:
    if limit == 1:
        return "best"
    return "few" if limit == 2 else "all"


def _handed_in(inquiry: AnyInquiry, source: object, limit: int | None) -> dict[Any, Any]:
    """Each solution, with what it came in."""
    solutions = dict(islice(dict(read_answers(inquiry.puzzle, source)).items(), limit))
    if len(solutions) > limits.SOLUTIONS_SHOWN:
        raise PuzzleError(
            f"{len(solutions):,} solutions are too many to show; add --limit N", file=file_of(source)
        )
    for solution in solutions:
        if fault := inquiry.family.partial_fault(inquiry.puzzle, solution):
            raise PuzzleError(
                f"this {inquiry.family.solution_noun} breaks a rule: {fault}", file=file_of(source)
            )
    return solutions


def _whole(parts: Sequence[Result]) -> ViewResult:
    if len(parts) == 1 and isinstance(parts[0], ViewResult):
        return parts[0]
    worst = max(parts, key=lambda part: _WORST_LAST.index(part.status))
    return ViewResult(
        puzzle=plural(len(parts), "puzzle"),
        status=worst.status,
        reason=worst.reason,
        shown=sum(part.shown for part in parts if isinstance(part, ViewResult)),
        seconds=sum(part.seconds for part in parts),
    )


def is_page(output: PathLike | None) -> bool:
    suffix = ".html" if output is None else Path(output).suffix.lower()
    if suffix not in _IS_PAGE:
        raise PuzzleError(
            "end the name in .svg for a picture, or .html for a page", file=os.fspath(output or "")
        )
    return _IS_PAGE[suffix]


def document(drawings: Sequence[Drawing]) -> str:
    kinds = list(dict.fromkeys(drawing.page_kind for drawing in drawings if drawing.page_kind))
    if len(kinds) > 1:
        raise Unsupported(
            f"{kinds[0].holds} and {kinds[1].holds} cannot share a page; write one for each, or a .svg sheet"
        )
    if kinds:
        return kinds[0].build([drawing.entry for drawing in drawings])
    cards = [card for drawing in drawings for card in drawing.cards]
    return cards[0].svg() if len(cards) == 1 else contact_sheet(cards)
