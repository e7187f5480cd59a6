"""An explanation's steps as data, from which a page gives hints. `pencil-hints.js` describes them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.marks import Mark
from puzzles.render.pages.pencil import slots_of
from puzzles.wording import printable
from solvers.core.deductions import Deduction


class Bound(NamedTuple):
    """The least and the most that a slot holds."""

    slot: int
    least: int
    most: int


def steps_for_page(playing: Playing, deductions: Iterable[Deduction]) -> list[dict[str, Any]]:
    slots = _Slots(playing)
    # For each slot, what has been found of it: a bound or a value that is ruled out, and where that is said.
    bounded: dict[int, list[tuple[Bound, tuple[int, int]]]] = defaultdict(list)
    struck: dict[tuple[int, int], tuple[int, int]] = {}
    steps = []
    for number, deduction in enumerate(deductions):
        needs = [struck.get(each) for each in slots.values(deduction.rests_on_ruled_out)]
        for slot, least, most in slots.bounds(deduction.rests_on):
            sources = (said for bound, said in bounded[slot] if least <= bound.least and bound.most <= most)
            needs.append(next(sources, None))
        sets = list(slots.bounds(deduction.sets))
        rules_out = slots.values(deduction.rules_out)
        for place, bound in enumerate(sets):
            bounded[bound.slot].append((bound, (number, place)))
        struck |= {each: (number, place) for place, each in enumerate(rules_out, len(sets))}
        text, *because = (printable(line.strip()) for line in deduction.lines())
        step = {"text": text, "because": because, "cells": deduction.cells}
        steps.append(step | {"sets": sets, "rulesOut": rules_out, "needs": sorted(filter(None, needs))})
    return steps


class _Slots:
    """A mark that the player cannot make, as in a printed cell, is passed over."""

    def __init__(self, playing: Playing) -> None:
        self._numbers = {place: number for number, place in enumerate(slots_of(playing))}
        self._most = playing.most

    def values(self, marks: Iterable[Mark]) -> list[tuple[int, int]]:
        return [(slot, value) for slot, value, _ in self.bounds(marks)]

    def bounds(self, marks: Iterable[Mark]) -> Iterator[Bound]:
        for (cell, value, to), times in Counter(marks).items():
            slot = self._numbers.get(cell if to is None else (cell, to))
            if slot is None:
                continue
            if value is None:
                yield Bound(slot, times, self._most)
            elif isinstance(value, str):
                borders = int(value == "parted")
                yield Bound(slot, borders, borders)
            else:
                yield Bound(slot, value if to is None else 0, value)
