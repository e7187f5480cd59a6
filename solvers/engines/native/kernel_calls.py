"""How the native methods call their kernels, so that a small question never waits for the compiler."""

from collections.abc import Callable
from functools import cache
from typing import Any

from solvers.runtime import interpreter, kernel_cache
from solvers.runtime.signatures import signature_of

_SECONDS_TO_LOAD = 0.03
_SECONDS_TO_COMPILE = 4.0
_is_stored = cache(kernel_cache.is_stored)


def call(kernel: Any, *arguments: Any) -> Any:
    """Interpret the kernel for as long as that pays, even in a long-lived program."""
    outcome = interpreter.tried(kernel, arguments)
    return outcome[0] if outcome else kernel(*arguments)


class Caller:
    """For calls whose arguments always have the same types, which then need to be looked at only once."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        self._compiled: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None and self._kernel.compiled:
            self._compiled = self._kernel.compiled.get(signature_of(arguments))
        return self._compiled(*arguments) if self._compiled else call(self._kernel, *arguments)


def seconds_to_ready(kernel: Any) -> float:
    """About how long it would take to have the kernel as compiled code."""
    if kernel.compiled:
        return 0.0
    return _SECONDS_TO_LOAD if _is_stored(kernel) else _SECONDS_TO_COMPILE


def stop_interpreting(kernel: Any) -> None:
    interpreter.give_up(kernel)
