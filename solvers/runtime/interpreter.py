"""Kernels run as plain Python, for as long as that is quicker than loading or compiling them.

A kernel keeps its state in arrays, so compiled code can take over between any two calls, and the results are
the same to the bit. A module allows this by setting `INTERPRETABLE`. Python's integers do not overflow, so
its kernels must cast each result that may.
"""

import ast
import ctypes
import os
import sys
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from solvers.runtime.kernel import METHODS, Kernel
from solvers.runtime.plain_instructions import INSTRUCTIONS

# A little under what it takes to load stored kernels, and to compile some.
_SECONDS_IF_STORED, _SECONDS_IF_NOT = 0.25, 2.5
_MOST_BYTES = 2**23
_CASTS = {
    "uint64": "_ & 0xFFFFFFFFFFFFFFFF",
    "uint32": "_ & 0xFFFFFFFF",
    "int64": "(_ + 0x8000000000000000 & 0xFFFFFFFFFFFFFFFF) - 0x8000000000000000",
}
_spent = [0.0]
# A definition is rewritten in place, so only once.
_translating = threading.Lock()


def tried(kernel: Kernel, arguments: tuple[Any, ...]) -> tuple[Any] | None:
    """The kernel's result, unless it is better compiled."""
    if not (_allows(kernel.function) and _is_worthwhile(kernel) and all(map(_suits, arguments))):
        return None
    with _translating:
        function, plain = _translated(kernel.function), list(map(_plain, arguments))
    started = time.thread_time()
    outcome = function(*plain)
    _spent[0] += time.thread_time() - started
    return (outcome,)


def _is_worthwhile(kernel: Kernel) -> bool:
    if not _is_stored(kernel):
        return not kernel.compiled and _spent[0] < _SECONDS_IF_NOT
    return "solvers.runtime.compiler" not in sys.modules and _spent[0] < _SECONDS_IF_STORED


def _allows(thing: Any) -> bool:
    return hasattr(sys.modules[thing.__module__], "INTERPRETABLE")


def _suits(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.flags.c_contiguous and value.flags.writeable and value.nbytes <= _MOST_BYTES)
    return not isinstance(value, tuple) or (_allows(type(value)) and all(map(_suits, value)))


@cache
def _is_stored(kernel: Kernel) -> bool:
    """Only a guess, made without loading numba. It decides how long to wait, and nothing else."""
    file = Path(kernel.function.__code__.co_filename)
    name, chosen = f"{file.stem}.{kernel.function.__name__}-*.nbc", os.environ.get("NUMBA_CACHE_DIR")
    beside = not chosen and any(file.parent.glob(f"__pycache__/{name}"))
    return beside or any(
        Path(chosen or platformdirs.user_cache_dir("numba")).glob(f"{file.parent.name}_*/{name}")
    )


def _plain(value: Any) -> Any:
    """An array's own memory through ctypes, whose entries are read as Python's numbers."""
    if isinstance(value, np.ndarray):
        array = _ctype(value.dtype, value.shape).from_buffer(value)
        array.memory, array.entry_size = value.ravel().view(np.uint8).data, value.itemsize
        return array
    if isinstance(value, np.void):
        return _ctype(value.dtype, ()).from_buffer(np.asarray(value))
    if isinstance(value, tuple):
        return _translated_class(type(value))(*map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


@cache
def _ctype(dtype: Any, shape: tuple[int, ...]) -> Any:
    if shape:
        return _ctype(dtype, shape[1:]) * shape[0]
    if dtype.names:
        fields = [(name, _ctype(dtype[name].base, dtype[name].shape)) for name in dtype.names]
        return type("Record", (ctypes.Structure,), {"_fields_": fields})
    return np.ctypeslib.as_ctypes_type(dtype)


@cache
def _translated_class(kind: Any) -> Any:
    return type(
        kind.__name__,
        (kind,),
        {name: _translated(own) for name, own in vars(kind).items() if name in METHODS},
    )


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    tops = ast.parse(Path(file).read_bytes()).body
    members = (member for top in tops for member in (top.body if isinstance(top, ast.ClassDef) else [top]))
    return {
        each.decorator_list[0].lineno: each
        for each in members
        if isinstance(each, ast.FunctionDef) and each.decorator_list
    }


@cache
def _translated(function: Any) -> Any:
    code, scope = function.__code__, {"_part": _part}
    definition = _definitions(code.co_filename)[code.co_firstlineno]
    parameters = ", ".join(code.co_varnames[: code.co_argcount])
    module: Any = ast.parse(f"def translated({parameters}): pass")
    module.body[0].body = list(map(_Translator(function, scope).visit, definition.body))
    exec(compile(ast.fix_missing_locations(module), code.co_filename, "exec"), scope)
    return scope["translated"]


class _Translator(ast.NodeTransformer):
    """From NumPy's indices and casts to Python's. What a function takes from its module goes into `scope`."""

    def __init__(self, function: Any, scope: dict[str, Any]) -> None:
        self._scope = scope
        self._globals = {
            name: function.__globals__[name]
            for name in function.__code__.co_names
            if name in function.__globals__
        }

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._known(self._globals[node.id], node.id) if node.id in self._globals else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self._globals:
            return self._known(
                getattr(self._globals[node.value.id], node.attr), f"{node.value.id}_{node.attr}"
            )
        return self.generic_visit(node)

    def _known(self, value: Any, name: str) -> ast.expr:
        if isinstance(value, int | float | np.generic):
            return ast.Constant(_plain(value))
        self._scope[name] = (
            _translated(value.function) if isinstance(value, Kernel) else INSTRUCTIONS.get(value, value)
        )
        return ast.Name(name, ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        cast = _CASTS.get(getattr(node.func, "attr", getattr(node.func, "id", "")))
        return _filled(cast, self.visit(node.args[0])) if cast else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        if isinstance(node.value, ast.Attribute) and node.value.attr == "shape":
            axis = ast.literal_eval(node.slice)
            return _filled(f"_{'._type_' * axis}._length_", self.visit(node.value.value))
        value: Any = self.visit(node.value)
        for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            if isinstance(index, ast.Slice):
                ends = [self.visit(end) if end else ast.Constant(None) for end in (index.lower, index.upper)]
                value = ast.Call(ast.Name("_part", ast.Load()), [value, *ends], [])
            else:
                value = ast.Subscript(value, self.visit(index), ast.Load())
        value.ctx = node.ctx
        return value  # type: ignore[no-any-return]


def _filled(template: str, inner: ast.expr) -> ast.expr:
    """The expression with `inner` in place of its leftmost name."""
    node: Any = (whole := ast.parse(template, mode="eval").body)
    while not isinstance(getattr(node, side := "left" if isinstance(node, ast.BinOp) else "value"), ast.Name):
        node = getattr(node, side)
    setattr(node, side, inner)
    return whole


def _part(array: Any, start: int | None, end: int | None) -> Any:
    start, end, _ = slice(start, end).indices(len(array))
    return _array_of(array._type_, max(0, end - start)).from_buffer(
        array, start * ctypes.sizeof(array._type_)
    )


@cache
def _array_of(entry: Any, length: int) -> Any:
    return entry * length
