"""`check` must pass each listed solution, however it is written, and nothing else."""

import solvers
from tests.crosscheck.case import Check, without_each


def checks(family):
    features = ["check passes a solution"]
    if not family.only_separable:
        features.append("check refuses a near miss")
    yield Check(_check_a_solution, 0.2, tuple(features))


def _check_a_solution(trial):
    if (reference := trial.reference) is None or not reference.costs:
        return
    notation, rng = reference.notation, trial.rng
    whole = reference.some_whole()
    shorter = rng.choice([*without_each(whole)] or [()])
    if notation.is_sequence:
        shorter = whole[: rng.randint(1, max(len(whole) - 1, 1))]
    _judge(trial, whole)
    # Only the solutions that come apart are listed, and the others are valid too.
    if "separable" not in trial.question:
        _judge(trial, rng.choice([shorter, notation.strayed(shorter, rng), notation.strayed(whole, rng)]))


def _judge(trial, steps):
    reference, notation = trial.reference, trial.reference.notation
    form, written = reference.written(steps)
    trial.context = f"check of {steps} as {form}"
    result = trial.ask(solvers.check, written)
    # Steps that only leave out a blank, such as an unshaded cell, may be judged either way.
    marks = notation.marks(steps)
    alike = [whole for whole in reference.keeping(steps) if len(notation.marks(whole)) == len(marks)]
    horizon = trial.family.horizon
    if same := [whole for whole in alike if notation.keeps(steps, whole)]:
        trial.expect("the objection", result.reason, None)
        trial.expect("the cost", result.cost, reference.costs[same[0]])
        trial.reach("check passes a solution")
    elif not alike and (horizon is None or len(steps) <= horizon):
        trial.expect("valid", result.valid, False)
        trial.reach("check refuses a near miss")
