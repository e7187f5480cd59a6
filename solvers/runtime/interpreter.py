"""Run kernels as plain Python, for as long as that is quicker than compiling them.

A kernel keeps its state in arrays, so compiled code can take over between any two calls, with identical
results. A module allows this by setting `INTERPRETABLE`. Python's integers do not overflow, so its kernels
must cast each result that may.

NumPy's scalars are slow, and mix types differently from numba. So each array is wrapped in a ctypes array
over the same memory, whose entries read as Python numbers, and the kernel's syntax tree is rewritten to
match: `a[i, j]` becomes `a[i][j]`, a cast becomes a mask, and a module's constants become literals.
"""

import ast
import ctypes
import sys
import threading
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from solvers.runtime.kernel import METHODS, Kernel
from solvers.runtime.kernel_cache import is_stored, note_slow
from solvers.runtime.plain_instructions import INSTRUCTIONS
from solvers.runtime.signatures import signature_of

# How long to interpret in all: a little less than it takes to compile.
_SECONDS_IN_ALL = 2.5
# A kernel that takes this long in a second run is likely to be wanted again, so that run compiles it.
_SLOW_SECONDS = 0.25
_MOST_BYTES = 2**23
# Each cast as an expression, in which `_` stands for the operand.
_CASTS = {
    "uint64": "_ & 0xFFFFFFFFFFFFFFFF",
    "uint32": "_ & 0xFFFFFFFF",
    "int64": "(_ + 0x8000000000000000 & 0xFFFFFFFFFFFFFFFF) - 0x8000000000000000",
}
_spent = [0.0]
_spent_on: defaultdict[Kernel, float] = defaultdict(float)
_given_up: set[Kernel] = set()
# The disk is asked once in a run.
_is_stored = cache(is_stored)
_was_slow_before = cache(note_slow)
# Translation rewrites a syntax tree in place, so two threads must not do it at once.
_translating = threading.Lock()


def tried(kernel: Kernel, arguments: tuple[Any, ...]) -> tuple[Any] | None:
    """Interpret a kernel and return `(result,)`, or return None if it should run compiled."""
    if not (_is_worthwhile(kernel, arguments) and _can_interpret(kernel, arguments)):
        return None
    with _translating:
        function = _translated(kernel.function)
        plain = list(map(_wrapped, arguments))
    started = time.thread_time()
    outcome = function(*plain)
    seconds = time.thread_time() - started
    _spent[0] += seconds
    _spent_on[kernel] += seconds
    return (outcome,)


def give_up(kernel: Kernel) -> None:
    """Have the kernel run compiled from now on."""
    _given_up.add(kernel)


def _is_worthwhile(kernel: Kernel, arguments: tuple[Any, ...]) -> bool:
    if kernel.compiled or kernel in _given_up or _spent[0] >= _SECONDS_IN_ALL:
        return False
    signature = signature_of(arguments)
    if _is_stored(kernel, signature):
        return False
    return _spent_on[kernel] < _SLOW_SECONDS or not _was_slow_before(kernel, signature)


def _can_interpret(kernel: Kernel, arguments: tuple[Any, ...]) -> bool:
    return _is_interpretable(kernel.function) and all(map(_can_wrap, arguments))


def _is_interpretable(thing: Any) -> bool:
    return hasattr(sys.modules[thing.__module__], "INTERPRETABLE")


def _can_wrap(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.flags.c_contiguous and value.flags.writeable and value.nbytes <= _MOST_BYTES)
    if isinstance(value, tuple):
        return _is_interpretable(type(value)) and all(map(_can_wrap, value))
    return True


