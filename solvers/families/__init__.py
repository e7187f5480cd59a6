"""The registry of families. Each is imported when one of its puzzles or files is first met.

A family with engines of its own lists them in its `__init__.pyi`, so that reading a file loads none.
"""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, cast

from puzzles.errors import PuzzleError
from solvers.core.family import Family


class _Entry(NamedTuple):
    module: str
    values: str
    formats: tuple[str, ...]

    def family(self) -> Family[Any, Any]:
        return cast("Family[Any, Any]", import_module(self.module).FAMILY)


_entries: list[_Entry] = []


def register(module: str, values: str, *formats: str) -> None:
    """`module` has a `FAMILY`, `values` names its puzzles' class, and each format is an extension."""
    _entries.append(_Entry(module, values, formats))
    _family_of_class.cache_clear()


@cache
def _family_of_class(kind: type) -> Family[Any, Any] | None:
    classes = {f"{cls.__module__}.{cls.__qualname__}" for cls in kind.__mro__}
    return next((entry.family() for entry in _entries if entry.values in classes), None)


register("solvers.families.garden", "puzzles.garden.values.Garden", "samon")
register(
    "solvers.families.packing", "puzzles.packing.values.Packing", "burr", "toml", "puz", "xmpuzzle", "scad"
)
register("solvers.families.board", "puzzles.board.values.Board", "slide")
register("solvers.families.cover", "puzzles.cover.values.ExactCover", "dlx", "matrix")
register("solvers.families.pencil", "puzzles.pencil.values.Pencil", "pencil")
register("solvers.families.model", "constraints.model.Model", "json", "cnf", "wcnf")
register("solvers.families.planning", "constraints.planning.Planning")
register("solvers.families.planning.blocks", "puzzles.blocks.values.Blocks", "blocks", "rushhour")
register("solvers.families.planning.sokoban", "puzzles.sokoban.values.Sokoban", "xsb", "sok")


def extensions() -> list[str]:
    return [name for entry in _entries for name in entry.formats]


def family_reading(format: str) -> Family[Any, Any]:
    return next(entry for entry in _entries if format in entry.formats).family()


def genre_formats() -> ModuleType:
    """What finds a reader among the formats that pencil genres declare."""
    return import_module("encoders.pencil.formats")


def family_of(puzzle: object) -> Family[Any, Any]:
    kind: type = type(puzzle)
    if (family := _family_of_class(kind)) is not None:
        return family.suited_to(puzzle)
    raise PuzzleError(
        f"a {type(puzzle).__name__} is not a puzzle; give a path, an example's name, a puzzle or a Model"
    )
