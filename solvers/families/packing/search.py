"""A packing on the engine that was asked for."""

from puzzles.packing import Packing
from solvers.core.search import Question
from solvers.families.packing.assembler import Assembler
from solvers.families.packing.modelled import ModelAssembler
from solvers.families.packing.native import NativeAssembler
from solvers.runtime.run import Run


def open_assembler(packing: Packing, question: Question, run: Run) -> Assembler:
    """The search for assemblies, whether or not they come apart."""
    if run.options.engine in ("sat", "cpsat"):
        return ModelAssembler(packing, question, run, run.options.engine)

    return NativeAssembler(packing, question, run)
