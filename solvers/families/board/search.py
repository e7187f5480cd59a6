"""Which engine searches a board."""

from collections.abc import Iterator

from encoders.board import encode
from puzzles.board import Board, Plan
from puzzles.errors import PuzzleError
from solvers.core.engines import model_search
from solvers.core.search import Question, Search
from solvers.families.board.deepening import Deepening
from solvers.families.board.native import Native
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run


def open_search(board: Board, question: Question, run: Run) -> Search[Plan]:
    """`auto` is `native`."""
    if (engine := run.options.engine) in ("sat", "cpsat"):
        return Planning(board, question, run, engine)

    return Native(board, question, run)


class Planning(Deepening):
    """Each length has a model of its own, since the fewer moves are spare, the less each tile can reach."""

    def __init__(self, board: Board, question: Question, run: Run, engine: str) -> None:
        super().__init__(board, question, run)
        self.engine = engine

    def plans(self, length: int) -> Iterator[Plan]:
        return self._search(length).solutions()

    def one_plan(self, length: int) -> Plan | None:
        return self._search(length).first()

    def count_plans(self, length: int) -> int:
        return self._search(length).count()

    def _search(self, length: int) -> Search[Plan]:
        self.run.budget.report(f"Trying plans of {length} moves", 0)
        try:
            with self.run.timing("encode_seconds"):
                encoding = encode(self.board, length, self.given, check=self.run.budget.check)
        except PuzzleError as too_large:
            raise Stopped(f"{too_large}; try --engine native") from None
        # The model allows shorter plans too. Here every move is made.
        model = encoding.model
        for _, moving in model.objective or ():
            model.clause([model.literal(moving)])
        model.objective = None
        return model_search(encoding, self.engine, self.run)
