"""From whatever names a puzzle to the puzzle: a value, a file, standard input, an example or a folder."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from puzzles import examples
from puzzles.errors import PuzzleError, warn
from solvers.families import extensions, family_of
from solvers.families.reading import Choices, read_puzzles
from solvers.runtime.files import STANDARD_INPUT, blaming, read_bytes
from solvers.runtime.options import Options, flag

# A path, "-", an example's name, a puzzle, a Model, or a Loaded.
Source = Any


class Loaded(NamedTuple):
    """A puzzle, what results call it, and any time already spent on reading it."""

    label: str
    puzzle: Any
    seconds: float = 0.0


def load(
    source: Source,
    *,
    rule: str | None = None,
    goal: str | None = None,
    format: str | None = None,
    problem: int | None = None,
    genre: str | None = None,
    shape: Any = None,
    module: str | None = None,
) -> Any:
    """The one puzzle that `source` names."""
    return load_one(
        source, rule=rule, goal=goal, format=format, problem=problem, genre=genre, shape=shape, module=module
    ).puzzle


def loads(
    text: str | bytes,
    extension: str = "",
    *,
    format: str | None = None,
    problem: int | None = None,
    genre: str | None = None,
    shape: Any = None,
) -> Any:
    """The one puzzle in `text`. `extension`, such as "samon", is only a hint, while `format` binds."""
    path = Path(f"puzzle.{extension.lstrip('.')}")
    return _only(read_puzzles(text, path, Choices(format, problem, genre, shape)), None)


def load_one(source: Source, **choices: Any) -> Loaded:
    loaded: Loaded = _only(load_all(source, **choices), label_of(source))
    return loaded


def load_all(
    source: Source,
    *,
    rule: str | None = None,
    goal: str | None = None,
    format: str | None = None,
    problem: int | None = None,
    genre: str | None = None,
    shape: Any = None,
    module: str | None = None,
) -> list[Loaded]:
    """Every puzzle that `source` names: a folder, a set of examples and a list of boards name several."""
    loaded = []
    for member in members(source):
        label = label_of(member)
        with blaming(label):
            puzzles = _puzzles(member, Choices(format, problem, genre, shape, module))
            for puzzle in puzzles:
                puzzle = (
                    _configured(puzzle, Options(rule=rule, goal=goal))
                    if (rule, goal) != (None, None)
                    else puzzle
                )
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


def _configured(puzzle: Any, options: Options) -> Any:
    family = family_of(puzzle)
    for name in ("rule", "goal"):
        if options.is_set(name) and name not in family.own_options:
            raise family.refusal(flag(name))
    return family.configured(puzzle, options)


def _puzzles(source: Source, choices: Choices) -> list[Any]:
    if not isinstance(source, str | os.PathLike):
        if any(choice is not None for choice in (choices.format, choices.shape, choices.module)):
            raise PuzzleError("--format, --shape and --module apply to a file; give them to `load`")
        return [source.puzzle if isinstance(source, Loaded) else source]
    name = os.fsdecode(source)
    if re.match(r"https?://|(puzz\.link|pzv\.jp)/", name):
        return read_puzzles(name, Path(), choices)
    if name != STANDARD_INPUT and (not os.path.exists(name) or os.path.isdir(name)):  # noqa: PTH110, PTH112
        if garden := examples.empty_garden(name):
            return [garden]
        source = examples.file(name)
    return read_puzzles(read_bytes(source), Path(source), choices)


def _puzzle_files(folder: Path) -> list[Path]:
    """The folder's puzzle files. If it has none, those of its subfolders."""
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        files = [path for path in entries if not path.is_dir()]
        files = files or [inner for path in entries for inner in sorted(path.iterdir()) if inner.is_file()]
    except OSError as error:
        raise PuzzleError(f"cannot read: {error.strerror}") from None
    known = [path for path in files if path.suffix[1:].lower() in (*extensions(), "txt", "gz", "")]
    if not known:
        raise PuzzleError("this folder holds no puzzle files")
    if skipped := sorted({path.suffix for path in files} - {path.suffix for path in known}):
        warn(f"files that end in {', '.join(skipped)} are passed over; name them to have them read")
    return known


def _only(puzzles: list[Any], label: str | None) -> Any:
    if len(puzzles) != 1:
        raise PuzzleError(f"this holds {len(puzzles):,} puzzles, where one is wanted", file=label)
    return puzzles[0]
