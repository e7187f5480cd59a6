"""A board as bounded planning: where the blank and each tile are after each move."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

from constraints import Assignment, Literal, Model
from encoders.encoding import Encoding
from puzzles import limits
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan

# Where one tile, or the blank, may be: for each time, a literal for each cell that it can reach.
Track = list[dict[int, Literal]]
# Each tile's track, by its home cell.
Tracks = dict[int, Track]


def encode(
    board: Board, max_moves: int, given: Plan | None = None, check: Callable[[], None] = lambda: None
) -> Encoding[Plan]:
    """The plans of at most `max_moves` moves. The answer is the blank's trail, which ends with the plan.

    `check` is called often, and may raise to abandon a large model.
    """
    model = Model()
    horizon = max_moves - (max_moves - board.manhattan) % 2
    if horizon < max(board.manhattan, given.cost if given else 0):
        model.clause([])
        model.minimize([])
        return Encoding(model, decode=lambda values: Plan(()), answer=lambda plan: [])
    limits.enforce(horizon * len(board.cells), limits.BOARD_VARIABLES, "moves times cells to encode")
    blank = _blank_track(board, horizon, model)
    tracks = {
        board.homes[tile]: _tile_track(board, board.places[tile], board.homes[tile], horizon, model)
        for tile in board.cells[1:]
    }
    moving = [model.any_of(places.values()) for places in blank[1:]]
    walk(board, blank, moving, model)
    for track in tracks.values():
        check()
        slide(board, track, blank, model)
    _end_at_goal(board, tracks, moving, model)
    _bound_distance(board, tracks, moving, model)
    for places, cell in zip(blank, board.trail(given.moves if given else ()), strict=False):
        model.clause(_any(places, [cell]))
    model.minimize(moving)

    def decode(values: Assignment) -> Plan:
        return board.follow(cell for places in blank for cell, here in places.items() if values[here])

    def answer(plan: Plan) -> list[Literal]:
        return [blank[time][cell] for time, cell in enumerate(board.trail(plan.moves))]

    return Encoding(model, decode, answer)


def _any(places: dict[int, Literal], cells: Iterable[int]) -> list[Literal]:
    return [places[cell] for cell in cells if cell in places]


def _blank_track(board: Board, horizon: int, model: Model) -> Track:
    """The blank changes chequer colour with every move."""
    start, home = board.blank, board.homes[BLANK]
    track: Track = [{} for _ in range(horizon + 1)]
    for cell in board.cells:
        for time in range(board.distance(start, cell), horizon - board.distance(cell, home) + 1, 2):
            track[time][cell] = model.variable()
    return track


def _tile_track(board: Board, start: int, home: int, horizon: int, model: Model) -> Track:
    """A tile strays no further than the spare moves allow, and only once the blank can have come for it."""
    longest = board.distance(start, home) + horizon - board.manhattan
    fetched, released = board.distance(board.blank, start), board.distance(home, board.homes[BLANK])
    track: Track = [{} for _ in range(horizon + 1)]
    for cell in board.cells:
        out, back = board.distance(start, cell), board.distance(cell, home)
        if out + back <= longest:
            for time in range(soonest(out, fetched), horizon - soonest(back, released) + 1):
                track[time][cell] = model.variable(answer=False)
    limits.enforce(model.variable_count, limits.BOARD_VARIABLES, "variables in the model")
    model.clause(_any(track[0], [start]))
    return track


def soonest(steps: int, wait: int) -> int:
    """Between two steps of one tile, the blank makes at least two moves to get round it."""
    return wait + 3 * (steps - 1) if steps else 0


def walk(board: Board, blank: Track, moving: list[Literal], model: Model) -> None:
    """The blank steps to a neighbour, and never straight back."""
    for (before, after), moves in zip(pairwise(blank), moving, strict=True):
        model.at_most(1, after.values())
        for cell, here in before.items():
            model.clause([-here, -moves, *_any(after, board.neighbours[cell])])
        for cell, here in after.items():
            model.clause([-here, *_any(before, board.neighbours[cell])])
    for before, later in zip(blank, blank[2:], strict=False):
        for cell in sorted(before.keys() & later.keys()):
            model.implies(before[cell], -later[cell])


def slide(board: Board, track: Track, blank: Track, model: Model) -> None:
    """A tile stays unless the blank takes its cell, and then takes the blank's. So too with time reversed."""
    for places, blanks in zip(track, blank, strict=True):
        for cell in sorted(places.keys() & blanks.keys()):
            model.implies(places[cell], -blanks[cell])
    for times in pairwise(range(len(track))):
        for now, then in (times, times[::-1]):
            for cell, here in track[now].items():
                model.clause([-here, *_any(blank[then], [cell]), *_any(track[then], [cell])])
                for other in board.neighbours[cell]:
                    if cell in blank[then] and other in blank[now]:
                        swap = [blank[then][cell], blank[now][other]]
                        model.clause([-here, *(-part for part in swap), *_any(track[then], [other])])


