"""What a certificate claims, and the folder that holds it."""

from __future__ import annotations

import json
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from constraints.cnf import Cut
from puzzles.errors import PuzzleError
from solvers.runtime.files import rename

FORMAT = "puzzleproof-certificate"
VERSION = 3
# The first two versions do not name their release. Only one release wrote each.
_RELEASE_OF_VERSION = {1: "1.0.0", 2: "1.1.0"}
KINDS = ("unique", "unique-optimal", "optimal", "solvable", "unsolvable")

_TYPES: dict[str, type] = {
    "version": int,
    "release": str,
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
    """The content of `claim.json`, with a field for each key.

    The claim is about the solutions that complete `given` and cost from `min_cost` to `max_cost`, as
    `symmetry` counts them. `puzzle` names the puzzle's file. `version` is the format's version, and `release`
    is the puzzleproof that derived the formula.
    """

    version: int
    release: str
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
        """The JSON, one key a line. Keys whose value is None are left out, except `solution`."""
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
        if release := _RELEASE_OF_VERSION.get(content["version"]):
            stated.pop("revision", None)  # Of version 2, where it was always 1.
            stated.setdefault("release", release)
        for key, value in stated.items():
            if key not in _TYPES:
                raise Rejected(f"claim.json has an unknown key, {key!r}")
            if type(value) is not _TYPES[key]:
                raise Rejected(f"{key!r} has the wrong form in claim.json")
        if not re.fullmatch(r"[0-9][0-9a-z.+]{0,39}", stated.get("release", "")):
            raise Rejected("claim.json must name the release that wrote it")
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


class Rejected(Exception):
    """A certificate, or a part of one, does not hold. The message says why."""


CLAIM, FORMULA, PROOF = "claim.json", "formula.cnf", "proof.drat"


def certificates_in(folder: str) -> list[str]:
    """The certificates in a folder of them, as `--proof` writes for several puzzles; or else the folder."""
    if os.path.lexists(Path(folder, CLAIM)):
        return [folder]
    return sorted(str(claim.parent) for claim in Path(folder).glob(f"[!.]*/{CLAIM}")) or [folder]


def read_claim(folder: Path) -> dict[str, Any]:
    """The content of `claim.json`, if the folder is a certificate at all."""
    path = folder / CLAIM
    if not path.is_file():
        cause = f"there is no {CLAIM} here" if folder.exists() else "there is no such folder"
        raise PuzzleError(f"{cause}; name a folder that --proof wrote", file=str(folder))
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise PuzzleError(f"cannot read: {error.strerror}", file=str(path)) from None
    except (ValueError, RecursionError) as error:
        raise PuzzleError("this is not JSON", getattr(error, "lineno", None), str(path)) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise PuzzleError(f'a certificate\'s claim has "format": "{FORMAT}"', file=str(path))
    return content


def replaceable_files(folder: Path, puzzle_file: str) -> list[Path]:
    """The files of an earlier certificate. Refuses a folder where a new one would replace any others."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise PuzzleError("this is a file, but --proof needs a folder", file=str(nearest))
    earlier: list[str] = []
    with suppress(PuzzleError):
        earlier = [CLAIM, FORMULA, PROOF, str(read_claim(folder).get("puzzle"))]
    for name in (CLAIM, FORMULA, PROOF, puzzle_file):
        if (folder / name).exists() and (name not in earlier or (folder / name).is_dir()):
            raise PuzzleError(
                "this is no part of a certificate, and --proof would replace it; choose another folder",
                file=str(folder / name),
            )
    paths = [*folder.glob("puzzle.*"), *(folder / name for name in (FORMULA, PROOF, CLAIM))]
    return [path for path in reversed(paths) if path.name in earlier and path.is_file()]


@contextmanager
def staging(folder: Path, puzzle_file: str) -> Iterator[Path]:
    """Write a certificate atomically: yield an empty folder, whose files move to `folder` on success."""
    try:
        merging = folder.exists()
        temporary = (folder if merging else folder.parent) / f".{secrets.token_hex(6)}.part"
        temporary.mkdir(parents=True)
        try:
            yield temporary
            if not merging:
                rename(temporary, folder)
                return
            # Delete the old claim first and add the new one last, so that a mix of two certificates never
            # looks like one.
            for path in replaceable_files(folder, puzzle_file):
                path.unlink()
            for path in sorted(temporary.iterdir(), key=lambda path: path.name == CLAIM):
                rename(path, folder / path.name)
        finally:
            shutil.rmtree(temporary, ignore_errors=True)
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror or error}", file=str(folder)) from error
