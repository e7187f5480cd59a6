"""Settings under which the native engine uses one method, or treats a small model as a large one."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from solvers.engines import auto, contest
from solvers.engines.native import search
from solvers.engines.native.masks import arcs, cages, peers, walk
from solvers.engines.native.masks import search as masks
from solvers.engines.native.network import Unsuited
from solvers.engines.native.sweep import layers, ordering, problem, program

METHODS = ("sweep", "cover", "masks")


def only(method):
    def methods(self, is_counting, uses_costs):
        if not all(self.network.domains):
            return
        if method != "cover" or not uses_costs:
            yield self._named(method, getattr(self, f"_{method}"))
        raise Unsuited(f"the model does not suit the method '{method}'")

    return [(search.NativeSearch, "_methods", methods)]


def impatient_auto(patience=0):
    """The native engine is considered at once, and a listing changes engine after one solution."""
    return [
        (contest, "_LEAST_SHARE_FOR_PLANNING", 1e9),
        (contest, "_SHORTEST_TURN", 0),
        (contest, "_PATIENCE_SECONDS", patience),
        (auto, "_LISTED_BEFORE_CHANGING", 1),
        (search.NativeSearch, "sweep_seconds", 0),
    ]


@contextmanager
def applied(settings):
    with ExitStack() as stack:
        for setting in settings:
            stack.enter_context(patch.object(*setting))
        yield


def as_if_large(rng):
    settings = [
        (search, "_GLANCE", 10),
        (search, "_TRIAL", 30),
        (masks, "_WORTH_SPLITTING", 1),
        (masks, "_TASKS_WANTED", 5),
        (walk, "_SLICE", 7),
        (walk, "_FIRST_REVIEW", 5),
        (walk, "_HOPEFUL_SHARE", 0.3),
        (peers, "_MOST_VARIABLES", 0),
        (cages, "_MOST_SETS", 1),
        (arcs, "_MOST_VALUES", 2),
        (layers, "_WORDS_IN_A_PIECE", 20),
        (layers, "_WORTH_THREADS", 4),
        (ordering, "_NARROW_BITS", -1),
        (ordering, "_WORTH_GREEDY_BITS", -1),
        (problem, "_MOST_VALUE_SETS", 1),
        (program, "_MOST_STATES_FOR_A_SUM", 1),
        (program, "_MOST_CHOICES", 2),
        (program, "_MOST_NARROW_LANES", 1),
    ]
    chosen = [setting for setting in settings if rng.random() < 0.5]
    if rng.random() < 0.3:
        chosen += [(search, "_NARROW_TO_COUNT", -1), (search, "_NARROW_TO_LIST", -1)]
    return chosen
