"""A frame's tables, built or read from the cache, and laid out for the search kernel.

A missing, damaged or unwritable file only costs the time to build it.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import TypeVar

import numpy as np
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from puzzles.errors import PuzzleError
from solvers.families.board.patterns.distances import write_distances
from solvers.families.board.patterns.footprints import Footprints
from solvers.families.board.patterns.orders import bit_steps, orders
from solvers.families.board.patterns.partition import Pattern, Split
from solvers.families.board.patterns.records import LAYOUT, Lookup
from solvers.families.board.position import Frame, beside
from solvers.runtime import machine
from solvers.runtime.budget import Budget
from solvers.runtime.files import replacing
from solvers.runtime.threads import POLL_SECONDS

Key = TypeVar("Key")

# The way that a tile slides when the blank steps each way: as the board stands, and reflected.
_VIEW_WAYS = ((3, 2, 1, 0), (2, 3, 0, 1))


class Tables:
    """What one split of the tiles needs, in each view. Making this is quick; `load` does the work."""

    def __init__(self, frame: Frame, split: Split) -> None:
        self.frame = frame
        self.states = split.states(frame)
        grid = np.arange(frame.cells).reshape(frame.rows, frame.columns)
        images = (grid, grid.T) if frame.rows == frame.columns else (grid,)
        self.views: list[list[int]] = [image.ravel().tolist() for image in images]
        frames = [frame._replace(blank_home=cells[frame.blank_home]) for cells in self.views]
        self.patterns = [pattern for each in frames for pattern in split.patterns(each)]

    @cached_property
    def footprints(self) -> dict[int, Footprints]:
        """For each size of pattern."""
        sizes = sorted({len(pattern.homes) for pattern in self.patterns})
        return {size: Footprints(self.frame.rows, self.frame.columns, size) for size in sizes}

    @cached_property
    def _distinct(self) -> dict[str, Pattern]:
        return {self._name(pattern): pattern for pattern in self.patterns}

    @property
    def stored(self) -> bool:
        return all(map(is_stored, self._distinct))

    @property
    def peak_bytes(self) -> int:
        """The memory that `load` needs. Building a table takes as much again as the table."""
        words = [self._words(pattern) for pattern in self._distinct.values()]
        slides = sum(len(footprints) * 4 * size for size, footprints in self.footprints.items())
        return 4 * (sum(words) + slides + (0 if self.stored else max(words)))

    def load(self, budget: Budget) -> Lookup:
        rows, columns, _ = self.frame
        slides_at = _spans({size: len(each) * 4 * size for size, each in self.footprints.items()})
        steps_at = _spans({size: orders(size).steps.size for size in self.footprints})
        table_at = _spans({name: self._words(pattern) for name, pattern in self._distinct.items()})
        slides = np.zeros(max(part.stop for part in slides_at.values()), np.uint32)
        table = np.zeros(max(part.stop for part in table_at.values()), np.uint32)
        slides_of = {size: slides[part].reshape(-1, 4 * size) for size, part in slides_at.items()}
        for size, footprints in self.footprints.items():
            build = partial(footprints.write_slides, slides_of[size], budget)
            fill(f"{rows}x{columns}-{size}.slides", slides[slides_at[size]], build, budget)
        for name, pattern in self._distinct.items():
            size = len(pattern.homes)
            part = table[table_at[name]]
            words = part.reshape(-1, orders(size).words)
            build = partial(
                write_distances, self.footprints[size], slides_of[size], self._home(pattern), words, budget
            )
            fill(name, part, build, budget)
        layouts = [
            (slides_at[size].start, 4 * size, steps_at[size].start, table_at[name].start, orders(size).words)
            for size, name in ((len(pattern.homes), self._name(pattern)) for pattern in self.patterns)
        ]
        return Lookup(
            beside=beside(rows, columns),
            view_cells=np.array(self.views, np.uint32),
            view_ways=np.array(_VIEW_WAYS, np.uint32),
            layouts=np.array(layouts, LAYOUT),
            slides=slides,
            steps=np.concatenate([orders(size).steps.ravel() for size in self.footprints]),
            bit_steps=bit_steps(),
            table=table,
        )

    def _home(self, pattern: Pattern) -> int:
        covered = sum(1 << cell for cell in pattern.homes)
        return self.footprints[len(pattern.homes)].number(covered, pattern.frame.blank_home)

    def _name(self, pattern: Pattern) -> str:
        """A table depends on its home footprint alone, so goals with the blank elsewhere may share it."""
        return f"{self.frame.rows}x{self.frame.columns}-{len(pattern.homes)}-{self._home(pattern)}.table"

    def _words(self, pattern: Pattern) -> int:
        return len(self.footprints[len(pattern.homes)]) * orders(len(pattern.homes)).words


def _spans(lengths: dict[Key, int]) -> dict[Key, slice]:
    """Where each part lies when they are put end to end."""
    ends = accumulate(lengths.values())
    return {key: slice(end - length, end) for (key, length), end in zip(lengths.items(), ends, strict=True)}


# Raise this when the numbering of footprints, orders or slides changes.
VERSION = 2
_CHECKSUM_BYTES = 4

# The folders that the user has already been told of.
_unwritable: set[Path] = set()


def is_stored(name: str) -> bool:
    try:
        return _path(name).is_file()
    except OSError:
        return False


def fill(name: str, table: NDArray[np.uint32], build: Callable[[], None], budget: Budget) -> None:
    """Fill a table of zeros from its file, or else build and store it."""
    if _read(name, table):
        return
    with _turn_to_build(name, budget):
        if _read(name, table):
            return
        if is_stored(name):
            budget.announce(f"The table {_path(name)} is damaged, so it is being built again.")
        build()
        _write(name, table, budget)


@contextmanager
def _turn_to_build(name: str, budget: Budget) -> Iterator[None]:
    """Wait while another process builds this table. Without a lock both build it, which is only wasteful."""

    lock = FileLock(f"{_path(name)}.lock", timeout=POLL_SECONDS)
    with suppress(OSError, NotImplementedError):
        while not lock.is_locked:
            try:
                lock.acquire()
            except Timeout:
                budget.check()
                budget.report("Waiting for another run to build a table", 0)
    try:
        yield
    finally:
        lock.release()


def _write(name: str, table: NDArray[np.uint32], budget: Budget) -> None:
    try:
        with replacing(_path(name)) as stream:
            stream.write(_checksum(name, table))
            stream.write(table.data)
    except PuzzleError as error:
        folder = _path(name).parent
        if folder not in _unwritable:
            _unwritable.add(folder)
            budget.announce(f"Tables cannot be kept in {folder} ({error.cause}); set PUZZLEPROOF_CACHE.")


def _read(name: str, table: NDArray[np.uint32]) -> bool:
    if not is_stored(name):
        return False
    try:
        with _path(name).open("rb") as stream:
            checksum = stream.read(_CHECKSUM_BYTES)
            whole = stream.readinto(table.data) == table.nbytes and not stream.read(1)
    except OSError:
        whole = False
    intact = whole and checksum == _checksum(name, table)
    if not intact:
        table.fill(0)
    return intact


def _path(name: str) -> Path:
    return machine.cache_folder() / f"boards-v{VERSION}" / name


def _checksum(name: str, table: NDArray[np.uint32]) -> bytes:
    """A checksum of a table, its name, the format's version and this machine's byte order."""
    identity = zlib.crc32(np.uint32(VERSION).tobytes() + name.encode())
    return zlib.crc32(table.data, identity).to_bytes(_CHECKSUM_BYTES)
