"""What a designer asks of the garden generator."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from puzzles import limits
from puzzles.errors import PuzzleError, unknown
from puzzles.garden.values import Cell, Garden
from puzzles.wording import plural
from solvers.core.grades import GRADES
from solvers.runtime.options import Options

UNIQUENESS = ("raking", "par")
# Effort measures work, not time, so that a search ends at the same point on any machine.
EFFORT_PER_SECOND = 1_000_000


@dataclass(frozen=True)
class Request:
    """`stones` and `ripples` are totals, with those of `base`. If `stones` is None, the fewer the better.

    The gate of `base` stays where it is only if `sketched`. `prover` names the engine that proves each level.
    """

    base: Garden
    sketched: bool
    unique: str
    stones: int | None
    ripples: int
    difficulty: str | None
    prover: Options
    par: int | None = None

    def __post_init__(self) -> None:
        rows, columns = self.base.rows, self.base.columns
        limits.enforce(min(rows, columns), limits.DESIGNED_GARDEN_WIDTH, "cells across a generated garden")
        limits.enforce(rows * columns, limits.DESIGNED_GARDEN_CELLS, "cells in a generated garden")
        if self.unique not in UNIQUENESS:
            raise unknown("--unique", self.unique, UNIQUENESS)
        if self.difficulty is not None and self.difficulty not in GRADES:
            raise unknown("difficulty", self.difficulty, GRADES)
        if self.par is not None and not 0 <= self.par < len(self.base.sand):
            raise PuzzleError(f"--par must be from 0 to {len(self.base.sand) - 1} here, not {self.par}")
        for flag, asked, kept in (
            ("--stones", self.stones, len(self.base.stones)),
            ("--ripples", self.ripples, len(self.base.ripples)),
        ):
            if asked is not None and asked < kept:
                why = f", as it counts the {kept} in the sketch too" if kept else ""
                raise PuzzleError(f"{flag} must be {kept} or more{why}, not {asked}")
        if not self.additions:
            asked = (self.stones or len(self.base.stones)) + self.ripples
            raise PuzzleError(
                f"there is no room for {plural(asked, 'stone')} and a gate in a {self.size} garden"
            )

    @property
    def size(self) -> str:
        return f"{self.base.rows}x{self.base.columns}"

    @property
    def added_ripples(self) -> int:
        return self.ripples - len(self.base.ripples)

    @cached_property
    def free(self) -> tuple[Cell, ...]:
        """Where a stone or the gate may be."""
        return tuple(cell for cell in self.base.sand if cell == self.base.gate or cell not in self.base.kept)

    @property
    def additions(self) -> range:
        """How many plain stones may be added."""
        room = range(len(self.free) - self.added_ripples)
        if self.stones is None:
            return room
        added = self.stones - len(self.base.stones)
        return room[added : added + 1]

    @cached_property
    def gates(self) -> list[Cell]:
        """Where the gate may be, up to mirror image."""
        if self.sketched:
            return [self.base.gate]
        return list(product([self.base.rows - 1], range((self.base.columns + 1) // 2)))

    @property
    def needs_dead_end(self) -> bool:
        """Whether every level must have a dead end.

        Under the plain rule, a free end with a second neighbour can join that one, which makes another
        raking.
        """
        return self.unique == "raking" and self.base.rule == "plain" and not self.ripples

    def effort(self, stones: int) -> int:
        """The effort that is charged for counting one garden with this many plain stones."""
        rows, columns = self.base.rows, self.base.columns
        density = (stones + self.ripples) / (rows * columns)
        states = (3 if self.base.rule == "plain" else 2.3) ** (min(rows, columns) * max(0, 1 - 3 * density))
        return 25 + int(rows * columns * states) // 200

    def describe(self) -> str:
        """Such as `hard 7x7 gardens with 3 stones and a unique raking`."""
        features = []
        if self.stones is not None:
            features.append(plural(self.stones, "stone"))
        if self.ripples:
            features.append(plural(self.ripples, "ripple stone"))
        if self.base.rule != "plain":
            features.append(f"the {self.base.rule} rule")
        if self.par is not None:
            features.append(f"par {self.par}")
        gardens = f"{self.size} gardens"
        if self.difficulty:
            gardens = f"{self.difficulty} {gardens}"
        if self.sketched:
            gardens += " from this sketch"
        goal = "a unique raking" if self.unique == "raking" else "a unique raking at par"
        if features:
            return f"{gardens} with {', '.join(features)} and {goal}"
        return f"{gardens} with {goal}"

    def relaxations(self) -> str:
        """What the user could change, if the request has too few levels."""
        ways = []
        if self.difficulty:
            ways.append("another --difficulty")
        if self.stones is not None:
            ways.append("another number of --stones (or leave it out)")
        if self.par is not None:
            ways.append("another --par")
        if self.added_ripples:
            ways.append("fewer --ripples")
        if self.unique == "raking":
            ways.append("--unique par")
        if self.base.rule != "plain":
            ways.append("--rule plain")
        ways.append("a sketch with fewer stones or another gate" if self.sketched else "a larger --size")
        return ", or ".join(ways)
