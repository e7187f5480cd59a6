"""Plans for sliding blocks, as JSON and as people write them."""

import re
from typing import Any

from puzzles.blocks.values import Blocks, Slide, Slides
from puzzles.cells import WAYS
from puzzles.errors import PuzzleError
from puzzles.reading.text import fold, numbered_lines

NO_MOVES = "No move is needed."
_NUMBERING = re.compile(r"(?:^|(?<=\s))[0-9]+\.(?=\s)")
_IN_WORDS = re.compile(r"(\w)((?:\s*(?i:up|down|left|right)(?:\s*[0-9]{1,6})?)+)")
_ALONG_LANE = re.compile(r"(\w)([+-][0-9]{1,6})")
_FORM = "write a move like 'B down 2' or 'G up 1 left 1', one a line or with commas between"


def from_json(puzzle: Blocks, data: Any) -> Slides:
    moves = data.get("moves") if isinstance(data, dict) else data
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise PuzzleError('write a plan as {"moves": ["B down 2", ...]}')
    return Slides(tuple(_slide(puzzle, move.strip(), None) for move in moves))


def from_text(puzzle: Blocks, text: str) -> Slides:
    """The moves may be numbered, and may stand under the pictures that `draw` prints."""
    drawn = {f"{row} {goal}" for row, goal in zip(puzzle.rows, puzzle.goal, strict=True)}
    moves = []
    for number, line in numbered_lines(fold(text)):
        if " ".join(line.split()) in (*drawn, "Start Goal", NO_MOVES):
            continue
        for part in re.split("[,;]", _NUMBERING.sub(",", line)):
            words = part.split()
            written = words if all(map(_ALONG_LANE.fullmatch, words)) else [part.strip()]
            moves += [_slide(puzzle, each, number) for each in written]
    return Slides(tuple(moves))


def _slide(puzzle: Blocks, text: str, line: int | None) -> Slide:
    """`A+2` is two cells right for a block that lies along a row, and two down for one in a column."""
    along = _ALONG_LANE.fullmatch(text)
    if along and along[1] in puzzle.blocks:
        cells = puzzle.blocks[along[1]]
        rows, columns = (len(set(each)) for each in zip(*cells, strict=True))
        if rows != columns:
            distance = int(along[2])
            return Slide(along[1], distance, 0) if rows > columns else Slide(along[1], 0, distance)
    if not (words := _IN_WORDS.fullmatch(text)):
        raise PuzzleError(f"{text[:40]!r} is no move; {_FORM}", line)
    down = right = 0
    for way, distance in re.findall(r"(up|down|left|right)\s*([0-9]*)", words[2].lower()):
        down += WAYS[way][0] * int(distance or 1)
        right += WAYS[way][1] * int(distance or 1)
    return Slide(words[1], down, right)
