"""The types of a kernel's arguments, told apart as numba tells them apart, but without loading it.

Compiled code trusts the types of its arguments, so two calls may share a signature only if numba would give
them the same types.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np

Signature = tuple[Hashable, ...]

_SIGNED, _UNSIGNED = np.dtype(np.int64), np.dtype(np.uint64)
_LARGEST_SIGNED = 2**63 - 1


def signature_of(values: tuple[Any, ...]) -> Signature:
    """Its `repr` is the same in every process."""
    return tuple(map(_type_of, values))


def _type_of(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        flags = value.flags
        if flags.c_contiguous:
            return value.dtype, value.ndim, "C", flags.writeable
        return value.dtype, value.ndim, "F" if flags.f_contiguous else "A", flags.writeable
    if type(value) is int:
        return _SIGNED if value <= _LARGEST_SIGNED else _UNSIGNED
    if isinstance(value, tuple):
        return type(value), getattr(value, "_fields", ()), signature_of(value)
    if isinstance(value, np.generic):
        return value.dtype
    if type(value) in (bool, float):
        return np.dtype(type(value))
    if value is None:
        return None
    raise TypeError(f"a kernel takes numbers, arrays and tuples, not {type(value).__name__}")
