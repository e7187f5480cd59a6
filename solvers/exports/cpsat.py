"""CP-SAT's own model, a `CpModelProto`."""

from __future__ import annotations

import copy
import tempfile
from pathlib import Path

from constraints import Model
from puzzles.errors import PuzzleError
from solvers.engines.cpsat_model import Translation, require_exact_sums
from solvers.exports.request import ExportRequest


def to_cpsat(model: Model, request: ExportRequest) -> bytes:
    """As text, or in binary for a file named .pb or .bin.

    Only the answer variables have names: their own, or `xv` for variable v.
    """
    require_exact_sums(model)
    named = copy.copy(model)
    named.names = {variable: model.names.get(variable, f"x{variable}") for variable in model.answers}
    translated = Translation(named, request.question.costs, minimise=True).cp
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb" if request.output.suffix in (".pb", ".bin") else "model.txt")
        if not translated.export_to_file(str(path)):
            raise PuzzleError("cannot write: the temporary folder is full", file=folder)
        return path.read_bytes()
