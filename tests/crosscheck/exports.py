"""An export must read back as the same puzzle, or have the same solutions in another solver."""

from itertools import islice

import solvers
from solvers.families import family_of
from tests.crosscheck import outside
from tests.crosscheck.case import Check
from tests.crosscheck.notations import NOTATIONS

# For each format: its file, the solver, and the most solutions that it is asked for.
_SOLVERS = {
    "dimacs": ("a.cnf", outside.of_dimacs, 40),
    "wcnf": ("a.wcnf", outside.of_wcnf, 12),
    "cpsat": ("a.pbtxt", outside.of_cpsat, 3),
    "lp": ("a.lp", outside.of_lp, 3),
    "dlx": ("a.dlx", outside.of_dlx, 40),
}
_OPTIMISERS = ("wcnf", "cpsat", "lp")


def checks(family):
    notation = NOTATIONS[family.name]
    formats = ("its own file", *notation.PUZZLE_FORMATS)
    yield Check(_read_back, 0.12, tuple(f"read back from {name}" for name in formats))
    if notation.SOLVER_FORMATS:
        yield Check(_solve_outside, 0.12, tuple(f"solved as {name}" for name in notation.SOLVER_FORMATS))


def _read_back(trial):
    notation = NOTATIONS[trial.family.name](trial.puzzle)
    name = trial.rng.choice(["its own file", *notation.PUZZLE_FORMATS])
    trial.context = f"written as {name}"
    if name == "its own file":
        extension, text = family_of(trial.puzzle).write(trial.puzzle)
        path = trial.file(f"a.{extension}", text)
    else:
        path = trial.folder / ("a.txt" if name == "puzzlink" else f"a.{name}")
        try:
            solvers.export(trial.puzzle, path, to=name)
        except solvers.Unsupported:
            return
    other = solvers.load(path)
    trial.require(notation.is_same_puzzle(other, name), f"it reads back as {other}")
    trial.reach(f"read back from {name}")


def _solve_outside(trial):
    if "separable" in trial.question or (reference := trial.reference) is None:
        return
    name = trial.rng.choice(reference.notation.SOLVER_FORMATS)
    file, solutions_of, most = _SOLVERS[name]
    path, bounds = trial.folder / file, reference.some_bounds(optimal=False)
    parts = [(), reference.some_part(strays=[0]), reference.some_whole()][trial.rng.randint(0, 1) :]
    part = next((part for part in parts if len(reference.keeping(part, bounds)) <= most), None)
    if part is None:
        return
    options = bounds | ({"given": reference.notation.as_json(part)} if part else {})
    trial.context = f"exported to {name}, with {options}"
    try:
        solvers.export(trial.puzzle, path, to=name, **options)
    except solvers.Unsupported as refusal:
        trial.require("cannot express" in str(refusal), f"it is refused: {refusal}")
        return
    expected, replies = reference.keeping(part, bounds), list(islice(solutions_of(path), most + 1))
    trial.expect("the number of solutions", len(replies), len(expected))
    if replies and expected:
        cheapest = reference.keeping(part, bounds | {"optimal": True}) if name in _OPTIMISERS else expected
        _decode(trial, replies[0], cheapest, options)
        if len(replies) > 1:
            _decode(trial, trial.rng.choice(replies[1:]), expected, options)
        trial.reach(f"solved as {name}")


def _decode(trial, reply, expected, options):
    decoded = solvers.decode(trial.puzzle, trial.file("reply.txt", reply), **options)
    trial.expect("the objection to a solution", decoded.reason, None)
    if decoded.valid:
        steps = trial.reference.notation.whole(decoded.solution)
        trial.require((steps, decoded.cost) in expected.items(), f"{steps} at {decoded.cost} is not expected")
