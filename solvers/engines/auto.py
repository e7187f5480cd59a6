"""What `auto` does with a model.

The native engine first glances at a dense model, which is one with `all_different`, no graph and few clauses.
Then a general engine begins, `sat` or `cpsat`, so that a hard model has the help of learning. The native
engine gets turns as the evidence grows that it would do better: a count that is meeting solution after
solution, a search that has run for longer than a sweep could, or a dense model whose tree it is getting
through.

Turns go by the clock, and results should not. So the native engine gives only what is certain to be the same
on any engine: a count, a least cost, or the only solution. It chooses among solutions only once the general
engine has kept the user waiting. A long listing changes engine at a fixed place.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from constraints.flat import FlatModel
from constraints.kinds import AllDifferent, AnyOf, Clause, Connected, DisjointPaths, Graph, Partition
from constraints.lowering.integers import diagram_arcs
from constraints.terms import LARGEST_EXACT, Total
from encoders.encoding import Encoding
from puzzles.errors import Unsupported
from solvers.core.engines import Decoded, model_search
from solvers.core.search import ANY_COST, Bounds, Costs, Question, S, Search
from solvers.engines import native
from solvers.engines.contest import NATIVE_MODULE, Contest, Overtaken
from solvers.engines.native.network import GaveUp
from solvers.engines.turns import hooked
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

if TYPE_CHECKING:
    from solvers.engines.native.search import NativeSearch

T = TypeVar("T")

_MOST_VALUES_FOR_SAT, _MOST_ARCS_FOR_SAT = 100, 2_000
_LISTED_BEFORE_CHANGING = 1000
_MOST_CLAUSES_FOR_AN_INTEGER = 3
# A dense model waits this long for stored kernels. They are compiled only once this process has spent on such
# models a few times what that takes.
_SECONDS_TO_LOAD, _WORTH_COMPILING = 0.2, 3
_seconds_on_dense_models = 0.0


def general_engine(model: FlatModel) -> str:
    """Clauses, small domains and short sums suit SAT. Costs with weights, and all else, suit CP-SAT."""
    if model.heaviest_sum > LARGEST_EXACT:
        return "sat"
    if any(isinstance(each, Connected | DisjointPaths | Partition) for each in model.constraints):
        return "sat"  # CP-SAT has nothing like its cuts.
    cost = model.cost or Total()
    suits_cpsat = (
        cost.integers
        or any(abs(weight) > 1 for weight, _ in cost.literals)
        or any(len(span.values) > _MOST_VALUES_FOR_SAT for span in model.spans.values())
        or any(diagram_arcs(total) > _MOST_ARCS_FOR_SAT for total in model.totals())
    )
    return "cpsat" if suits_cpsat else "sat"


class AutoSearch(Search[S]):
    """`encode` is called only once the native engine is considered, unless the model `is_at_hand`.

    A family that `has_own_search` is done with a small puzzle sooner than the native engine can be loaded.
    """

    def __init__(
        self,
        encode: Callable[[], Encoding[S]],
        open_general: Callable[[Run], Search[S]],
        question: Question,
        run: Run,
        is_at_hand: bool,
        has_own_search: bool,
    ) -> None:
        self._encode, self._open_general, self._question, self._run = encode, open_general, question, run
        self._is_dense = is_at_hand and _is_dense(encode().model.flat)
        # At most one. The general engine's hook holds this list, since to hold `self` would make a cycle.
        self._contests: list[Contest[S]] = []
        self._glanced: NativeSearch | None = None
        may_load = not has_own_search or _is_worth_loading()
        self._may_glance = self._is_dense and question.aim != "all" and may_load and _is_worth_a_glance()
        self.engine = "native" if self._may_glance else self._general.engine

    def solutions(self, costs: Costs = ANY_COST) -> Stream[S]:
        if self._question.aim == "all":
            yield from self._listing(costs)
            return

        def first_two(search: Search[S]) -> list[S]:
            with closing(search.solutions(costs)) as solutions:
                return list(islice(solutions, 2))

        def is_all(found: list[S]) -> bool:
            return len(found) < 2

        listed = set[S]()
        try:
            several = self._glance(first_two, is_all)
            with (
                self._contested(first_two, is_all) as contest,
                closing(self._general.solutions(costs)) as own,
            ):
                if several:
                    contest.fall_back_on(several)
                elif self._is_dense:
                    contest.share_the_search(self._glanced)
                for solution in own:
                    listed.add(solution)
                    with contest.paused():
                        yield solution
        except Overtaken as overtaken:
            yield from (solution for solution in overtaken.answer if solution not in listed)
            if not is_all(overtaken.answer):
                listed.update(overtaken.answer)
                with closing(model_search(self._encode(), "native", self._run).solutions(costs)) as rest:
                    yield from (solution for solution in rest if solution not in listed)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[S]]:
        is_shown = self._question.aim == "best"
        best: S | None = None

        def cheapest(search: Search[S]) -> S | None:
            return next(
                (step.best for step in reversed(list(search.improve(costs))) if step.best is not None), None
            )

        def is_certain(found: S | None) -> bool:
            return not is_shown or found is None or (best is not None and best.cost == found.cost)

        if self._is_dense and self._encode().model.flat.cost is None:
            yield from super().improve(costs)
            return
        try:
            with (
                self._contested(cheapest, is_certain) as contest,
                closing(self._general.improve(costs)) as steps,
            ):
                for step in steps:
                    best = best if step.best is None else step.best
                    with contest.paused():
                        yield step
        except Overtaken as overtaken:
            if overtaken.answer is not None:
                cost = overtaken.answer.cost
                yield Bounds(best if best is not None and best.cost == cost else overtaken.answer, cost)

    def count(self, costs: Costs = ANY_COST) -> int:
        return sum(self._tallies(costs, lambda search: {0: search.count(costs)}).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return self._tallies(costs, lambda search: search.histogram(costs))

    def _tallies(self, costs: Costs, ask: Callable[[Search[S]], dict[int, int]]) -> dict[int, int]:
        found = Counter[int]()
        try:
            self._glance(ask)
            with self._contested(ask) as contest, closing(self._general.solutions(costs)) as solutions:
                for solution in solutions:
                    found[solution.cost or 0] += 1
                    contest.solutions += 1
                    contest.check()
        except Overtaken as overtaken:
            return dict(overtaken.answer)
        return dict(found)

    def _listing(self, costs: Costs) -> Stream[S]:
        """A general engine slows down with each solution that it must rule out."""
        listed = set[S]()
        with closing(self._general.solutions(costs)) as solutions:
            for solution in islice(solutions, _LISTED_BEFORE_CHANGING):
                listed.add(solution)
                yield solution
            if len(listed) < _LISTED_BEFORE_CHANGING:
                return
            with suppress(Unsupported, GaveUp):
                encoding = self._encode()
                search = native.search.NativeSearch(encoding.model.flat, self._run).for_listing(costs)
                with closing(Decoded(search, encoding.decode).solutions(costs)) as others:
                    for solution in others:
                        if solution not in listed:
                            self._credit("native")
                            listed.add(solution)
                            yield solution
                return
            yield from (solution for solution in solutions if solution not in listed)

    def _glance(
        self, ask: Callable[[Search[S]], T], is_certain: Callable[[T], bool] = lambda _: True
    ) -> T | None:
        """A short search on bit masks often settles a dense model sooner than its clauses can be made.

        It returns an answer that the general engine might not give, and raises `Overtaken` with any other.
        """
        answer = None
        if self._may_glance:
            with suppress(Unsupported, GaveUp):
                encoding = self._encode()
                self._glanced = native.search.NativeSearch(encoding.model.flat, self._run)
                if is_certain(answer := ask(Decoded(self._glanced.glance(), encoding.decode))):
                    raise Overtaken(answer)
            self._run.stats.pop("method", None)
        return answer

    @cached_property
    def _general(self) -> Search[S]:
        started = time.monotonic()
        search = self._open_general(hooked(self._run, self._run.budget, partial(_check, self._contests)))
        self._charge(time.monotonic() - started)
        self._credit(search.engine)
        return search

    @contextmanager
    def _contested(
        self, ask: Callable[[Search[S]], T], is_certain: Callable[[T], bool] = lambda _: True
    ) -> Iterator[Contest[S]]:
        contest = Contest(self._encode, ask, is_certain, self._run)
        self._contests[:] = [contest]
        try:
            yield contest
        except Overtaken:
            self._credit("native")
            raise
        finally:
            self._contests.clear()
            self._charge(contest.general_seconds)
            contest.close()

    def _credit(self, engine: str) -> None:
        self.engine = self._run.heading["engine"] = engine

    def _charge(self, seconds: float) -> None:
        global _seconds_on_dense_models
        if self._is_dense:
            _seconds_on_dense_models += seconds


def _check(contests: Sequence[Contest[S]]) -> None:
    for contest in contests:
        contest.check()


def _is_dense(model: FlatModel) -> bool:
    if not model.spans:
        return False
    kinds = Counter(map(type, model.constraints))
    if AllDifferent not in kinds or any(issubclass(kind, Graph) for kind in kinds):
        return False
    # A clause of one literal only narrows a domain.
    clauses = sum(type(each) is Clause and len(each.literals) > 1 for each in model.constraints)
    return clauses + kinds[AnyOf] <= _MOST_CLAUSES_FOR_AN_INTEGER * len(model.spans)


def are_masks_at_hand() -> bool:
    """Whether a family with its own search should first try a dense model on bit masks."""
    return _is_worth_loading() and _is_worth_a_glance()


def _is_worth_loading() -> bool:
    return NATIVE_MODULE in sys.modules or Run.is_one_of_many or _seconds_on_dense_models > _SECONDS_TO_LOAD


def _is_worth_a_glance() -> bool:
    """Whether the search on bit masks is compiled already, or would have paid for its compiling by now."""
    return native.search.readied_within(max(_SECONDS_TO_LOAD, _seconds_on_dense_models / _WORTH_COMPILING))
