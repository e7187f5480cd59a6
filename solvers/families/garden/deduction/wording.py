"""Deductions in words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from constraints import Clue
from puzzles.garden.rules import SENTENCES
from puzzles.garden.values import Cell
from puzzles.wording import listing
from solvers.core import deductions
from solvers.core.deductions import link_label
from solvers.families.garden.deduction.marks import BARRED, DRAWN, OUTSIDE, Clash, Grounds, Step, StepGraph
from solvers.families.garden.deduction.techniques import Move
from solvers.runtime.results import jsonable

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
_ABOUT_EVERY_CELL = ("parity", "braced-end", "last-end")
_FEWEST_FOLDED = 3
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


# A step as its two cells, or an ending as its one cell.
Mark = tuple[Cell, ...]


@dataclass(frozen=True, kw_only=True)
class Deduction(deductions.Deduction):
    """It `sets` the marks that it draws, and `rules_out` those that it bars.

    A look-ahead supposes the opposite. The last link of its chain has the technique `clash`.
    """

    technique: str
    depth: int = 0
    because: tuple["Deduction", ...] = ()

    @property
    def draws(self) -> tuple[Mark, ...]:
        return self.sets

    @property
    def bars(self) -> tuple[Mark, ...]:
        return self.rules_out

    @property
    def sentences(self) -> list[str]:
        """A technique's own words stand for its rule."""
        return []

    def lines(self, said: Collection[str] = (), within: str = "") -> list[str]:
        """In a chain, the corridors that follow each other share a line."""
        lines = [self.argument]
        for is_corridor, group in groupby(
            enumerate(self.because), lambda each: each[1].technique == "corridor"
        ):
            run = list(group)
            if is_corridor and len(run) >= _FEWEST_FOLDED:
                labels = f"{link_label(run[0][0])}-{link_label(run[-1][0])}"
                lines.append(f"  ({labels}) {_corridors([link for _, link in run])}")
                continue
            for index, link in run:
                opening, *inner = link.lines()
                lines += [f"  ({link_label(index)}) {opening}", *(f"    {line}" for line in inner)]
        return lines

    def to_json(self) -> dict[str, Any]:
        keys = ("technique", "draws", "bars", "depth", "because")
        return super().to_json() | {key: jsonable(getattr(self, key)) for key in keys}


def _corridors(links: Sequence[deductions.Deduction]) -> str:
    cells = listing(str(list(link.cells[0])) for link in links)
    steps = ", ".join(f"{list(a)}-{list(b)}" for link in links for a, b in link.sets)
    return f"Corridors: {cells} in turn have just the ways they need, so the stroke joins {steps}."


def worded(move: Move, graph: StepGraph) -> Deduction:
    """For a move that has been grounded."""
    garden = graph.garden
    draws = [graph.steps[number] for number in move.draws]
    bars = [graph.steps[number] for number in move.bars]
    argument = _SENTENCES[move.technique].format(
        at=list(move.at),
        marks=_marks(draws, bars),
        supposed=_marks(bars, draws),
        depth=move.depth,
        clash=move.clash and clash_in_words(move.clash),
        colour="odd" if (sum(garden.gate) + len(garden.sand)) % 2 == 0 else "even",
    )
    cells = () if move.technique in _ABOUT_EVERY_CELL else (move.at,)
    deduction = Deduction(
        technique=move.technique,
        kind="search" if move.technique in ("straight-on", "choice") else "direct",
        argument=argument,
        sets=_cells(draws),
        rules_out=_cells(bars),
        **_citing(move.technique, cells, move.grounds, graph),
    )
    if move.clash is None:
        return deduction
    chain = (*(worded(link, graph) for link in move.trial), _worded_clash(move.clash, graph))
    return replace(
        deduction,
        kind="supposition",
        depth=move.depth,
        supposes=_cells([*draws, *bars]),
        because=chain,
        cells=tuple(dict.fromkeys(cell for link in chain for cell in link.cells)),
        rules=tuple(dict.fromkeys(rule for link in chain for rule in link.rules)),
        clues=tuple(dict.fromkeys(clue for link in chain for clue in link.clues)),
    )


def numbered_lines(steps: Iterable[deductions.Deduction], first: int = 1) -> Iterator[str]:
    for number, deduction in enumerate(steps, first):
        opening, *chain = deduction.lines()
        yield f"{number}. {opening}"
        yield from chain


def _worded_clash(clash: Clash, graph: StepGraph) -> Deduction:
    cells = () if clash.at == OUTSIDE else (clash.at,)
    argument = f"Clash: {clash_in_words(clash)}."
    cited = _citing(clash.kind, cells, clash.grounds, graph)
    return Deduction(technique="clash", kind="direct", argument=argument, **cited)


def _citing(name: str, cells: tuple[Cell, ...], grounds: Grounds, graph: StepGraph) -> dict[str, Any]:
    """The fields that say what a technique or a kind of clash rests on."""
    rules = {"ripple": "ripples", "u-turn": graph.garden.rule, "braced-end": "wide-rake"}
    place = f"{name} at {list(cells[0])}" if cells else name
    # The step through the gate is a rule, not a mark.
    drawn = sorted(number for number, state in grounds.items() if state == DRAWN and number)
    barred = sorted(number for number, state in grounds.items() if state == BARRED)
    return {
        "cells": cells,
        "rules": (deductions.Citation(SENTENCES[rules.get(name, "plain")], place, cells),),
        "clues": (Clue(f"the ripple stone at {list(cells[0])}", cells),) if name == "ripple" else (),
        "rests_on": _cells([graph.steps[number] for number in drawn]),
        "rests_on_ruled_out": _cells([graph.steps[number] for number in barred]),
    }


def _cells(steps: list[Step]) -> tuple[Mark, ...]:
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
