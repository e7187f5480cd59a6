"""A puzzle as a file's text, and what is lost on the way there and back."""

import re
from pathlib import Path
from typing import Any

import solvers
from puzzles.errors import PuzzleError, held_warnings
from puzzles.packing import Packing
from puzzles.packing.toml_writer import write_packing
from solvers.families import family_of

_WORD = re.compile(r"[^\W\d_]{3,}")
_REMARK = re.compile(r"(^|\s)(;|//)")
_TOML_STRING_OR_REMARK = re.compile(
    r'"""(?:\\.|[^\\])*?"""|\'\'\'.*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|(?P<remark>#[^\n]*)', re.DOTALL
)
# Words that saving may drop from a file without losing anything.
_DEFAULTS = {
    *("genre", "garden", "rule", "plain", "lattice", "square", "count", "flip", "true", "shape", "clues"),
    *("name", "title", "size", "board", "blocks", "lanes", "sokoban"),
}


def written(puzzle: object, name: Path = Path()) -> tuple[str, str]:
    """The extension and the text. A burr stays TOML if its file's name says so."""
    if isinstance(puzzle, Packing) and name.suffix.lower() == ".toml":
        return "toml", write_packing(puzzle)
    return family_of(puzzle).write(puzzle)


def read_back(extension: str, text: str) -> Any:
    """The puzzle that a command would find in the file. Its reader gives the warnings that it would there."""
    return solvers.loads(text, format=extension)


def loss_in_writing(puzzle: Any, extension: str, text: str) -> str | None:
    """How the file would differ from the puzzle, if it would."""
    try:
        with held_warnings():
            again = read_back(extension, text)
    except PuzzleError as error:
        return f"the file could not be opened again: {error.cause}"
    if again != puzzle:
        return f"a .{extension} file cannot hold all of this puzzle, and would open as another"
    if puzzle.name.strip() and again.name.split() != puzzle.name.split():
        return f"a .{extension} file cannot hold this title, which would become {again.name!r}"
    return None


def lines_not_kept(original: str, extension: str, rewritten: str) -> list[str]:
    """The lines of a file with remarks, or with words that are gone once it is read and written."""
    kept = _DEFAULTS.union(_WORD.findall(rewritten.lower()))
    lines = set(rewritten.splitlines())
    remarked = set()
    if extension == "toml":
        remarks = (found for found in _TOML_STRING_OR_REMARK.finditer(original) if found["remark"])
        remarked = {found["remark"].strip() for found in remarks}

    def is_lost(line: str) -> bool:
        has_remark = _REMARK.search(line) or line.rstrip().endswith(tuple(remarked))
        return bool(has_remark) or not kept.issuperset(_WORD.findall(line.lower()))

    return [line.strip() for line in original.splitlines() if line not in lines and is_lost(line)]
