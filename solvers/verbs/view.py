"""`view`: one picture or one page, of one puzzle or of many."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from puzzles.errors import PuzzleError, Unsupported
from puzzles.text import plural
from solvers.batch import each
from solvers.engines.search import Aim
from solvers.inquiry import SOLUTION_OPTIONS, Inquiry
from solvers.loading import Loaded, Source
from solvers.results import HIDDEN, FilesResult, Result
from solvers.runtime.files import PathLike, write_file
from solvers.views.documents import Drawing, document, drawing_of, is_page
from solvers.views.exhibit import Exhibit, Request

# A puzzle can be drawn and played even if its search would never end.
DEFAULT_TIME_LIMIT = 60.0
_WORST_LAST = ("solved", "unsolvable", "stopped", "error")


@dataclass(frozen=True, kw_only=True)
class ViewResult(FilesResult):
    """`shown` counts the solutions in the view, and `content` is its SVG or HTML.

    `parts` has a result for each puzzle. With several, the status here is that of the one that fared worst.
    """

    shown: int = 0
    content: str = field(default="", repr=False, metadata=HIDDEN)
    parts: tuple[Result, ...] = field(default=(), repr=False, metadata=HIDDEN)
    drawing: Drawing | None = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status in ("solved", "unsolvable")

    def _repr_html_(self) -> str | None:
        from solvers.views.notebook import document_html

        return document_html(self.content, self.puzzle) if self.content else super()._repr_html_()


def view(
    puzzles: Source | Sequence[Source],
    output: PathLike | None = None,
    *,
    solution: Any = None,
    limit: int | None = None,
    unsolved: bool = False,
    image: PathLike | None = None,
    colours: bool = False,
    **options: Any,
) -> ViewResult:
    """Write a picture (.svg) or a page (.html). With no `output` it makes a page, for a notebook to show.

    It shows `solution`, or the first `limit` that it finds, or none if `unsolved`. `image` and `colours`
    dress a board's tiles. A puzzle with no solution, or whose search is stopped, is drawn all the same.
    In a list or a folder, a bad file gives a part with the status `error`, and the rest are drawn.
    """
    request = Request(
        page=is_page(output), solution=solution, limit=limit, unsolved=unsolved, image=image, colours=colours
    )
    if options.get("time_limit") is None:
        options["time_limit"] = DEFAULT_TIME_LIMIT
    listed = type(puzzles) in (list, tuple)
    sources = puzzles if listed else [puzzles]
    parts = list(each(_part, sources, parallel=solution is None, request=request, **options))
    if not parts:
        raise PuzzleError("there is no puzzle to view")
    if not listed and len(parts) == 1 and parts[0].status == "error":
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


def _part(puzzle: Loaded, *, request: Request, **options: Any) -> ViewResult:
    verb, without = "view", ["checkpoint"]
    if request.solution is not None:
        verb, without = "a view of --solution", [*without, *SOLUTION_OPTIONS]
    aim: Aim = "best" if (request.limit or 1) == 1 else "few" if request.limit == 2 else "all"
    inquiry = Inquiry(puzzle, options, aim, verb=verb, without=without)
    exhibit: Exhibit = inquiry.family.ability("view")(inquiry.puzzle, inquiry, request)

    def drafts() -> Iterator[ViewResult]:
        reason = exhibit.find()
        yield ViewResult(status="unsolvable" if reason else "solved", reason=reason)

    result = inquiry.conclude(ViewResult(), drafts())
    return replace(result, shown=len(exhibit.shown), drawing=drawing_of(exhibit, result))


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
