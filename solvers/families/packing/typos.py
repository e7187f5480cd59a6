"""For a packing with no assembly, a small change that gives it one: most often, a typo undone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, product

from puzzles.packing import CUBE, Packing
from puzzles.packing.burr import COLUMNS, ROWS, Block, block_of, typed_cell
from puzzles.packing.lattice import difference, shifted
from puzzles.packing.obstacles import obstacle
from puzzles.packing.values import STICKS, slots
from solvers.core.search import Question
from solvers.families.packing.search import open_assembler
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

_TRIAL_SECONDS = 3.0
# Longer sticks fit together in just the same ways.
_LENGTH = 6


def likely_typo(packing: Packing, run: Run) -> str | None:
    if packing.stick_length:
        typo = mending_typo(tuple(block_of(stick, packing.stick_length) for stick in packing.pieces))
        return typo and f"it fits if {typo}"
    if not packing.flip and not packing.lattice.solid and _fits_soon(replace(packing, flip=True), run):
        return "it fits if pieces may be turned over, which flip = false forbids"
    return None


def _fits_soon(packing: Packing, run: Run) -> bool:
    if obstacle(packing):
        return False

    trial = run.aside(checkpoint=None, cluster=None)
    # Time spent on compiling is not the trial's, so a trial that ran out while compiling gets another turn.
    while True:
        compiled = run.stats.get("compile_seconds")
        trial.budget = run.budget.child(_TRIAL_SECONDS)
        try:
            return open_assembler(packing, Question("first", symmetry="fixed"), trial).first() is not None
        except Stopped:
            if run.stats.get("compile_seconds") == compiled:
                return False


def _mirrored(block: Block) -> Block:
    return tuple(row[::-1] for row in block)


def _inverted(block: Block) -> Block:
    return tuple(row.translate(str.maketrans("01", "10")) for row in block)


def _reordered(*order: int) -> Callable[[Block], Block]:
    return lambda block: tuple(block[row] for row in order)


_STICK_TYPOS = {
    "is mirrored": _mirrored,
    "has its last two rows swapped": _reordered(0, 1, 3, 2),
    "has its first two rows swapped": _reordered(1, 0, 2, 3),
    "has its middle rows swapped": _reordered(0, 2, 1, 3),
    "has 0 and 1 swapped": _inverted,
}


def mending_typo(blocks: tuple[Block, ...]) -> str | None:
    """The likeliest typo without which the sticks would fit."""
    return next((typo for typo, changed in _retyped(blocks) if fits(changed)), None)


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
    """The likeliest typos first."""

    def with_changed(change: Callable[[Block], Block], *sticks: int) -> tuple[Block, ...]:
        return tuple(change(block) if stick in sticks else block for stick, block in enumerate(blocks))

    for typo, change in _STICK_TYPOS.items():
        for stick in range(STICKS):
            yield f"stick {stick + 1} {typo}", with_changed(change, stick)
        # The mirror image of a whole burr fits no better.
        if change is not _mirrored:
            yield f"every stick {typo}", with_changed(change, *range(STICKS))
    for first, second in combinations(range(STICKS), 2):
        yield f"sticks {first + 1} and {second + 1} are mirrored", with_changed(_mirrored, first, second)
    for stick, row, column in product(range(STICKS), range(ROWS), range(COLUMNS)):
        rows = list(blocks[stick])
        if rows[row][column] == "1":
            rows[row] = f"{rows[row][:column]}0{rows[row][column + 1 :]}"
            changed = (*blocks[:stick], tuple(rows), *blocks[stick + 1 :])
            yield f"row {row + 1} of stick {stick + 1} is {rows[row]}", changed
