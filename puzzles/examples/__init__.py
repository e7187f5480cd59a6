"""The bundled examples. Each file here is an example, named by its stem, and each folder is a set."""

import difflib
import re
from functools import cache
from pathlib import Path

from puzzles.errors import PuzzleError
from puzzles.garden import Garden

_FOLDER = Path(__file__).parent
_EXTENSIONS = (".samon", ".burr", ".toml", ".slide", ".dlx", ".pencil", ".blocks", ".rushhour", ".xsb")


@cache
def files() -> dict[str, Path]:
    paths = [path for path in _FOLDER.rglob("*") if path.suffix in _EXTENSIONS]
    return {path.stem: path for path in sorted(paths, key=lambda path: (len(path.parts), path))}


@cache
def sets() -> dict[str, list[str]]:
    """The names of the examples in each folder, however deep."""
    members: dict[str, list[str]] = {}
    for name, path in files().items():
        for folder in path.relative_to(_FOLDER).parts[:-1]:
            members.setdefault(folder, []).append(name)
    return members


def file(name: str) -> Path:
    """The file of an example. The caller has already found that the user has no file of this name."""
    if name not in files():
        nearest = difflib.get_close_matches(name, [*files(), *sets(), "garden-5x5"], n=1)
        advice = f"did you mean {nearest[0]!r}?" if nearest else "`examples` lists the examples"
        raise PuzzleError(f"no such file or example; {advice}")
    return files()[name]


def empty_garden(name: str) -> Garden | None:
    """The garden that a name such as `garden-6x8` stands for."""
    size = re.fullmatch(r"garden-([0-9]{1,12})[x×]([0-9]{1,12})", name)
    return Garden.empty(int(size[1]), int(size[2])) if size else None
