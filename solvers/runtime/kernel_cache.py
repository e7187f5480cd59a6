"""Compiled kernels, kept between runs in a file for each signature and target.

Numba's own cache misses a change in a function that a kernel calls from another file, lets two first runs
overwrite each other's entries, fails on a full disk, and loads the whole compiler just to read an entry.
"""

import hashlib
import os
import pickle
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from puzzles.errors import PuzzleError
from solvers.runtime import machine
from solvers.runtime.files import write_file
from solvers.runtime.kernel import IMPORTED_VERSIONS, Kernel
from solvers.runtime.signatures import Signature

_RUNTIME = Path(__file__).parent
_ROOT = _RUNTIME.parents[1]
_IMPORT = re.compile(r"^from (solvers[\w.]*) import (?:\(([^)]*)\)|(.*))", re.MULTILINE)
_CHECKSUM_BYTES = 4


def is_stored(kernel: Kernel, signature: Signature | None = None) -> bool:
    """Whether there is code for this signature, or else for any. It may be for another target, or damaged."""
    prefix = _prefix(kernel, signature) if signature else _stem(kernel) + _source_digest(_file(kernel))
    return any(
        name.startswith(prefix) and name.endswith(".nbc")
        for folder in _folders(_file(kernel).parent)
        for name in _names(folder)
    )


def load(kernel: Kernel, signature: Signature, target: str) -> Any:
    """What was saved, or None if it is missing, out of date or damaged."""
    name = f"{_prefix(kernel, signature)}.{_digest(target)}.nbc"
    for folder in _folders(_file(kernel).parent):
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == _checksum(name, content):
                return pickle.loads(content)
    return None


def save(kernel: Kernel, signature: Signature, target: str, code: Any) -> None:
    name = f"{_prefix(kernel, signature)}.{_digest(target)}.nbc"
    content = pickle.dumps(code)
    _write(kernel, name, _checksum(name, content) + content)


def note_slow(kernel: Kernel, signature: Signature) -> bool:
    """Record that interpreting the kernel took long. Returns whether that was on record already."""
    name = f"{_prefix(kernel, signature)}.slow"
    if any(name in _names(folder) for folder in _folders(_file(kernel).parent)):
        return True
    _write(kernel, name, b"")
    return False


@cache
def numba_folder() -> Path:
    spec = find_spec("numba")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'numba'", name="numba")
    return Path(spec.origin).parent


def _write(kernel: Kernel, name: str, content: bytes) -> None:
    """Write to the first folder that allows it, if any does, and clear out the files of older sources."""
    current = _stem(kernel) + _source_digest(_file(kernel))
    for folder in _folders(_file(kernel).parent):
        with suppress(OSError, PuzzleError):
            write_file(folder / name, content)
            for other in _names(folder):
                if other.startswith(_stem(kernel)) and not other.startswith(current):
                    (folder / other).unlink(missing_ok=True)
            return


def _folders(package: Path) -> list[Path]:
    """Where the kernels of a package's folder are kept, best first."""
    own = f"{package.name}_{_digest(str(package))}"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, own)]
    return [package / "__pycache__", machine.cache_folder() / "kernels" / own]


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []


def _file(kernel: Kernel) -> Path:
    return Path(kernel.function.__code__.co_filename)


def _stem(kernel: Kernel) -> str:
    """How the names of a kernel's files begin. The digests of its source, signature and target follow."""
    python = f"{sys.implementation.cache_tag}{getattr(sys, 'abiflags', '')}"
    return f"{_file(kernel).stem}.{kernel.function.__name__}.{python}."


def _prefix(kernel: Kernel, signature: Signature) -> str:
    return f"{_stem(kernel)}{_source_digest(_file(kernel))}.{_digest(repr(signature))}"


@cache
def _source_digest(path: Path) -> str:
    """A digest of all the source that a kernel's compiled code depends on.

    That is its file, the modules of `solvers` that it imports, our compiler, and the versions of numba and
    NumPy. Files beside it that define a `method` count too, since a kernel calls those without an import.
    """
    sources = {}
    waiting = [path, *(_RUNTIME / name for name in ("compiler.py", "intrinsics.py", "machine_code.py"))]
    waiting += [file for file in path.parent.glob("*.py") if "@method" in _source(file)]
    while waiting:
        file = waiting.pop()
        if file not in sources:
            sources[file] = _source(file)
            # What the runtime imports is never compiled.
            if file.parent != _RUNTIME:
                waiting += _imported_files(file)
    numba_version = (numba_folder() / "_version.py").read_text(encoding="utf-8")
    return _digest("".join([numba_version, np.__version__, *sorted(sources.values()), *_replaced(sources)]))


def _replaced(files: Iterable[Path]) -> Iterator[str]:
    """The versions that this process runs of files that have changed since, as in an upgrade.

    Without them, code compiled from the old source would be stored as that of the new.
    """
    for file in files:
        if file in IMPORTED_VERSIONS and IMPORTED_VERSIONS[file] != file.stat().st_mtime_ns:
            yield f"{file} {IMPORTED_VERSIONS[file]}"


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")


@cache
def _imported_files(file: Path) -> list[Path]:
    """The modules of `solvers` that a file imports from, or imports by name from their package."""
    files = []
    for module, bracketed, bare in _IMPORT.findall(_source(file)):
        path = _ROOT.joinpath(*module.split("."))
        if path.is_dir():
            files += [path / f"{name}.py" for name in re.findall(r"\w+", bracketed + bare)]
        else:
            files.append(path.with_suffix(".py"))
    return [file for file in files if file.is_file()]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def _checksum(name: str, content: bytes) -> bytes:
    """It covers the name too, so that a file which is copied over another counts as damaged."""
    return zlib.crc32(name.encode() + content).to_bytes(_CHECKSUM_BYTES)
