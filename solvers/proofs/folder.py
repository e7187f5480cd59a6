"""A certificate's folder: what it holds, and writing it whole or not at all."""

from __future__ import annotations

import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from puzzles.errors import PuzzleError
from solvers.proofs.claim import FORMAT
from solvers.runtime.files import rename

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
def drafting(folder: Path, puzzle_file: str) -> Iterator[Path]:
    """An empty folder whose files take their places in `folder` only once the block has ended well."""
    try:
        merging = folder.exists()
        draft = (folder if merging else folder.parent) / f".{secrets.token_hex(6)}.part"
        draft.mkdir(parents=True)
        try:
            yield draft
            if not merging:
                rename(draft, folder)
                return
            # The claim goes first and comes back last, so a mix of two certificates is never taken for one.
            for path in replaceable_files(folder, puzzle_file):
                path.unlink()
            for path in sorted(draft.iterdir(), key=lambda path: path.name == CLAIM):
                rename(path, folder / path.name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise PuzzleError(f"cannot write: {error.strerror or error}", file=str(folder)) from error
