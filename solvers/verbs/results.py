"""What each verb returns. Each field is a key of the JSON, unless it is marked `HIDDEN`."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from constraints import Clue
from solvers.core.findings import Forced
from solvers.core.search import Estimate
from solvers.runtime.files import PathLike
from solvers.runtime.results import HIDDEN, OPTIONAL, Result

if TYPE_CHECKING:
    from puzzles.blocks import Blocks
    from puzzles.board import Board
    from puzzles.packing import Assembly
    from puzzles.packing.moves import AnyMove
    from solvers.core.view import Drawing
    from solvers.families.garden.design.levels import Level
    from solvers.families.garden.design.survey import Median, Share
    from solvers.families.packing.disassembly.values import Disassembly, Stuck
    from solvers.families.packing.repairs import Change, Repair
    from solvers.families.pencil.generator import SetPuzzle


@dataclass(frozen=True, kw_only=True)
class CheckableResult(Result):
    """`cross_check` names the second engine, once that has given the same answer."""

    cross_check: str | None = field(default=None, metadata=OPTIONAL)

    @property
    def claims(self) -> Mapping[str, Any]:
        """What any two engines must agree on."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class FilesResult(Result):
    """The result of a verb that writes files."""

    files: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ExportResult(FilesResult):
    """`fit` has the play that a print's turns need, and the clearance and bevel that give it."""

    fit: Mapping[str, float] | None = field(default=None, metadata=OPTIONAL)
    url: str | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class SolveResult(CheckableResult):
    """If stopped, `solution` is the best so far and no solution costs less than `lower_bound`."""

    solution: Any = None
    cost: int | None = None
    lower_bound: int | None = None
    explanation: Any = field(default=None, metadata=OPTIONAL)
    proof: PathLike | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def claims(self) -> Mapping[str, Any]:
        return {"status": self.status, "least cost": self.cost if self.cheapest else None}


@dataclass(frozen=True, kw_only=True)
class ListingResult(Result):
    """`count` is None unless the listing is `complete`."""

    listed: int = 0
    complete: bool = False
    count: int | None = None


@dataclass(frozen=True)
class PiecesCount:
    """`pieces` has the copies of each, by name. `level` is the highest of their assemblies, if asked for."""

    pieces: Mapping[str, int]
    count: int
    level: int | None = None

    def to_json(self) -> dict[str, Any]:
        content = {"pieces": dict(self.pieces), "count": self.count}
        return content if self.level is None else content | {"level": self.level}


@dataclass(frozen=True, kw_only=True)
class CountResult(CheckableResult):
    """`count` is None unless the count was finished. `cost` is set if all that were counted share it."""

    count: int | None = None
    count_text: str | None = None
    cost: int | None = None
    by_cost: Mapping[int, int] | None = None
    by_symmetry: Mapping[str, int] | None = field(default=None, metadata=OPTIONAL)
    by_pieces: tuple[PiecesCount, ...] | None = field(default=None, metadata=OPTIONAL)
    estimate: Estimate | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status in ("solved", "unsolvable")

    @property
    def claims(self) -> Mapping[str, Any]:
        return {
            name: getattr(self, name) for name in ("count", "cost", "by_cost", "by_symmetry", "by_pieces")
        }


