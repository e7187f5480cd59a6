"""`solve`, `all`, `count`, `unique` and `check` as Python functions."""

import gc
import json
import threading

import pytest

import solvers
from puzzles.garden import Raking
from solvers import PuzzleError, Stopped, Unsupported
from solvers.core.inquiry import EngineFault
from solvers.core.search import ANY_COST, Bounds, Search
from solvers.families.garden.family import Gardens
from tests.support.samples import queens

ENGINES = ["native", "sat", "cpsat"]
pytestmark = pytest.mark.usefixtures("no_threads_left")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("level", "optimal", "verdict"),
    [
        ("five-stones", False, "unique"),
        ("three-stones", False, "multiple"),
        ("three-stones", True, "unique"),
        ("two-stones", True, "multiple"),
    ],
)
def test_the_bundled_levels(level, optimal, verdict, engine):
    result = solvers.unique(level, optimal=optimal, engine=engine)
    assert (result.verdict, result.engine) == (verdict, engine)
    assert len(set(result.solutions)) == (1 if verdict == "unique" else 2)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_keyed_burr_lists_192(engine):
    listing = solvers.all("keyed-burr", symmetry="labelled", engine=engine)
    assert len({json.dumps(assembly.to_json()) for assembly in listing}) == 192
    assert (listing.result.count, listing.result.symmetry) == (192, "labelled")


def test_each_convention_at_once():
    counts = {"distinct": 240, "rotations": 480, "fixed": 11_520}
    assert solvers.count("soma", by_symmetry=True).by_symmetry.items() >= counts.items()


@pytest.mark.parametrize("engine", ENGINES)
def test_costs_narrow_every_verb(engine):
    assert solvers.count("garden-4x4", optimal=True, engine=engine).count == 4
    by_cost = solvers.count("garden-4x4", by_cost=True, engine=engine).by_cost
    assert solvers.count("garden-4x4", max_cost=7, engine=engine).count == by_cost[6] + by_cost[7]
    assert solvers.solve("garden-4x4", cost=13, engine=engine).cost == 13
    assert {raking.cost for raking in solvers.all("garden-4x4", cost=9, engine=engine)} == {9}
    assert solvers.solve("garden-4x4", max_cost=5, engine=engine).reason == "no raking has at most 5 turns"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["garden-4x4", "blue-burr", "queens-6"])
def test_given_keeps_just_the_completions(name, engine):
    options = {"symmetry": "fixed"} if name == "blue-burr" else {}
    printed = [next(iter(solution.to_json().values())) for solution in solvers.all(name, **options)]
    start = printed[-1][: 4 if name == "garden-4x4" else 1]
    found = solvers.all(name, given=start, engine=engine, **options)
    completions = [next(iter(solution.to_json().values())) for solution in found]
    assert sorted(completions, key=str) == sorted(
        (each for each in printed if each[: len(start)] == start), key=str
    )


def test_a_given_part_that_breaks_a_rule_is_bad_input():
    with pytest.raises(PuzzleError, match="already breaks a rule"):
        solvers.solve("garden-3x3", given=[[2, 0], [0, 0]])


@pytest.mark.parametrize(
    ("verb", "puzzle", "options"),
    [
        (solvers.count, "garden-3x3", {"symmetry": "fixed"}),
        (solvers.count, "garden-3x3", {"separable": True}),
        (solvers.count, "garden-3x3", {"by_symmetry": True}),
        (solvers.count, "soma", {"by_cost": True}),
        (solvers.count, "soma", {"cost": 0}),
        (solvers.count, "soma", {"engine": "sat", "checkpoint": "unused"}),
        (solvers.solve, "soma", {"optimal": True}),
        (solvers.solve, "soma", {"explain": True}),
        (solvers.solve, "soma", {"checkpoint": "unused"}),
        (solvers.solve, "soma", {"engine": "native", "solver": "glucose4"}),
        (solvers.solve, "garden-3x3", {"any": True, "optimal": True}),
    ],
)
def test_an_option_that_does_not_apply_is_refused(verb, puzzle, options):
    with pytest.raises(Unsupported, match="--"):
        verb(puzzle, **options)


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(PuzzleError, match="did you mean 'symmetry'"):
        solvers.count("soma", symetry="fixed")


