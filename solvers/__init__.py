"""puzzleproof's verbs. Each takes a puzzle, a path or an example's name, and returns a result."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"

# Each name is imported when it is first used, so that `--help` and input errors are instant.
_HOMES = {
    "solve": "solvers.verbs.solve",
    "all_solutions": "solvers.verbs.listing",
    "count": "solvers.verbs.count",
    "unique": "solvers.verbs.unique",
    "check": "solvers.verbs.check",
    "verify": "solvers.verbs.verify",
    "disassemble": "solvers.verbs.disassemble",
    "hint": "solvers.verbs.hint",
    "export": "solvers.verbs.export",
    "decode": "solvers.verbs.decode",
    "view": "solvers.verbs.view",
    "generate_garden": "solvers.verbs.generate_garden",
    "generate_sliding": "solvers.verbs.generate_sliding",
    "generate_interlocking": "solvers.verbs.generate_interlocking",
    "survey": "solvers.verbs.survey",
    "examples": "solvers.verbs.examples",
    "load": "solvers.loading",
    "load_all": "solvers.loading",
    "loads": "solvers.loading",
    "each": "solvers.batch",
    "Result": "solvers.results",
    "Interrupted": "solvers.results",
    "EngineFault": "solvers.inquiry",
    "Stopped": "solvers.runtime.budget",
    "Progress": "solvers.runtime.budget",
    "PuzzleError": "puzzles.errors",
    "PuzzleWarning": "puzzles.errors",
    "Unsupported": "puzzles.errors",
}
# `all` is left out, so that a star import does not hide Python's own.
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from puzzles.errors import PuzzleError as PuzzleError
    from puzzles.errors import PuzzleWarning as PuzzleWarning
    from puzzles.errors import Unsupported as Unsupported
    from solvers.batch import each as each
    from solvers.inquiry import EngineFault as EngineFault
    from solvers.loading import load as load
    from solvers.loading import load_all as load_all
    from solvers.loading import loads as loads
    from solvers.results import Interrupted as Interrupted
    from solvers.results import Result as Result
    from solvers.runtime.budget import Progress as Progress
    from solvers.runtime.budget import Stopped as Stopped
    from solvers.verbs.check import check as check
    from solvers.verbs.count import count as count
    from solvers.verbs.decode import decode as decode
    from solvers.verbs.disassemble import disassemble as disassemble
    from solvers.verbs.examples import examples as examples
    from solvers.verbs.export import export as export
    from solvers.verbs.generate_garden import generate_garden as generate_garden
    from solvers.verbs.generate_interlocking import generate_interlocking as generate_interlocking
    from solvers.verbs.generate_sliding import generate_sliding as generate_sliding
    from solvers.verbs.hint import hint as hint
    from solvers.verbs.listing import all_solutions as all_solutions
    from solvers.verbs.solve import solve as solve
    from solvers.verbs.survey import survey as survey
    from solvers.verbs.unique import unique as unique
    from solvers.verbs.verify import verify as verify
    from solvers.verbs.view import view as view

    all = all_solutions
else:

    def __getattr__(name: str) -> Any:
        name = "all_solutions" if name == "all" else name
        if name not in _HOMES:
            raise AttributeError(f"module 'solvers' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return ["all", *_HOMES]
