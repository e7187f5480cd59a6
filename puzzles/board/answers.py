"""Plans from JSON and from text. Whether they obey the rules is for `rules` to say."""

import difflib
import re
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from puzzles.board.tiles import read_tiles
from puzzles.board.values import Board, Plan
from puzzles.errors import PuzzleError, unknown, warn
from puzzles.reading.text import Line, fold, numbered_lines

NO_MOVES = "No moves to make."
_DIRECTIONS = ("up", "down", "left", "right")
_STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
_ARROWS = str.maketrans("↑↓←→", "udlr")
_WAY = "up|down|left|right|[udlr↑↓←→]"
_WAYS_ALONE = re.compile(rf"(?:(?P<mover>tiles?|blank)\s*[:=]\s*)?(?P<ways>(?:(?:{_WAY})[\s,;]*)++)")
_LABEL = re.compile(r"^(?:moves\s*[:=]|[0-9]+[.):](?=\s))\s*")
_MOVE = re.compile(r"(?<![0-9])([0-9]{1,9})\s*([a-z]+)")
_MOVE_AMONG_WORDS = re.compile(r"[0-9] (?:up|down|left|right)\b")


class _Move(NamedTuple):
    line: int
    tile: int
    direction: str


def direction(board: Board, cell: int, blank: int) -> str:
    """Which way the tile in `cell` slides."""
    if abs(cell - blank) == board.columns:
        return "up" if blank < cell else "down"
    return "left" if blank < cell else "right"


def from_json(board: Board, data: Any) -> Plan:
    moves = data.get("moves") if isinstance(data, dict) else data
    if not isinstance(moves, list | tuple) or any(type(tile) is not int for tile in moves):
        raise PuzzleError('a plan is {"moves": [tile, ...]}, with the number of each tile that slides')
    return Plan(tuple(moves))


def from_text(board: Board, text: str) -> Plan:
    """Moves such as `5 left`, among whatever else `solve` prints, or a bare list of tiles."""
    folded = (Line(number, fold(line).strip().lower()) for number, line in numbered_lines(text))
    lines = [Line(number, _LABEL.sub("", line)) for number, line in folded if not line.startswith(";")]
    if any(line.text == NO_MOVES.lower() for line in lines):
        return Plan(())
    if ways := _WAYS_ALONE.fullmatch(" ".join(line.text for line in lines).strip()):
        letters = [way[0] for way in re.findall(_WAY, ways["ways"].translate(_ARROWS))]
        return _from_ways(board, letters, ways["mover"])
    moves = [move for line in lines if _holds_moves(line.text) for move in _moves(line)]
    if not moves:
        return Plan(tuple(tile for line in lines for tile in _bare_tiles(line)))
    _require_directions(board, moves)
    return Plan(tuple(move.tile for move in moves))


def _from_ways(board: Board, ways: list[str], mover: str | None) -> Plan:
    """Read bare directions, which may be those of the tiles or of the blank.

    Unless `mover` says which, we take the reading that reaches the goal, or else the only legal one.
    """
    readings = {}
    for who, sign in (("the blank", 1), ("the tiles", -1)):
        if mover is None or mover in who:
            reading = _blank_stepped(board, ways, sign)
            if reading is not None:
                readings[who] = reading
    solving = {who: plan for who, plan in readings.items() if board.after(plan.moves).tiles == board.goal}
    readings = solving or readings
    if not readings:
        raise PuzzleError(
            "these directions lead off the board; write each move as a tile and a way, as in 5 left"
        )
    if len(readings) > 1:
        raise PuzzleError(
            "these directions could be the tiles' or the blank's; write 'tiles:' or 'blank:' first"
        )
    ((who, plan),) = readings.items()
    if mover is None:
        warn(f"the directions are read as moves of {who}")
    return plan


def _blank_stepped(board: Board, ways: list[str], sign: int) -> Plan | None:
    """The plan in which the blank goes these ways, or the opposite if `sign` is -1.

    None if it leaves the board.
    """
    trail = [board.blank]
    for way in ways:
        row, column = divmod(trail[-1], board.columns)
        row, column = row + sign * _STEPS[way][0], column + sign * _STEPS[way][1]
        if not (0 <= row < board.rows and 0 <= column < board.columns):
            return None
        trail.append(row * board.columns + column)
    return board.follow(trail)


def _holds_moves(text: str) -> bool:
    first = _MOVE.match(text)
    if first is None:
        return bool(_MOVE_AMONG_WORDS.search(text))
    word = first[2][:20]
    return word in _DIRECTIONS or bool(difflib.get_close_matches(word, _DIRECTIONS, cutoff=0.75))


def _moves(line: Line) -> list[_Move]:
    moves = [_Move(line.number, int(tile), way) for tile, way in _MOVE.findall(line.text)]
    for move in moves:
        if move.direction not in _DIRECTIONS:
            raise unknown("direction", move.direction, _DIRECTIONS, line.number)
    if rest := re.search(r"\w+", _MOVE.sub(" ", line.text)):
        raise PuzzleError(
            f"{rest[0][:20]!r} is not a move; write a tile and a way, as in 5 left", line.number
        )
    return moves


def _bare_tiles(line: Line) -> list[int]:
    try:
        return read_tiles(line.text, line.number)
    except PuzzleError:
        advice = "write the tiles that slide, as in 5 8 7, or with their ways, as in 5 left, 8 up"
        raise PuzzleError(f"{line.text[:30]!r} is not a list of moves; {advice}", line.number) from None


def _require_directions(board: Board, moves: list[_Move]) -> None:
    """Check each move's direction now, since a plan keeps only the tiles. Stop at the first illegal move."""
    tiles = [move.tile for move in moves]
    trail = board.trail(takewhile(lambda tile: tile in board.cells, tiles))
    for move, (blank, cell) in zip(moves, pairwise(trail), strict=False):
        if cell not in board.neighbours[blank]:
            return
        if (way := direction(board, cell, blank)) != move.direction:
            raise PuzzleError(f"tile {move.tile} can slide only {way} here, not {move.direction}", move.line)
