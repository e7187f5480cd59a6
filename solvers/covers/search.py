"""An exact cover problem on the engine that was asked for."""

from __future__ import annotations

from puzzles.cover import Cover, ExactCover
from solvers.engines.search import Question, Search
from solvers.runtime.run import Run


def open_search(cover: ExactCover, question: Question, run: Run) -> Search[Cover]:
    if run.options.engine in ("sat", "cpsat"):
        from encoders.cover import encode
        from solvers.engines.models import model_search

        with run.timing("encode_seconds"):
            encoding = encode(cover, question.given)
        return model_search(encoding, run.options.engine, run)
    from solvers.covers.native import NativeCovers

    return NativeCovers(cover, question, run)
