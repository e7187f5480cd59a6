"""The decorators for native kernels, and the bit operations that they share."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.extending import intrinsic

from solvers.runtime import threads
from solvers.runtime.kernel_cache import KernelCache
from solvers.runtime.run import current_run

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, keep the code between runs, and let other threads run meanwhile."""
    return _cached(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so need not count references to the arrays it passes on."""
    return _cached(function, _nrt=False)


def _cached(function: Function, **options: bool) -> Function:
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    with suppress(RuntimeError):  # No folder is writable, so each run compiles afresh.
        compiled._cache = KernelCache(function)
    compiled._compile_for_args = partial(_on_own_thread, compiled._compile_for_args)
    return cast(Function, compiled)


def _on_own_thread(prepare: Callable[..., Any], *arguments: Any) -> Any:
    """Load or compile a kernel where no interrupt can land, since the compiler does not survive one.

    A limit ends the wait and not the thread. The code is still stored, so even short runs get further.
    """
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(prepare(*arguments))
        except BaseException as failure:
            outcome.set_exception(failure)

    thread, run = threads.start(work, name=threads.COMPILER), current_run()
    try:
        while not wait([outcome], threads.POLL_SECONDS).done:
            if run:
                run.budget.check()
    finally:
        _watch.charge()
    thread.join()
    return outcome.result()


def inlined(function: Function) -> Function:
    """A small helper that only kernels call. LLVM inlines it, which compiles faster than numba doing so."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(function, error_model="numpy", **options))


def _bit_count(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Any], int]:
    def typed(_typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(types.boolean, False))

        return (types.int64(word), generate) if word in (types.int64, types.uint64) else None

    return cast(Callable[[Any], int], intrinsic(typed))


popcount = _bit_count(lambda builder, word, _: builder.ctpop(word))
trailing_zeros = _bit_count(lambda builder, word, zero_is_poison: builder.cttz(word, zero_is_poison))
leading_zeros = _bit_count(lambda builder, word, zero_is_poison: builder.ctlz(word, zero_is_poison))


class _CompileWatch(event.Listener):  # type: ignore[misc]
    """Announces and times compilation. Numba compiles under one lock, so one depth serves all threads."""

    def __init__(self) -> None:
        self._depth = 0
        self._started = 0.0

    def on_start(self, _event: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self._started = time.monotonic()
            if (run := current_run()) and "compile_seconds" not in run.stats:
                run.budget.announce("Compiling a native kernel. This happens once, and takes a few seconds.")

    def on_end(self, _event: Any) -> None:
        if self._depth == 1:
            self.charge()
        self._depth -= 1

    def charge(self) -> None:
        """Add the compiling that has not been counted yet to the run's statistics."""
        if self._depth and (run := current_run()):
            started, self._started = self._started, time.monotonic()
            run.add("compile_seconds", self._started - started)


_watch = _CompileWatch()
event.register("numba:compile", _watch)
