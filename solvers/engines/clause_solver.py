"""A PySAT solver that obeys a budget."""

import math
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import IO, Self, cast

import pysolvers
from pysat.solvers import Solver, SolverNames

from constraints.lowering.formula import Formula
from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.runtime.options import Options
from solvers.runtime.run import Run

DEFAULT_SOLVER = "cadical195"
_CLAUSES_BETWEEN_CHECKS = 20_000
# About a fifth of a second. Slices are not timed, so that a run can be repeated.
_PROPAGATIONS_PER_SLICE = 800_000
_FEWEST_CONFLICTS, _MOST_CONFLICTS = 20, 10_000
# A round of CaDiCaL's inprocessing cannot be cut short, and on more clauses it takes seconds.
_MOST_CLAUSES_TO_SIMPLIFY = 300_000
_LARGEST_SETTING = 2_000_000_000
# Of PySAT's others, Kissat ignores assumptions, some cannot be paused, and MapleSAT crashes.
_USABLE = (
    "cadical153",
    "cadical195",
    "cadical300",
    "ergo",
    "gluecard3",
    "gluecard4",
    "glucose3",
    "glucose4",
    "glucose42",
    "maplechrono",
    "maplecm",
    "mergesat3",
    "minicard",
    "minisat22",
)


class TooHard(Exception):
    """The solver has had all the slices or conflicts that it was allowed."""


class ClauseSolver:
    """Solves a formula that may go on growing. Use it in a `with` block."""

    def __init__(self, formula: Formula, run: Run, slices: float = math.inf) -> None:
        self._slices_left = slices
        self._last_conflict: int | None = None
        self._formula = formula
        self._run = run
        self._conflicts = _FEWEST_CONFLICTS
        self._effort: dict[str, int] = {}
        self._sent = 0
        self._refuted = False
        name, settings = solver_settings(run.options)
        self.solver = Solver(name=name)
        if settings:
            simplifying = len(formula.clauses) <= _MOST_CLAUSES_TO_SIMPLIFY
            self.solver.configure({"inprocessing": int(simplifying)} | settings)
        self._name = name
        run.stats["solver"] = name

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._run.add("conflicts", self.solver.accum_stats().get("conflicts", 0))
        self.solver.delete()

    @contextmanager
    def tracing(self, file: IO[bytes]) -> Iterator[None]:
        """Have a CaDiCaL that has not yet solved write its DRAT steps, as text, to a real file.

        PySAT's own `with_proof` writes binary, and takes longer to convert that than the search took.
        """
        self.solver.configure({"binary": 0})
        stream = getattr(pysolvers, f"{self._name}_tracepr")(self.solver.solver.cadical, file)
        try:
            yield
        finally:
            pysolvers.flushpr(stream)

    def add(self, clause: Sequence[int]) -> None:
        """Add a clause to this solver alone, not to the formula."""
        if clause:
            self.solver.add_clause(clause)
        else:
            self._refuted = True

    def allow(self, conflicts: int) -> None:
        """Have `solve` raise `TooHard` after so many more. Each call of it counts as one too."""
        self._last_conflict = self._conflicts_so_far() + conflicts

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """CaDiCaL cannot be interrupted, so it runs in slices of conflicts."""
        self._catch_up()
        while not self._refuted:
            self._run.budget.check()
            self._slices_left -= 1
            if self._slices_left < 0:
                raise TooHard
            self.solver.conf_budget(self._next_slice())
            if (verdict := self._solve_slice(list(assumptions))) is not None:
                return verdict
            self._resize_slice()
            self._run.budget.report("SAT conflicts", self._effort["conflicts"])
        return False

    def core(self, assumptions: Sequence[int]) -> list[int]:
        """After a failed `solve`: those of the assumptions that its refutation used."""
        used = set() if self._refuted else set(self.solver.get_core() or ())
        return [literal for literal in assumptions if literal in used]

    def prefer(self, literals: Sequence[int]) -> None:
        self.solver.set_phases(literals)

    def holding(self, up_to: int) -> set[int]:
        """After a successful `solve`: a literal of each variable. One that is in no clause is false."""
        literals = (self.solver.get_model() or [])[:up_to]
        return {*literals, *range(-up_to, -len(literals))}

    def _conflicts_so_far(self) -> int:
        conflicts: int = self.solver.accum_stats()["conflicts"]
        return conflicts

    def _next_slice(self) -> int:
        """In conflicts."""
        if self._last_conflict is None:
            return self._conflicts
        left = self._last_conflict - self._conflicts_so_far()
        if left <= 0:
            raise TooHard
        self._last_conflict -= 1
        return min(self._conflicts, left)

    def _solve_slice(self, assumptions: list[int]) -> bool | None:
        """Left to itself, PySAT takes over Ctrl-C, and then leaves the process deaf to the next one."""
        if not self._name.startswith("cadical"):
            return cast(bool | None, self.solver.solve_limited(assumptions, expect_interrupt=True))
        # CaDiCaL's wrapper ignores `expect_interrupt`, so go beneath it.
        wrapper = self.solver.solver
        catch_ctrl_c = 0
        sign = getattr(pysolvers, f"{self._name}_solve_lim")(wrapper.cadical, assumptions, catch_ctrl_c)
        wrapper.prev_assumps = assumptions
        verdict = None if sign == 0 else bool(sign > 0)
        wrapper.status = verdict
        return verdict

    def _resize_slice(self) -> None:
        """Choose the next slice's conflicts, so that it takes about `_PROPAGATIONS_PER_SLICE`."""
        now = self.solver.accum_stats()
        conflicts = now["conflicts"] - self._effort.get("conflicts", 0)
        propagations = now["propagations"] - self._effort.get("propagations", 0)
        fitting = _PROPAGATIONS_PER_SLICE * conflicts // (propagations + 1)
        self._conflicts = max(_FEWEST_CONFLICTS, min(fitting, 4 * self._conflicts, _MOST_CONFLICTS))
        self._effort = now

    def _catch_up(self) -> None:
        """Send the solver the clauses that the formula has gained."""
        while batch := self._formula.clauses[self._sent : self._sent + _CLAUSES_BETWEEN_CHECKS]:
            if len(batch) == _CLAUSES_BETWEEN_CHECKS:
                self._run.budget.check()
            clauses = list(filter(None, batch))
            if len(clauses) < len(batch):
                self._refuted = True
            if self._name.startswith("cadical"):  # PySAT's two wrappers take longer than CaDiCaL does.
                add, cadical = getattr(pysolvers, f"{self._name}_add_cl"), self.solver.solver.cadical
                for clause in clauses:
                    add(cadical, clause)
            else:
                self.solver.append_formula(clauses)
            self._sent += len(batch)


