"""The options that the verbs share. Each is a keyword argument in Python and a flag on the command line.

To add one, give it a field in `Options`, and a key in `solvers/verbs/options.py` for the verbs that take it.
"""

import math
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Annotated, Any, NamedTuple, Self, get_type_hints

from puzzles import limits
from puzzles.checks import settle, whole
from puzzles.errors import PuzzleError, Unsupported, unknown
from solvers.runtime.budget import Progress

ENGINES = ("auto", "cpsat", "sat", "native")
_ENGINES_OF_OPTION = {
    "solver": ("sat",),
    "params": ("cpsat", "sat"),
    "checkpoint": ("native",),
    "cluster": ("native",),
}
# The options that are whole numbers, each with its least value if it has one.
_WHOLE_NUMBERS = {"workers": 1, "problem": 1, "seed": 0, "effort": 0, "cost": None, "max_cost": None}

FileName = str | os.PathLike[str]


class About(NamedTuple):
    """An option as `--help` and the reference show it."""

    help: str
    metavar: str = ""
    # Whether it is refused for a family that does not list it in `own_options`.
    own: bool = False
    has_flag: bool = True
    other_flags: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    """The value of every option in one call of a verb."""

    # Which puzzle
    rule: Annotated[str | None, About("Gardens: plain, wide-rake or no-u-turn.", "RULE", own=True)] = None
    goal: Annotated[str | None, About("Boards: blank-first or blank-last.", "GOAL", own=True)] = None
    format: Annotated[
        str | None, About("What the puzzle's file is, by its usual extension: dlx, slide, wcnf...", "NAME")
    ] = None
    problem: Annotated[
        int | None, About("Which puzzle of an .xmpuzzle, Sokoban or Rush Hour file, from 1.", "N")
    ] = None
    genre: Annotated[
        str | None, About("sokoban, rushhour, or the genre of a pencil puzzle's token grid.", "NAME")
    ] = None
    shape: Annotated[
        FileName | Sequence[int] | None, About("The target, for a file that holds only pieces.", "4x4x4|FILE")
    ] = None
    module: Annotated[str | None, About("Read only these modules of a .scad file.", "NAME,...")] = None

    # Which solutions
    optimal: Annotated[bool, About("Only the cheapest solutions.")] = False
    cost: Annotated[int | None, About("Only solutions of N turns or moves.", "N")] = None
    max_cost: Annotated[int | None, About("Only solutions of at most N turns or moves.", "N")] = None
    given: Annotated[object, About("Only completions of this partial solution.", "FILE")] = None
    symmetry: Annotated[
        str | None, About("Packings: distinct (the default), rotations, fixed or labelled.", "KIND")
    ] = None
    separable: Annotated[bool, About("Only assemblies that come apart.", own=True)] = False
    turns: Annotated[bool, About("Let pieces turn and tilt where slides are stuck.", own=True)] = False
    play: Annotated[
        float | None,
        About("How far cubes may overlap in a turn: 0.1 by default, at most 0.25.", "CELLS", own=True),
    ] = None
    effort: Annotated[
        int | None, About("How hard to look for turns: 0 to 5, and 1 by default.", "N", own=True)
    ] = None

    # How to search
    engine: Annotated[str, About("auto (the default), cpsat, sat or native.", "ENGINE")] = "auto"
    solver: Annotated[str | None, About("The PySAT solver that the sat engine uses.", "NAME")] = None
    params: Annotated[Mapping[str, Any], About("Settings for PySAT or CP-SAT.", "KEY=VALUE")] = field(
        default_factory=dict
    )
    seed: Annotated[int, About("The seed of all random choices. The default is 0.", "N")] = 0
    time_limit: Annotated[float | None, About("Stop each puzzle after this long.", "SECONDS")] = None
    memory_limit: Annotated[
        float | None, About("Stop before using more. The default is half the machine's.", "GB")
    ] = None
    workers: Annotated[int | None, About("How many cores to use. The default is all.", "N")] = None
    cluster: Annotated[str | None, About("A Dask scheduler's address, or local.", "ADDRESS")] = None
    checkpoint: Annotated[
        FileName | None, About("Keep a count's progress here, and continue from it.", "FILE")
    ] = None

    # How to print
    cell_size: Annotated[float | None, About("stl, 3mf, scad: a cell's size.", "MM")] = None
    clearance: Annotated[float | None, About("stl, 3mf, scad: the gap between pieces.", "MM")] = None
    bevel: Annotated[
        float | None, About("stl, 3mf, scad: how much of each face an outer edge loses.", "MM")
    ] = None
    joints: Annotated[
        str | None, About("stl, 3mf: peg or snap. Split the pieces, so that they need no supports.", "KIND")
    ] = None
    assembled: Annotated[bool, About("stl, 3mf: put the pieces together, not flat for printing.")] = False

    # How to draw
    image: Annotated[FileName | None, About("Boards: cut this picture into the tiles.", "FILE", own=True)] = (
        None
    )
    colours: Annotated[
        bool, About("Boards: give each tile a colour.", own=True, other_flags=("--colors",))
    ] = False

    # For a program that calls a verb
    progress: Annotated[
        Callable[[Progress], None] | None,
        About("Called with each report of progress, from any thread.", has_flag=False),
    ] = None
    watch: Annotated[
        Callable[[Any], object] | None, About("Called with each snapshot of the result.", has_flag=False)
    ] = None
    cancel: Annotated[threading.Event | None, About("Stops the verb once it is set.", has_flag=False)] = None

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
        for name, least in _WHOLE_NUMBERS.items():
            if (value := getattr(self, name)) is not None:
                settle(self, **{name: whole(value, flag(name), least)})
        if self.cost is not None and self.max_cost is not None and self.cost > self.max_cost:
            raise PuzzleError(f"--cost {self.cost} is more than --max-cost {self.max_cost}; keep one")

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Self:
        for keyword in keywords:
            if keyword not in ABOUT:
                raise unknown("option", keyword, list(ABOUT))
        return cls(**keywords)

    @cached_property
    def changed(self) -> frozenset[str]:
        """The options that differ from their defaults."""
        return frozenset(filter(self.is_set, ABOUT))

    def is_set(self, name: str) -> bool:
        """Whether an option differs from its default."""
        value, default = getattr(self, name), getattr(NO_OPTIONS, name)
        if default is None:
            return value is not None
        return bool(value != default)

    def refuse(self, names: Iterable[str], what: str, file: str | None = None) -> None:
        """Raise if any of these options is set, since it does not apply to `what`."""
        for name in names:
            if name in self.changed:
                raise Unsupported(f"{flag(name)} does not apply to {what}", file=file)

    def with_implied_engine(self) -> Self:
        """Some options belong to one engine: they choose it for `auto`, and are refused with another."""
        engine = self.engine
        for name, engines in _ENGINES_OF_OPTION.items():
            if name not in self.changed:
                continue
            if engine == "auto":
                engine = engines[0]
            if engine not in engines:
                raise Unsupported(f"{flag(name)} needs --engine {' or '.join(engines)}, not {engine}")
        return self if engine == self.engine else replace(self, engine=engine)


def flag(option: str) -> str:
    """An option's name on the command line."""
    return "--param" if option == "params" else "--" + option.replace("_", "-")


ABOUT: dict[str, About] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Options, include_extras=True).items()
}
NO_OPTIONS = Options()
