"""`generate GENRE`: pencil puzzles with one solution."""

import itertools
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeGuard, Unpack

from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleError, Unsupported, unknown
from puzzles.pencil import Answer, Genre, Pencil, answer_text
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.setters import iss, links
from puzzles.pencil.text import STATED_GENRE, genre_named, write_pencil
from puzzles.pencil.values import require_size
from puzzles.reading.text import decode, keyword
from puzzles.wording import plural
from solvers.core.generating import numbered_files, numbered_names, parse_size, patience_for
from solvers.core.grades import GRADES
from solvers.families.pencil.generator import SetPuzzle, Setter
from solvers.families.pencil.setting.attempts import recipe_of
from solvers.families.pencil.setting.layout_setter import LayoutSetter
from solvers.runtime.budget import Stopped
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, blaming, read_bytes, write_file
from solvers.runtime.options import Options
from solvers.runtime.results import jsonable
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.answers import file_of, records, solutions_in
from solvers.verbs.loading import loads
from solvers.verbs.options import RunOptions, checks_options
from solvers.verbs.results import PencilsResult


@checks_options
def generate_pencil(
    genre: str,
    size: str | Sequence[int] | None = None,
    *,
    keys: Mapping[str, str | int | bool] | None = None,
    difficulty: str | None = None,
    symmetric: bool = False,
    solution: object = None,
    count: int = 1,
    out: PathLike | None = None,
    force: bool = False,
    patience: float | None = None,
    **options: Unpack[RunOptions],
) -> PencilsResult:
    """Make `count` different pencil puzzles with one solution each, and write them to `out` if it is given.

    `symmetric` clues look alike upside down.
    They all have these `keys`, such as {"stars": 2}, and this `solution`, as `check` takes it.
    If that is a puzzle instead, it is a layout, which gains given numbers until it is unique.
    The search gives up after `patience` seconds without a new puzzle.
    """
    run = Run(Options.of(options))
    kind = genre_named(genre, GENRES)
    if symmetric and not recipe_of(kind).symmetric:
        others = [name for name, other in GENRES.items() if recipe_of(other).symmetric]
        raise Unsupported(f"--symmetric applies only to {', '.join(others)}")
    settings = {keyword(key): _value(value) for key, value in (keys or {}).items()}
    asked: Sequence[int] | None = None if size is None else parse_size(size)
    layout = drawn = None
    if solution is not None:
        with blaming(_name_of(solution)):
            start = _start(solution)
            if isinstance(start, Pencil):
                layout, asked = start, _size_of_layout(start, kind, asked)
            else:
                drawn, asked = _drawn(kind, settings, start, asked)
    rows, columns = asked or [recipe_of(kind).side] * 2
    require_size(rows, columns)
    if min(rows, columns) < 3:
        raise PuzzleError("--size needs sides of 3 or more")
    grade = difficulty and keyword(difficulty)
    if grade not in (None, *GRADES):
        raise unknown("difficulty", str(difficulty), GRADES)
    names = numbered_names(kind.name, count)
    files = [None] * count if out is None else numbered_files(out, kind.name, ".pencil", count, force)
    run.heading |= {"puzzle": f"{kind.name} {rows}x{columns}", "engine": "sat"}
    seconds = patience_for(patience, run.options.time_limit)
    if layout:
        layout = replace(layout, settings={**layout.settings, **settings})
        setter: Setter = LayoutSetter(layout, grade, symmetric, seconds)
    else:
        setter = Setter(Pencil(kind, rows, columns, settings=settings), grade, symmetric, seconds, drawn)
    slots = list(zip(names, files, strict=True))
    return conclude(run, PencilsResult(), _snapshots(setter, slots, run))


