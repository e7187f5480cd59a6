"""The schemes that only long searches would reach, forced on small packings."""

import random

import pytest

import solvers
from puzzles.packing import SYMMETRIES
from puzzles.packing.classes import Classes
from puzzles.packing.placements import Placements
from solvers.engines.exact_cover import tasks
from solvers.families.packing import class_filter as sieve_module
from solvers.families.packing.burnside import class_count
from solvers.families.packing.class_filter import ClassFilter
from solvers.families.packing.schemes import Schemes
from solvers.runtime.budget import Budget
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from tests.support.brute_packings import BrutePacking, random_packing

SEEDS = [range(1000, 1025), pytest.param(range(1025, 1400), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SEEDS)
def test_every_scheme_meets_each_class_once(seeds, monkeypatch):
    monkeypatch.setattr(sieve_module, "_ROWS_IN_PYTHON", 0)
    below_sole, dropped = [], 0
    for seed in seeds:
        packing = random_packing(random.Random(seed))
        brute, placements = BrutePacking(packing), Placements(packing)
        classes, expected = Classes(placements, "distinct"), sorted(brute.least_images("distinct"))
        for tree, scheme in Schemes(classes, Budget()).candidates():
            class_filter = ClassFilter(classes, [root.prefix for root in scheme.roots])
            kept, members = [], 0
            for root in scheme.roots:
                for found in tree.solutions(root.prefix, Budget()):
                    rows, sizes = class_filter.sift(found.solutions)
                    kept += [brute.key(placements.assembly(row[row >= 0].tolist())) for row in rows]
                    members += sizes.sum()
                    below_sole += [(size, class_filter.symmetries) for size in sizes.tolist() * root.sole]
                    dropped += (len(found.solutions) - len(sizes)) * root.sole
            assert sorted(kept) == expected, seed
            assert members == len(brute.fixed), seed
    assert below_sole and not dropped and all(size == symmetries for size, symmetries in below_sole)


@pytest.mark.parametrize("seeds", SEEDS)
def test_burnside_matches_brute_force(seeds):
    packings = [random_packing(random.Random(seed)) for seed in seeds]
    cases = [
        (each, symmetry, Classes(Placements(each), symmetry))
        for each in packings
        for symmetry in SYMMETRIES[:2]
    ]
    # The lemma needs a group.
    groups = [case for case in cases if not case[2].doubtful.any()]
    assert len(groups) > len(seeds)
    for packing, symmetry, classes in groups:
        brute = BrutePacking(packing)
        count = class_count(classes, len(brute.fixed), Run(Options(workers=1)))
        assert count == len(brute.least_images(symmetry)), (packing, symmetry)


def test_a_checkpoint_keeps_its_scheme_when_planning_changes(tmp_path, monkeypatch):
    def interrupt(report):
        if report.label == "counting" and report.done == 6:
            raise KeyboardInterrupt

    monkeypatch.setattr(tasks, "_SHORTEST_TASK_SECONDS", 1e-4)
    path = tmp_path / "count.json"
    with pytest.raises(KeyboardInterrupt):
        solvers.count("soma", checkpoint=path, progress=interrupt, workers=1)
    candidates = Schemes.candidates
    monkeypatch.setattr(Schemes, "candidates", lambda schemes: iter(list(candidates(schemes))[-1:]))
    result = solvers.count("soma", checkpoint=path)
    assert result.count == 240
    assert result.stats["tasks_resumed"] > 6
