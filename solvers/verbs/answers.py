"""Whole and partial solutions that a user hands in: values, parsed JSON, or files of JSON or text."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from puzzles.errors import PuzzleError
from puzzles.reading.text import decode, numbered_lines
from solvers.core.family import Family
from solvers.families import family_of
from solvers.runtime.files import blaming, read_bytes


class Answer(NamedTuple):
    """A solution, not yet checked, with the JSON object or the text that it came in."""

    solution: Any
    printed: Mapping[str, Any] | str


def read_solution(puzzle: Any, source: object) -> Any:
    """The first solution in `source`, which may be partial. It is not yet checked."""
    return read_answers(puzzle, source, partial=True)[0].solution


def read_answers(puzzle: Any, source: object, *, partial: bool = False) -> list[Answer]:
    """The solutions in a path, "-", a solution, a verb's result, or parsed JSON. There is at least one."""
    family = family_of(puzzle)
    if not isinstance(source, str | os.PathLike):
        return _from_records(puzzle, [family.as_json(puzzle, source)])
    if isinstance(source, str) and _is_inline(source, family):
        return [Answer(family.from_text(puzzle, source), source)]
    with blaming(os.fsdecode(source)):
        lines = [line.text for line in numbered_lines(decode(read_bytes(source)))]
        text = "\n".join(lines)
        if not text.lstrip().startswith(("{", "[")):
            read = family.part_from_text if partial else family.from_text
            return [Answer(read(puzzle, text), text)]
        return _from_records(puzzle, list(records(text)))


def _is_inline(source: str, family: Family[Any, Any]) -> bool:
    pattern = family.inline_solution
    return bool(pattern and pattern.fullmatch(source)) and not os.path.exists(source)  # noqa: PTH110


def file_of(source: object) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def records(text: str) -> Iterator[Any]:
    """Each of the JSON values that follow one another in `text`."""
    decoder = json.JSONDecoder()
    position = 0
    while True:
        while position < len(text) and text[position].isspace():
            position += 1
        if position == len(text):
            return
        try:
            record, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply, or a number is too long")
            raise PuzzleError(f"this is not JSON: {cause}", getattr(error, "lineno", None)) from None
        yield record


def _from_records(puzzle: Any, parsed: list[Any]) -> list[Answer]:
    family = family_of(puzzle)
    answers = [
        Answer(family.from_json(puzzle, data), record if isinstance(record, dict) else {})
        for record in parsed
        for data in solutions_in(record)
    ]
    if not answers:
        raise PuzzleError("there is no solution in this result")
    return answers


def solutions_in(record: object) -> list[Any]:
    """The solutions in a JSON value, which is a verb's result or else a solution itself."""
    if not isinstance(record, dict):
        return [record]
    if isinstance(record.get("solutions"), list):
        return list(record["solutions"])
    if record.get("solution") is not None:
        return [record["solution"]]
    is_result = "status" in record or "solution" in record
    return [] if is_result else [record]
