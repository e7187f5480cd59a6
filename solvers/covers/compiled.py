"""Methods on the named tuples of arrays that the exact cover kernels are given."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from numba.core.types.containers import BaseNamedTuple
from numba.extending import overload_method

Function = TypeVar("Function", bound=Callable[..., Any])

_INLINE = {"forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_overloaded: set[str] = set()


def method(function: Function) -> Function:
    """Let kernels call this method. A kernel is compiled once for each class that it meets."""
    name = function.__name__

    @wraps(function)
    def resolve(owner: Any, *_arguments: Any) -> Any:
        return getattr(owner.instance_class, name)

    # One overload serves every class with this name. With one each, numba would compile a method twice.
    if name not in _overloaded:
        _overloaded.add(name)
        overload_method(BaseNamedTuple, name, jit_options=_INLINE, strict=False)(resolve)
    return function