def _value(value: str | int | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return keyword(str(value))


def _is_link(source: object) -> TypeGuard[str]:
    return isinstance(source, str) and links.shows_link(source)


def _name_of(source: object) -> str:
    if isinstance(source, Pencil) or _is_link(source):
        return "the layout"
    return file_of(source) or "the solution"


def _start(source: Any) -> Any:
    """The layout that `source` is or names, or else the text or the JSON of a solution."""
    if isinstance(source, Pencil):
        return source
    if _is_link(source):
        return loads(source)
    if not file_of(source):
        return jsonable(source)
    text = decode(read_bytes(source))
    is_layout = STATED_GENRE.search(text) or links.shows_link(text) or iss.is_shown(text)
    return loads(text) if is_layout else text


def _size_of_layout(layout: Pencil, genre: Genre, asked: Sequence[int] | None) -> Sequence[int]:
    size = layout.rows, layout.columns
    if layout.genre != genre or (asked and tuple(asked) != size):
        raise PuzzleError(
            f"this layout is a {layout.rows}x{layout.columns} {layout.genre.name}; ask for that"
        )
    return size


def _drawn(
    genre: Genre, settings: Mapping[str, str], data: Any, size: Sequence[int] | None
) -> tuple[Answer, Sequence[int]]:
    """The solution and its size. Only lines in JSON do not show that."""
    if isinstance(data, str) and data.lstrip().startswith("{"):
        data = next(records(data))
    if isinstance(data, str):
        size = size or answer_text.size_of(data)
    else:
        data = next(iter(solutions_in(data)), None)
        cells = data.get("cells") if isinstance(data, dict) else None
        if isinstance(cells, list) and cells and isinstance(cells[0], list):
            size = size or (len(cells), len(cells[0]))
    if size is None:
        raise PuzzleError("this does not show the size of the grid; add --size")
    require_size(*size)
    blank = Pencil(genre, size[0], size[1], settings=settings)
    if isinstance(data, str):
        answer = answer_text.from_tokens(blank, data)
    else:
        answer = answer_text.from_json(blank, data)
    # Among numbers, a cell with no value is a black one, if the genre has those.
    has_black = any(symbol.is_solid for layer in blank.clue_layers for symbol in layer.symbols)
    layer = genre.answer.in_cells
    if layer and not (has_black and genre.kind == "numbers"):
        for cell in blank.cells:
            if cell not in answer.values and layer.values(blank, cell):
                raise PuzzleError(f"the cell {cell_name(cell)} has no value")
    return answer, size


def _snapshots(setter: Setter, slots: Sequence[tuple[str, Path | None]], run: Run) -> Stream[PencilsResult]:
    made: list[SetPuzzle] = []
    if reason := setter.hindrance(run):
        yield PencilsResult(status="unsolvable", reason=reason)
        return
    seeds = (f"{run.options.seed}/{number}" for number in itertools.count())
    last = time.monotonic()
    failures = Counter[str]()
    with closing(run.map(setter, seeds, in_python=True)) as tries:
        while len(made) < len(slots):
            run.budget.report("Setting puzzles", len(made), len(slots))
            found = next(tries)
            if isinstance(found, SetPuzzle) and all(found.puzzle != other.puzzle for other in made):
                (name, file) = slots[len(made)]
                last = time.monotonic()
                failures.clear()
                made.append(replace(found, puzzle=replace(found.puzzle, name=name), file=file))
                if file:
                    note = f"; One solution. Grade: {found.grade}, score {found.score}.\n"
                    write_file(file, note + write_pencil(made[-1].puzzle))
                yield PencilsResult(
                    puzzles=tuple(made), files=tuple(str(each.file) for each in made if each.file)
                )
                continue
            failures[found if isinstance(found, str) else "repeated an earlier puzzle"] += 1
            if time.monotonic() - last > setter.patience:
                raise Stopped(_giving_up(failures, setter))


def _giving_up(failures: Counter[str], setter: Setter) -> str:
    causes = ", ".join(f"{plural(times, 'try', 'tries')} {cause}" for cause, times in failures.most_common())
    changes = "another --size or --difficulty" if setter.grade else "another --size"
    return f"the search gave up: {causes}; try more --patience or {changes}"
