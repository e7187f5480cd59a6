"""`--given`, in each of its forms, must leave just the solutions that have those steps."""

import solvers
from tests.crosscheck.agreement import VERDICTS
from tests.crosscheck.case import Check
from tests.crosscheck.reference import forms_of


def checks(family):
    # Pencil puzzles have more kinds of given part than steps can say, and a check of their own.
    if family.name != "pencil":
        forms = [f"given as {form}" for form in forms_of(family)]
        yield Check(_give_a_part, 0.25, (*forms, "a given part with no completion"))


def _give_a_part(trial):
    if (reference := trial.reference) is None:
        return
    rng, engines = trial.rng, trial.family.engines
    part, bounds = reference.some_part(strays=(0, 0, 0, 1)), reference.some_bounds()
    expected = reference.keeping(part, bounds)
    options = {"engine": rng.choice(["auto", engines[0], *engines]), **trial.convention, **bounds}
    verb = rng.choice([_listed, solvers.count, solvers.unique])
    form, result = reference.asked_with(verb, part, **options)
    if part and reference.costs and not expected:
        trial.reach("a given part with no completion")
    if result is None:
        return
    if verb is _listed:
        listed = {reference.notation.whole(solution): solution.cost for solution in result}
        trial.expect_same("the listing", listed, expected)
    elif verb is solvers.count:
        trial.expect("the count", result.count, len(expected))
    else:
        trial.expect("the verdict", result.verdict, VERDICTS[min(len(expected), 2)])
    if expected and part:
        trial.reach(f"given as {form}")


def _listed(puzzle, **options):
    return list(solvers.all(puzzle, **options))
