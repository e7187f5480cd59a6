"""The page to play, and the files to download."""

import base64
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import solvers
from puzzles.errors import PuzzleError, held_warnings, warn
from solvers.families import family_of
from solvers.verbs.loading import Loaded
from solvers.web.jobs.job import Job, News
from solvers.web.jobs.packing import in_page_words, must_come_apart

_SECONDS_TO_SHOW = 10
_SECONDS_TO_SHOW_TURNS = 60
_LONGEST_NAME = 60


def play(job: Job) -> News:
    seconds = _SECONDS_TO_SHOW_TURNS if job.turning else _SECONDS_TO_SHOW
    yield {"page": solvers.view(job.puzzle, time_limit=seconds, **job.turning, **job.options).content}


def exporting(write: Callable[[Job, Loaded, Path], object], extension: str) -> Callable[[Job], News]:
    """A job that offers the file that `write` makes. A puzzle with no title goes by that file's name."""

    def export(job: Job) -> News:
        stem = Path(job.name).name[:_LONGEST_NAME].strip(". ") or family_of(job.puzzle).noun
        with TemporaryDirectory() as folder:
            file = Path(folder, f"{stem}.{extension}")
            write(job, Loaded(stem, job.puzzle), file)
            yield {"file": base64.b64encode(file.read_bytes()).decode(), "name": file.name}

    return export


def _picture(job: Job, puzzle: Loaded, file: Path) -> None:
    job.ask(solvers.view, puzzle, file, unsolved=True)


def _answer(job: Job, puzzle: Loaded, file: Path) -> None:
    shown = solvers.view(puzzle, file, **job.turning, **job.options)
    if shown.status == "stopped" and not shown.shown:
        raise solvers.Stopped(shown.reason)
    if not shown.shown:
        raise _no_solution(job, shown.reason)


def _page(job: Job, puzzle: Loaded, file: Path) -> None:
    shown = solvers.view(puzzle, file, **job.turning, **job.options)
    if shown.status == "stopped":
        warn(f"the page has only what was found when the search was stopped: {shown.reason}")
    elif shown.status == "unsolvable":
        warn(f"the page is of a puzzle that cannot be solved: {in_page_words(shown.reason)}")


def _no_solution(job: Job, reason: str | None) -> PuzzleError:
    reason = in_page_words(reason).removeprefix(f"{Path(job.name).name}: ")
    return PuzzleError(f"it has no answer to show ({reason})")


def _certificate(job: Job, puzzle: Loaded, file: Path) -> None:
    family = family_of(job.puzzle)
    verb = solvers.solve if family.cheapest_by_default else solvers.unique
    folder = file.with_name("certificate")
    with held_warnings():
        found = job.ask(verb, puzzle, proof=folder)
    if not found.proof:
        raise PuzzleError(
            f"a certificate proves that there is just one {family.solution_noun}, or none, and this has more"
        )
    Path(shutil.make_archive(str(folder), "zip", folder)).replace(file)


def _paper(job: Job, puzzle: Loaded, file: Path) -> None:
    turning = {} if family_of(job.puzzle).is_flat(job.puzzle) else job.turning
    written = job.ask(solvers.export, puzzle, file, **turning)
    if not written.files:
        raise _no_solution(job, written.reason)


def _print(job: Job, puzzle: Loaded, file: Path) -> None:
    joints = "snap" if job.puzzle.lattice.tile == "square" else None
    written = job.ask(solvers.export, puzzle, file, joints=joints, **job.turning)
    if not written.files:
        raise _no_solution(job, written.reason)
    if not job.turning:
        _warn_unless_it_can_be_built(job)


def _warn_unless_it_can_be_built(job: Job) -> None:
    """Pieces can be printed whether or not they go together, and that takes hours."""
    limit: dict[str, Any] = {"time_limit": _SECONDS_TO_SHOW, **job.options}
    found: solvers.Result
    if must_come_apart(job.puzzle):
        found = solvers.disassemble(job.puzzle, any=True, **limit)
    else:
        found = solvers.solve(job.puzzle, **limit)
    if found.status == "stopped":
        warn(f"it is not known whether these pieces can be put together: {found.reason}")
    elif not found.affirmative:
        warn(f"no way was found to put these pieces together: {in_page_words(found.reason)}")


JOBS: dict[str, Callable[[Job], News]] = {
    "play": play,
    "picture": exporting(_picture, "svg"),
    "answer": exporting(_answer, "svg"),
    "page": exporting(_page, "html"),
    "certificate": exporting(_certificate, "zip"),
    "booklet": exporting(_paper, "pdf"),
    "steps": exporting(_paper, "pdf"),
    "print": exporting(_print, "3mf"),
    "burrtools": exporting(lambda job, puzzle, file: job.ask(solvers.export, puzzle, file), "xmpuzzle"),
}
