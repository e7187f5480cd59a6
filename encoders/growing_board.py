"""A board as planning with a horizon that grows, so that one solver can try every length."""

from collections.abc import Callable

from constraints import Assignment, Literal, Model
from encoders.board import Track, conflicts_at, counted, detour_at, slide, soonest, walk
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan

_MOST_CONFLICTS = 4


class GrowingBoard:
    """It has the interface of `constraints.planning.Unrolling`. No plan may have more than `most_detours`.

    What bounds a plan of one length is switched on by a literal of that length's own.
    """

    def __init__(self, board: Board, given: Plan, most_detours: int, check: Callable[[], None]) -> None:
        self.board, self.model, self.most_detours = board, Model(), most_detours
        self._check, self._trail = check, board.trail(given.moves)
        true = self.model.true
        self._blank: Track = [{board.blank: true}]
        self._tracks = {board.homes[tile]: [{board.places[tile]: true}] for tile in board.cells[1:]}
        self._detours = [~true] * most_detours
        # Entry k holds if the plan must have more than k detours.
        self._needs = [self.model.variable(answer=False) for _ in range(most_detours)] + [~true]
        self.model.require(
            more.implies(fewer) for fewer, more in zip(self._needs, self._needs[1:], strict=False)
        )

    def of_length(self, length: int) -> list[int]:
        """Lengths must not fall. The literal holds just for the plans of this one."""
        board, model = self.board, self.model
        while len(self._blank) <= length:
            self._check()
            self._step(len(self._blank))
        ends_here = model.variable(answer=False)
        model.implies(ends_here, ~self._needs[(length - board.manhattan) // 2])
        for home, track in self._tracks.items():
            model.implies(ends_here, track[length].get(home, False))
            for cell in board.cells:
                needed = soonest(board.distance(cell, home), board.distance(home, board.homes[BLANK]))
                for places in track[max(0, length - needed + 1) :]:
                    model.implies(ends_here, ~places[cell] if cell in places else True)
        return [int(ends_here)]

    def decode(self, values: Assignment) -> Plan:
        return self.board.follow(
            cell for places in self._blank for cell, here in places.items() if values[here]
        )

    def _step(self, time: int) -> None:
        board, model, blank = self.board, self.model, self._blank
        # A plan ends as soon as every tile is home.
        model.clause(~track[-1].get(home, ~model.true) for home, track in self._tracks.items())
        cells = [
            cell for cell in board.cells if time - board.distance(board.blank, cell) in range(0, time + 1, 2)
        ]
        blank.append(model.variables(self._trail[time : time + 1] or cells))
        walk(board, blank[-2:], [model.true], model)
        for cell in blank[-3].keys() & blank[-1].keys() if time > 1 else ():
            model.implies(blank[-3][cell], ~blank[-1][cell])
        for home, track in self._tracks.items():
            track.append(self._places(next(iter(track[0])), home, time))
            slide(board, track[-2:], blank[-2:], model)
        self._detours = counted(self._detours, detour_at(board, self._tracks, time, model), model)
        # Each line that is in conflict will cost a detour more.
        at_least = [model.true]
        for conflict in conflicts_at(board, self._tracks, time, model) if time % 2 == 0 else ():
            more = [model.all_of([conflict, fewer]) for fewer in at_least]
            at_least[1:] = [*map(model.any_of, zip(at_least[1:], more, strict=False)), more[-1]][
                :_MOST_CONFLICTS
            ]
        for conflicts, so_many in enumerate(at_least):
            for detours, made in enumerate([model.true, *self._detours]):
                if conflicts + detours:
                    model.clause(
                        [~so_many, ~made, self._needs[min(conflicts + detours - 1, self.most_detours)]]
                    )

    def _places(self, start: int, home: int, time: int) -> dict[int, Literal]:
        """Where a tile may be by now. A cell that is out of its way shows that detours are needed."""
        distance, places = self.board.distance, {}
        for cell in self.board.cells:
            detours = (distance(start, cell) + distance(cell, home) - distance(start, home)) // 2
            if (
                detours <= self.most_detours
                and soonest(distance(start, cell), distance(self.board.blank, start)) <= time
            ):
                places[cell] = self.model.variable(answer=False)
                self.model.implies(places[cell], self._needs[detours - 1] if detours else True)
        return places
