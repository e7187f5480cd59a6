"""`forced` must give just what the listed solutions share."""

import solvers
from tests.crosscheck.case import Check
from tests.crosscheck.notations import NOTATIONS


def checks(family):
    if NOTATIONS[family.name].has_clues:
        yield Check(_ask_what_is_forced, 0.15, ("forced, of several solutions",))


def _ask_what_is_forced(trial):
    if "separable" in trial.question or (reference := trial.reference) is None:
        return
    part, bounds = (
        reference.some_part(strays=(0, 0, 0, 1))[: trial.rng.choice([1, 3, 99])],
        reference.some_bounds(),
    )
    if trial.rng.random() < 0.5:
        part, trial.context = (), f"forced, with {bounds}"
        result = trial.ask(solvers.forced, **bounds)
    elif (result := reference.asked_with(solvers.forced, part, **bounds)[1]) is None:
        return
    wholes = list(reference.keeping(part, bounds))
    trial.expect("the status of forced", result.status, "solved" if wholes else "unsolvable")
    if wholes and result.forced:
        notation = reference.notation
        trial.expect(
            "what is forced", notation.found_shared(result.forced.to_json()), notation.shared(wholes)
        )
    if len(wholes) > 1:
        trial.reach("forced, of several solutions")
