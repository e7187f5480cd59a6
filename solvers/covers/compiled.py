"""How the exact cover kernels are compiled: over tuples of arrays, with no reference counting."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numba
from numba.core import types
from numba.extending import overload_method

Function = TypeVar("Function", bound=Callable[..., Any])

_INLINE = {"forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def lean_kernel(function: Function) -> Function:
    """A kernel that allocates nothing. Counting references to its arrays would cost more than the search."""
    options = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # No folder is writable, so each run compiles afresh.
        return cast(Function, numba.njit(function, **options))


def method(function: Function) -> Function:
    """Let kernels call this method of a named tuple. Kernels are compiled once for each class they meet."""

    name = function.__name__

    @wraps(function)
    def resolve(owner: Any, *_arguments: Any) -> Any:
        return getattr(owner.instance_class, name)

    overload_method(types.BaseNamedTuple, name, jit_options=_INLINE, strict=False)(resolve)
    return function
