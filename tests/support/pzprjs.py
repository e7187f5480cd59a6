"""pzprjs, the program behind puzz.link, as the judge of our addresses, boards and answers."""

import atexit
import json
import os
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import solvers
from puzzles.pencil import checking
from puzzles.pencil.pzpr import address, board
from solvers.families.pencil.family import FAMILY

# It names the folder of a built copy of github.com/robx/pzprjs, which runs under Node.
VARIABLE = "PUZZLEPROOF_PZPRJS"
# puzz.link turns down an answer with nothing shaded or drawn, in some genres. We do not.
_EMPTY_ANSWER = ("brNoShade", "brNoTriangle", "brNoLine")


def is_at_hand():
    return bool(os.environ.get(VARIABLE))


@cache
def _process():
    command = ["node", str(Path(__file__).with_suffix(".js")), os.environ[VARIABLE]]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


def _ask(**request):
    print(json.dumps(request), file=_process().stdin, flush=True)
    reply = _process().stdout.readline()
    assert reply, f"pzprjs stopped at {request}"
    return json.loads(reply)


def verdicts(texts):
    """For each, the code of the rule that it has `broken`, and how pzprjs saves its `board` and `address`."""
    return _ask(texts=texts)


def own_boards(genre):
    """Those in pzprjs's tests, each with the rule that it has `broken`."""
    return _ask(script=genre.link.name)


def near_misses(puzzle, rng, limit):
    """Solutions of the puzzle without its walls, its variant and its margins, or with one clue dropped."""
    digits = {key: value for key, value in puzzle.settings.items() if key == "digits"}
    looser = [replace(puzzle.having(walls={}, margins={}), settings=digits)]
    for layer in puzzle.clue_layers:
        if content := dict(puzzle[layer.key]):
            gone = rng.choice(sorted(content))
            content[gone] = layer.blank(content[gone])
            looser.append(puzzle.having(**{layer.key: {at: token for at, token in content.items() if token}}))
    answers = [answer for each in looser for answer in solvers.all(each, limit=limit, workers=1)]
    if puzzle.genre.name == "easyasabc":  # pzprjs lets nobody enter a later letter, so it looks for none.
        answers = [answer for answer in answers if max(answer.values.values()) <= puzzle.setting("letters")]
    # A printed clue cannot be written over on puzz.link.
    return [answer for answer in answers if _givens(puzzle).items() <= answer.values.items()]


def disagreements(puzzle, answers):
    """Where pzprjs reads a puzzle or judges an answer otherwise than we do.

    Raises `Unsupported` if the puzzle has no address.
    """
    texts = [address.write(puzzle), board.write(puzzle)]
    ours = solvers.loads(texts[0])
    for text, verdict in zip(texts, verdicts(texts), strict=True):
        for saved in (verdict["board"], verdict["address"]):
            if solvers.loads(saved) != ours:
                yield f"{text!r} is another puzzle once pzprjs has saved it as {saved!r}"
    if _is_misjudged(puzzle):
        return
    boards = [board.write(puzzle, answer) for answer in answers]
    for answer, text, verdict in zip(answers, boards, verdicts(boards), strict=True):
        fault, broken = checking.fault(puzzle, answer), verdict["broken"]
        if is_only_empty(broken, answer):
            continue
        if (fault is None) != (broken is None):
            yield f"of {text!r}, we say {fault} and pzprjs says {broken}"
        elif fault is None and text != texts[1] and FAMILY.from_text(ours, verdict["board"]) != answer:
            yield f"the board {verdict['board']!r} is not read as {answer.to_json()}"


def _is_misjudged(puzzle):
    if puzzle.genre.name == "magnets":  # pzprjs takes a line of one cell for both a row and a column.
        return min(puzzle.rows, puzzle.columns) == 1
    if puzzle.genre.name == "sashigane":  # pzprjs lets an arrow point out of the grid.
        steps = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
        arrows = [(cell, steps[token]) for cell, token in puzzle.clues.items() if token in steps]
        return any((row + down, column + across) not in puzzle for (row, column), (down, across) in arrows)
    # It does not look at a number that is written on a ?.
    return puzzle.genre.kind == "numbers" and puzzle.regions and "?" in puzzle.clues.values()


def is_only_empty(broken, answer):
    return broken in _EMPTY_ANSWER and not answer.lines and not any(answer.values.values())


def _givens(puzzle):
    layer = puzzle.genre.answer
    if layer.kind in ("shading", "placing") and not layer.on_clues:
        return dict.fromkeys(puzzle.clues, 0) | layer.givens(puzzle)
    return layer.givens(puzzle) if hasattr(layer, "givens") else {}
