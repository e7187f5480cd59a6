"""Put one case to every engine, by every verb, and say where they differ."""

import random
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import solvers
from solvers.core.search import Question
from solvers.families import family_of
from solvers.runtime import checkpoint
from tests.support.interpreting import by_turns_interpreted

# No family draws a question with this many solutions, unless an engine has miscounted.
MOST_LISTED = 1_000
_ENDLESS_SECONDS = 60
RUN_FEATURES = ("brute force", "certificate")
NATIVE_FEATURES = ("two workers", "stop and resume", "as if large")


class TooMany(Exception):
    pass


class Outcome(NamedTuple):
    faults: list
    solvable: bool = False
    features: frozenset = frozenset()


def compare(family, case):
    """A crash is a fault like any other."""
    try:
        return _Comparison(family, case).outcome()
    except Exception as crash:
        return Outcome([f"{type(crash).__name__}: {crash}"])


class _Comparison:
    def __init__(self, family, case):
        self.family, self.case, self.rng = family, case, random.Random(case.seed)
        self.features = {*family.features(case), *case.question}
        self.faults = []

    def outcome(self):
        family, rng = self.family, self.rng
        first, *others = family.engines
        with self._route() as workers:
            found = self._listed(first, workers=workers)
            if len(found) == MOST_LISTED:
                raise TooMany(f"{first} lists {MOST_LISTED:,} solutions or more")
            self._other_verbs(first, found, workers=workers)
            if first == "native" and rng.random() < 0.2:
                self._expect("the count after a stop", self._resumed(workers), len(found))
        for engine in others:
            self._expect(f"the listing on {engine}, against {first},", self._listed(engine), found)
        if rng.random() < 0.2:
            self._other_verbs(rng.choice([*others, "auto"]), found)
        if (known := family.brute_force(self.case)) is not None:
            self.features.add("brute force")
            self._expect("brute force", known, len(found) if isinstance(known, int) else found)
        if len(found) < 2 and "separable" not in self.case.question and rng.random() < 0.15:
            self._certify()
        if (
            rng.random() < 0.15
            and found
            and family_of(self.case.puzzle).has_fixed_parts
            and self.case.question.keys() <= {"given", "optimal", "max_cost"}
        ):
            self._forced()
        self.faults += family.other_faults(self.case)
        return Outcome(self.faults, bool(found), frozenset(self.features))

    @contextmanager
    def _route(self):
        """Sets the thresholds that choose among the native kernels, and gives the number of workers."""
        workers = 2 if self.rng.random() < 0.25 else 1
        settings = self.family.as_if_large(self.rng) if self.rng.random() < 0.7 else []
        self.features |= {"two workers"} if workers == 2 else set()
        self.features |= {"as if large"} if settings else set()
        if not settings and self.case.seed % 3 == 0:
            self.features.add("interpreted")
            settings = by_turns_interpreted(self.case.seed)
        with ExitStack() as stack:
            for setting in settings:
                stack.enter_context(patch.object(*setting))
            yield workers

    def _ask(self, verb, engine, **options):
        options = {"workers": 1, "time_limit": _ENDLESS_SECONDS} | options
        return verb(self.case.puzzle, engine=engine, seed=self.case.seed, **self.case.question, **options)

    def _listed(self, engine, **options):
        solutions = list(self._ask(solvers.all, engine, limit=MOST_LISTED, **options))
        found = {self.family.key(self.case.puzzle, solution): solution.cost for solution in solutions}
        self._expect(f"the number of different solutions on {engine}", len(found), len(solutions))
        return found

    def _other_verbs(self, engine, found, **options):
        has_cost = self.family.has_cost and None not in found.values() and found
        self._expect(f"the count on {engine}", self._ask(solvers.count, engine, **options).count, len(found))
        if self.rng.random() < 0.5:
            verdict, verdicts = (
                self._ask(solvers.unique, engine, **options).verdict,
                ("none", "unique", "multiple"),
            )
            self._expect(f"the verdict on {engine}", verdict, verdicts[min(len(found), 2)])
            return
        best = self._ask(solvers.solve, engine, **options)
        self._expect(f"whether {engine} solves it", best.solution is not None, bool(found))
        if has_cost:
            self._expect(f"the least cost on {engine}", best.cost, min(found.values()))
            by_cost = self._ask(solvers.count, engine, by_cost=True, **options).by_cost
            self._expect(f"the histogram on {engine}", by_cost, dict(Counter(found.values())))

    def _resumed(self, workers):
        """Stop a count at one of its first reports of progress, and go on with other workers."""
        reports = iter(range(self.rng.choice([0, 0, 1, 2, 4, 8, 16])))

        def stop(progress):
            if progress.done is not None and next(reports, None) is None:
                raise solvers.Stopped("the cross-check stopped it")

        with tempfile.TemporaryDirectory() as folder, patch.object(checkpoint, "_SAVE_SECONDS", 60):
            options = {"checkpoint": Path(folder, "count.json")}
            if (
                self._ask(solvers.count, "native", progress=stop, workers=workers, **options).status
                == "stopped"
            ):
                self.features.add("stop and resume")
            return self._ask(solvers.count, "native", workers=3 - workers, **options).count

    def _forced(self):
        """What `forced` says is what the listed solutions' answers have in common."""
        puzzle, family = self.case.puzzle, family_of(self.case.puzzle)
        solutions = list(self._ask(solvers.all, "auto", symmetry=family.no_symmetry, limit=MOST_LISTED))
        encoding = family.encode(puzzle, Question())
        answers = [set(map(int, encoding.answer(solution))) for solution in solutions]
        shared = set.intersection(*answers)
        shared |= {-variable for variable in set(encoding.model.answer_variables).difference(*answers)}
        if len(solutions) < MOST_LISTED:
            expected = family.forced(puzzle, encoding, shared).to_json()
            self._expect(
                "what is forced", str(self._ask(solvers.forced, "sat").forced.to_json()), str(expected)
            )

    def _certify(self):
        if "cost" in self.case.question and getattr(self.case.puzzle, "helpers_have_a_cost", False):
            return
        with tempfile.TemporaryDirectory() as folder:
            self._ask(solvers.unique, "auto", proof=folder)
            self._expect("the objection to the certificate", solvers.verify(folder).reason, None)
        self.features.add("certificate")

    def _expect(self, what, got, expected):
        if got == expected:
            return
        if isinstance(got, dict) and isinstance(expected, dict) and "histogram" not in what:
            got, expected = (
                f"{len(one)} solutions ({len(one.items() - other.items())} its own)"
                for one, other in ((got, expected), (expected, got))
            )
        self.faults.append(f"{what} is {got}, not {expected}")
