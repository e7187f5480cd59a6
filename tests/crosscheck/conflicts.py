"""The clues of a `conflict` must clash, and none of them may be one that could be dropped."""

import solvers
from tests.crosscheck.case import Check, without_each
from tests.crosscheck.notations import NOTATIONS


def checks(family):
    if NOTATIONS[family.name].has_clues:
        features = ("no conflict", "a conflict of given steps", "a conflict of the puzzle's clues")
        yield Check(_ask_what_clashes, 0.25, features)


def _ask_what_clashes(trial):
    if "separable" in trial.question or (reference := trial.reference) is None:
        return
    part, bounds = reference.some_part(strays=(1, 1, 2, 3)), reference.some_bounds(optimal=False)
    if not reference.costs and trial.rng.random() < 0.7:
        part, trial.context = (), f"conflict, with {bounds}"
        result = trial.ask(solvers.conflict, **bounds)
    elif (result := reference.asked_with(solvers.conflict, part, **bounds)[1]) is None:
        return
    is_solvable = bool(reference.keeping(part, bounds))
    trial.expect("whether conflict finds a solution", result.clues is None, is_solvable)
    if result.clues is None:
        trial.reach("no conflict")
    else:
        _judge(trial, result.clues, part, bounds)


def _judge(trial, clues, part, bounds):
    notation, wholes = trial.reference.notation, trial.reference.keeping((), bounds)

    def can_hold(some):
        if wholes and notation.blames_given_first:
            return any(all(notation.obeys(whole, clue) for clue in some) for whole in wholes)
        return notation.is_solvable_with(some, part, bounds)

    clues = [clue for clue in clues if notation.can_drop(clue)]
    names = [clue.name for clue in clues]
    if (holds := can_hold(clues)) is None:
        return
    trial.require(not holds, f"{names} do not clash")
    for name, others in zip(names, without_each(clues), strict=True):
        trial.require(can_hold(others) is not False, f"{names} clash without {name}")
        is_given = name.startswith("given")
        trial.reach("a conflict of given steps" if is_given else "a conflict of the puzzle's clues")
