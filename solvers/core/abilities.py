"""What a family may do beyond `Family`. It inherits each protocol that it fulfils."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

from rich.text import Text

from constraints import Clue
from puzzles.cover import Cover, ExactCover
from puzzles.render.pictures.layout import Card
from solvers.core.deductions import Deduction
from solvers.core.grades import Rating
from solvers.core.hints import Attempt
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question, S
from solvers.core.view import View, ViewRequest
from solvers.runtime.options import Options
from solvers.runtime.run import Run

P = TypeVar("P")
P_contra = TypeVar("P_contra", contravariant=True)
S_contra = TypeVar("S_contra", contravariant=True)
Files = Mapping[Path, str | bytes]


@runtime_checkable
class Hinting(Protocol[P, S]):
    """Without this, the steps of a hint are the answer variables of the family's model."""

    def attempt(self, puzzle: P, started: S, /) -> Attempt[P, S, Any]: ...


@runtime_checkable
class Blaming(Protocol[P_contra]):
    """Without this, `conflict` drops the named constraints of the family's model."""

    def clashing(self, puzzle: P_contra, question: Question, run: Run, /) -> Sequence[Clue] | str | None:
        """Clues that clash, with none to spare; or else what is to blame. None if there is a solution."""


@runtime_checkable
class Sparing(Protocol[P]):
    """Without this, `spare` is refused."""

    def without_each_clue(self, puzzle: P, /) -> Iterable[tuple[Clue, P]]:
        """Each clue that can be dropped, and the puzzle without it. That keeps every solution."""


@runtime_checkable
class Viewing(Protocol[P, S]):
    """Without this, a view is a sheet or a gallery of the family's pictures."""

    def view(self, inquiry: Inquiry[P, S], request: ViewRequest[S], /) -> View[P, S]: ...


@runtime_checkable
class Labelling(Protocol[P_contra, S_contra]):
    def draw_labelled(self, puzzle: P_contra, solution: S_contra, /) -> Text:
        """For the terminal, with the names that steps call its rows and columns by."""


class Explanation(Protocol):
    """Only a puzzle with one answer has a grade and a score."""

    @property
    def grade(self) -> str | None: ...

    @property
    def score(self) -> int | None: ...

    @property
    def deductions(self) -> Sequence[Deduction]: ...

    def card(self, puzzle: Any, index: int, /) -> Card:
        """One of the deductions, drawn on the marks before it."""

    def cards(self, puzzle: Any, /) -> Sequence[Card]:
        """The reasoning in pictures."""

    def lines(self) -> Iterable[str]: ...

    def to_json(self) -> dict[str, Any]: ...


@runtime_checkable
class Explaining(Protocol[P_contra, S_contra]):
    def explain(
        self, puzzle: P_contra, solution: S_contra, question: Question, run: Run, /
    ) -> Explanation: ...


@runtime_checkable
class Grading(Protocol[P_contra, S_contra]):
    """Without this, a grade takes a whole explanation."""

    def rating(self, puzzle: P_contra, solution: S_contra, run: Run, /) -> Rating | None: ...


@runtime_checkable
class Symmetric(Protocol[P_contra, S]):
    """For a family that has `symmetries`."""

    def customary_symmetries(self, puzzle: P_contra, /) -> Sequence[str]:
        """The conventions that a count for people shows unasked."""

    def equivalents(self, puzzle: P_contra, question: Question, solution: S, /) -> list[S]:
        """The model's solutions that count as this one."""

    def multiplicity(self, puzzle: P_contra, question: Question, solution: S, /) -> int:
        """How many solutions this one of the model counts as."""


class CoverForm(NamedTuple, Generic[S]):
    """A puzzle as exact cover, with lines that say what its items stand for."""

    problem: ExactCover
    given: Cover | None
    legend: Sequence[str]
    decode: Callable[[Cover], S]


@runtime_checkable
class Covering(Protocol[P_contra, S]):
    def as_exact_cover(self, puzzle: P_contra, given: S | None, /) -> CoverForm[S]: ...


@dataclass(frozen=True, kw_only=True)
class ExportRequest(Generic[S]):
    """`solution` is the one that the user gave, checked. `find_solution` gives that one, or else searches."""

    format: str
    output: Path
    question: Question
    run: Run
    solution: S | None
    find_solution: Callable[[], S | None]

    @property
    def options(self) -> Options:
        return self.run.options


@runtime_checkable
class ExportingDesigns(Protocol[P_contra, S]):
    def export(self, puzzle: P_contra, request: ExportRequest[S], /) -> Files:
        """The files of a format that is for designers' tools, not for solvers."""
