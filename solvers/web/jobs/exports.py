"""The page to play, and the files to download."""

import base64
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import solvers
from puzzles.errors import PuzzleError
from solvers.web.jobs.job import Job, News

_SECONDS_TO_SHOW = 10
_SECONDS_TO_SHOW_TURNS = 60


def play(job: Job) -> News:
    seconds = _SECONDS_TO_SHOW_TURNS if job.turns else _SECONDS_TO_SHOW
    shown = solvers.view(job.puzzle, turns=job.turns, time_limit=seconds, **job.options)
    yield {"page": shown.content}


def _export(write: Callable[[Job, Path], object], extension: str) -> Callable[[Job], News]:
    def export(job: Job) -> News:
        with TemporaryDirectory() as folder:
            file = Path(folder, f"puzzle.{extension}")
            write(job, file)
            yield {"file": base64.b64encode(file.read_bytes()).decode(), "extension": extension}

    return export


def _view(job: Job, file: Path) -> None:
    solvers.view(job.puzzle, file, turns=job.turns, **job.options)


def _certify(job: Job, file: Path) -> None:
    found = job.ask(solvers.unique, job.puzzle, proof=file.with_suffix(""))
    if not found.proof:
        raise PuzzleError("there is nothing to certify")
    shutil.make_archive(str(file.with_suffix("")), "zip", found.proof)


def _print(job: Job, file: Path) -> None:
    cubes = job.puzzle.lattice.tile == "square"
    job.ask(solvers.export, job.puzzle, file, turns=job.turns, joints="snap" if cubes else None)


JOBS: dict[str, Callable[[Job], News]] = {
    "play": play,
    "picture": _export(_view, "svg"),
    "page": _export(_view, "html"),
    "certificate": _export(_certify, "zip"),
    "booklet": _export(lambda job, file: job.ask(solvers.export, job.puzzle, file), "pdf"),
    "print": _export(_print, "3mf"),
}
