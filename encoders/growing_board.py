"""A board as planning with a horizon that grows, so that one solver can try every length."""

from collections.abc import Callable
from itertools import pairwise

from constraints import Assignment, Condition, Literal, Model, all_of
from encoders.sliding import (
    Places,
    apart,
    blank_steps,
    conflicts_at,
    counted,
    detour_at,
    soonest,
    tile_slides,
)
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan

_MOST_CONFLICTS = 4


class GrowingBoard:
    """It has the interface of `encoders.planning.Unrolling`. No plan may have more than `most_detours`.

    What bounds a plan of one length is switched on by a literal of that length's own.
    """

    def __init__(self, board: Board, given: Plan, most_detours: int, check: Callable[[], None]) -> None:
        self.board = board
        self.model = Model()
        self.most_detours = most_detours
        self._check = check
        self._trail = board.trail(given.moves)
        true = self.model.true
        self._blank = [Places({board.blank: true})]
        self._tracks = {board.homes[tile]: [Places({board.places[tile]: true})] for tile in board.cells[1:]}
        self._detours = [~true] * most_detours
        # Entry k holds if the plan must have more than k detours.
        self._needs = [self.model.variable(answer=False) for _ in range(most_detours)] + [~true]
        self.model.require(more.implies(fewer) for fewer, more in pairwise(self._needs))

    def of_length(self, length: int) -> list[int]:
        """Lengths must not fall. The literal holds just for the plans of this one."""
        board, model = self.board, self.model
        while len(self._blank) <= length:
            self._check()
            self._step(len(self._blank))
        ends_here = model.variable(answer=False)
        model.require(ends_here.implies(~self._needs[(length - board.manhattan) // 2] & self._solved(length)))
        # No tile is ever too far from home to be back in time.
        too_far = []
        for home, track in self._tracks.items():
            for cell in board.cells:
                needed = soonest(board.distance(cell, home), board.distance(home, board.homes[BLANK]))
                too_far += [places[cell] for places in track[max(0, length - needed + 1) :] if cell in places]
        model.require(ends_here.implies(~there) for there in too_far)
        return [ends_here.number]

    def decode(self, values: Assignment) -> Plan:
        return self.board.follow(
            cell for places in self._blank for cell, here in places.items() if values[here]
        )

    def _solved(self, time: int) -> Condition:
        return all_of(track[time].at(home) for home, track in self._tracks.items())

    def _step(self, time: int) -> None:
        board, model, blank = self.board, self.model, self._blank
        # A plan ends as soon as every tile is home.
        model.require(~self._solved(time - 1))
        blank.append(Places(model.variables(self._blank_cells(time))))
        model.require(blank_steps(board, blank[-2], blank[-1], True))
        if time > 1:  # The blank never goes straight back.
            model.require(apart(blank[-3], blank[-1]))
        for home, track in self._tracks.items():
            track.append(self._places(next(iter(track[0])), home, time))
            model.require(apart(track[-1], blank[-1]), tile_slides(board, track[-2:], blank[-2:]))
        self._detours = counted(self._detours, detour_at(board, self._tracks, time, model), model)
        # Each line that is in conflict will cost a detour more.
        for conflicts, so_many in enumerate(self._conflicts_at_least(time)):
            for detours, made in enumerate([model.true, *self._detours]):
                if conflicts + detours:
                    needed = self._needs[min(conflicts + detours - 1, self.most_detours)]
                    model.require((so_many & made).implies(needed))

    def _blank_cells(self, time: int) -> list[int]:
        """The given one, or else those that are near enough and have the right chequer colour."""
        if time < len(self._trail):
            return [self._trail[time]]
        spare_moves = {cell: time - self.board.distance(self.board.blank, cell) for cell in self.board.cells}
        return [cell for cell, spare in spare_moves.items() if spare >= 0 and spare % 2 == 0]

    def _conflicts_at_least(self, time: int) -> list[Literal]:
        """Entry k holds if k or more lines are in conflict. It is enough to look after every other move."""
        model = self.model
        at_least = [self.model.true]
        if time % 2:
            return at_least
        for conflict in conflicts_at(self.board, self._tracks, time, model):
            already = [*at_least[1:], ~model.true]
            more = [
                model.any_of([had, conflict & fewer]) for had, fewer in zip(already, at_least, strict=True)
            ]
            at_least = [model.true, *more[:_MOST_CONFLICTS]]
        return at_least

    def _places(self, start: int, home: int, time: int) -> Places:
        """Where a tile may be by now. A cell that is out of its way shows that detours are needed."""
        distance = self.board.distance
        places = Places()
        fetched = distance(self.board.blank, start)
        for cell in self.board.cells:
            detours = (distance(start, cell) + distance(cell, home) - distance(start, home)) // 2
            if detours <= self.most_detours and soonest(distance(start, cell), fetched) <= time:
                places[cell] = self.model.variable(answer=False)
                if detours:
                    self.model.require(places[cell].implies(self._needs[detours - 1]))
        return places
