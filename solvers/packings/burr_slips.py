"""The usual slips in typing a six-piece burr. A hundred are tried, so each gets a small search of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, product

from puzzles.packing import CUBE
from puzzles.packing.burr import COLUMNS, ROWS, Block, typed_cell
from puzzles.packing.lattice import difference, shifted
from puzzles.packing.values import STICKS, slots

# Longer sticks fit together in just the same ways.
_LENGTH = 6


def _mirrored(block: Block) -> Block:
    return tuple(row[::-1] for row in block)


def _inverted(block: Block) -> Block:
    return tuple(row.translate(str.maketrans("01", "10")) for row in block)


def _reordered(*order: int) -> Callable[[Block], Block]:
    return lambda block: tuple(block[row] for row in order)


_STICK_SLIPS = {
    "is mirrored": _mirrored,
    "has its last two rows swapped": _reordered(0, 1, 3, 2),
    "has its first two rows swapped": _reordered(1, 0, 2, 3),
    "has its middle rows swapped": _reordered(0, 2, 1, 3),
    "has 0 and 1 swapped": _inverted,
}


def mending_slip(blocks: tuple[Block, ...]) -> str | None:
    """The likeliest slip without which the sticks would fit."""
    return next((slip for slip, changed in _retyped(blocks) if fits(changed)), None)


def fits(blocks: Sequence[Block], slot: int = 0, filled: int = 0) -> bool:
    """Whether the sticks can take the slots from `slot` on."""
    return not blocks or any(
        fits([*blocks[:index], *blocks[index + 1 :]], slot + 1, filled | wood)
        # The whole burr can be turned to bring any stick to the first slot.
        for index, block in enumerate(blocks if slot else blocks[:1])
        for wood in _poses(block)[slot]
        if not wood & filled
    )


@lru_cache(maxsize=1024)
def _poses(block: Block) -> list[set[int]]:
    """For each slot, the shared cells that the stick fills, as bits, in each pose that shows no gap."""
    digits = "".join(block)
    return [
        {
            sum(bit for bit, digit in zip(pose, digits, strict=True) if digit == "1")
            for pose in poses
            if all(bit for bit, digit in zip(pose, digits, strict=True) if digit == "0")
        }
        for poses in _digit_bits()
    ]


@cache
def _digit_bits() -> list[list[list[int]]]:
    """For each slot and pose, the bit of each digit's cell, or 0 where that cell can be seen."""
    places = slots(_LENGTH)
    shared = {cell for first, second in combinations(places, 2) for cell in first & second}
    bit_of = {cell: 1 << index for index, cell in enumerate(sorted(shared))}
    stick = list(product(range(2), range(2), range(_LENGTH)))
    digits = [typed_cell(row, column, _LENGTH) for row, column in product(range(ROWS), range(COLUMNS))]
    poses: list[list[list[int]]] = [[] for _ in places]
    for (slot, place), turn in product(enumerate(places), CUBE.rotations):
        turned = CUBE.transformed(stick, turn)
        shift = difference(min(place), min(turned))
        if place == {shifted(cell, shift) for cell in turned}:
            poses[slot].append(
                [bit_of.get(shifted(cell, shift), 0) for cell in CUBE.transformed(digits, turn)]
            )
    return poses


def _retyped(blocks: tuple[Block, ...]) -> Iterator[tuple[str, tuple[Block, ...]]]:
    """The likeliest slips first."""

    def with_changed(change: Callable[[Block], Block], *sticks: int) -> tuple[Block, ...]:
        return tuple(change(block) if stick in sticks else block for stick, block in enumerate(blocks))

    for slip, change in _STICK_SLIPS.items():
        for stick in range(STICKS):
            yield f"stick {stick + 1} {slip}", with_changed(change, stick)
        # The mirror image of a whole burr fits no better.
        if change is not _mirrored:
            yield f"every stick {slip}", with_changed(change, *range(STICKS))
    for first, second in combinations(range(STICKS), 2):
        yield f"sticks {first + 1} and {second + 1} are mirrored", with_changed(_mirrored, first, second)
    for stick, row, column in product(range(STICKS), range(ROWS), range(COLUMNS)):
        rows = list(blocks[stick])
        if rows[row][column] == "1":
            rows[row] = f"{rows[row][:column]}0{rows[row][column + 1 :]}"
            changed = (*blocks[:stick], tuple(rows), *blocks[stick + 1 :])
            yield f"row {row + 1} of stick {stick + 1} is {rows[row]}", changed
