"""Boxes with thin or thick walls, fine openings, and openings that meet. Each check draws its own box."""

import solvers
from puzzles.packing import SYMMETRIES
from puzzles.packing.toml_format import read_packing
from puzzles.packing.toml_writer import write_packing
from tests.crosscheck.case import Check
from tests.support.scaled_boxes import random_boxed


def _drawn_larger(trial):
    """Where the box is an ordinary piece, the same assemblies come apart."""
    case = random_boxed(trial.rng, flat=trial.rng.random() < 0.8)
    packing, found = read_packing(case.text()), []
    trial.context = case.text()
    trial.require(read_packing(write_packing(packing)) == packing, "the box reads back as another")
    symmetry = trial.rng.choice(SYMMETRIES[:3])
    result = solvers.disassemble(packing, each=found.append, symmetry=symmetry, workers=1)
    counted = solvers.count(packing, separable=True, symmetry=symmetry, workers=1)
    trial.expect("the assemblies that come out", counted.count, result.separable)
    each = trial.rng.choice(found)
    large, assembly = case.enlarged(each.solution)
    expected = solvers.disassemble(large, solution=assembly, workers=1).separable
    trial.expect("whether it comes apart, when drawn larger", int(each.separable), expected)
    trial.reach("out of a real box" if each.separable else "stuck in a real box")


def _closed(trial):
    case = random_boxed(trial.rng, flat=True, closed=True)
    packing = read_packing(case.text())
    trial.context = case.text()
    assembly = solvers.solve(packing, workers=1).solution
    result = solvers.disassemble(packing, solution=assembly, turns=True, play=0.25, effort=0, workers=1)
    trial.expect("the ways out of a closed box", result.separable, 0)
    if result.stuck:
        trial.expect("the pieces that stay in a closed box", len(result.stuck.pieces), len(assembly.pieces))
    trial.reach("a closed box")


BOXES = (
    Check(_drawn_larger, 0.5, ("out of a real box", "stuck in a real box")),
    Check(_closed, 0.03, ("a closed box",)),
)
