"""One case while it is tried: the lists of its solutions, and what has been found wrong."""

import random
from functools import cached_property

import solvers
from solvers.families import family_of
from tests.crosscheck.reference import Reference

# No family draws a question with this many solutions, unless an engine has miscounted.
MOST_LISTED = 1_000
# With more solutions than this in all, a puzzle is asked only its case's question.
_MOST_FILTERED = 120
_ENDLESS_SECONDS = 60


class Trial:
    """`listing` has the first engine's solutions to the question, and `found` their costs by their keys."""

    def __init__(self, family, case, folder):
        self.family, self.case, self.folder = family, case, folder
        self.puzzle, self.question = case.puzzle, case.question
        self.rng = random.Random(case.seed)
        self.listing, self.found = None, {}
        # What a check has asked, for the report of any fault.
        self.context = ""
        self.faults, self.reached = [], set()

    def ask(self, verb, *arguments, **options):
        """Put a verb to the puzzle."""
        options = {"workers": 1, "time_limit": _ENDLESS_SECONDS, "seed": self.case.seed} | options
        return verb(self.puzzle, *arguments, **options)

    def pose(self, verb, **options):
        """Put a verb to the puzzle, with the case's question."""
        return self.ask(verb, **self.question, **options)

    @cached_property
    def convention(self):
        """The options under which no solutions are merged by symmetry."""
        symmetry = family_of(self.puzzle).no_symmetry
        options = {} if symmetry is None else {"symmetry": symmetry}
        return options | ({"separable": True} if "separable" in self.question else {})

    @cached_property
    def everything(self):
        """All the puzzle's solutions, as far as the family's horizon, or None if there are too many."""
        solutions, horizon = self.listing, self.family.horizon
        if solutions is None or horizon is not None or self.question != self.convention:
            options = {"engine": self.family.engines[0], "max_cost": horizon, **self.convention}
            solutions = list(self.ask(solvers.all, limit=_MOST_FILTERED + 1, **options))
        return solutions if len(solutions) <= _MOST_FILTERED else None

    @cached_property
    def reference(self):
        return None if self.everything is None else Reference(self, self.everything)

    def file(self, name, text):
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def reach(self, feature):
        self.reached.add(feature)

    def fail(self, fault):
        self.faults.append(f"{fault} ({self.context})" if self.context else fault)

    def require(self, holds, fault):
        if not holds:
            self.fail(fault)

    def expect(self, what, got, expected):
        if got != expected:
            self.fail(f"{what} is {got}, not {expected}")

    def expect_same(self, what, got, expected):
        """Two listings, as the cost of each solution, which are too long to print."""
        if got != expected:
            extra, missing = got.items() - expected.items(), expected.items() - got.items()
            self.fail(
                f"{what} has {len(extra)} solutions too many, and lacks {len(missing)} of {len(expected)}"
            )
