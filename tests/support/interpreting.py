"""Settings under which kernels run as plain Python."""

import random

from solvers.runtime import interpreter
from solvers.runtime.kernel import Kernel


def by_turns_interpreted(seed, share=0.5, most=300):
    """Some of the first calls are interpreted, and compiled code takes over in between."""
    chance, calls = random.Random(seed), iter(range(most))

    def is_worthwhile(kernel, arguments):
        return next(calls, None) is not None and chance.random() < share

    return [(Kernel, "interprets", True), (interpreter, "_is_worthwhile", is_worthwhile)]
