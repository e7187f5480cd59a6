"""Tables kept between runs. A missing, damaged or unwritable file only costs the time to build it."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import PuzzleError
from solvers.runtime import machine
from solvers.runtime.budget import Budget
from solvers.runtime.files import replacing
from solvers.runtime.threads import POLL_SECONDS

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
    from filelock import FileLock, Timeout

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
        if (folder := _path(name).parent) not in _unwritable:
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
    if not (intact := whole and checksum == _checksum(name, table)):
        table.fill(0)
    return intact


def _path(name: str) -> Path:
    return machine.cache_folder() / f"boards-v{VERSION}" / name


def _checksum(name: str, table: NDArray[np.uint32]) -> bytes:
    """It covers the name too, and a word in this machine's byte order."""
    identity = zlib.crc32(np.uint32(VERSION).tobytes() + name.encode())
    return zlib.crc32(table.data, identity).to_bytes(_CHECKSUM_BYTES)
