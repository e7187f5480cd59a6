"""A call of a kernel: interpreted if that pays, or else by code in memory, stored, or compiled now."""

import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

from solvers.runtime import interpreter, kernel_cache
from solvers.runtime.kernel import Kernel
from solvers.runtime.run import current_run
from solvers.runtime.signatures import Signature, signature_of

_linking = threading.Lock()


def call(kernel: Kernel, arguments: tuple[Any, ...]) -> Any:
    if _may_interpret(kernel) and (outcome := interpreter.tried(kernel, arguments)):
        return outcome[0]
    signature = signature_of(arguments)
    compiled = kernel.compiled.get(signature) or _linked(kernel, signature)
    if compiled is None:
        compiled = import_module("solvers.runtime.compiler").compiled(kernel, arguments)
        kernel.compiled[signature] = compiled
    return compiled(*arguments)


def _may_interpret(kernel: Kernel) -> bool:
    run = current_run()
    return kernel.interprets or (run is not None and run.interprets)


def _linked(kernel: Kernel, signature: Signature) -> Callable[..., Any] | None:
    """Link the stored code, if there is any. Workers that ask at once wait for the first."""
    with _linking:
        if signature not in kernel.compiled:
            machine_code = import_module("solvers.runtime.machine_code")
            code = kernel_cache.load(kernel, signature, machine_code.target())
            if code and (compiled := machine_code.linked(code, kernel.function)):
                kernel.compiled[signature] = compiled
        return kernel.compiled.get(signature)
