"""`generate GENRE`: pencil puzzles with one solution."""

import itertools
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError, Unsupported, unknown
from puzzles.pencil.text import genre_named, write_pencil
from puzzles.pencil.values import require_size
from puzzles.reading.text import keyword
from solvers.core.generating import numbered_files, numbered_names, parse_size, patience_for
from solvers.families.pencil.drafts import RECIPES
from solvers.families.pencil.generator import SetPuzzle, Setter
from solvers.families.pencil.genres import GENRES
from solvers.families.pencil.reasoning import GRADES
from solvers.runtime.budget import Stopped
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.results import PencilsResult

_SYMMETRIC = (
    "sudoku",
    "jigsaw",
    "skyscrapers",
    "fillomino",
    "kuromasu",
    "nonogram",
    "akari",
    "slitherlink",
    "yajilin",
    "hitori",
)


def generate_pencil(
    genre: str,
    size: str | Sequence[int] | None = None,
    *,
    difficulty: str | None = None,
    symmetric: bool = False,
    count: int = 1,
    out: PathLike | None = None,
    force: bool = False,
    patience: float | None = None,
    **options: Any,
) -> PencilsResult:
    """`count` different puzzles, written to `out` if it is given. `symmetric` clues look alike upside down.

    The search gives up after `patience` seconds without a new puzzle.
    """
    run, kind = Run(Options.of(options)), genre_named(genre, GENRES)
    run.options.refuse_all_but((), f"generate {kind.name}")
    if kind.name not in RECIPES:
        raise Unsupported(f"there is no generator for {kind.name}")
    if symmetric and kind.name not in _SYMMETRIC:
        raise Unsupported(f"--symmetric applies only to {', '.join(_SYMMETRIC)}")
    rows, columns = parse_size(size) if size is not None else [RECIPES[kind.name].side] * 2
    require_size(rows, columns)
    if min(rows, columns) < 3:
        raise PuzzleError("--size needs sides of 3 or more")
    if (grade := difficulty and keyword(difficulty)) not in (None, *GRADES):
        raise unknown("difficulty", str(difficulty), GRADES)
    names = numbered_names(kind.name, count)
    files = [None] * count if out is None else numbered_files(out, kind.name, ".pencil", count, force)
    run.heading |= {"puzzle": f"{kind.name} {rows}x{columns}", "engine": "sat"}
    setter, slots = Setter(kind, rows, columns, grade, symmetric), list(zip(names, files, strict=True))
    return conclude(
        run, PencilsResult(), _drafts(setter, slots, patience_for(patience, run.options.time_limit), run)
    )


def _drafts(
    setter: Setter, slots: Sequence[tuple[str, Path | None]], patience: float, run: Run
) -> Stream[PencilsResult]:
    made: list[SetPuzzle] = []
    seeds, last = (f"{run.options.seed}/{number}" for number in itertools.count()), time.monotonic()
    with closing(run.map(setter, seeds, in_python=True)) as tries:
        while len(made) < len(slots):
            run.budget.report("Setting puzzles", len(made), len(slots))
            if (found := next(tries)) and all(found.puzzle != other.puzzle for other in made):
                (name, file), last = slots[len(made)], time.monotonic()
                made.append(replace(found, puzzle=replace(found.puzzle, name=name), file=file))
                if file:
                    note = f"; One solution. Grade: {found.grade}, score {found.score}.\n"
                    write_file(file, note + write_pencil(made[-1].puzzle))
                yield PencilsResult(
                    puzzles=tuple(made), files=tuple(str(each.file) for each in made if each.file)
                )
            elif time.monotonic() - last > patience:
                raise Stopped(
                    "the search gave up; try more --patience, a smaller --size or another --difficulty"
                )
