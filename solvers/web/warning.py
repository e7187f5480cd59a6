"""Warnings for the page. They are those of the command line, with the spots that each concerns."""

from collections.abc import Iterable
from typing import Any

from puzzles.errors import Notice, PuzzleError, warn
from solvers.web.kinds.kind import Drawing
from solvers.web.spots import key_of
from solvers.web.writing import read_back, written


def warn_of(puzzle: Any) -> None:
    """Warn as a command would on reading the puzzle's file."""
    try:
        read_back(*written(puzzle))
    except PuzzleError as error:
        warn(f"a file of this could not be opened: {error.cause}")


def placed(notice: Notice, drawing: Drawing) -> dict[str, Any]:
    if not notice.pieces:
        return {"text": notice.gist, "spots": list(map(key_of, notice.cells))}
    spots = [spot for name in notice.pieces for spot in spots_of_piece(drawing, name, notice.cells)]
    return {"text": notice.gist, "spots": spots}


def spots_of_piece(drawing: Drawing, name: str, cells: Iterable[tuple[int, ...]]) -> list[str]:
    """Some cells of the pieces that have this name, or with no cells, all of theirs."""
    keys = list(map(key_of, cells))
    return [
        f"{index}/{key}"
        for index, shape in enumerate(drawing["shapes"])
        if shape.get("name") == name
        for key in keys or shape["cells"]
    ]