def _end_at_goal(board: Board, tracks: Tracks, moving: list[Literal], model: Model) -> None:
    """The moves stop just when every tile is home."""
    for time, moves in enumerate([*moving, -model.true]):
        at_home = [track[time].get(home, -model.true) for home, track in tracks.items()]
        if time < board.manhattan or (time - board.manhattan) % 2:
            # No plan ends here, so only one that has already ended does not move.
            model.clause([moves, *([-moving[time - 1]] if time > board.manhattan else [])])
            continue
        model.clause([-moves, *(-there for there in at_home)])
        for there in at_home:
            model.clause([moves, there])


def _bound_distance(board: Board, tracks: Tracks, moving: list[Literal], model: Model) -> None:
    """Each detour made costs two spare moves, and so will each line that is still in conflict.

    This excludes no plan, but makes refutation quick.
    """
    spare = (len(moving) - board.manhattan) // 2
    detours = [-model.true] * spare
    for time, moves in enumerate(moving, 1):
        detour = detour_at(board, tracks, time, model)
        model.implies(detour, moves)
        detours = counted(detours, detour, model)
        if time % 2 == 0 and (conflicts := conflicts_at(board, tracks, time, model)):
            model.at_most(spare, [*detours, *conflicts])


def detour_at(board: Board, tracks: Tracks, time: int, model: Model) -> Literal:
    """Whether the move that ends at `time` takes a tile further from home."""
    detour = model.variable(answer=False)
    for home, track in tracks.items():
        for cell, here in track[time - 1].items():
            for other in board.neighbours[cell]:
                if other in track[time]:
                    away = board.distance(other, home) > board.distance(cell, home)
                    model.clause([-here, -track[time][other], detour if away else -detour])
    return detour


def counted(count: list[Literal], more: Literal, model: Model) -> list[Literal]:
    """A count in unary, plus one if `more` holds. It may not overflow."""
    total = [model.variable(answer=False) for _ in count]
    for (lower, same), digit in zip(pairwise([model.true, *count]), total, strict=True):
        model.implies(same, digit)
        model.clause([-lower, -more, digit])
        model.implies(digit, lower)
        model.clause([-digit, same, more])
    model.clause([-more, *(-top for top in count[-1:])])
    return total


def conflicts_at(board: Board, tracks: Tracks, time: int, model: Model) -> list[Literal]:
    """For each row and column: whether two tiles that belong in it stand there the wrong way round."""
    standing = defaultdict(list)
    for home, track in tracks.items():
        for cell, here in track[time].items():
            for axis in (0, 1):
                if (line := divmod(cell, board.columns)[axis]) == divmod(home, board.columns)[axis]:
                    standing[axis, line].append((home, cell, here))
    conflicts = []
    for places in standing.values():
        blocked = [
            model.all_of([here, model.any_of(in_the_way)])
            for home, cell, here in places
            if (in_the_way := [there for goal, other, there in places if other > cell and goal < home])
        ]
        conflicts += [model.any_of(blocked)] if blocked else []
    return conflicts
