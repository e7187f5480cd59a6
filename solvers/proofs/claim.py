"""What a certificate claims, and `claim.json`."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, fields
from typing import Any

from constraints.cnf import Cut
from solvers.proofs.rejection import Rejected

FORMAT = "puzzleproof-certificate"
KINDS = ("unique", "unique-optimal", "optimal", "solvable", "unsolvable")

_TYPES: dict[str, type] = {
    "version": int,
    "puzzle": str,
    "claim": str,
    "solution": dict,
    "cost": int,
    "min_cost": int,
    "max_cost": int,
    "given": dict,
    "symmetry": str,
    "argument": dict,
    "cuts": list,
}


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Each field is a key of the file. The claim is about the solutions that complete `given` and cost from
    `min_cost` to `max_cost`, as `symmetry` counts them. `puzzle` names the puzzle's file.
    """

    version: int
    puzzle: str
    claim: str
    solution: Any = None
    cost: int | None = None
    min_cost: int | None = None
    max_cost: int | None = None
    given: Any = None
    symmetry: str | None = None
    argument: dict[str, str] | None = None
    cuts: tuple[Cut, ...] = ()

    def text(self) -> str:
        """One key a line. A key that says nothing is left out, but for `solution`."""
        content = {"format": FORMAT} | {key.name: getattr(self, key.name) for key in fields(self)}
        content["cuts"] = [cut._asdict() for cut in self.cuts] or None
        lines = [
            f' "{key}": {json.dumps(value)}'
            for key, value in content.items()
            if value is not None or key == "solution"
        ]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> Claim:
        stated = {key: value for key, value in content.items() if key != "format" and value is not None}
        for key, value in stated.items():
            if key not in _TYPES:
                raise Rejected(f"claim.json has an unknown key, {key!r}")
            if type(value) is not _TYPES[key]:
                raise Rejected(f"{key!r} has the wrong form in claim.json")
        if stated.get("claim") not in KINDS:
            raise Rejected(f"the claim must be one of {', '.join(KINDS)}")
        if not re.fullmatch(r"puzzle\.[a-z]+", stated.get("puzzle", "")):
            raise Rejected("claim.json must name the puzzle's file, as puzzle.<extension>")
        stated["cuts"] = tuple(map(_cut, stated.get("cuts", ())))
        return cls(**stated)


def _cut(entry: Any) -> Cut:
    match entry:
        case {"circuit": int(circuit), "inside": list(inside), "outside": int(outside)}:
            if all(type(node) is int for node in inside):
                return Cut(circuit, tuple(inside), outside)
    raise Rejected("each cut in claim.json needs a circuit, the nodes inside it, and a node outside")
