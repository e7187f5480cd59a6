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
from solvers.gardens.gauge import Gauge
from solvers.inquiry import EngineFault, Inquiry
from solvers.proofs.prove import certify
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


def proved(garden: Garden, unique: str, run: Run, proof: Path | None) -> Level:
    """Ask the run's engine what `unique` would ask, and write the certificate if a folder is given."""
    inquiry = Inquiry(garden, {"optimal": unique == "par"}, "few", verb="generate garden")
    inquiry.run = run.aside(cluster=None, workers=1)
    with closing(inquiry.solutions()) as solutions:
        rakings = list(islice(solutions, 2))
    if len(rakings) != 1:
        raise EngineFault(f"the engines disagree on whether {'/'.join(picture(garden))} is unique")
    (raking,) = rakings
    if proof:
        certify(inquiry, "unique" if unique == "raking" else "unique-optimal", raking, proof)
    if unique == "raking" or Gauge(garden.rows, garden.columns).read(garden).rakings == 1:
        return Level(garden, raking, "raking", grade_unique(garden, run.budget), proof=proof)
    return Level(garden, raking, "par", grade_at_par(garden, raking, run.budget), proof=proof)
