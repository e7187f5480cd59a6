"""Compiled kernels, kept between runs.

Numba's own cache misses a change in a function that a kernel calls from another file, lets two first runs
overwrite each other's entries, fails on a full disk, and loads the whole compiler just to read an entry.
"""

import hashlib
import pickle
import re
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from puzzles.errors import PuzzleError
from solvers.runtime.files import write_file

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (solvers[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)
_CHECKSUM_BYTES = 4


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        sources = _source_digest(Path(function.__code__.co_filename))
        self._cache_file = _Entries(Path(self._cache_path), self._impl.filename_base, sources)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        return self._load_overload(sig, target_context)


class _Entries:
    """A kernel's cache files, one for each signature and processor. Names include the source's digest."""

    def __init__(self, folder: Path, stem: str, sources: str) -> None:
        self._folder, self._stem, self._sources = folder, stem, sources

    def load(self, key: Any) -> Any:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if not content or checksum != _checksum(content):
            return None
        stored_key, code = pickle.loads(content)
        return code if stored_key == key else None

    def save(self, key: Any, code: Any) -> None:
        content = dumps((key, code))
        with suppress(OSError, PuzzleError):
            write_file(self._path(key), _checksum(content) + content)
            for entry in self._folder.glob(f"{self._stem}.*.nbc"):
                if self._sources not in entry.name:
                    entry.unlink()

    def _path(self, key: Any) -> Path:
        return self._folder / f"{self._stem}.{self._sources}.{_digest(repr(key))}.nbc"


@cache
def _source_digest(path: Path) -> str:
    """A digest of all that a kernel's compiled code depends on.

    That is its file, the modules of `solvers` that it imports, the machine instructions and numba's version.
    Files beside it that define a `method` count too, since a kernel calls those without importing them.
    """
    sources = {}
    waiting = [path, Path(__file__).with_name("intrinsics.py")]
    waiting += [file for file in path.parent.glob("*.py") if "@method" in file.read_text(encoding="utf-8")]
    while waiting:
        file = waiting.pop()
        if file not in sources and file.is_file():
            sources[file] = file.read_text(encoding="utf-8")
            # What the runtime imports is never compiled.
            if file.parent != Path(__file__).parent:
                waiting += _imported_files(sources[file])
    return _digest("".join([numba.__version__, *sorted(sources.values())]))


def _imported_files(source: str) -> list[Path]:
    modules = []
    for package, bracketed, bare in _IMPORT.findall(source):
        modules += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", bracketed + bare))]
    return [_ROOT.joinpath(*module.split(".")).with_suffix(".py") for module in modules]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)
