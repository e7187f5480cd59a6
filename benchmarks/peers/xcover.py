"""Exact cover with xcover, from a DLX file that has only primary items."""

from importlib import import_module
from pathlib import Path


def count(path: str) -> int:
    _, *options = (line.split() for line in Path(path).read_text(encoding="utf-8").splitlines())
    return sum(1 for _ in import_module("xcover").covers(options))
