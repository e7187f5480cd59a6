"""Deductions in words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from puzzles.garden.values import Cell
from solvers.families.garden.deduction.marks import OUTSIDE, Clash, Step, StepGraph
from solvers.families.garden.deduction.techniques import Move

_SENTENCES = {
    "dead-end": "Dead end: {at} has no way on, so {marks}.",
    "last-end": "Last end: no other cell can be the end, so {marks}.",
    "corridor": "Corridor: {at} has just the ways it needs, so {marks}.",
    "ripple": "Ripple: the run around {at} has no step to spare, so {marks}.",
    "u-turn": "U-turn: the rule allows none at {at}, so {marks}.",
    "braced-end": "Wide rake: the stroke cannot end in the open, only beside a wall or stone.",
    "parity": "Parity: the stroke alternates chequer colours, so it ends where row + column is {colour}.",
    "no-early-loop": "No early loop: the stroke would loop or finish with sand left over, so {marks}.",
    "look-ahead": "Look-ahead, depth {depth}: if {supposed}, then {clash}. So {marks}.",
    "nested-look-ahead": "Nested look-ahead: if {supposed}, then after more look-ahead {clash}. So {marks}.",
    "straight-on": "Straight on: nothing is forced, and {marks}.",
    "choice": "Choice: nothing is forced, and {marks}.",
}
TECHNIQUES = tuple(_SENTENCES)
_CLASHES = {
    "stranded": "{at} is left with too few ways",
    "crowded": "{at} needs too many steps",
    "loop": "a loop closes at {at}",
    "early-end": "the stroke is finished with sand left over",
    "u-turn": "a forbidden U-turn forms at {at}",
    "ripple": "the run around the ripple stone at {at} is broken",
}
_CLASHES_OF_THE_END = _CLASHES | {
    "stranded": "no cell is left to end on",
    "crowded": "the stroke has two ends",
}


@dataclass(frozen=True)
class Deduction:
    """`draws` and `bars` hold steps as pairs of cells, and an ending as its one cell.

    `because` holds what followed from a look-ahead's supposition.
    """

    technique: str
    draws: tuple[tuple[Cell, ...], ...]
    bars: tuple[tuple[Cell, ...], ...]
    text: str
    depth: int = 0
    because: tuple[Deduction, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "draws": [[list(cell) for cell in cells] for cells in self.draws],
            "bars": [[list(cell) for cell in cells] for cells in self.bars],
            "text": self.text,
            "depth": self.depth,
            "because": [deduction.to_json() for deduction in self.because],
        }


def worded(move: Move, graph: StepGraph) -> Deduction:
    draws = [graph.steps[number] for number in move.draws]
    bars = [graph.steps[number] for number in move.bars]
    text = _SENTENCES[move.technique].format(
        at=list(move.at),
        marks=_marks(draws, bars),
        supposed=_marks(bars, draws),
        depth=move.depth,
        clash=move.clash and clash_in_words(move.clash),
        colour="odd" if (sum(graph.garden.gate) + len(graph.garden.sand)) % 2 == 0 else "even",
    )
    because = tuple(worded(inner, graph) for inner in move.trial)
    return Deduction(move.technique, _cells(draws), _cells(bars), text, move.depth, because)


def _cells(steps: list[Step]) -> tuple[tuple[Cell, ...], ...]:
    return tuple(tuple(cell for cell in step if cell != OUTSIDE) for step in steps)


def _marks(draws: list[Step], bars: list[Step]) -> str:
    """Such as `the stroke joins [0, 0]-[0, 1] and ends at [0, 0]`. A move either draws or bars."""
    join, end = ("joins", "ends") if draws else ("does not join", "does not end")
    steps = draws or bars
    pairs = ", ".join(f"{list(a)}-{list(b)}" for a, b in steps if b != OUTSIDE)
    parts = [f"{join} {pairs}"] if pairs else []
    parts += [f"{end} at {list(a)}" for a, b in steps if b == OUTSIDE]
    return "the stroke " + " and ".join(parts)


def clash_in_words(clash: Clash) -> str:
    sentences = _CLASHES_OF_THE_END if clash.at == OUTSIDE else _CLASHES
    return sentences[clash.kind].format(at=list(clash.at))
