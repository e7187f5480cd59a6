"""Kernels compiled by numba, on a thread of their own."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache, wraps
from typing import Any

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.types.containers import BaseNamedTuple
from numba.extending import overload_method

from solvers.runtime import kernel_cache, threads
from solvers.runtime.intrinsics import define_instructions
from solvers.runtime.kernel import METHODS, Kernel
from solvers.runtime.machine_code import MachineCode, target
from solvers.runtime.run import current_run
from solvers.runtime.signatures import signature_of

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_registering = threading.Lock()
_dispatchers: dict[Kernel, Any] = {}


def compiled(kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
    """Compile a kernel for the types of these arguments, and store the code for later runs."""
    return _on_own_thread(_compile_and_store, kernel, arguments)


def dispatcher(kernel: Kernel) -> Any:
    """numba's function for a kernel, which compiles it for each new combination of types."""
    with _registering:
        for name in list(METHODS):
            _overload(name)
        if kernel not in _dispatchers:
            _dispatchers[kernel] = numba.njit(kernel.function, **_OPTIONS, **kernel.options)
        return _dispatchers[kernel]


def _compile_and_store(kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
    function = dispatcher(kernel)
    types = tuple(map(function.typeof_pyval, arguments))
    with global_compiler_lock:
        entry_point = function.compile(types)
        result = function.overloads[types]
        # Such code holds addresses that are good only in this process.
        if not result.library.has_dynamic_globals:
            kernel_cache.save(kernel, signature_of(arguments), target(), _machine_code(result))
    return entry_point


def _machine_code(result: Any) -> MachineCode:
    module = result.library._final_module
    declared = [value.name for value in (*module.functions, *module.global_variables) if value.is_declaration]
    return MachineCode(
        object_file=result.library._get_compiled_object(),
        entry=result.fndesc.llvm_cpython_wrapper_name,
        imports=[name for name in declared if not name.startswith("llvm.")],
        environment=result.fndesc.env_name,
        constants=list(result.environment.consts),
    )


@cache
def _overload(name: str) -> None:
    """Register a method name for all named tuples at once. An overload per class would compile it twice."""

    @wraps(METHODS[name])
    def resolve(owner: Any, *_arguments: Any) -> Any:
        return getattr(owner.instance_class, name)

    options = _OPTIONS | {"forceinline": True, "_nrt": False}
    overload_method(BaseNamedTuple, name, jit_options=options, strict=False)(resolve)


def _on_own_thread(prepare: Callable[..., Any], *arguments: Any) -> Any:
    """Compile a kernel off the main thread, because Ctrl-C would corrupt the compiler's state.

    At a limit we stop waiting, but the thread finishes and caches its code. So even short runs make progress.
    """
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(prepare(*arguments))
        except BaseException as failure:
            outcome.set_exception(failure)

    thread = threads.start(work, name=threads.COMPILER)
    run = current_run()
    try:
        while not wait([outcome], threads.POLL_SECONDS).done:
            if run:
                run.budget.check()
    finally:
        _watch.charge()
    thread.join()
    return outcome.result()


class _CompileWatch(event.Listener):  # type: ignore[misc]
    """Announces and times compilation. Numba compiles under one lock, so one depth serves all threads."""

    def __init__(self) -> None:
        self._depth = 0
        self._started = 0.0

    def on_start(self, _event: Any) -> None:
        self._depth += 1
        if self._depth == 1:
            self._started = time.monotonic()
            run = current_run()
            if run and "compile_seconds" not in run.stats:
                run.budget.announce("Compiling a native kernel. This happens once, and takes a few seconds.")

    def on_end(self, _event: Any) -> None:
        if self._depth == 1:
            self.charge()
        self._depth -= 1

    def charge(self) -> None:
        """Add the compile time since the last call to the run's statistics."""
        run = current_run()
        if self._depth and run:
            now = time.monotonic()
            started, self._started = self._started, now
            run.add("compile_seconds", now - started)


_watch = _CompileWatch()
event.register("numba:compile", _watch)
define_instructions()
