"""Draw case after case, count what they reach, and shrink any that fails to a file."""

import json
import random
import time
import warnings
from collections import Counter
from dataclasses import replace

from solvers.families import family_of
from solvers.runtime.results import jsonable
from tests.crosscheck.boards import Boards
from tests.crosscheck.case import Case
from tests.crosscheck.compare import checks_of, compare
from tests.crosscheck.covers import Covers
from tests.crosscheck.gardens import Gardens
from tests.crosscheck.models import Integers, Models
from tests.crosscheck.packings import Packings, Tangles
from tests.crosscheck.pencils import Pencils
from tests.crosscheck.planning import Levels, Plannings, Trays

_SHRINKING_SECONDS = 20
FAMILIES = {
    family.name: family
    for family in (
        Gardens(),
        Covers(),
        Packings(),
        Tangles(),
        Boards(),
        Models(),
        Integers(),
        Plannings(),
        Trays(),
        Levels(),
        Pencils(),
    )
}


class Campaign:
    """Case `number` of a family depends on the seed alone. By itself, it gets no fewer checks."""

    def __init__(self, seed, folder):
        self.seed, self.folder = seed, folder
        self.drawn, self.solvable, self.reached = Counter(), Counter(), Counter()
        self.failures = []

    def try_case(self, family, number):
        rng = random.Random(f"{self.seed} {family.name} {number}")
        with warnings.catch_warnings(action="ignore"):
            case = Case(*family.draw(rng), seed=rng.randrange(10**9), wanted=self.unreached(family))
            outcome = compare(family, case)
            self.drawn[family.name] += 1
            if outcome.faults:
                self.failures.append(self._written(family, shrunk(family, case), number))
            else:
                self.solvable[family.name] += outcome.solvable
                self.reached.update((family.name, feature) for feature in outcome.features)

    def corners(self, family):
        """How many cases reached each feature. Those of the puzzle count only if it is solvable."""
        checked = [feature for check in checks_of(family) for feature in check.features]
        return {feature: self.reached[family.name, feature] for feature in (*family.FEATURES, *checked)}

    def unreached(self, family):
        return frozenset(feature for feature, cases in self.corners(family).items() if not cases)

    def report(self):
        for name in self.drawn:
            yield f"{name}: {self.drawn[name]:,} cases, {self.solvable[name]:,} solvable"
            for feature, number in self.corners(FAMILIES[name]).items():
                yield f"  {number:9,}  {feature}" + ("" if number else "  (never reached)")
        yield from self.failures
        yield f"{self.drawn.total():,} cases, {len(self.failures):,} with a disagreement"

    def _written(self, family, case, number):
        extension, text = family_of(case.puzzle).write(case.puzzle)
        path = self.folder / f"{family.name}-{self.seed}-{number}.{extension}"
        self.folder.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        question = json.dumps(jsonable(case.question))
        again = f"--family {family.name} --seed {self.seed} --first {number} --cases 1"
        report = "\n  ".join([f"{path}, with {question} (again: {again})", *compare(family, case).faults])
        path.with_suffix(".report").write_text(report + "\n", encoding="utf-8")
        return report


def shrunk(family, case):
    """A case that still fails, and from which nothing more could be taken in a short while."""
    deadline = time.monotonic() + _SHRINKING_SECONDS
    while time.monotonic() < deadline:
        simpler = [
            replace(case, question={k: v for k, v in case.question.items() if k != key})
            for key in case.question
            if key != "separable"
        ]
        if "given" not in case.question:
            simpler += [
                replace(case, puzzle=puzzle)
                for puzzle in family.smaller(case.puzzle)
                if puzzle != case.puzzle
            ]
        failing = next((each for each in simpler if _fails(family, each)), None)
        if failing is None:
            break
        case = failing
    return case


def _fails(family, case):
    """A step of shrinking may leave a question that is not fair."""
    outcome = compare(family, case)
    return outcome.faults and not any(
        fault.startswith(("PuzzleError", "Unsupported", "TooMany")) for fault in outcome.faults
    )