def test_a_count_of_any_length_has_its_digits(monkeypatch):
    use_engine(monkeypatch, count=lambda *_: 10**5000)
    assert solvers.count("garden-3x3").count_text == "1" + "0" * 5000


def test_a_limit_on_a_listing_is_not_a_count():
    listing = solvers.all("garden-3x3", limit=3)
    assert len(list(listing)) == 3
    result = listing.result
    assert (result.status, result.listed, result.complete, result.count) == ("solved", 3, False, None)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_abandoned_listing_leaves_no_thread(engine):
    gc.disable()
    try:
        listing = solvers.all(solvers.loads(queens(12)), engine=engine, workers=2)
        assert len(next(listing).options) == 12
        del listing
    finally:
        gc.enable()


def use_engine(monkeypatch, **methods):
    """Give gardens an engine that does just as it is told."""
    engine = type("Scripted", (Search,), {"engine": "scripted", "solutions": None} | methods)
    monkeypatch.setattr(Gardens, "search", lambda *_: engine())


RAKING = Raking(((1, 0), (0, 0), (0, 1), (1, 1)))


def one_and_then(ending, wrap=lambda raking: raking):
    def method(_self, _costs=ANY_COST):
        yield wrap(RAKING)
        raise ending

    return method


def test_a_stopped_search_claims_nothing(monkeypatch):
    stop = Stopped("a limit")
    use_engine(
        monkeypatch, solutions=one_and_then(stop), improve=one_and_then(stop, lambda best: Bounds(best, 1))
    )
    unique, count, best = (verb("garden-2x2") for verb in (solvers.unique, solvers.count, solvers.solve))
    assert {result.status for result in (unique, count, best)} == {"stopped"}
    assert (unique.verdict, unique.solutions) == ("unknown", (RAKING,))
    assert (count.count, count.count_text) == (None, None)
    assert (best.solution, best.lower_bound, best.cheapest) == (RAKING, 1, False)
    listing = solvers.all("garden-2x2")
    with pytest.raises(Stopped):
        list(listing)
    assert (listing.result.status, listing.result.listed, listing.result.count) == ("stopped", 1, None)


def test_an_interrupt_carries_what_was_known(monkeypatch):
    use_engine(monkeypatch, solutions=one_and_then(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt) as raised:
        solvers.unique("garden-2x2")
    assert (raised.value.result.verdict, raised.value.result.solutions) == ("unknown", (RAKING,))


@pytest.mark.parametrize("solutions", [[Raking(RAKING.path[:3])], [RAKING, RAKING]], ids=["wrong", "twice"])
def test_an_engine_is_not_trusted(monkeypatch, solutions):
    use_engine(monkeypatch, solutions=lambda *_: (each for each in solutions))
    with pytest.raises(EngineFault):
        solvers.unique("garden-2x2")


def test_check_gives_the_cost_or_the_broken_rule():
    assert solvers.check("garden-2x2", RAKING).cost == 2
    rejected = solvers.check("garden-2x2", Raking(RAKING.path[:3]))
    assert (rejected.status, rejected.valid) == ("solved", False)
    assert "unraked" in rejected.reason


@pytest.mark.parametrize("engine", ["native", "sat", "cpsat"])
def test_a_caller_watches_snapshots_and_cancels(engine):
    snapshots, cancel = [], threading.Event()
    assert solvers.solve("three-stones", engine=engine, watch=snapshots.append).cost == snapshots[-1].cost
    assert {snapshot.status for snapshot in snapshots} == {"stopped"}
    threading.Timer(0.2, cancel.set).start()
    result = solvers.count("garden-18x18", engine=engine, cancel=cancel)
    assert (result.status, result.count, result.reason) == ("stopped", None, "the search was cancelled")
