"""From whatever names a puzzle to the puzzle: a value, a file, standard input, an example or a folder."""

from __future__ import annotations

import difflib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from puzzles import examples, limits
from puzzles.errors import PuzzleError, held_warnings, warn
from solvers.families import family_of
from solvers.formats import EXTENSIONS, read_puzzles

# A path, "-", an example's name, a puzzle, a Model, or a Loaded.
Source = Any

_STANDARD_INPUT = "-"


class Loaded(NamedTuple):
    """A puzzle, what results call it, and any time already spent on reading it."""

    label: str
    puzzle: Any
    seconds: float = 0.0


def load(
    source: Source, *, rule: str | None = None, goal: str | None = None, problem: int | None = None
) -> Any:
    """The one puzzle that `source` names."""
    return load_one(source, rule=rule, goal=goal, problem=problem).puzzle


def loads(text: str | bytes, extension: str = "", *, problem: int | None = None) -> Any:
    """The one puzzle that is written in `text`. `extension`, such as "samon", is only a hint."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _only(read_puzzles(data, Path(f"puzzle.{extension.lstrip('.')}"), problem), None)


def load_one(source: Source, **choices: Any) -> Loaded:
    loaded: Loaded = _only(load_all(source, **choices), label_of(source))
    return loaded


def load_all(
    source: Source, *, rule: str | None = None, goal: str | None = None, problem: int | None = None
) -> list[Loaded]:
    """Every puzzle that `source` names: a folder, a set of examples and a list of boards name several."""
    loaded = []
    for member in members(source):
        label = label_of(member)
        with blaming(label):
            puzzles = _puzzles(member, problem)
            for puzzle in puzzles:
                for option, value in (("rule", rule), ("goal", goal)):
                    if value is not None:
                        puzzle = family_of(puzzle).ability(option, f"--{option}")(puzzle, value)
                name = label if len(puzzles) == 1 else f"{label}#{puzzle.name}"
                loaded.append(Loaded(name, puzzle, member.seconds if isinstance(member, Loaded) else 0.0))
    return loaded


def members(source: Source) -> list[Source]:
    """The sources in a folder or a set of examples, or else the source itself."""
    if not isinstance(source, str | os.PathLike) or not os.fspath(source) or os.path.isfile(source):  # noqa: PTH113
        return [source]
    if os.path.isdir(source) and source not in examples.files():  # noqa: PTH112
        with blaming(label_of(source)):
            return list(_puzzle_files(Path(source)))
    return list(examples.sets().get(str(source), [source]))


def label_of(source: Source) -> str:
    if isinstance(source, Loaded):
        return source.label
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    return getattr(source, "name", "") or family_of(source).noun


def read_bytes(source: str | os.PathLike[str]) -> bytes:
    """A file, or standard input for "-", within the limit on size."""
    try:
        if source == _STANDARD_INPUT:
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
        else:
            with Path(source).open("rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read: {cause}", file=os.fspath(source)) from None
    if len(data) > limits.FILE_BYTES:
        cause = f"this is past the limit of {limits.FILE_BYTES // 2**20} MB for a file"
        raise PuzzleError(cause, file=os.fspath(source))
    return data


@contextmanager
def blaming(label: str) -> Iterator[None]:
    """Name a file in the block's errors and warnings."""
    name = "standard input" if label == _STANDARD_INPUT else label
    try:
        with held_warnings() as messages:
            yield
    except PuzzleError as error:
        error.file = error.file or name
        raise
    for message in messages:
        warn(f"{name}: {message}")


def _puzzles(source: Source, problem: int | None) -> list[Any]:
    if not isinstance(source, str | os.PathLike):
        return [source.puzzle if isinstance(source, Loaded) else source]
    name = os.fsdecode(source)
    if name != _STANDARD_INPUT and (not os.path.exists(name) or os.path.isdir(name)):  # noqa: PTH110, PTH112
        if garden := examples.empty_garden(name):
            return [garden]
        if name not in examples.files():
            nearest = difflib.get_close_matches(
                name, [*examples.files(), *examples.sets(), "garden-5x5"], n=1
            )
            advice = f"did you mean {nearest[0]!r}?" if nearest else "`examples` lists the examples"
            raise PuzzleError(f"no such file or example; {advice}")
        source = examples.files()[name]
    return read_puzzles(read_bytes(source), Path(source), problem)


def _puzzle_files(folder: Path) -> list[Path]:
    """The folder's puzzle files. If it has none, those of its subfolders."""
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        files = [path for path in entries if not path.is_dir()]
        files = files or [inner for path in entries for inner in sorted(path.iterdir()) if inner.is_file()]
    except OSError as error:
        raise PuzzleError(f"cannot read: {error.strerror}") from None
    known = [path for path in files if path.suffix[1:].lower() in (*EXTENSIONS, "txt", "gz", "")]
    if not known:
        raise PuzzleError("this folder holds no puzzle files")
    if skipped := sorted({path.suffix for path in files} - {path.suffix for path in known}):
        warn(f"files that end in {', '.join(skipped)} are passed over; name them to have them read")
    return known


def _only(puzzles: list[Any], label: str | None) -> Any:
    if len(puzzles) != 1:
        raise PuzzleError(f"this holds {len(puzzles):,} puzzles, where one is wanted", file=label)
    return puzzles[0]
