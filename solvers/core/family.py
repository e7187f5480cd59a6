"""A family: a kind of puzzle, with all that the verbs need to know of it."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from rich.text import Text

from constraints import Clue
from encoders.encoding import Encoding
from puzzles.errors import PuzzleError, Unsupported
from puzzles.render.pictures.layout import text_picture
from puzzles.render.pictures.svg import Picture
from puzzles.solution import Obstacle
from puzzles.wording import plural
from solvers.core.engines import declared_search
from solvers.core.findings import Forced
from solvers.core.search import Question, S, Search
from solvers.runtime.checkpoint import fingerprint
from solvers.runtime.options import Options
from solvers.runtime.results import jsonable
from solvers.runtime.run import Run

P = TypeVar("P")


class PuzzleFile(NamedTuple):
    """`format` is one that the family is registered for. Other files are looked for from `folder`."""

    text: str
    format: str
    folder: Path = Path()
    problem: int | None = None
    genre: str | None = None
    shape: Any = None
    module: str | None = None


class Family(ABC, Generic[P, S]):
    """Puzzles of type P, with whole or partial solutions of type S.

    The five abstract methods are enough for every general verb. `abilities` has what else a family may do.
    """

    # Words for people: "garden", "raking", and "turn" (None where solutions have no cost).
    noun: str
    solution_noun = "solution"
    cost_noun: str | None = None
    cheapest_name = "the least"
    # Whether the solutions are the cheapest ones unless a cost is given.
    cheapest_by_default = False
    # False where a solution is a sequence, so that `forced` and `conflict` do not apply.
    has_fixed_parts = True
    # False if the encoder's helpers can give one solution several costs.
    exact_costs = True
    # What a solution looks like if it may be given in place of a file's name.
    inline_solution: re.Pattern[str] | None = None
    # The counting conventions that --symmetry may name, with their meanings, the default first.
    symmetries: Mapping[str, str] = {}
    # The one under which no solutions are merged.
    no_symmetry: str | None = None
    # Which it takes of the options that are marked `own`. The others are refused.
    own_options: tuple[str, ...] = ()

    @abstractmethod
    def read(self, file: PuzzleFile, /) -> Sequence[P | PuzzleError]:
        """The puzzles in a file. Raises `PuzzleError` unless it accounts for every line.

        In a collection, an error may instead take the place of a bad puzzle.
        """

    @abstractmethod
    def write(self, puzzle: P, /) -> tuple[str, str]:
        """An extension, and text that reads back as the same puzzle."""

    @abstractmethod
    def from_json(self, puzzle: P, data: Any, /) -> S:
        """The inverse of a solution's `to_json`. It need not obey the rules."""

    @abstractmethod
    def fault(self, puzzle: P, solution: S, /) -> str | None:
        """The first rule that a whole solution breaks. This must share no code with the encoder."""

    @abstractmethod
    def encode(self, puzzle: P, question: Question, /) -> Encoding[S]:
        """A model of all the solutions that complete `question.given`, with no symmetry breaking."""

    def search(self, puzzle: P, question: Question, run: Run, /) -> Search[S]:
        """A search on `run.options.engine`, or for `auto` on one that suits the question."""
        run.identity = partial(self.identity, puzzle, question)
        encode = partial(self.encode, puzzle, question)
        return declared_search(encode, question, run, exact_costs=self.exact_costs)

    def identity(self, puzzle: P, question: Question) -> str:
        """What a checkpoint must match. A puzzle of any type has its text."""
        given = None if question.given is None else question.given.to_json()
        return fingerprint(self.write(puzzle), replace(question, given=given))

    def suited_to(self, puzzle: P, /) -> "Family[P, S]":
        """The family itself, or one with other words for this puzzle."""
        return self

    def configured(self, puzzle: P, options: Options, /) -> P:
        """The puzzle as `own_options` change it."""
        return puzzle

    def question(self, puzzle: P, question: Question, options: Options, /) -> Question:
        """The question with what `own_options` add to it. Raises `Unsupported` if it cannot be answered."""
        return question

    def as_json(self, puzzle: P, value: Any, /) -> Any:
        """A whole or partial solution that a program hands in, as `from_json` takes it."""
        return jsonable(value)

    def from_text(self, puzzle: P, text: str, /) -> S:
        """A solution as `draw` prints it, or as people write one."""
        raise PuzzleError(f"write a {self.solution_noun} of this {self.noun} as JSON, as --json prints it")

    def part_from_text(self, puzzle: P, text: str, /) -> S:
        """The same for a partial solution, where what the text leaves blank may mean something else."""
        return self.from_text(puzzle, text)

    def as_given(self, puzzle: P, solution: S, /) -> S:
        """A partial solution, less whatever a completion is free to change."""
        return solution

    def partial_fault(self, puzzle: P, solution: S, /) -> str | None:
        """The first rule that a partial solution has already broken, where that is quick to see."""
        return None

    def printed_fault(
        self, puzzle: P, solution: S, printed: Mapping[str, Any] | str, question: Question, /
    ) -> str | None:
        """A fault in anything else that came with a solution, in its JSON object or its text."""
        return None

    def completes(self, puzzle: P, solution: S, given: S, /) -> bool:
        encoding = self.encode(puzzle, Question())
        return set(encoding.true_variables(given)) <= set(encoding.true_variables(solution))

    def obstacle(self, puzzle: P, /) -> Obstacle | None:
        """Why there is no solution, if a cheap test shows it."""
        return None

    def unmet_demands(self, puzzle: P, question: Question, run: Run, /) -> list[str]:
        """After a search has found nothing: the demands of `own_options` that may be why, in words."""
        return []

    def likely_typo(self, puzzle: P, run: Run, /) -> str | None:
        """For a puzzle with no solution, a small change that gives it one."""
        return None

    def watched(self, encoding: Encoding[S], /) -> Iterable[int]:
        """The variables that `forced` needs to know about."""
        return encoding.model.flat.answer_variables

    def forced(self, puzzle: P, encoding: Encoding[S], shared: Set[int], /) -> Forced:
        """Put the literals that all solutions share in the puzzle's terms: by default, a partial solution."""
        part = encoding.decode(encoding.model.flat.assignment(literal for literal in shared if literal > 0))
        return Forced(part.to_json(), self.draw(puzzle, part), self.picture(puzzle, part))

    def clue_sets(self, puzzle: P, encoding: Encoding[S], /) -> list[list[Clue]]:
        """The clues for `conflict`. A set is tried only if the one before it is blameless."""
        clues = dict.fromkeys(encoding.model.flat.clues.values())
        return [[clue for clue in clues if clue.given], [clue for clue in clues if not clue.given]]

    def unprovable(self, question: Question, /) -> str | None:
        """Why no certificate can speak of this question."""
        return None

    def draw(self, puzzle: P, solution: S | None, /) -> Text:
        """For the terminal."""
        if solution is not None:
            return Text(json.dumps(solution.to_json()))
        _extension, text = self.write(puzzle)
        return Text(text.rstrip())

    def printed(self, puzzle: P, solution: S, /) -> str | Text:
        """As `draw`. A drawing with no styles may be a plain string, which is quicker to make."""
        return self.draw(puzzle, solution)

    def picture(self, puzzle: P, solution: S | None, /) -> Picture:
        return text_picture(self.draw(puzzle, solution).plain)

    def is_flat(self, puzzle: P, /) -> bool:
        """Whether it can be solved on paper."""
        return True

    def instructions(self, puzzle: P, /) -> tuple[str, str]:
        """What a booklet calls this kind of puzzle, and its rules in a few sentences."""
        return self.noun, ""

    def solutions_in_words(self, number: int, symmetry: str | None = None) -> str:
        return plural(number, self.solution_noun, re.sub("y$", "ie", self.solution_noun) + "s")

    def cost_in_words(self, cost: int) -> str:
        return plural(cost, self.cost_noun or "step")

    def refusal(self, what: str) -> Unsupported:
        return Unsupported(f"{what} does not apply to this {self.noun}")
