"""A count that keeps its frontier in the checkpoint.

A stored state is a picture of the edges that the frontier cuts: `.` is unused, `(` and `)` are the two ends
of a strand, and `|` leads to the gate or the free end. Its flags follow as digits. For each state in turn,
and each number of turns above its fewest, `counts` has a number in base 2**48, lowest place first, with 16
hexadecimal digits a place. A change to any of this, or to the meaning of a flag, needs a new VERSION.
"""

import hashlib
import time
from typing import Any

import numpy as np

from solvers.core.search import Costs
from solvers.families.garden.sweep.layers import START, Frontier
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import STATE_BITS, Array
from solvers.families.garden.sweep.sweep import Sweep
from solvers.runtime.run import Run

VERSION = 1
_PLUGS = b".()|"
_DIGITS = b"0123"
_LEAST_SECONDS_BETWEEN = 1.0
_SWEEPING_PER_SAVING = 10
# Writing the file holds several copies of the text, which has two characters for each byte.
_ROOM_PER_BYTE = 10
_QUICK_TO_SAVE = 2**24


def last_frontier(sweep: Sweep, costs: Costs | None, label: str, run: Run) -> Frontier:
    """Sweep from the checkpoint to the end. About a tenth of the time goes to saving the frontier."""
    layout = _layout(sweep.layout)
    with run.task_log(label, lambda: ["the frontier"]) as log:
        stored = log.outcomes.get(0)
        frontier = _read(stored, sweep.layout) if stored and stored["layout"] == layout else START
        if stored and stored["layout"] != layout:
            run.budget.announce(
                "This checkpoint is from a sweep that has changed, so the count starts again."
            )
        run.add("cells_resumed", frontier.swept)

        def save() -> None:
            log.record(0, _written(frontier, sweep.layout) | {"layout": layout})

        due = time.monotonic() + _LEAST_SECONDS_BETWEEN
        try:
            if not len(frontier.states):
                return frontier
            for frontier in sweep.frontiers(costs, run, frontier):  # noqa: B020
                began = time.monotonic()
                if began > due and _ROOM_PER_BYTE * _size(frontier) < run.budget.bytes_left:
                    save()
                    ended = time.monotonic()
                    due = ended + max(_LEAST_SECONDS_BETWEEN, _SWEEPING_PER_SAVING * (ended - began))
        finally:
            # The sweep overwrites a frontier only two cells later, so this one is whole even after a stop.
            if _size(frontier) <= _QUICK_TO_SAVE:
                save()
        return frontier


def _size(frontier: Frontier) -> int:
    return int(frontier.counts.nbytes + frontier.states.nbytes)


def _layout(layout: SweepLayout) -> str:
    """A digest of the order of the cells and the meaning of the flags. If it changes, the count restarts."""
    digest = hashlib.sha256(f"{VERSION} {layout.cells}".encode())
    for name in ("spent", "turns", "clash", "mark"):
        digest.update(layout.steps[name].astype(">i8").tobytes())
    # Release 1.0.0 miscounted where two rings reused one flag, so reject its frontiers in that case only.
    freed = layout.steps["freed"][layout.steps["freed"] != 0]
    if len(np.unique(freed)) < len(freed):
        digest.update(freed.astype(">i8").tobytes())
    return digest.hexdigest()


def _alphabets(layout: SweepLayout) -> list[bytes]:
    """The characters for each two bits of a state."""
    flag_bits = int(np.bitwise_or.reduce(layout.steps["mark"], axis=None)).bit_length()
    places = min(max(layout.width + 1, (flag_bits + 1) // 2), (STATE_BITS + 1) // 2)
    return [_PLUGS if place <= layout.width else _DIGITS for place in range(places)]


def _written(frontier: Frontier, layout: SweepLayout) -> dict[str, Any]:
    alive = frontier.states >= 0
    states = frontier.states[alive]
    alphabets = _alphabets(layout)
    pictures = np.full((len(states), len(alphabets) + 1), ord(" "), np.uint8)
    for place, alphabet in enumerate(alphabets):
        pictures[:, place] = np.frombuffer(alphabet, np.uint8)[(states >> (2 * place)) & 3]
    return {
        "cells_swept": frontier.swept,
        "states": pictures.tobytes().decode(),
        "fewest_turns": _to_hex(frontier.turns[alive] if len(frontier.turns) else frontier.turns),
        "slacks_and_limbs": list(frontier.counts.shape[1:]),
        "counts": _to_hex(frontier.counts[alive]),
    }


def _read(stored: dict[str, Any], layout: SweepLayout) -> Frontier:
    alphabets = _alphabets(layout)
    values = stored["states"].encode().translate(bytes.maketrans(_PLUGS + _DIGITS, bytes(range(4)) * 2))
    pictures = np.frombuffer(values, np.uint8).reshape(-1, len(alphabets) + 1)
    states = np.zeros(len(pictures), np.int64)
    for place in range(len(alphabets)):
        states |= pictures[:, place].astype(np.int64) << (2 * place)
    counts = _from_hex(stored["counts"], np.int64).reshape(len(states), *stored["slacks_and_limbs"])
    return Frontier(stored["cells_swept"], states, _from_hex(stored["fewest_turns"], np.int32), counts)


def _to_hex(numbers: Array) -> str:
    return numbers.astype(numbers.dtype.newbyteorder(">")).tobytes().hex()


def _from_hex(text: str, dtype: Any) -> Array:
    return np.frombuffer(bytes.fromhex(text), np.dtype(dtype).newbyteorder(">")).astype(dtype)
