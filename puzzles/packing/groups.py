"""Groups: pieces that may stay together when an assembly is taken apart, such as the bars of a cage."""

from collections import Counter
from collections.abc import Sequence

from puzzles.packing.values import Assembly, Packing


def group_room(packing: Packing) -> list[Counter[int]]:
    """For each kind of piece, how many of its copies each group may hold."""
    return [
        sum((Counter(dict(packing.pieces[entry].groups)) for entry in kind.entries), Counter())
        for kind in packing.kinds
    ]


def sure_groups(packing: Packing) -> list[int | None]:
    """For each kind of piece, a group that has room for all its copies, if there is one."""
    return [
        next((group for group, copies in sorted(room.items()) if copies >= kind.most), None)
        for kind, room in zip(packing.kinds, group_room(packing), strict=True)
    ]


def kinds_of(packing: Packing, assembly: Assembly) -> list[int]:
    kind_of = {entry: index for index, kind in enumerate(packing.kinds) for entry in kind.entries}
    return [kind_of[placed.piece] for placed in assembly.pieces]


def ungroupable(packing: Packing, assembly: Assembly, sides: Sequence[Sequence[int]]) -> Sequence[int]:
    """One of some sets of pieces, unless each can be given a group with room for it. Otherwise empty."""
    room = group_room(packing)
    kinds = kinds_of(packing, assembly)
    # Each way to have housed the sides so far, as how many copies of each kind went to each group.
    housings: set[frozenset[tuple[tuple[int, int], int]]] = {frozenset()}
    for side in sides:
        trials = (
            Counter(dict(housing)) + Counter((kinds[piece], group) for piece in side)
            for housing in housings
            for group in room[kinds[side[0]]]
        )
        housings = {
            frozenset(trial.items())
            for trial in trials
            if all(copies <= room[kind][group] for (kind, group), copies in trial.items())
        }
        if not housings:
            return side
    return ()
