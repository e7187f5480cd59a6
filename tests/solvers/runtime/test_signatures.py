from itertools import combinations
from typing import NamedTuple

import numba
import numpy as np
import pytest

from solvers.runtime.signatures import signature_of


class Pair(NamedTuple):
    first: object
    second: object


def values():
    square = np.zeros((4, 4), np.int64)
    frozen = square.copy()
    frozen.flags.writeable = False
    records = [np.zeros(2, [(name, "i8")]) for name in "ab"]
    numbers = [0, -1, 2**40, 2**63 - 1, 2**63, True, 0.5, None]
    scalars = [kind(1) for kind in (np.int64, np.uint64, np.int32, np.float64, np.float32, np.bool_)]
    views = [square, square.T, square[::2], square[:1], square[:, :1], square[0], square[:, 0], square[:0]]
    others = [frozen, square.view(np.uint64), *records, records[0][0], records[1][0]]
    tuples = [(1, 2), (1, 2, 3), (1, 0.5), Pair(1, 2), Pair(square, 2), Pair(frozen, 2), Pair((1, 2), 2)]
    return numbers + scalars + views + others + tuples


def test_values_share_a_signature_exactly_when_numba_gives_them_one_type():
    for one, other in combinations(values(), 2):
        is_alike = numba.typeof(one) == numba.typeof(other)
        assert (repr(signature_of((one,))) == repr(signature_of((other,)))) == is_alike, (one, other)
        assert (signature_of((other,)) in {signature_of((one,))}) == is_alike, (one, other)


def test_a_list_is_refused():
    with pytest.raises(TypeError, match="not list"):
        signature_of(([1],))
