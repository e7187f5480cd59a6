"""The options that the verbs share. Each is a keyword argument in Python and a flag on the command line."""

from __future__ import annotations

import math
import os
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any

from puzzles import limits
from puzzles.checks import settle, whole
from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.runtime.budget import Progress

ENGINES = ("auto", "cpsat", "sat", "native")
_UNIVERSAL = ("seed", "time_limit", "memory_limit", "workers", "progress", "watch", "cancel")
_ENGINES_OF_OPTION = {
    "solver": ("sat",),
    "params": ("cpsat", "sat"),
    "checkpoint": ("native",),
    "cluster": ("native",),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    # Which puzzle
    rule: str | None = None
    goal: str | None = None
    format: str | None = None
    problem: int | None = None
    genre: str | None = None
    shape: Any = None
    module: str | None = None
    # Which solutions
    optimal: bool = False
    cost: int | None = None
    max_cost: int | None = None
    given: Any = None
    symmetry: str | None = None
    separable: bool = False
    turns: bool = False
    play: float | None = None
    effort: int | None = None
    # How to search
    engine: str = "auto"
    solver: str | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    time_limit: float | None = None
    memory_limit: float | None = None
    workers: int | None = None
    cluster: str | None = None
    checkpoint: str | os.PathLike[str] | None = None
    # For a program that calls a verb
    progress: Callable[[Progress], None] | None = None
    watch: Callable[[Any], None] | None = None
    cancel: threading.Event | None = None

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise unknown("engine", self.engine, ENGINES)
        for name in ("time_limit", "memory_limit"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and 0 <= float(value) < math.inf):
                raise PuzzleError(f"{flag(name)} must be a number, 0 or more, not {value!r:.60}")
        if self.play is not None and not (isinstance(self.play, Real) and 0 <= self.play <= limits.PLAY):
            raise PuzzleError(f"--play must be from 0 to {limits.PLAY} cells, not {self.play!r:.60}")
        if self.effort is not None and whole(self.effort, "--effort", 0) > limits.EFFORT:
            raise PuzzleError(f"--effort must be from 0 to {limits.EFFORT}, not {self.effort}")
        leasts = {"workers": 1, "problem": 1, "seed": 0, "effort": 0, "cost": None, "max_cost": None}
        for name, least in leasts.items():
            if (value := getattr(self, name)) is not None:
                settle(self, **{name: whole(value, flag(name), least)})
        if self.cost is not None and self.max_cost is not None and self.cost > self.max_cost:
            raise PuzzleError(f"--cost {self.cost} is more than --max-cost {self.max_cost}; keep one")

    def is_set(self, name: str) -> bool:
        value, default = getattr(self, name), getattr(_DEFAULTS, name)
        return value is not None if default is None else bool(value != default)

    @property
    def which_puzzle(self) -> dict[str, Any]:
        """The options that `load` takes."""
        return {name: getattr(self, name) for name in WHICH_PUZZLE}

    def refuse_all_but(self, names: Collection[str], verb: str) -> None:
        """Limits, the seed, workers and the caller's hooks apply to every verb."""
        for option in fields(self):
            if option.name not in (*names, *_UNIVERSAL) and self.is_set(option.name):
                raise Unsupported(f"{flag(option.name)} does not apply to {verb}")

    def with_implied_engine(self) -> Options:
        """Some options belong to one engine: they choose it for `auto`, and are refused with another."""
        engine = self.engine
        for name, engines in _ENGINES_OF_OPTION.items():
            if self.is_set(name):
                engine = engines[0] if engine == "auto" else engine
                if engine not in engines:
                    raise Unsupported(f"{flag(name)} needs --engine {' or '.join(engines)}, not {engine}")
        return replace(self, engine=engine)

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Options:
        names = [option.name for option in fields(cls)]
        for keyword in keywords:
            if keyword not in names:
                raise unknown("option", keyword, names)
        return cls(**keywords)


WHICH_PUZZLE = ("rule", "goal", "format", "problem", "genre", "shape", "module")


def flag(option: str) -> str:
    return "--param" if option == "params" else "--" + option.replace("_", "-")


_DEFAULTS = Options()
