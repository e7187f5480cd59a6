"""Each form of search state against brute force, whichever of them planning would pick."""

import math
import pickle
import random

import numpy as np
import pytest

from benchmarks.classics import dominoes, langford, queens
from puzzles.cover import ExactCover, Item
from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.engines.exact_cover.planning import pruned
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.exact_cover.walker import GaveUp
from solvers.runtime.budget import Budget
from tests.support.brute_packings import covers, random_cover

FORMS = ["lists", "tallies", "sweep"]


def tree_of(problem, form):
    matrix = Matrix.of(problem)
    order = np.flatnonzero(matrix.exact).astype(np.int32) if form == "sweep" else None
    return Tree(matrix, order, learning=form == "tallies")


def listed(tree, prefix=Prefix()):  # noqa: B008
    rows = [row for found in tree.solutions(prefix, Budget()) for row in found.solutions.tolist()]
    return sorted(tuple(sorted(option for option in row if option >= 0)) for row in rows)


@pytest.mark.parametrize("form", FORMS)
def test_solutions_and_counts_below_any_prefix(form):
    for seed in range(150):
        rng = random.Random(seed)
        problem = random_cover(rng)
        tree, expected = tree_of(problem, form), covers(problem)
        assert listed(tree) == sorted(expected), seed
        for _ in range(3):
            options = rng.sample(range(len(problem.options)), min(3, len(problem.options)))
            cut = rng.randint(0, 2)
            prefix = Prefix(tuple(options[:cut]), tuple(options[cut:]))
            below = [each for each in expected if set(each) & set(options) == set(prefix.chosen)]
            assert listed(tree, prefix) == sorted(below), seed
            assert tree.count(prefix, Budget()).solutions == len(below), seed


@pytest.mark.parametrize("form", ["lists", "sweep"])
def test_branches_share_out_the_solutions(form):
    for seed in range(60):
        problem = random_cover(random.Random(seed))
        tree, parts = tree_of(problem, form), [Prefix()]
        for _ in range(4):
            parts = [branch for part in parts for branch in tree.branches(part)]
        assert sorted(each for part in parts for each in listed(tree, part)) == sorted(covers(problem)), seed


def test_pruning_loses_no_solution():
    dropped = 0
    for seed in range(100):
        problem = random_cover(random.Random(seed))
        matrix = pruned(Matrix.of(problem), Budget())
        dropped += len(Matrix.of(problem)) - len(matrix)
        assert listed(Tree(matrix)) == sorted(covers(problem)), seed
    assert dropped > 50


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("problem", "count"), [(queens(9), 352), (langford(8), 300), (dominoes(6, 6), 6728)])
def test_published_counts_and_unbiased_samples(form, problem, count):
    tree = tree_of(problem, form)
    assert tree.count(Prefix(), Budget()).solutions == len(listed(tree)) == count
    assert tree.sample(Prefix(), 20_000, 1, Budget()).weights.sum() == pytest.approx(count, rel=0.1)


@pytest.mark.parametrize("form", FORMS)
def test_needs_and_branches_past_what_a_byte_holds(form):
    nearly_all = ExactCover((Item("a", 299, 299),), ((0,),) * 300)
    pairs = ExactCover((Item("a"), Item("b")), ((0,),) * 300 + ((1,),) * 400)
    assert tree_of(nearly_all, form).count(Prefix(), Budget()).solutions == 300
    assert tree_of(pairs, form).count(Prefix(), Budget()).solutions == 120_000


def test_the_memo_counts_exactly_at_any_size():
    half = ExactCover((Item("a", 100, 100),), ((0,),) * 200)
    assert tree_of(half, "sweep").count(Prefix(), Budget()).solutions == math.comb(200, 100)
    assert tree_of(dominoes(12, 12), "sweep").count(Prefix(), Budget()).solutions == 53060477521960000


def test_an_abandoned_count_does_not_spoil_the_next():
    tree = tree_of(dominoes(12, 12), "sweep")
    assert tree.count(Prefix(), Budget(), limit=1).solutions < 53060477521960000
    assert tree.count(Prefix(), Budget()).solutions == 53060477521960000


def test_a_listing_comes_in_the_same_slices_each_time():
    """A cluster relies on this to go on with a task whose worker was lost."""
    tree = tree_of(langford(11), "sweep")
    runs = [
        [found.solutions.tobytes() for found in each.solutions(Prefix(), Budget())]
        for each in (tree, tree, pickle.loads(pickle.dumps(tree)))
    ]
    assert len(runs[0]) > 3
    assert runs[0] == runs[1] == runs[2]


def test_giving_up_is_not_finishing():
    with pytest.raises(GaveUp):
        list(tree_of(langford(10), "lists").solutions(Prefix(), Budget(), patience=10))
