"""The rules of a sliding board, over tracks: where the blank and each tile are after each move."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from constraints import Condition, Literal, Model, all_of, any_of
from constraints.expressions import Truth
from puzzles.board.values import Board


class Places(dict[int, Literal]):
    """Where one tile, or the blank, is at one time. Only the cells that it can reach have literals."""

    def at(self, cell: int) -> Truth:
        return self.get(cell, False)

    def among(self, cells: Iterable[int]) -> Condition:
        return any_of([self[cell] for cell in cells if cell in self])


Track = list[Places]
# Each tile's track, by its home cell.
Tracks = dict[int, Track]


def soonest(steps: int, wait: int) -> int:
    """Between two steps of one tile, the blank makes at least two moves to get round it."""
    return wait + 3 * (steps - 1) if steps else 0


def blank_steps(board: Board, before: Places, after: Places, moves: Truth) -> Iterator[Truth]:
    """If a move is made, the blank steps to one neighbour."""
    yield sum(after.values()) <= 1
    for cell, here in before.items():
        yield (here & moves).implies(after.among(board.neighbours[cell]))
    for cell, here in after.items():
        yield here.implies(before.among(board.neighbours[cell]))


def apart(one: Places, other: Places) -> Iterator[Condition]:
    """No cell is both."""
    for cell in sorted(one.keys() & other.keys()):
        yield one[cell].implies(~other[cell])


def tile_slides(board: Board, track: Track, blank: Track) -> Iterator[Condition]:
    """A tile stays unless the blank takes its cell, and then takes the blank's. So too with time reversed."""
    for earlier, later in pairwise(range(len(track))):
        for now, then in ((earlier, later), (later, earlier)):
            for cell, here in track[now].items():
                if cell not in blank[then]:
                    yield here.implies(track[then].at(cell))
                    continue
                displaced = blank[then][cell]
                yield (here & ~displaced).implies(track[then].at(cell))
                for other in board.neighbours[cell]:
                    if other in blank[now]:
                        yield (here & displaced & blank[now][other]).implies(track[then].at(other))


def detour_at(board: Board, tracks: Tracks, time: int, model: Model) -> Literal:
    """Whether the move that ends at `time` takes a tile further from home."""
    detour = model.variable(answer=False)

    def rules() -> Iterator[Condition]:
        for home, track in tracks.items():
            for cell, here in track[time - 1].items():
                for other in board.neighbours[cell]:
                    if other in track[time]:
                        is_away = board.distance(other, home) > board.distance(cell, home)
                        yield (here & track[time][other]).implies(detour if is_away else ~detour)

    model.require(rules())
    return detour


def counted(count: list[Literal], more: Literal, model: Model) -> list[Literal]:
    """A count in unary, plus one if `more` holds. It may not overflow."""
    total = [model.variable(answer=False) for _ in count]
    for (lower, same), digit in zip(pairwise([model.true, *count]), total, strict=True):
        model.require(
            same.implies(digit), (lower & more).implies(digit), digit.implies(lower & (same | more))
        )
    model.require(~(more & all_of(count[-1:])))
    return total


def conflicts_at(board: Board, tracks: Tracks, time: int, model: Model) -> list[Literal]:
    """For each row and column: whether two tiles that belong in it stand there the wrong way round."""
    standing = defaultdict(list)
    for home, track in tracks.items():
        for cell, here in track[time].items():
            for axis in (0, 1):
                line = divmod(cell, board.columns)[axis]
                if line == divmod(home, board.columns)[axis]:
                    standing[axis, line].append((home, cell, here))
    conflicts = []
    for places in standing.values():
        blocked = []
        for home, cell, here in places:
            if in_the_way := [there for goal, other, there in places if other > cell and goal < home]:
                blocked.append(here & any_of(in_the_way))
        if blocked:
            conflicts.append(model.any_of(blocked))
    return conflicts
