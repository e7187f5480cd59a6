"""A compiled kernel as an object file, which LLVM links into this process without importing numba.

Importing numba takes ten times as long as linking. The code needs only numba's three extension modules, which
hold the C functions that it calls, so those are loaded on their own.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from typing import Any, NamedTuple

import llvmlite
from llvmlite import binding as llvm

from solvers.runtime.kernel_cache import numba_folder


class MachineCode(NamedTuple):
    object_file: bytes
    # The symbol of the function that Python calls.
    entry: str
    # The symbols that the object file uses and does not define.
    imports: list[str]
    # The symbol of a pointer to numba's environment, from which the code reads the Python `constants`.
    environment: str
    constants: list[Any]


@cache
def target() -> str:
    """All that decides the code besides its source: the processor, LLVM, and the user's settings of numba."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on this system, so numba uses none.
        features = ""
    settings = sorted(
        setting
        for setting in os.environ.items()
        if setting[0].startswith("NUMBA_") and setting[0] != "NUMBA_CACHE_DIR"
    )
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), features
    return repr((processor, llvmlite.__version__, settings))


def linked(code: MachineCode, function: Callable[..., Any]) -> Callable[..., Any] | None:
    """The compiled form of `function`, or None if the code needs a symbol that only all of numba supplies."""
    # An engine for each kernel, since code from different runs may use the same names.
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    for name in code.imports:
        if name in _HELPERS:
            llvm.add_symbol(name, _HELPERS[name])
        elif not llvm.address_of_symbol(name):
            return None
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    entry = engine.get_function_address(code.entry)
    pointer = engine.get_global_value_address(code.environment)
    if not entry or not pointer:
        return None
    environment = _dynfunc.Environment(function.__globals__)
    environment.consts.extend(code.constants)
    ctypes.c_void_p.from_address(pointer).value = id(environment)
    module = sys.modules[function.__module__]
    # The function keeps the environment and the engine alive.
    compiled: Callable[..., Any] = _dynfunc.make_function(
        module, function.__name__, "", entry, environment, (engine,)
    )
    return compiled


def _extension(name: str) -> Any:
    """One of numba's extension modules, loaded without the packages above it."""
    if name in sys.modules:
        return sys.modules[name]
    folder = numba_folder().joinpath(*name.split(".")[1:-1])
    spec: Any = PathFinder.find_spec(name, [str(folder)])
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    # If numba is imported later, it must import this module itself. It then shares this one's state.
    sys.modules.pop(name, None)
    return module


def _helpers() -> dict[str, int]:
    """The addresses of numba's C functions, by the symbols that its code uses for them."""
    runtime = _extension("numba.core.runtime._nrt_python")
    # numba does this as it is imported, by which time memory may have been allocated.
    runtime.memsys_use_cpython_allocator()
    general = _extension("numba._helperlib").c_helpers | _dynfunc.c_helpers
    helpers = {f"numba_{name}": address for name, address in general.items()}
    for name, address in runtime.c_helpers.items():
        helpers[name if name.startswith("_") else f"NRT_{name}"] = address
    return helpers


_dynfunc = _extension("numba._dynfunc")
_HELPERS = _helpers()
llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
