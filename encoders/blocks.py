"""Sliding blocks as a planning problem: for each kind of block, whether one is at each place.

Blocks of one shape that the goal does not show are one kind, so a state does not tell them apart. A block's
place is its first cell in reading order.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from constraints import Condition, Planning, all_of, any_of
from constraints.planning import State
from constraints.plans import Moves
from encoders.planning import Declaration
from puzzles import limits
from puzzles.blocks import Blocks, Slide, Slides
from puzzles.blocks.values import PATHS, STEPS, shape_of
from puzzles.cells import WAYS, Cell, shifted


class _Kind(NamedTuple):
    """`cells` has what a block covers at each place that it could reach in an empty tray."""

    names: list[str]
    ways: list[Cell]
    cells: dict[Cell, frozenset[Cell]]


def declare(puzzle: Blocks) -> Declaration[Blocks, Slides]:
    tray = _Tray(puzzle)
    return Declaration(tray.game, tray.decode, tray.moves_of, tray.starting_from)


class _Tray:
    def __init__(self, puzzle: Blocks) -> None:
        self._puzzle = puzzle
        self.game = game = Planning(puzzle.name)
        self._starts = {name: cells[0] for name, cells in puzzle.blocks.items()}
        self._kinds = _kinds(puzzle)
        self._at = []
        covering = defaultdict(list)
        for kind in self._kinds:
            starts = {self._starts[name] for name in kind.names}
            at = game.variables({place: place in starts for place in kind.cells}, "".join(kind.names))
            self._at.append(at)
            for place, cells in kind.cells.items():
                for cell in cells:
                    covering[cell].append(at[place])
            for name in puzzle.homes.keys() & kind.names:
                game.goal(at.get(puzzle.homes[name][0], False))
        self._is_empty = {cell: ~any_of(blocks) for cell, blocks in covering.items()}
        self._gaps = len(puzzle.floor) - sum(map(len, puzzle.blocks.values()))
        self._size = 0
        self._journeys: dict[str, tuple[Cell, Cell]] = {}
        for kind, at in zip(self._kinds, self._at, strict=True):
            for place in kind.cells:
                routes = self._paths(kind, place) if puzzle.moves == PATHS else self._lines(kind, place)
                for end, is_open in routes:
                    name = _name(kind, place, end)
                    game.move(name, {at[place]: False, at[end]: True}, [at[place], is_open])
                    self._journeys[name] = place, end

    def decode(self, plan: Moves) -> Slides:
        blocks = {place: name for name, place in self._starts.items()}
        slides = []
        for move in plan.moves:
            place, end = self._journeys[move]
            blocks[end] = blocks.pop(place)
            slides.append(Slide(blocks[end], end[0] - place[0], end[1] - place[1]))
        return Slides(tuple(slides))

    def moves_of(self, plan: Slides) -> Moves:
        places = dict(self._starts)
        names = []
        kind_of = {name: kind for kind in self._kinds for name in kind.names}
        for slide in plan.moves:
            place = places[slide.block]
            places[slide.block] = shifted(place, (slide.down, slide.right))
            names.append(_name(kind_of[slide.block], place, places[slide.block]))
        return Moves(tuple(names))

    def starting_from(self, state: State) -> Blocks:
        blocks: dict[str, frozenset[Cell]] = {}
        for kind, at in zip(self._kinds, self._at, strict=True):
            places = [place for place in at if state[self.game.place(at[place])]]
            blocks |= {name: kind.cells[place] for name, place in zip(kind.names, places, strict=True)}
        return replace(self._puzzle, rows=self._puzzle.with_blocks(blocks))

    def _lines(self, kind: _Kind, start: Cell) -> Iterator[tuple[Cell, Condition]]:
        """Each place in a straight line from the start, and the condition that the way there is open."""
        for way in kind.ways:
            swept: set[Cell] = set()
            place = shifted(start, way)
            while place in kind.cells:
                swept |= kind.cells[place] - kind.cells[start]
                if len(swept) > self._gaps:
                    break
                yield place, self._all_empty(swept)
                if self._puzzle.moves == STEPS:
                    break
                place = shifted(place, way)

    def _paths(self, kind: _Kind, start: Cell) -> Iterator[tuple[Cell, Condition]]:
        """Routes grow a step at a time. One that repeats no place has at most a step for each gap."""
        arrivals: defaultdict[Cell, list[Condition]] = defaultdict(list)
        latest = {start: all_of([])}
        for _ in range(min(self._gaps, len(kind.cells) - 1)):
            leading = defaultdict(list)
            for place, is_reached in latest.items():
                for way in kind.ways:
                    leading[shifted(place, way)].append(is_reached)
            latest = {}
            for place, before in leading.items():
                needed = kind.cells.get(place, frozenset()) - kind.cells[start]
                if 0 < len(needed) <= self._gaps:
                    latest[place] = all_of([self._all_empty(needed), any_of(before)])
                    arrivals[place].append(latest[place])
        for place, routes in arrivals.items():
            yield place, any_of(routes)

    def _all_empty(self, cells: set[Cell] | frozenset[Cell]) -> Condition:
        self._size += 1
        limits.enforce(self._size, limits.TRAY_ROUTES, f"ways for blocks to move as {self._puzzle.moves}")
        return all_of([self._is_empty[cell] for cell in sorted(cells)])


def _kinds(puzzle: Blocks) -> list[_Kind]:
    alike = defaultdict(list)
    for name, cells in puzzle.blocks.items():
        alike[shape_of(cells), name if name in puzzle.homes else None].append(name)
    kinds = []
    for (shape, _), names in alike.items():
        ways = _ways(shape, puzzle.lanes)
        covered = {}
        waiting = [puzzle.blocks[name][0] for name in names]
        while waiting:
            place = waiting.pop()
            footprint = frozenset(shifted(place, offset) for offset in shape)
            if place not in covered and footprint <= puzzle.floor:
                covered[place] = footprint
                waiting += [shifted(place, way) for way in ways]
        kinds.append(_Kind(names, ways, dict(sorted(covered.items()))))
    return kinds


def _ways(shape: tuple[Cell, ...], lanes: bool) -> list[Cell]:
    height, width = (max(each) - min(each) for each in zip(*shape, strict=True))
    if lanes and height > width:
        return [WAYS["up"], WAYS["down"]]
    if lanes and width > height:
        return [WAYS["left"], WAYS["right"]]
    return list(WAYS.values())


def _name(kind: _Kind, place: Cell, end: Cell) -> str:
    return f"{kind.names[0]} from {place} to {end}"
