"""What `export` hands to a format that is a family's own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from solvers.engines.search import Question
    from solvers.runtime.run import Run

Files = Mapping[Path, str | bytes]


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    """The ability `to-FORMAT` is called as `(puzzle, request)`. It returns `Files`, which `export` writes.

    `solution` is the one that the user gave, checked. `find_solution` gives that one, or else searches,
    and gives None if there is none. `cell_size` and `clearance` are None unless the user set them.
    """

    output: Path
    question: Question
    run: Run
    solution: Any
    find_solution: Callable[[], Any]
    cell_size: float | None = None
    clearance: float | None = None
    assembled: bool = False