def solver_settings(options: Options) -> tuple[str, dict[str, int]]:
    """PySAT's name for the solver that the options ask for, and what to configure it with."""
    name = _solver_name(options.solver)
    if not name.startswith("cadical"):
        if options.params:
            raise Unsupported(f"{name} takes no --param; only CaDiCaL does")
        return name, {}
    for key in options.params:
        known = tomllib.loads(Path(__file__).with_name("cadical_options.toml").read_text())[name].split()
        if key not in known:
            nearest = "".join(f"; did you mean {each!r}?" for each in get_close_matches(key, known, n=1))
            raise PuzzleError(f"CaDiCaL has no parameter {key!r}{nearest}")
    with suppress(ValueError, TypeError, OverflowError):
        settings = {key: int(value) for key, value in options.params.items()}
        if all(abs(value) <= _LARGEST_SETTING for value in settings.values()):
            return name, {"seed": options.seed % _LARGEST_SETTING} | settings
    raise PuzzleError("each --param of CaDiCaL is a whole number, such as --param phase=0")


def _solver_name(asked: str | None) -> str:
    aliases: dict[str, tuple[str, ...]] = {
        name: words for name, words in vars(SolverNames).items() if not name.startswith("_")
    }
    usable = [name for name in aliases if name in _USABLE]
    word = DEFAULT_SOLVER if asked in (None, "cadical") else str(asked).lower()
    name = next((name for name, words in aliases.items() if word == name or word in words), None)
    if name is None:
        raise unknown("SAT solver", word, usable)
    if name not in usable:
        raise Unsupported(f"{name} does not work in slices, as the sat engine needs; use {', '.join(usable)}")
    # PySAT leaves this one out on Windows.
    if name == "ergo" and not hasattr(pysolvers, "ergo_new"):
        raise Unsupported(f"this build of PySAT has no ergo; use {DEFAULT_SOLVER}")
    return name
