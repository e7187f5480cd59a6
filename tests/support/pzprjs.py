"""pzprjs, the program behind puzz.link, as the judge of our addresses, boards and answers."""

import atexit
import json
import os
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import solvers
from puzzles.pencil import puzzlink, pzprv3, rules
from solvers.families.pencil.family import FAMILY

# It names the folder of a built copy of github.com/robx/pzprjs, which runs under Node.
VARIABLE = "PUZZLEPROOF_PZPRJS"
# puzz.link turns down an answer with nothing shaded or drawn, in some genres. We do not.
_EMPTY_ANSWER = ("brNoShade", "brNoLine")


def is_at_hand():
    return bool(os.environ.get(VARIABLE))


@cache
def _process():
    command = ["node", str(Path(__file__).with_suffix(".js")), os.environ[VARIABLE]]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


def verdicts(text, puzzle, answers):
    """For each answer, the code of the rule that it has `broken`, and the `board` with it entered."""
    request = {"text": text, "kind": puzzle.genre.kind, "answers": [each.to_json() for each in answers]}
    print(json.dumps(request), file=_process().stdin, flush=True)
    reply = _process().stdout.readline()
    assert reply, f"pzprjs stopped at {text!r}"
    return json.loads(reply)


def near_misses(puzzle, rng, limit):
    """Solutions of the puzzle without its walls, its variant, its margins or the number of a clue."""
    looser = [replace(puzzle, walls=frozenset(), settings={}, margins={})]
    if puzzle.numbers and puzzle.genre.name != "numberlink":
        gone = rng.choice(sorted(puzzle.numbers))
        for token in ("?", "#", None):
            clues = {cell: clue for cell, clue in {**puzzle.clues, gone: token}.items() if clue}
            try:
                looser.append(replace(puzzle, clues=clues))
                break
            except solvers.PuzzleError:
                continue
    answers = [answer for each in looser for answer in solvers.all(each, limit=limit, workers=1)]
    # A printed number cannot be written over on puzz.link.
    fixed = puzzle.numbers.items() if puzzle.genre.kind == "numbers" else {}.items()
    return [answer for answer in answers if fixed <= answer.values.items()]


def disagreements(puzzle, answers):
    """Where pzprjs judges an answer otherwise than we do, or saves a board that we read otherwise.

    Raises `Unsupported` if the puzzle has no address.
    """
    for text in (puzzlink.write(puzzle), pzprv3.write(puzzle)):
        ours = solvers.loads(text)
        for answer, verdict in zip(answers, verdicts(text, puzzle, answers), strict=True):
            fault, broken, board = rules.fault(puzzle, answer), verdict["broken"], verdict["board"]
            is_empty = not answer.lines and not any(answer.values.values())
            if broken in _EMPTY_ANSWER and is_empty:
                continue
            if (fault is None) != (broken is None):
                yield f"of {answer.to_json()} in {text!r}, we say {fault} and pzprjs says {broken}"
            elif solvers.loads(board) != ours:
                yield f"{text!r} is another puzzle once pzprjs has saved it as {board!r}"
            elif fault is None and _is_entered(puzzle, answer) and FAMILY.from_text(ours, board) != answer:
                yield f"the board {board!r} is not read as {answer.to_json()}"


def _is_entered(puzzle, answer):
    """Whether the answer leaves any trace on a board."""
    if puzzle.genre.kind == "numbers":
        return bool(answer.values.keys() - puzzle.numbers.keys())
    return bool(answer.lines) or any(answer.values.values())
