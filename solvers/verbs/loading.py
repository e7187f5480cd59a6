"""From whatever names a puzzle to the puzzle: a value, a file, standard input, an example or a folder."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, Union, Unpack, cast

from puzzles import examples, limits
from puzzles.display import Displayable
from puzzles.errors import PuzzleError, warn
from solvers.families import extensions, family_of
from solvers.families.reading import is_genre_extension, read_entries, read_puzzles
from solvers.runtime.files import STANDARD_INPUT, blaming, read_bytes
from solvers.runtime.options import ABOUT, NO_OPTIONS, Options
from solvers.verbs.options import WHICH_PUZZLE, ReadingOptions, checks_options

if TYPE_CHECKING:
    from constraints import Model, Planning

_MOST_COUNTED = 1_000

T = TypeVar("T")
# A path, "-", an address, an example's name, a puzzle or a model.
Source = Union[str, os.PathLike[str], Displayable, "Model", "Planning", "Loaded"]


class Loaded(NamedTuple):
    """A puzzle, what results call it, and any time already spent on reading it."""

    label: str
    puzzle: Any
    seconds: float = 0.0


@checks_options
def load(source: Source, **options: Unpack[ReadingOptions]) -> Any:
    """The one puzzle that `source` names."""
    return load_one(source, Options.of(options)).puzzle


@checks_options
def loads(text: str | bytes, extension: str = "", **options: Unpack[ReadingOptions]) -> Any:
    """The one puzzle in `text`. `extension`, such as "samon", is only a hint, while `format` binds."""
    asked = Options.of(options)
    puzzles = read_puzzles(text, Path(f"puzzle.{extension.lstrip('.')}"), asked)
    return _configured(_only(puzzles, None), asked)


@checks_options
def load_all(source: Source, **options: Unpack[ReadingOptions]) -> list[Loaded]:
    """Every puzzle that `source` names: a folder, a set of examples and a list of boards name several."""
    return load_with(source, Options.of(options))


def load_one(source: Source, options: Options = NO_OPTIONS) -> Loaded:
    if isinstance(source, Loaded) and options.changed.isdisjoint(WHICH_PUZZLE):
        return source
    return _only(list(islice(_sound(source, options), _MOST_COUNTED + 1)), label_of(source))


def load_with(source: Source, options: Options) -> list[Loaded]:
    return list(_sound(source, options))


def _sound(source: Source, options: Options) -> Iterator[Loaded]:
    """The puzzles, up to the first that cannot be read."""
    for member in members(source):
        for loaded in entries(member, options):
            if isinstance(loaded.puzzle, PuzzleError):
                raise loaded.puzzle
            yield loaded


def entries(member: Source, options: Options) -> Iterator[Loaded]:
    """The puzzles of one file, as they are needed. In a list, an error stands for each bad one."""
    label = label_of(member)
    seconds = member.seconds if isinstance(member, Loaded) else 0.0
    with blaming(label):
        puzzles = iter(_puzzles(member, options))
        first = list(islice(puzzles, 2))
        if len(first) == 1 and isinstance(first[0], PuzzleError):
            raise first[0]
    numbered = enumerate(chain(first, puzzles), 1)
    while True:
        with blaming(label):
            if (entry := next(numbered, None)) is None:
                return
            number, puzzle = entry
            if isinstance(puzzle, PuzzleError):
                puzzle.file = puzzle.file or label
            else:
                puzzle = _configured(puzzle, options)
        name = label if len(first) == 1 else f"{label}#{getattr(puzzle, 'name', '') or number}"
        yield Loaded(name, puzzle, seconds)


def is_list(sources: object) -> bool:
    """A `Loaded` is a tuple too, but names one puzzle."""
    return type(sources) in (list, tuple)


def as_list(sources: Source | Sequence[Source]) -> list[Source]:
    """For a verb that takes one source or several."""
    if is_list(sources):
        return list(cast("Sequence[Source]", sources))
    return [cast(Source, sources)]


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
    """The puzzle under the rule, or with the goal, that the options name."""
    asked = [name for name in WHICH_PUZZLE if name in options.changed and ABOUT[name].own]
    if not asked:
        return puzzle
    family = family_of(puzzle)
    options.refuse([name for name in asked if name not in family.own_options], f"this {family.noun}")
    return family.configured(puzzle, options)


def _puzzles(source: Source, options: Options) -> Iterable[Any]:
    if not isinstance(source, str | os.PathLike):
        if any(options.is_set(name) for name in ("format", "shape", "module")):
            raise PuzzleError("--format, --shape and --module apply to a file; give them to `load`")
        return [source.puzzle if isinstance(source, Loaded) else source]
    name = os.fsdecode(source)
    if re.match(r"https?://|(puzz\.link|pzv\.jp)/", name):
        return read_puzzles(name, Path(), options)
    if name != STANDARD_INPUT and (not os.path.exists(name) or os.path.isdir(name)):  # noqa: PTH110, PTH112
        if garden := examples.empty_garden(name):
            return [garden]
        file = examples.file(name)
        return read_puzzles(file.read_text(encoding="utf-8"), file, options)
    return read_entries(read_bytes(source, limits.LIST_BYTES), Path(source), options)


def _puzzle_files(folder: Path) -> list[Path]:
    """The folder's puzzle files. If it has none, those of its subfolders."""
    try:
        found = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        files = [path for path in found if not path.is_dir()]
        files = files or [inner for path in found for inner in sorted(path.iterdir()) if inner.is_file()]
    except OSError as error:
        raise PuzzleError(f"cannot read: {error.strerror}") from None
    known = [path for path in files if _is_known(path.suffix[1:].lower())]
    if not known:
        raise PuzzleError("this folder holds no puzzle files")
    if skipped := sorted({path.suffix for path in files} - {path.suffix for path in known}):
        warn(f"files that end in {', '.join(skipped)} are passed over; name them to have them read")
    return known


def _is_known(suffix: str) -> bool:
    return suffix in (*extensions(), "txt", "gz", "") or is_genre_extension(suffix)


def _only(puzzles: list[T], label: str | None) -> T:
    if len(puzzles) > _MOST_COUNTED:
        raise PuzzleError(f"this holds over {_MOST_COUNTED:,} puzzles, where one is wanted", file=label)
    if len(puzzles) != 1:
        raise PuzzleError(f"this holds {len(puzzles):,} puzzles, where one is wanted", file=label)
    return puzzles[0]
