import random
from dataclasses import replace

import pytest

import solvers
from benchmarks.classics import dominoes, langford, queens
from puzzles.cover import ExactCover, Item
from solvers.engines.exact_cover.matrix import Matrix
from solvers.engines.exact_cover.tree import Tree
from solvers.families.cover import automorphisms
from solvers.families.cover.automorphisms import find_orbits
from solvers.runtime.budget import Budget
from tests.support.brute_packings import random_cover


def folded_count(problem):
    """The count, and the greatest weight."""
    tree = Tree(Matrix.of(problem))
    roots, weights, _ = find_orbits(tree.matrix, 1.0, Budget())
    counts = [
        weight * tree.count(root, Budget()).solutions for root, weight in zip(roots, weights, strict=True)
    ]
    return sum(counts), max(weights, default=1)


def doubled(rng):
    """Two copies of a random problem that share its first item. Some are then spoilt in one detail."""
    half = random_cover(rng)
    size, rows = len(half.items), len(half.options)
    twin = [0, *range(size, 2 * size - 1)]
    items = [Item("shared"), *half.items[1:], *half.items[1:]]
    options = [*half.options, *(tuple(twin[item] for item in option) for option in half.options)]
    colours = {
        **half.colours,
        **{(rows + row, twin[item]): each for (row, item), each in half.colours.items()},
    }
    spoilt = rng.choice(["nothing", "nothing", "colour", "range"])
    if spoilt == "colour" and colours:
        colours[rng.choice(sorted(colours))] = "c"
    if spoilt == "range" and size > 1 and items[1].primary:
        items[1] = items[1]._replace(most=items[1].most + 1)
    return replace(half, items=tuple(items), options=tuple(options), colours=colours)


@pytest.mark.parametrize("blind", [False, True])
def test_folding_keeps_the_count_even_if_every_hash_collides(blind, monkeypatch):
    if blind:
        monkeypatch.setattr(automorphisms, "_mixed", lambda values: values * 0)
    folds = 0
    for seed in range(100):
        problem = doubled(random.Random(seed))
        count, weight = folded_count(problem)
        assert count == sum(1 for _ in solvers.all_solutions(problem)), seed
        folds += count > 0 and weight > 1
    assert blind or folds > 10


def test_the_symmetries_of_classic_problems_are_found():
    assert folded_count(queens(8)) == (92, 2)
    assert folded_count(langford(8)) == (300, 2)
    assert folded_count(dominoes(6, 6)) == (6728, 2)
    assert folded_count(ExactCover((Item("a"),), ((0,),) * 5)) == (5, 5)
