"""Files that a puzzle's file names, such as meshes. Every reader opens them here, so one guard serves all."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from puzzles.errors import PuzzleError

_root: ContextVar[Path | None] = ContextVar("folder that readers are confined to", default=None)
_inputs: ContextVar[list[Path] | None] = ContextVar("files that have been read", default=None)


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Within the block, no puzzle's file may lead a reader out of the folder."""
    token = _root.set(folder.resolve())
    try:
        yield
    finally:
        _root.reset(token)


@contextmanager
def listing_inputs() -> Iterator[list[Path]]:
    """Yield a list that gains each file that is read within the block."""
    inputs: list[Path] = []
    token = _inputs.set(inputs)
    try:
        yield inputs
    finally:
        _inputs.reset(token)


def open_input(path: Path) -> BinaryIO:
    if (inputs := _inputs.get()) is not None:
        inputs.append(path)
    return path.open("rb")


def open_named(path: Path) -> BinaryIO:
    """Open a file that a puzzle names. A symbolic link that leads out of the folder counts as outside it."""
    root = _root.get()
    if root is not None and not path.resolve().is_relative_to(root):
        raise PuzzleError(f"it is outside the folder {root.name!r}, and only files inside may be opened")
    return open_input(path)