def _wrapped(value: Any) -> Any:
    """An argument as translated code needs it. An array becomes a ctypes view of the same memory."""
    if isinstance(value, np.ndarray):
        array = _ctype(value.dtype, value.shape).from_buffer(value)
        array.memory = value.ravel().view(np.uint8).data
        array.entry_size = value.itemsize
        return array
    if isinstance(value, np.void):
        return _ctype(value.dtype, ()).from_buffer(np.asarray(value))
    if isinstance(value, tuple):
        return _translated_class(type(value))(*map(_wrapped, value))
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
    """A subclass of a named tuple, with its kernel methods translated."""
    methods = {name: _translated(function) for name, function in vars(kind).items() if name in METHODS}
    return type(kind.__name__, (kind,), methods)


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """A file's decorated functions and methods, by the line of their first decorator."""
    statements: list[ast.stmt] = []
    for statement in ast.parse(Path(file).read_bytes()).body:
        if isinstance(statement, ast.ClassDef):
            statements += statement.body
        else:
            statements.append(statement)
    return {
        statement.decorator_list[0].lineno: statement
        for statement in statements
        if isinstance(statement, ast.FunctionDef) and statement.decorator_list
    }


@cache
def _translated(function: Any) -> Any:
    code = function.__code__
    scope = {"_sliced": _sliced}
    definition = _definitions(code.co_filename)[code.co_firstlineno]
    parameters = ", ".join(code.co_varnames[: code.co_argcount])
    module: Any = ast.parse(f"def translated({parameters}): pass")
    module.body[0].body = list(map(_Translator(function, scope).visit, definition.body))
    exec(compile(ast.fix_missing_locations(module), code.co_filename, "exec"), scope)
    return scope["translated"]


class _Translator(ast.NodeTransformer):
    """Rewrites NumPy's indexing and casts as plain Python, and collects the globals in `scope`."""

    def __init__(self, function: Any, scope: dict[str, Any]) -> None:
        self._scope = scope
        self._globals = {
            name: function.__globals__[name]
            for name in function.__code__.co_names
            if name in function.__globals__
        }

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._global(self._globals[node.id], node.id) if node.id in self._globals else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self._globals:
            return self._global(
                getattr(self._globals[node.value.id], node.attr), f"{node.value.id}_{node.attr}"
            )
        return self.generic_visit(node)

    def _global(self, value: Any, name: str) -> ast.expr:
        """The node that stands for a global: a literal for a number, or else a name in the scope."""
        if isinstance(value, int | float | np.generic):
            return ast.Constant(_wrapped(value))
        if isinstance(value, Kernel):
            self._scope[name] = _translated(value.function)
        else:
            self._scope[name] = INSTRUCTIONS.get(value, value)
        return ast.Name(name, ast.Load())

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if called in _CASTS:
            return _filled(_CASTS[called], self.visit(node.args[0]))
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        if isinstance(node.value, ast.Attribute) and node.value.attr == "shape":
            # `a.shape[1]` becomes `a._type_._length_`.
            axis = ast.literal_eval(node.slice)
            return _filled(f"_{'._type_' * axis}._length_", self.visit(node.value.value))
        value: Any = self.visit(node.value)
        indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        for index in indices:
            if isinstance(index, ast.Slice):
                ends = [self.visit(end) if end else ast.Constant(None) for end in (index.lower, index.upper)]
                value = ast.Call(ast.Name("_sliced", ast.Load()), [value, *ends], [])
            else:
                value = ast.Subscript(value, self.visit(index), ast.Load())
        value.ctx = node.ctx
        return value  # type: ignore[no-any-return]


def _filled(template: str, operand: ast.expr) -> ast.expr:
    """Parse an expression, and put `operand` in place of the `_` at its far left."""
    expression = ast.parse(template, mode="eval").body
    parent: Any = expression
    while True:
        side = "left" if isinstance(parent, ast.BinOp) else "value"
        child = getattr(parent, side)
        if isinstance(child, ast.Name):
            setattr(parent, side, operand)
            return expression
        parent = child


def _sliced(array: Any, start: int | None, end: int | None) -> Any:
    """`array[start:end]` as a view. Slicing a ctypes array would copy it."""
    start, end, _ = slice(start, end).indices(len(array))
    return _array_of(array._type_, max(0, end - start)).from_buffer(
        array, start * ctypes.sizeof(array._type_)
    )


@cache
def _array_of(entry: Any, length: int) -> Any:
    return entry * length
