"""The arrays that the kernel works on, and the one way in which it changes a domain.

A domain is a mask of at most 62 values. Each change goes on the trail, from which the rules that watch the
variable are woken. A rule fails by emptying a domain, if need be that of the constant variable 0, which is
noticed when that entry of the trail is read.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined

INTERPRETABLE = True

Words = NDArray[np.int64]
# Unsigned, which spares the kernel a test for a negative index.
Indices = NDArray[np.uint32]

MOST_VALUES = 62
# A set of variables has this many in each word.
VARIABLES_IN_A_WORD = 62
# The columns of a rule. Its entries run from START up to END.
KIND, START, END, LOW, HIGH, INSIDE, INSIDE_MASK, OUTSIDE, OUTSIDE_MASK = range(9)
RULE_COLUMNS = 9
SUM, SMALL_SUM, GROUPED_SUM, DISTINCT, CAGE, ROWS, LINKS = range(7)
# The columns of an entry. What they hold is said at each propagator.
MASK, DETAIL = range(2)
# The columns of the trail.
VARIABLE, BEFORE, AFTER = range(3)
# The columns of a decision, after VARIABLE. It is a branch whose other side is still to be searched.
VALUE, TRAIL_BEFORE, IS_DECISIVE, BRANCHES_ABOVE = range(1, 5)
DECISION_COLUMNS = 5
# What a search keeps between calls. DEPTH counts the decisions, and LEVEL all the branches above the node.
# With an empty trail, the search begins afresh.
DEPTH, LEVEL, TRAIL_LENGTH, TRAIL_READ, FOUND, NODES, FAILURES, WORST_VALUE, IS_DONE = range(9)


class Rules(NamedTuple):
    """Rule 0 bounds the cost, and those from `first_group` on are all-different with no shifts.

    An entry of a rule has a place in `variables`, and a row in `entries`.

    The rules that watch variable v are `watchers[starts[v] : starts[v + 1]]`. Likewise `arc_starts` gives its
    `arcs`: each is another variable, and a table of the values that it may have beside each value of v. A row
    of `peers` is the set of the variables that must differ from v. A large model has no columns there.

    The variables in `order` are branched on, the first `decisive` of them before the rest.
    """

    rules: Words
    variables: Indices
    entries: Words
    tables: Words
    starts: Indices
    watchers: Indices
    arc_starts: Indices
    arcs: Indices
    peers: Words
    first_weights: Words
    first_group: int
    order: Indices
    decisive: int


class State(NamedTuple):
    """The weights tell how often variables and values have led to failure."""

    counters: Words
    domains: Words
    trail: Words
    decisions: Words
    queue: Indices
    is_queued: NDArray[np.uint8]
    weights: Words
    value_weights: Words
    scratch: Words


@inlined
def narrow(state: State, length: int, variable: int, mask: int) -> int:
    """Returns the new length of the trail. It has no branch, since that one would be hard to predict."""
    domain = state.domains[variable]
    state.trail[length, VARIABLE] = variable
    state.trail[length, BEFORE] = domain
    state.trail[length, AFTER] = state.domains[variable] = domain & mask
    return length + (1 if domain & ~mask else 0)