@dataclass(frozen=True, kw_only=True)
class UniqueResult(CheckableResult):
    """`solutions` holds up to two. `cost` is theirs, if they have one and share it."""

    verdict: Literal["unique", "multiple", "none", "unknown"] = "unknown"
    solutions: tuple[Any, ...] = ()
    cost: int | None = None
    proof: PathLike | None = field(default=None, metadata=OPTIONAL)
    cheapest: bool = field(default=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.verdict == "unique"

    @property
    def claims(self) -> Mapping[str, Any]:
        solution = self.solutions[0] if self.verdict == "unique" else None
        return {
            "verdict": self.verdict,
            "solution": solution,
            "least cost": self.cost if self.cheapest else None,
        }


@dataclass(frozen=True, kw_only=True)
class ForcedResult(FilesResult):
    """`forced` is None unless the search was finished, and found a solution."""

    forced: Forced | None = None
    cost: int | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class ConflictResult(Result):
    """`clues` is None if there is a solution, or a limit came first. It is empty if no clue is to blame."""

    clues: tuple[Clue, ...] | None = None

    @property
    def affirmative(self) -> bool:
        return self.status == "unsolvable"


@dataclass(frozen=True, kw_only=True)
class SpareResult(Result):
    """`clues` is None unless the puzzle is unique and each clue was tried. It is empty if all are needed."""

    clues: tuple[Clue, ...] | None = None

    @property
    def affirmative(self) -> bool:
        return self.clues is not None


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    """`valid` is None if a limit came first. `cost` is the first solution's."""

    valid: bool | None = None
    reason: str | None = None
    cost: int | None = None
    checked: int = 0
    solution: Any = field(default=None, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


@dataclass(frozen=True, kw_only=True)
class HintResult(Result):
    """`next` follows what is left after `step_back` steps are taken back, and is None if that is whole.

    `cost` is that of the best finish by way of `next`, and `optimal_cost` that of the best solution of all.
    Where steps have no order, taking back only those in `remove` is enough. `advice` says all this in words.
    `deductions` are the steps of reasoning that force `next`, where the puzzle has an explainer.
    """

    verdict: Literal["optimal", "finishable", "dead", "unknown"] = "unknown"
    next: Any = None
    step_back: int | None = None
    cost: int | None = None
    optimal_cost: int | None = None
    step_back_to_optimal: int | None = None
    remove: tuple[Any, ...] | None = field(default=None, metadata=OPTIONAL)
    advice: tuple[str, ...] = ()
    deductions: tuple[Any, ...] | None = field(default=None, metadata=OPTIONAL)
    # The partial solution once the advice is followed.
    followed: Any = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status == "solved" and self.verdict != "dead"


@dataclass(frozen=True, kw_only=True)
class DisassembleResult(Result):
    """`solution` is the first assembly of the highest level, or if none comes apart, the first that is stuck.

    A figure that a limit has left open is None, and `so_far` has it for the assemblies that were reached.
    `matching` is how many have `min_level` or more. If none comes apart, `farthest` is the one that comes
    nearest. `turns` counts those among the `moves`, and `play` is the deepest overlap along them.
    `needs_play` is the least play at which a way was found, if none was at the play that was asked for.
    Under `any`, `assemblies` is left open, and `separable` counts only those that were reached.
    """

    assemblies: int | None = None
    separable: int | None = None
    level: int | None = None
    matching: int | None = field(default=None, metadata=OPTIONAL)
    so_far: Mapping[str, int | None] | None = field(default=None, metadata=OPTIONAL)
    solution: Assembly | None = None
    dotted_level: str | None = None
    moves: tuple[AnyMove, ...] | None = None
    assembly_moves: tuple[AnyMove, ...] | None = field(default=None, metadata=OPTIONAL)
    positions: int | None = None
    stuck: Stuck | None = field(default=None, metadata=OPTIONAL)
    farthest: Disassembly | None = field(default=None, repr=False, metadata=OPTIONAL)
    turns: int | None = field(default=None, metadata=OPTIONAL)
    play: float | None = field(default=None, metadata=OPTIONAL)
    needs_play: float | None = None
    min_level: int | None = field(default=None, metadata=HIDDEN)
    featured: Disassembly | None = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status == "solved" and bool(self.separable) and self.matching != 0


@dataclass(frozen=True, kw_only=True)
class VerifyResult(Result):
    """`valid` is None if a limit came first. `statement` is the claim in words, with all its conditions.

    `release` wrote the certificate. `proved_afresh` says that a new proof stood in for that release's.
    """

    valid: bool | None = None
    claim: str | None = None
    statement: str | None = None
    release: str | None = None
    proved_afresh: bool = False
    reason: str | None = None
    grounds: str | None = field(default=None, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


@dataclass(frozen=True, kw_only=True)
class DecodeResult(Result):
    """`valid` is None if the outside solver found no solution, which is its word alone."""

    valid: bool | None = None
    solution: Any = None
    cost: int | None = None

    @property
    def affirmative(self) -> bool:
        return bool(self.valid)


@dataclass(frozen=True, kw_only=True)
class ViewResult(FilesResult):
    """`shown` counts the solutions in the view, and `content` is its SVG or HTML.

    `parts` has a result for each puzzle. With several, the status here is that of the one that fared worst.
    """

    shown: int = 0
    content: str = field(default="", repr=False, metadata=HIDDEN)
    parts: tuple[Result, ...] = field(default=(), repr=False, metadata=HIDDEN)
    drawing: Drawing | None = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        return self.status in ("solved", "unsolvable")


@dataclass(frozen=True, kw_only=True)
class Example(Result):
    """`name` is what the verbs take. `text` is the puzzle's file, if it was asked for by name."""

    name: str = ""
    kind: str = ""
    title: str = ""
    sets: tuple[str, ...] = ()
    text: str | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class GardensResult(FilesResult):
    """`unsolvable` means that fewer levels exist than were asked for, and `levels` holds them all.

    `fewest_stones` is set once every layout with fewer stones than the barest level has been tried.
    """

    levels: tuple[Level, ...] = ()
    fewest_stones: int | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class PencilsResult(FilesResult):
    puzzles: tuple[SetPuzzle, ...] = ()


@dataclass(frozen=True, kw_only=True)
class BoardsResult(FilesResult):
    """`unsolvable` means that fewer boards exist than were asked for, and `boards` holds them all.

    `cost` is the length of each one's shortest plan, if that was chosen.
    """

    boards: tuple[Board, ...] = ()
    cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class TraysResult(FilesResult):
    """`cost` is the length of each one's shortest plan, and `texts` has each as it would be written."""

    trays: tuple[Blocks, ...] = field(default=(), metadata=HIDDEN)
    texts: tuple[str, ...] = ()
    cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class ExploreResult(FilesResult):
    """`positions` can be reached, and `solvable` of them can reach the goal: `by_cost` says how far it is.

    `cost` is that of the puzzle's own start. `farthest` is the puzzle from a start with the greatest.
    A search that is stopped gives only `positions_seen`.
    """

    positions: int | None = None
    solvable: int | None = None
    cost: int | None = None
    by_cost: Mapping[int, int] | None = None
    farthest_cost: int | None = None
    farthest: Any = field(default=None, metadata=HIDDEN)
    farthest_text: str | None = None
    positions_seen: int | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class InterlockingResult(FilesResult):
    """The best puzzle that was found, which is the `subject`. `sizes` counts the cells of each piece."""

    level: int | None = None
    dotted_level: str | None = None
    sizes: tuple[int, ...] = ()
    solution: Assembly | None = None
    turns: int | None = field(default=None, metadata=OPTIONAL)
    play: float | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class RepairResult(FilesResult):
    """The `changes` of the best of the `alternatives`, which is the `subject`, and then its `solution`.

    `least` says that no fewer would do, and `lower_bound` how many are known to be needed.
    """

    changes: tuple[Change, ...] | None = None
    least: bool | None = None
    lower_bound: int = 0
    solution: Assembly | None = None
    level: int | None = None
    alternatives: tuple[Repair, ...] = ()


class SurveyRow(NamedTuple):
    """Shares are of all the gardens, and medians are over those that are solvable under their rule."""

    stones: int
    parity_passes: Share
    solvable: Share
    unique: Share
    median_rakings: Median
    no_u_turn_solvable: Share
    wide_rake_solvable: Share
    wide_rake_unique: Share
    wide_rake_median_rakings: Median

    @property
    def measures(self) -> tuple[Share | Median, ...]:
        return self[1:]


@dataclass(frozen=True, kw_only=True)
class SurveyResult(Result):
    """If stopped, `rows` holds those that were finished."""

    samples: int = 0
    rows: tuple[SurveyRow, ...] = ()

    def to_csv(self) -> str:
        """A line for each row. Each measure has three columns: its value and the ends of its interval."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        measures = [name + end for name in SurveyRow._fields[1:] for end in ("", "_low", "_high")]
        writer.writerow(["stones", "samples", *measures])
        for row in self.rows:
            numbers = [number for measure in row.measures for number in measure[:3]]
            writer.writerow([row.stones, self.samples, *(number and round(number, 6) for number in numbers)])
        return text.getvalue()
