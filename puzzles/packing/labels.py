"""How the copies in a puzzle's list of pieces are dealt to the placements of one kind."""

import math
from collections.abc import Iterator, Sequence

from puzzles.packing.values import Kind, Packing

# An entry of the list of pieces, and which of its copies.
Label = tuple[int, int]


def labellings_of(packing: Packing, used: Sequence[int]) -> int:
    """How many `labelled` assemblies a `fixed` one stands for, given the copies it uses of each kind."""
    total = 1
    for kind, copies in zip(packing.kinds, used, strict=True):
        shapes = packing.orientations[kind.entries[0]]
        total *= _choices(packing, kind, copies) * math.factorial(copies) * shapes.count(shapes[0]) ** copies
    return total


def first_hand(packing: Packing, kind: Kind, copies: int) -> list[Label]:
    """Each entry gets its fewest, and earlier entries get the rest."""
    spare = copies - kind.fewest
    dealt = []
    for entry in kind.entries:
        piece = packing.pieces[entry]
        extra = max(0, min(spare, piece.most - piece.fewest))
        spare -= extra
        dealt += [(entry, copy) for copy in range(piece.fewest + extra)]
    return dealt[:copies]


def hands(packing: Packing, kind: Kind, copies: int) -> Iterator[tuple[Label, ...]]:
    """Each ordered choice of labels that gives every entry its fewest, lazily: there may be 18! of them."""
    labels = [(entry, copy) for entry in kind.entries for copy in range(packing.pieces[entry].most)]
    owed = {entry: packing.pieces[entry].fewest for entry in kind.entries}
    hand: dict[int, None] = {}
    start = 0
    while True:
        if len(hand) == copies:
            yield tuple(labels[index] for index in hand)
            start = len(labels)
        has_slack = sum(max(0, debt) for debt in owed.values()) < copies - len(hand)
        for index in range(start, len(labels)):
            if index not in hand and (has_slack or owed[labels[index][0]] > 0):
                hand[index] = None
                owed[labels[index][0]] -= 1
                start = 0
                break
        else:
            if not hand:
                return
            index, _ = hand.popitem()
            owed[labels[index][0]] += 1
            start = index + 1


def _choices(packing: Packing, kind: Kind, copies: int) -> int:
    """How many sets of `copies` labels give every entry its fewest."""
    ways = {0: 1}
    to_come = kind.most
    for entry in kind.entries:
        piece = packing.pieces[entry]
        to_come -= piece.most
        grown: dict[int, int] = {}
        for dealt, number in ways.items():
            for share in range(
                max(piece.fewest, copies - dealt - to_come), min(piece.most, copies - dealt) + 1
            ):
                grown[dealt + share] = grown.get(dealt + share, 0) + number * math.comb(piece.most, share)
        ways = grown
    return ways.get(copies, 0)
