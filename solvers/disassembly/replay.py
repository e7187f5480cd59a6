"""What `check` does with the moves that come with an assembly."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from puzzles.packing.moves import moves_fault, moves_from_json
from puzzles.packing.values import Assembly, Packing
from solvers.disassembly.instructions import read_steps


def printed_fault(packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str) -> str | None:
    """The first rule that is broken by any moves in the JSON object or the text that `assembly` came in."""
    if isinstance(printed, str):
        steps = read_steps(packing, assembly, printed)
        return moves_fault(packing, assembly, steps) if steps else None
    if printed.get("moves") is None:
        return None
    return moves_fault(packing, assembly, moves_from_json(printed["moves"]))
