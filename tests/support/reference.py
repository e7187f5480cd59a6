"""The folder of reference puzzles, whose answers come from other programs."""

import json
import os
from pathlib import Path

import pytest

_COLLECTION = "PUZZLEPROOF_PUZZLEKIT"
_MISSING = "PUZZLEPROOF_REFERENCE does not name the folder of reference puzzles"


def _folder():
    name = os.environ.get("PUZZLEPROOF_REFERENCE")
    return Path(name) if name and Path(name).is_dir() else None


def reference(name):
    """The path of a reference file. The test is skipped without the folder."""
    return (_folder() or pytest.skip(_MISSING)) / name


def reference_json(name):
    return json.loads(reference(name).read_text(encoding="utf-8"))


def reference_cases(make, width=1):
    """`make()` as a list of test parameters, `width` a case; without the folder, one case that is skipped."""
    if _folder() is None:
        return [pytest.param(*[None] * width, marks=pytest.mark.skip(reason=_MISSING), id="reference")]
    return list(make())


def published_pencils(genre):
    """Each has a `problem` and a `solution`. They are from the reference folder or the collection."""
    if (folder := _folder()) and (folder / f"pencil/{genre.name}.json").exists():
        return list(reference_json(f"pencil/{genre.name}.json")["puzzles"].values())
    data = os.environ.get(_COLLECTION) or pytest.skip(f"{_COLLECTION} does not name the puzzlekit collection")
    (file,) = Path(data, "assets/data", genre.collection).glob("*_dataset.json")
    return list(json.loads(file.read_text(encoding="utf-8"))["data"].values())
