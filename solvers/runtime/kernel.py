"""The decorators for native kernels, and the machine instructions that kernels share.

Importing numba takes longer than most puzzles do, so `compiler` is loaded only to compile.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, update_wrapper
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# One function of each name that `method` has marked.
METHODS: dict[str, Callable[..., Any]] = {}
# For each file with kernels, when it had last been written as this process imported it.
IMPORTED_VERSIONS: dict[Path, int] = {}


class Kernel:
    """A function that numba compiles on first use. Until then it may run in `interpreter`."""

    # Set by a short-lived program, such as the command line, in which compiling may never pay off.
    interprets = False

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self.function, self.options = function, options
        # The compiled code that this process has, for each signature.
        self.compiled: dict[Hashable, Callable[..., Any]] = {}
        _note_version(function.__code__.co_filename)

    def __call__(self, *arguments: Any) -> Any:
        return _module("dispatch").call(self, arguments)

    @property
    def _numba_type_(self) -> Any:
        """numba asks for this when one kernel calls another."""
        return _module("compiler").dispatcher(self)._numba_type_


@cache
def _note_version(file: str) -> None:
    with suppress(OSError):
        IMPORTED_VERSIONS[Path(file)] = Path(file).stat().st_mtime_ns


@cache
def _module(name: str) -> Any:
    return import_module(f"solvers.runtime.{name}")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the code between runs, and let other threads run meanwhile."""
    return cast(Function, Kernel(function, nogil=True))


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to the arrays it passes on."""
    return cast(Function, Kernel(function, nogil=True, _nrt=False))


def inlined(function: Function) -> Function:
    """A small helper that only kernels call. LLVM inlines it, which compiles faster than numba doing so."""
    return cast(Function, Kernel(function, no_cpython_wrapper=True, forceinline=True))


def method(function: Function) -> Function:
    """Let kernels call this method of a named tuple. A kernel is compiled for each class it meets."""
    METHODS.setdefault(function.__name__, function)
    return function


def instruction() -> Callable[..., Any]:
    """An operation that only kernels can call. `intrinsics` has the code for each."""

    def operation(*_arguments: Any) -> Any:
        raise TypeError("only a kernel can call a machine instruction")

    return operation


# Each takes a 64-bit word.
popcount: Callable[[Any], int] = instruction()
trailing_zeros: Callable[[Any], int] = instruction()
leading_zeros: Callable[[Any], int] = instruction()
# `prefetch(array, index)` starts to bring that entry of a flat array into the cache.
prefetch = instruction()
