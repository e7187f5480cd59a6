"""The engines must list the same solutions, and every way to count or solve must match that list."""

from collections import Counter
from contextlib import contextmanager, suppress
from unittest.mock import patch

import solvers
from solvers.runtime import checkpoint
from tests.crosscheck.case import Check
from tests.crosscheck.trial import MOST_LISTED
from tests.support import native_methods
from tests.support.interpreting import by_turns_interpreted

VERDICTS = ("none", "unique", "multiple")


class TooMany(Exception):
    pass


def checks(family):
    """The first of these makes the list that the others are held to."""
    native = ("two workers", "as if large") if "native" in family.engines else ()
    if native and family.resumes:
        native += ("stop and resume",)
    yield Check(_list_on_first_engine, 1, native)
    yield Check(_list_on_other_engines, 1, tuple(f"listed on {engine}" for engine in family.engines[1:]))
    yield Check(_count_on_another_engine, 0.15)
    if family.native_methods:
        yield Check(_force_each_native_method, 0.6, (*family.native_methods, "stop and resume"))
        yield Check(_take_turns, 0.15, ("by turns",))
    yield Check(_list_by_brute_force, family.brute_force_chance, ("brute force",))
    if not family.only_separable:
        yield Check(_certify, 0.1, ("certificate",))


def _list_on_first_engine(trial):
    engine = trial.family.engines[0]
    with _route(trial) as workers:
        trial.listing, trial.found = _listed(trial, engine, workers=workers)
        if len(trial.found) == MOST_LISTED:
            raise TooMany(f"{engine} lists {MOST_LISTED:,} solutions or more")
        _count_or_solve(trial, engine=engine, workers=workers)
        if engine == "native" and trial.family.resumes and trial.rng.random() < 0.12:
            trial.expect("the count after a stop", _resumed(trial, workers), len(trial.found))


def _list_on_other_engines(trial):
    """Each case has a second engine. CP-SAT is slow to start, so it is seldom a third."""
    first, second, *rest = trial.family.engines
    for engine in [second, *rest] if trial.rng.random() < 0.2 else [second]:
        _, found = _listed(trial, engine)
        trial.expect_same(f"the listing on {engine}, against {first},", found, trial.found)
        if trial.found:
            trial.reach(f"listed on {engine}")


def _count_on_another_engine(trial):
    _count_or_solve(trial, engine=trial.rng.choice([*trial.family.engines[1:], "auto"]))


def _force_each_native_method(trial):
    """A method may refuse a model, but what it says must be right."""
    rng = trial.rng
    for method in trial.family.native_methods:
        settings = native_methods.only(method) + native_methods.as_if_large(rng)
        if rng.random() < 0.1:
            settings += by_turns_interpreted(trial.case.seed)
        workers = rng.choice([1, 1, 1, 2])
        with native_methods.applied(settings), suppress(solvers.Unsupported):
            _, found = _listed(trial, "native", workers=workers)
            trial.expect_same(f"the listing by the method '{method}'", found, trial.found)
            _count_or_solve(trial, engine="native", workers=workers)
            if rng.random() < 0.1:
                trial.expect(f"the count by '{method}' after a stop", _resumed(trial, workers), len(found))
            if found:
                trial.reach(method)


def _take_turns(trial):
    with native_methods.applied(native_methods.impatient_auto()):
        trial.expect_same("the listing on auto", _listed(trial, "auto")[1], trial.found)
        _count_or_solve(trial, engine="auto")
    if trial.found:
        trial.reach("by turns")


def _list_by_brute_force(trial):
    if (known := trial.family.brute_force(trial.case)) is None:
        return
    if isinstance(known, int):
        trial.expect("the number listed, against brute force,", len(trial.found), known)
    else:
        trial.expect_same("the listing, against brute force,", trial.found, known)
    if known:
        trial.reach("brute force")


def _certify(trial):
    has_unclear_cost = "cost" in trial.question and not trial.family.has_exact_costs(trial.puzzle)
    if len(trial.found) > 1 or "separable" in trial.question or has_unclear_cost:
        return
    folder = trial.folder / "certificate"
    trial.pose(solvers.unique, proof=folder)
    trial.expect("the objection to the certificate", solvers.verify(folder).reason, None)
    if trial.found:
        trial.reach("certificate")


@contextmanager
def _route(trial):
    """Sets the thresholds that choose among the native kernels, and gives the number of workers."""
    rng = trial.rng
    workers = 2 if rng.random() < 0.25 else 1
    settings = trial.family.as_if_large(rng) if rng.random() < 0.7 else []
    is_large = bool(settings)
    if not is_large and rng.random() < 1 / 3:
        settings = by_turns_interpreted(trial.case.seed)
    with native_methods.applied(settings):
        yield workers
    if trial.found and workers == 2:
        trial.reach("two workers")
    if trial.found and is_large:
        trial.reach("as if large")


def _listed(trial, engine, **options):
    solutions = list(trial.pose(solvers.all, engine=engine, limit=MOST_LISTED, **options))
    found = {trial.family.key(trial.puzzle, solution): solution.cost for solution in solutions}
    trial.expect(f"the number of different solutions on {engine}", len(found), len(solutions))
    return solutions, found


def _count_or_solve(trial, **options):
    """Ask one of the verbs that sum the list up. Counting has the most kernels, so it is asked most."""
    engine, costs = options["engine"], list(trial.found.values())
    has_cost = trial.family.has_cost and costs and None not in costs
    verb = trial.rng.choice(["count", "count", "unique", "solve", "by cost" if has_cost else "count"])
    if verb == "count":
        trial.expect(f"the count on {engine}", trial.pose(solvers.count, **options).count, len(costs))
    elif verb == "unique":
        verdict = trial.pose(solvers.unique, **options).verdict
        trial.expect(f"the verdict on {engine}", verdict, VERDICTS[min(len(costs), 2)])
    elif verb == "solve":
        best = trial.pose(solvers.solve, **options)
        trial.expect(f"whether {engine} solves it", best.solution is not None, bool(costs))
        if has_cost:
            trial.expect(f"the least cost on {engine}", best.cost, min(costs))
    else:
        by_cost = trial.pose(solvers.count, by_cost=True, **options).by_cost
        trial.expect(f"the histogram on {engine}", by_cost, dict(Counter(costs)))


def _resumed(trial, workers):
    """Stop a count at one of its first reports of progress, and go on with other workers."""
    reports = iter(range(trial.rng.choice([0, 0, 1, 2, 4, 8, 16])))

    def stop(progress):
        if progress.done is not None and next(reports, None) is None:
            raise solvers.Stopped("the cross-check stopped it")

    options = {"engine": "native", "checkpoint": trial.folder / "count.json"}
    with patch.object(checkpoint, "_SAVE_SECONDS", 60):
        stopped = trial.pose(solvers.count, progress=stop, workers=workers, **options).status == "stopped"
        if stopped and trial.found:
            trial.reach("stop and resume")
        return trial.pose(solvers.count, workers=3 - workers, **options).count
