"""Files that a puzzle's file names, such as meshes. Every reader opens them here, so one guard serves all."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from puzzles.errors import PuzzleError

_root: ContextVar[Path | None] = ContextVar("folder that readers are confined to", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Within the block, no puzzle's file may lead a reader out of the folder."""
    token = _root.set(folder.resolve())
    try:
        yield
    finally:
        _root.reset(token)


def open_named(path: Path) -> BinaryIO:
    """Open a file that a puzzle names. A symbolic link that leads out of the folder counts as outside it."""
    root = _root.get()
    if root is not None and not path.resolve().is_relative_to(root):
        raise PuzzleError(f"it is outside the folder {root.name!r}, and only files inside may be opened")
    return path.open("rb")
