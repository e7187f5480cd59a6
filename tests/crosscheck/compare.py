"""Put one case to a random few of its family's checks, and say what is wrong."""

import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.crosscheck import agreement, checking, conflicts, explanations, exports, forced, givens, hints
from tests.crosscheck.trial import Trial


class Outcome(NamedTuple):
    faults: list
    solvable: bool
    features: set


def checks_of(family):
    general = (agreement, givens, hints, forced, conflicts, checking, explanations, exports)
    return [*(check for module in general for check in module.checks(family)), *family.own_checks]


def compare(family, case):
    """A crash is a fault like any other."""
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(family, case, Path(folder))
        try:
            _try_checks(trial)
        except Exception as crash:
            trial.fail(f"{type(crash).__name__}: {crash}")
    return Outcome(trial.faults, bool(trial.found), trial.reached)


def _try_checks(trial):
    family, case = trial.family, trial.case
    for check in checks_of(family):
        # Each check has its own dice, so that it is still asked while a failing case is shrunk.
        trial.rng = random.Random(f"{case.seed} {check.ask.__name__}")
        if trial.rng.random() < check.chance or case.wanted.intersection(check.features):
            trial.context = ""
            check.ask(trial)
    if trial.found:
        trial.reached.update(family.features(case), case.question)
