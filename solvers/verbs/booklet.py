"""`export --to pdf`: a booklet of flat puzzles with their answers, or the steps that build solid ones."""

import math
import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Unpack

from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.render.booklet import Entry, Guide, booklet_pdf, guides_pdf, typesetter
from puzzles.render.pictures.layout import Card
from solvers.core.abilities import Explaining, Explanation, Grading
from solvers.core.deductions import Deduction
from solvers.core.grades import Rating
from solvers.core.view import View, ViewRequest, sentences
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.results import Result
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.answers import read_answers
from solvers.verbs.asking import SOLUTION_OPTIONS, AnyInquiry, chosen_solution, inquire
from solvers.verbs.batch import each
from solvers.verbs.loading import Source, load_with
from solvers.verbs.options import WHICH_PUZZLE, SearchOptions
from solvers.verbs.results import ExportResult
from solvers.verbs.view import view_of

_EASIEST_FIRST = ("direct", "supposition", "search")
_MOST_LINKS = 16


@dataclass(frozen=True, kw_only=True)
class _Page(Result):
    entry: Entry | None = None
    score: float = math.inf
    guide: Guide | None = None


def booklet(
    sources: Sequence[Source], output: PathLike, solution: Any, hints: bool, options: Mapping[str, Any]
) -> ExportResult:
    """Limits are for each puzzle. Nothing is written unless every puzzle has its answer."""
    typesetter()  # A missing extra is reported before the search, not after it.
    asked = Options.of(options)
    asked.refuse(SOLUTION_OPTIONS, "a booklet")
    puzzles = [loaded for source in sources for loaded in load_with(source, asked)]
    if not puzzles:
        raise PuzzleError("there is no puzzle to print")
    if len(puzzles) > 1 and solution is not None:
        raise Unsupported("--solution belongs to one puzzle; name that one alone")
    run = Run(replace(asked, time_limit=None))
    run.heading["puzzle"] = puzzles[0].label if len(puzzles) == 1 else f"{len(puzzles):,} puzzles"

    def snapshots() -> Stream[ExportResult]:
        pages: list[_Page] = []
        rest = {name: value for name, value in options.items() if name not in WHICH_PUZZLE}
        with closing(each(_page, puzzles, solution=solution, hints=hints, **rest)) as results:
            for page in results:
                if page.status == "error":
                    raise PuzzleError(page.reason or "")
                if not isinstance(page, _Page) or page.status != "solved":
                    yield ExportResult(status=page.status, reason=f"{page.puzzle}: {page.reason}")
                    return
                pages.append(page)
                if (page.guide is None) != (pages[0].guide is None):
                    raise Unsupported(f"{page.puzzle}: flat puzzles and solid ones need a pdf each")
        if guides := [page.guide for page in pages if page.guide]:
            write_file(output, guides_pdf(guides))
        else:
            pages.sort(key=lambda page: page.score)
            write_file(output, booklet_pdf(Path(output).stem, [page.entry for page in pages if page.entry]))
        yield ExportResult(files=(os.fspath(output),))

    return conclude(run, ExportResult(), snapshots())


def _page(puzzle: Source, *, solution: object, hints: bool, **options: Unpack[SearchOptions]) -> _Page:
    inquiry = inquire(puzzle, options, "best", takes_apart=True)
    if inquiry.family.is_flat(inquiry.puzzle):
        if options.get("turns") or solution is not None:
            raise Unsupported("--turns and --solution apply to a solid puzzle's steps, not to a booklet")
        return conclude(inquiry.run, _Page(), _solved(view_of(inquiry, ViewRequest(page=False)), hints))
    if hints:
        raise Unsupported("--hints applies to a booklet, not to a solid puzzle's steps")
    request: ViewRequest[Any] = ViewRequest(page=True, limit=1)
    if solution is not None:
        chosen = chosen_solution(inquiry, solution)
        request = replace(request, solutions=[chosen], printed=dict(read_answers(inquiry.puzzle, solution)))
    return conclude(inquiry.run, _Page(), _guided(view_of(inquiry, request)))


def _guided(view: View[Any, Any]) -> Stream[_Page]:
    guide = view.find() or view.guide()
    if isinstance(guide, str):
        yield _Page(status="unsolvable", reason=guide)
    else:
        yield _Page(guide=guide)


def _title(inquiry: AnyInquiry) -> str:
    if name := getattr(inquiry.puzzle, "name", ""):
        return str(name)
    is_address = "?" in inquiry.label
    return "" if is_address else Path(inquiry.label).stem


def _hints(explanation: Explanation, puzzle: object) -> list[Card]:
    """The first step that enters something, and the hardest step if it is harder than that."""
    steps = explanation.deductions
    if not steps:
        return []
    first = next((index for index, step in enumerate(steps) if step.sets), 0)
    hardest = max(range(len(steps)), key=lambda index: _difficulty(steps[index]))
    titles = {first: "A place to start."}
    if _difficulty(steps[hardest]) > _difficulty(steps[first]):
        titles[hardest] = "The hardest step."
    cards = [explanation.card(puzzle, index)._replace(title=titles[index]) for index in sorted(titles)]
    return list(map(_shortened, cards))


def _difficulty(step: Deduction) -> tuple[int, int, int]:
    cited = len(step.clues) + len(step.rules)
    return _EASIEST_FIRST.index(step.kind), len(step.lines()), cited


def _shortened(hint: Card) -> Card:
    opening, *chain = hint.note.splitlines()
    if len(chain) <= _MOST_LINKS:
        return hint
    return hint._replace(note=f"{opening}\nThe picture has the chain, which is long.\n{chain[-1]}")


def _rating_and_hints(
    inquiry: AnyInquiry, solution: Any, with_hints: bool
) -> tuple[Rating | None, list[Card]]:
    family, puzzle = inquiry.family, inquiry.puzzle
    if not isinstance(family, Explaining):
        return None, []
    if (
        not with_hints
        and isinstance(family, Grading)
        and (rating := family.rating(puzzle, solution, inquiry.run))
    ):
        return rating, []
    explanation = family.explain(puzzle, solution, inquiry.question, inquiry.run)
    hints = _hints(explanation, puzzle) if with_hints else []
    if explanation.grade is None or explanation.score is None:
        warn(f"{inquiry.label} has more than one {family.solution_noun}, and so no grade")
        return None, hints
    return Rating(explanation.grade, explanation.score), hints


def _solved(view: View[Any, Any], with_hints: bool) -> Stream[_Page]:
    if reason := view.find():
        yield _Page(status="unsolvable", reason=reason)
        return
    inquiry, family, puzzle = view.inquiry, view.family, view.puzzle
    (solution,) = view.solutions
    rating, hints = _rating_and_hints(inquiry, solution, with_hints)
    if with_hints and not hints:
        warn(f"{inquiry.label} has no steps of reasoning, and so no hints")
    kind, rules = family.instructions(puzzle)
    target = at_least_cost = ""
    if solution.cost is not None:
        target = f"{family.cheapest_name} is {family.cost_in_words(solution.cost)}"
        at_least_cost = f" with {family.cost_in_words(solution.cost)}"
    caveat = f"it has more than one {family.solution_noun}{at_least_cost}" if view.has_more else ""
    which = "" if view.is_unique else view.tally() or f"one {family.solution_noun}{at_least_cost}"
    entry = Entry(
        Card(
            family.picture(puzzle, None),
            _title(inquiry),
            sentences(kind, rating.grade if rating else "", target, caveat),
        ),
        rules,
        Card(view.printed_answer(solution), note=sentences(which)),
        hints,
    )
    yield _Page(entry=entry, score=rating.score if rating else math.inf)
