"""Random constraints as the text of ordinary Python, and plain values for that text to run on."""

import math
import operator
import re
from collections import Counter
from itertools import product

import numpy as np

import constraints

# N stands for a number and C for a condition. All of these have a meaning in the language.
NUMBERS = (
    *(f"(N {symbol} N)" for symbol in ("+", "+", "-", "-", "*")),
    "(N // D)",
    "(N % D)",
    "(-(N + 0))",
    "abs(N)",
    "(N ** 2)",
    "sum([N, N, N])",
    "math.prod([N, N])",
    "maximum([N, N])",
    "minimum([N, [N, N]])",
    "where(C, N, N)",
    "C",
)
CONDITIONS = (
    *(f"(N {symbol} N)" for symbol in ("==", "!=", "<", "<=", ">", ">=")),
    *(f"(C {symbol} C)" for symbol in ("&", "|", "^", "==", "!=")),
    "(~V)",
    "(~all_of([C, C]))",
    "any_of([C, C, C])",
    "all_of(each for each in [C, C])",
    "any_of([])",
    "all_of([C]).implies(C)",
    "(V + N).isin([K, K, K])",
    "(V + N).isin({K, K})",
    "(V + N).isin(range(K, K))",
    "(V + N).isin([N, K])",
    "all_different([N, N, N])",
    "all_different([x, y, V, V])",
    "(~all_different([N, N]))",
    "table([N, N], [(K, K), (K, K), (1, 1), (0, 1)])",
    "(~table([N], [[K], [K]]))",
    "where(C, C, C)",
)
# Python works these out by itself, and so needs values.
PYTHONS_NUMBERS = (
    "max(N, N)",
    "min([N, N])",
    "max([N])",
    "sorted([N, N])[0]",
    "(N if C else N)",
    "[K, K, K][N]",
    "(K, K)[C]",
    "{0: K, 1: K}[C]",
    "{K: K, K: K}.get(N, K)",
    "len({N, N})",
    "len(set([N, N, N]))",
    "len({each for each in [N, N]})",
    "len(Counter([N, N]))",
    "len(range(N))",
    "len([0] * N)",
    "[N, N].count(N)",
    "[N, K].index(N)",
    "int(N)",
    "round(N)",
    "divmod(N, 2)[0]",
    "sum(1 for each in [C, C] if each)",
    "len(list(filter(None, [C, C])))",
    "(N and N)",
    "(N / 2)",
    "(N // N)",
    "(N << 1)",
    "(~C)",
    "np.count_nonzero([N, N])",
    "np.array([N, N]).sum()",
    "np.array([N, N]).max()",
)
PYTHONS_CONDITIONS = (
    "(C and C)",
    "(C or C)",
    "(not C)",
    "bool(N)",
    "any([C, C])",
    "all(each for each in [C, C])",
    "all([])",
    "(N < N < N)",
    "(C != C != C)",
    "(N == N == N)",
    "(N in [K, K])",
    "(N in [N, N])",
    "(N in ())",
    "(N in {K, K})",
    "(N not in {K, K})",
    "(K in {N, N})",
    "(N in {K: K})",
    "(N in frozenset([K, K]))",
    "(N in range(K))",
    "((N, N) in {(K, K), (1, 1)})",
    "([N, N] == [N, N])",
    "((C, C) != (C, C))",
    "([N, N] < [N, N])",
    "([N] == [N, N])",
    "({N, N} == {K, K})",
    "{K, K}.isdisjoint([N, N])",
    "(np.array([N, N]) == np.array([N, N])).all()",
    "np.array_equal([N, N], [N, N])",
    "np.any([C, C])",
    "(N == N | C)",
    "(-C)",
    "(~C)",
)


def random_constraint(rng, share_of_python):
    """Its variables are the integers x, y and d, where d is never 0, and the Booleans a, b and c."""

    def written(kind, depth):
        if kind in "KDV":
            return rng.choice(
                {"K": ["-1", "0", "1", "2", "3"], "D": ["2", "3", "-2", "d", "-d"], "V": "abc"}[kind]
            )
        if depth == 0 or rng.random() < 0.15:
            return rng.choice([*"xxyyxydab", "1", "2"] if kind == "N" else [*"abcabcabc", "True", "False"])
        if rng.random() < share_of_python:
            form = rng.choice(PYTHONS_NUMBERS if kind == "N" else PYTHONS_CONDITIONS)
        else:
            form = rng.choice(NUMBERS if kind == "N" else CONDITIONS)
        return re.sub(r"\b[NCKDV]\b", lambda place: written(place[0], depth - 1), form)

    return written("C", rng.randint(1, 4))


class Value:
    """A plain number. Unlike Python's own, a true one's `~` is false, and it has the language's methods."""

    def __init__(self, number):
        self.number = number.number if isinstance(number, Value) else number

    def __index__(self):
        return int(self.number)

    def __bool__(self):
        return bool(self.number)

    def __hash__(self):
        return hash(self.number)

    def __invert__(self):
        return Value(not self.number)

    def __neg__(self):
        return Value(-self.number)

    def __abs__(self):
        return Value(abs(self.number))

    def __divmod__(self, other):
        return self // other, self % other

    def isin(self, values):
        return Value(self.number in [Value(each).number for each in values])

    def implies(self, conclusion):
        return Value(not self or bool(conclusion))


def _give_value_its_operators():
    for name in (
        "add",
        "sub",
        "mul",
        "floordiv",
        "mod",
        "pow",
        "and",
        "or",
        "xor",
        "eq",
        "ne",
        "lt",
        "le",
        "gt",
        "ge",
    ):
        apply = getattr(operator, f"__{name}__")
        setattr(Value, f"__{name}__", lambda a, b, apply=apply: Value(apply(a.number, Value(b).number)))
        setattr(Value, f"__r{name}__", lambda a, b, apply=apply: Value(apply(Value(b).number, a.number)))


_give_value_its_operators()


def _numbers(values):
    return [
        n for each in values for n in (_numbers(each) if isinstance(each, list) else [Value(each).number])
    ]


_MODULES = {"math": math, "np": np, "Counter": Counter}
_ON_VALUES = {
    "any_of": lambda conditions: Value(any(conditions)),
    "all_of": lambda conditions: Value(all(conditions)),
    "maximum": lambda values: Value(max(_numbers(values))),
    "minimum": lambda values: Value(min(_numbers(values))),
    "where": lambda condition, then, otherwise: Value(then if condition else otherwise),
    "all_different": lambda values: Value(len(set(_numbers(values))) == len(values)),
    "table": lambda values, rows: Value(_numbers(values) in map(list, rows)),
}


def random_ranges(rng):
    x, y, d = rng.randint(-3, 1), rng.randint(-1, 1), rng.choice([1, 2, -3])
    return {"x": range(x, x + rng.randint(1, 5)), "y": range(y, y + 3), "d": range(d, d + 2)}


def on_variables(text, ranges):
    """A model that requires the text, and its variables."""
    model = constraints.Model()
    variables = {name: model.integer(values[0], values[-1], name) for name, values in ranges.items()}
    variables |= {name: model.variable(name) for name in "abc"}
    functions = {name: getattr(constraints, name) for name in _ON_VALUES}
    model.require(eval(text, _MODULES | functions | variables))
    return model, variables


def on_values(text, ranges):
    """The values of x, y, d, a, b and c for which the text is true."""
    function = eval(f"lambda x, y, d, a, b, c: {text}", _MODULES | _ON_VALUES)
    choices = product(*ranges.values(), *[(False, True)] * 3)
    return {values for values in choices if function(*map(Value, values))}
