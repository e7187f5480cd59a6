"""A garden that the generator has found, proved afresh and graded."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from puzzles.garden.samon import picture, write_garden
from puzzles.garden.values import Garden, Raking
from solvers.design.grades import grade_at_par, grade_unique
from solvers.gardens.gauge import Reading
from solvers.inquiry import EngineFault, Inquiry
from solvers.options import Options
from solvers.proofs.prove import certify
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run


@dataclass(frozen=True)
class Level:
    """`solution` is the only raking if `unique` is "raking", and the only one at par if it is "par"."""

    garden: Garden
    solution: Raking
    unique: str
    grade: str
    file: Path | None = None
    proof: Path | None = None

    @property
    def summary(self) -> str:
        alone = "One raking" if self.unique == "raking" else "One raking at par"
        return f"{alone}. Par {self.solution.cost}. Grade: {self.grade}."

    def text(self) -> str:
        """The `.samon` file."""
        return f"; {self.summary}\n{write_garden(self.garden)}"

    def to_json(self) -> dict[str, Any]:
        garden = self.garden
        return {
            "name": garden.name,
            "rows": picture(garden),
            "rule": garden.rule,
            "stones": len(garden.stones),
            "ripples": len(garden.ripples),
            "unique": self.unique,
            "par": self.solution.cost,
            "grade": self.grade,
            "solution": self.solution.to_json(),
            "file": self.file and str(self.file),
            "proof": self.proof and str(self.proof),
        }


def proved(garden: Garden, reading: Reading, unique: str, prover: Options, budget: Budget) -> Level:
    """Have an engine list the answers of a garden that the gauge reads as unique.

    The gauge's par needs no trust: if just one raking has at most so many turns, that one is the cheapest.
    """
    inquiry = Inquiry(garden, {"max_cost": reading.par} if unique == "par" else {}, "few", verb="generate")
    inquiry.run = Run.within(budget, prover)
    with closing(inquiry.solutions()) as solutions:
        rakings = list(islice(solutions, 2))
    if len(rakings) != 1:
        raise EngineFault(f"the engines disagree on whether {'/'.join(picture(garden))} is unique")
    (raking,) = rakings
    if reading.rakings == 1:
        return Level(garden, raking, "raking", grade_unique(garden, budget))
    return Level(garden, raking, "par", grade_at_par(garden, raking, budget))


def write_certificate(level: Level, unique: str, run: Run, folder: Path) -> None:
    inquiry = Inquiry(level.garden, {"optimal": unique == "par"}, "few", verb="generate")
    inquiry.run = run.aside(cluster=None)
    certify(inquiry, "unique-optimal" if unique == "par" else "unique", level.solution, folder)
