"""Which engine searches a board."""

from __future__ import annotations

from puzzles.board import Board, Plan
from solvers.engines.search import Question, Search
from solvers.runtime.run import Run


def open_search(board: Board, question: Question, run: Run) -> Search[Plan]:
    """`auto` is `native`."""
    if (engine := run.options.engine) in ("sat", "cpsat"):
        from solvers.boards.planning import Planning

        return Planning(board, question, run, engine)
    from solvers.boards.native import Native

    return Native(board, question, run)
