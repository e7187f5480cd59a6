"""A packing on the engine that was asked for."""

from __future__ import annotations

from puzzles.packing import Assembly, Packing
from solvers.engines.search import Question, Search
from solvers.packings.assembler import Assembler
from solvers.runtime.run import Run


def open_search(packing: Packing, question: Question, run: Run) -> Search[Assembly]:
    if question.separable:
        from solvers.disassembly.separable import separable_search

        return separable_search(packing, question, run)
    return open_assembler(packing, question, run)


def open_assembler(packing: Packing, question: Question, run: Run) -> Assembler:
    """The search for assemblies, whether or not they come apart."""
    if run.options.engine in ("sat", "cpsat"):
        from solvers.packings.modelled import ModelAssembler

        return ModelAssembler(packing, question, run, run.options.engine)
    from solvers.packings.native import NativeAssembler

    return NativeAssembler(packing, question, run)
