"""Which engine searches a board."""

from collections.abc import Iterator
from functools import partial

from encoders.board import encode
from encoders.growing_board import GrowingBoard
from puzzles.board import Board, Plan
from puzzles.errors import PuzzleError
from solvers.core.engines import model_search
from solvers.core.search import ANY_COST, Bounds, Costs, Question, Search
from solvers.engines.sat import IncrementalSolver, incremental
from solvers.families.board.deepening import Deepening
from solvers.families.board.guessing import guess
from solvers.families.board.native import Native
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

_FIRST_DETOURS = 9
# Past this, each length gets its own model. That leaves out the places which a tile cannot reach in time, and
# on a large board those are nearly all.
_MOST_PLACES_TO_GROW = 100_000
_CONFLICTS_A_POSITION = 4
# Twice as fast as CaDiCaL on these formulas.
_QUICKEST_SOLVER = "glucose4"


def open_search(board: Board, question: Question, run: Run) -> Search[Plan]:
    """The search on the chosen engine. `auto` means `native`."""
    if run.options.engine in ("sat", "cpsat"):
        return Modelled(board, question, run, run.options.engine)
    return Native(board, question, run)


class Modelled(Deepening):
    """Iterative deepening on a model.

    On `sat`, one incremental solver seeks the shortest plan as the horizon grows. Otherwise each length has
    its own model.
    """

    def __init__(self, board: Board, question: Question, run: Run, engine: str) -> None:
        super().__init__(board, question, run)
        self.engine = engine
        self._growing: tuple[GrowingBoard, IncrementalSolver] | None = None

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Plan]]:
        try:
            yield from super().improve(costs)
        finally:
            self._drop_solver()

    def plans(self, length: int) -> Iterator[Plan]:
        return self._search(length).solutions()

    def one_plan(self, length: int) -> Plan | None:
        if self.engine != "sat" or length * len(self.board.cells) ** 2 > _MOST_PLACES_TO_GROW:
            return self._search(length).first()
        self.run.budget.report(f"Trying plans of {length} moves", 0)
        detours = (length - self.board.manhattan) // 2
        if not self._growing or detours > self._growing[0].most_detours:
            self._drop_solver()
            growing = GrowingBoard(
                self.board, self.given, 2 * detours + _FIRST_DETOURS, self.run.budget.check
            )
            options = self.run.options
            run = self.run if options.solver or options.params else self.run.aside(solver=_QUICKEST_SOLVER)
            run.stats = self.run.stats
            self._growing = growing, incremental(growing.model.flat, run)
        growing, solver = self._growing
        # A solver takes far longer to find a plan than to rule out the length before, so try a beam search
        # first, with a width in proportion to the solver's work so far.
        width = solver.clauses.solver.accum_stats()["conflicts"] // _CONFLICTS_A_POSITION
        if width:
            plan = guess(self.board, self.given, length, width, self.run.budget)
            if plan:
                return plan
        values = solver.after(partial(growing.of_length, length))
        return None if values is None else growing.decode(values)

    def _drop_solver(self) -> None:
        if self._growing:
            self._growing[1].__exit__()
            self._growing = None

    def count_plans(self, length: int) -> int:
        return self._search(length).count()

    def _search(self, length: int) -> Search[Plan]:
        self.run.budget.report(f"Trying plans of {length} moves", 0)
        try:
            with self.run.timing("encode_seconds"):
                encoding = encode(self.board, length, self.given, self.run.budget.check, exact=True)
        except PuzzleError as too_large:
            raise Stopped(f"{too_large}; try --engine native") from None
        return model_search(encoding, self.engine, self.run)
