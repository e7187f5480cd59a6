"""Packings in boxes with thin or thick walls, fine openings, and openings that meet."""

from functools import lru_cache

import solvers
from puzzles.packing import SYMMETRIES
from puzzles.packing.toml_format import read_packing
from tests.crosscheck.case import Check
from tests.crosscheck.packings import Packings
from tests.support.scaled_boxes import random_boxed

_MOST_ASSEMBLIES = 60
# How each of the latest puzzles was drawn.
_drawn = lru_cache(maxsize=8)(lambda packing: [])


def _drawn_larger(trial):
    """Where the box is an ordinary piece, the same assemblies come apart."""
    found = []
    solvers.disassemble(trial.puzzle, each=found.append, workers=1)
    for case in _drawn(trial.puzzle)[:1]:
        each = trial.rng.choice(found)
        large, assembly = case.enlarged(each.solution)
        expected = solvers.disassemble(large, solution=assembly, workers=1).separable
        trial.expect("whether it comes apart, when drawn larger", int(each.separable), expected)
        trial.reach("comes out" if each.separable else "stays in")


def _closed(trial):
    case = random_boxed(trial.rng, flat=True, closed=True)
    packing = read_packing(case.text())
    assembly = solvers.solve(packing, workers=1).solution
    result = solvers.disassemble(packing, solution=assembly, turns=True, play=0.25, effort=0, workers=1)
    trial.expect("the moves out of a closed box", (result.separable, result.stuck.opening), (0, ()))


class Boxes(Packings):
    name, share = "box", 2
    FEATURES = ("square", "cube", "thin walls", "fine openings")
    own_checks = (Check(_drawn_larger, 1, ("comes out", "stays in")), Check(_closed, 0.03))

    def draw(self, rng):
        while True:
            case = random_boxed(rng, flat=rng.random() < 0.7)
            packing = read_packing(case.text())
            question = {"symmetry": rng.choice(SYMMETRIES[:3])}
            if (
                len(list(solvers.all(packing, limit=_MOST_ASSEMBLIES + 1, symmetry="fixed")))
                <= _MOST_ASSEMBLIES
            ):
                _drawn(packing).append(case)
                if rng.random() < 0.3:
                    question["separable"] = True
                return packing, question

    def features(self, case):
        box = case.puzzle.box
        present = {
            case.puzzle.lattice.name: True,
            "thin walls": box.wall[0] < 1,
            "fine openings": box.fineness > 1,
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        return None

    def smaller(self, packing):
        return ()
