"""A drawing is a puzzle as the editor's page holds it, in JSON. It may be unfinished.

Its `kind` names one of `KINDS`. A cell is written "row,column" or "layer,row,column".
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.families import family_of
from solvers.web.kinds.blocks import BLOCKS
from solvers.web.kinds.board import BOARD
from solvers.web.kinds.garden import GARDEN
from solvers.web.kinds.kind import Drawing, Kind
from solvers.web.kinds.packing import PACKING
from solvers.web.kinds.pencil import PENCIL
from solvers.web.kinds.sokoban import SOKOBAN
from solvers.web.pencils import blank_pencil

_ALL: tuple[Kind[Any], ...] = (GARDEN, PENCIL, PACKING, BOARD, BLOCKS, SOKOBAN)
KINDS = {kind.name: kind for kind in _ALL}
_BLANKS = {name: make for kind in _ALL for name, make in kind.blanks.items()}


@contextmanager
def understanding(what: str) -> Iterator[None]:
    """Turn any error from malformed JSON in the block into a PuzzleError that names `what` was expected."""
    try:
        yield
    except PuzzleError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise PuzzleError(f"this is not {what} that the editor knows") from error


def blank(name: str) -> Drawing:
    """A new drawing, by the name of a kind's blank or of a genre."""
    if name in _BLANKS:
        return _BLANKS[name]()
    if name not in GENRES:
        raise unknown("kind of puzzle", name, [*_BLANKS, *GENRES])
    return drawing_of(blank_pencil(GENRES[name]))


def kind_of(puzzle: object) -> Kind[Any] | None:
    return next((kind for kind in _ALL if isinstance(puzzle, kind.values)), None)


def drawing_of(puzzle: object) -> Drawing:
    if kind := kind_of(puzzle):
        return kind.drawing(puzzle)
    raise Unsupported(f"the editor does not draw this kind of puzzle: {family_of(puzzle).noun}")


def puzzle_of(drawing: Drawing) -> Any:
    with understanding("a drawing"):
        return KINDS[drawing["kind"]].puzzle(drawing)
