"""Reading back the moves of a result that was printed as numbered steps or as JSON."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.packing.answers import letters_in
from puzzles.packing.lattice import divided
from puzzles.packing.moves import PLAY, AnyMove, Move, moves_fault, moves_from_json, scaled
from puzzles.packing.steps import told_apart
from puzzles.packing.turn_words import heading
from puzzles.packing.values import Assembly, Packing, require_whole

_NUMBERED = re.compile(r"\s*[0-9]+\. (Slide|Turn) ")
_TURN = re.compile(
    r"\s*(?P<number>[0-9]+)\. Turn (?P<pieces>\S+(, \S+)*) .*?(?P<ending>until free|to join|$)"
)
_PATH = re.compile(r"^\s*Step (?P<number>[0-9]+), about (?P<pivot>\[[^]]*\]): (?P<path>.*)", re.MULTILINE)
_SLIDE = re.compile(
    r"\s*[0-9]+\. Slide (?P<pieces>.+?) (?P<heading>[a-z-]{2,}) "
    r"(?:by (?P<distance>[0-9]{1,9}(?:\.[0-9]{1,9}|/[1-9][0-9]?)?)\.|until free\.|(?P<joins>to join .*))\s*"
)


def printed_fault(
    packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str, play: float = PLAY
) -> str | None:
    """The first rule that is broken by any moves in the JSON object or the text that `assembly` came in."""
    moves = printed_moves(packing, assembly, printed)
    if moves is None:
        return None
    require_whole(packing, "moves cannot be checked")
    return moves_fault(packing, assembly, moves, play)


def printed_moves(
    packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str
) -> tuple[AnyMove, ...] | None:
    if isinstance(printed, str):
        return tuple(_read_steps(packing, assembly, printed)) or None
    return None if printed.get("moves") is None else moves_from_json(printed["moves"])


def _read_steps(packing: Packing, assembly: Assembly, text: str) -> list[AnyMove]:
    """The moves that take apart the assembly that is drawn in `text`, by its numbered steps, if any."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _NUMBERED.match(line)]
    if not lines:
        return []
    letters = letters_in(packing, text)
    labels = told_apart(assembly, [letters[placed.cells[0]] for placed in assembly.pieces])
    pieces = {label: piece for piece, label in enumerate(labels)}
    steps = [scaled(slide, sign) for slide in packing.lattice.slides for sign in (1, -1)]
    headings = {heading(step): step for step in steps}
    paths = {path["number"]: path for path in _PATH.finditer(text)}
    unreadable = "this step cannot be read; write one such as '1. Slide A, B east by 2.'"
    moves = list[AnyMove]()
    assembles = False
    for number, line in lines:
        step = _TURN.match(line) or _SLIDE.fullmatch(line)
        if not step or any(name not in pieces for name in step["pieces"].split(", ")):
            raise PuzzleError(unreadable, number)
        moving = [pieces[name] for name in step["pieces"].split(", ")]
        if step.re is _TURN:
            moves.append(_turn(step, paths.get(step["number"]), moving, number))
            assembles |= step["ending"] == "to join"
        elif step["heading"] in headings:
            distance = Fraction(step["distance"] or 1)
            shift = divided(scaled(headings[step["heading"]], distance.numerator), distance.denominator)
            moves.append(Move(tuple(moving), shift, separates=not step["distance"]))
            assembles |= bool(step["joins"])
        else:
            raise PuzzleError(unreadable, number)
    return [move.undone() for move in reversed(moves)] if assembles else moves


def _turn(step: re.Match[str], exact: re.Match[str] | None, pieces: list[int], line: int) -> AnyMove:
    try:
        parts = {key: json.loads(exact[key] if exact else "") for key in ("pivot", "path")}
    except (ValueError, RecursionError):
        raise PuzzleError(
            "a turn is checked by its numbers; keep its exact path, as it was printed below the steps", line
        ) from None
    return moves_from_json([{"pieces": pieces, "separates": bool(step["ending"]), **parts}])[0]
