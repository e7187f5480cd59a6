"""What every puzzle that is declared as a planning problem gets for that: engines, models and hints."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, Protocol, TypeVar

from constraints.plans import Moves
from encoders.encoding import Encoding
from encoders.planning import Declaration, encode
from puzzles.errors import PuzzleError, Unsupported, attempt
from puzzles.solution import Solution
from puzzles.wording import plural
from solvers.core.family import Family, P
from solvers.core.hints import Attempt
from solvers.core.search import ANY_COST, Bounds, Costs, Question, Search
from solvers.families import planning as engines
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class Sequential(Solution, Protocol):
    @property
    def moves(self) -> Sequence[Any]: ...


S = TypeVar("S", bound=Sequential)
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Entry(Protocol[T_co]):
    """A puzzle of a collection that is not yet checked."""

    def read(self) -> T_co: ...


class Declared(Family[P, S]):
    solution_noun = "plan"
    cost_noun = "move"
    cheapest_name = "the shortest"
    cheapest_by_default = True
    has_fixed_parts = False

    @abstractmethod
    def declare(self, puzzle: P, /) -> Declaration[P, S]: ...

    @abstractmethod
    def plan_of(self, puzzle: P, moves: Sequence[Any], /) -> S:
        """The whole or partial solution that makes these moves."""

    def instruction(self, move: Any, /) -> str:
        """A hint's sentence."""
        return f"Choose {move}."

    def completes(self, puzzle: P, plan: S, given: S) -> bool:
        return plan.moves[: len(given.moves)] == given.moves

    def attempt(self, puzzle: P, started: S) -> Attempt[P, S, Any]:
        return _StartedPlan(self, puzzle, started)

    def encode(self, puzzle: P, question: Question) -> Encoding[S]:
        if question.costs.high is None:
            raise Unsupported(
                "a model of plans needs a horizon; add --max-cost N for plans of at most N moves"
            )
        declared = self.declare(puzzle)
        plans = encode(declared.problem, question.costs.high, _given(declared, question))
        return Encoding(
            plans.model,
            lambda values: declared.decode(plans.decode(values)),
            lambda solution: plans.answer(declared.moves_of(solution)),
        )

    def search(self, puzzle: P, question: Question, run: Run) -> Search[S]:
        declared = self.declare(puzzle)
        return _Decoded(
            engines.open_search(declared.problem, _given(declared, question), run), declared.decode
        )


def read_collection(entries: Sequence[Entry[T]], problem: int | None) -> list[T | PuzzleError]:
    """Every puzzle, or the one that --problem names. A bad one is an error in its place, unless all are."""
    puzzles = [attempt(entry.read) for entry in _chosen(entries, problem)]
    errors = [each for each in puzzles if isinstance(each, PuzzleError)]
    if len(errors) == len(puzzles):
        raise errors[0]
    return puzzles


def _chosen(entries: Sequence[T], problem: int | None) -> Sequence[T]:
    if problem is None:
        return entries
    if not 1 <= problem <= len(entries):
        raise PuzzleError(f"there is no --problem {problem}: this holds {plural(len(entries), 'puzzle')}")
    return [entries[problem - 1]]


def _given(declared: Declaration[P, S], question: Question) -> Moves:
    return Moves(()) if question.given is None else declared.moves_of(question.given)


class _StartedPlan(Attempt[P, S, Any]):
    step_noun = "move"

    def __init__(self, family: Declared[P, S], puzzle: P, started: S) -> None:
        self._family = family
        super().__init__(puzzle, started)

    def steps_of(self, solution: S) -> Sequence[Any]:
        return solution.moves

    def made_of(self, steps: Sequence[Any]) -> S:
        return self._family.plan_of(self.puzzle, steps)

    def name(self, step: Any) -> str:
        return str(step)

    def instruction(self, kept: Sequence[Any], step: Any, budget: Budget) -> str:
        return self._family.instruction(step)


class _Decoded(Search[S]):
    def __init__(self, plans: Search[Moves], decode: Callable[[Moves], S]) -> None:
        self.engine = plans.engine
        self._plans, self._decode = plans, decode

    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        with closing(self._plans.solutions(costs)) as plans:
            yield from map(self._decode, plans)

    def first(self, costs: Costs = ANY_COST) -> S | None:
        with closing(self.improve(costs)) as steps:
            return next((bounds.best for bounds in steps if bounds.best is not None), None)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[S]]:
        with closing(self._plans.improve(costs)) as steps:
            for bounds in steps:
                yield Bounds(None if bounds.best is None else self._decode(bounds.best), bounds.lower_bound)

    def count(self, costs: Costs = ANY_COST) -> int:
        return sum(self.histogram(costs).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return self._plans.histogram(costs)
