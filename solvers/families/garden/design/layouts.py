"""Where the generator has put the gate and its stones, and the cheap tests that rule most layouts out."""

from typing import NamedTuple

from puzzles.garden.values import Cell, Garden


class Layout(NamedTuple):
    """What is added to a base garden. The cells are sorted, so equal layouts compare equal."""

    gate: Cell
    ripples: tuple[Cell, ...]
    stones: tuple[Cell, ...]

    def on(self, base: Garden) -> Garden:
        stones = base.stones.union(self.stones)
        ripples = base.ripples.union(self.ripples)
        return Garden(base.rows, base.columns, self.gate, stones, ripples, base.rule)


class LayoutFilter:
    """Tests layouts of one base with the sand as the bits of an integer, in a microsecond or two."""

    def __init__(self, base: Garden) -> None:
        # The spare column keeps a shift from wrapping into the next row.
        self._stride = base.columns + 1
        self._bit = {cell: 1 << (cell[0] * self._stride + cell[1]) for cell in base.sand}
        self._all_sand = sum(self._bit.values())
        self._colours = [
            sum(bit for cell, bit in self._bit.items() if sum(cell) % 2 == odd) for odd in (0, 1)
        ]

    def passes(self, layout: Layout, needs_dead_end: bool = False) -> bool:
        """Whether parity and dead ends allow a raking."""
        sand = self._sand(layout)
        if self._imbalance(sand, layout.gate):
            return False
        dead_ends = self._dead_ends(sand, layout.gate)
        if not dead_ends:
            return not needs_dead_end or sand.bit_count() == 1
        return not self._surplus(dead_ends, sand, layout.gate)

    def faults(self, layout: Layout) -> int:
        """How far a layout is from passing, and from having all its sand in one piece."""
        sand = self._sand(layout)
        gate = layout.gate
        surplus = self._surplus(self._dead_ends(sand, gate), sand, gate)
        return self._imbalance(sand, gate) + surplus + self._cut_off(sand, gate)

    def _sand(self, layout: Layout) -> int:
        sand = self._all_sand
        for cell in layout.ripples + layout.stones:
            sand -= self._bit[cell]
        return sand

    def _imbalance(self, sand: int, gate: Cell) -> int:
        """By how many cells the chequerboard colours miss the balance that a raking needs."""
        lead = 2 * (sand & self._colours[sum(gate) % 2]).bit_count() - sand.bit_count()
        return max(-lead, lead - 1)

    def _dead_ends(self, sand: int, gate: Cell) -> int:
        west = sand << 1
        east = sand >> 1
        north = sand << self._stride
        south = sand >> self._stride
        two_ways = (west & east) | (north & south) | ((west | east) & (north | south))
        return sand & ~two_ways & ~self._bit[gate]

    def _surplus(self, dead_ends: int, sand: int, gate: Cell) -> int:
        """How many dead ends are too many. The stroke can end in one, if that has the right colour."""
        end_colour = self._colours[(sum(gate) + sand.bit_count() - 1) % 2]
        usable = 1 if dead_ends & end_colour else 0
        return dead_ends.bit_count() - usable

    def _cut_off(self, sand: int, gate: Cell) -> int:
        """How many sand cells cannot be reached from the gate."""
        reached = 0
        stride = self._stride
        fresh = self._bit[gate]
        while fresh:
            reached |= fresh
            fresh = (fresh << 1 | fresh >> 1 | fresh << stride | fresh >> stride) & sand & ~reached
        return (sand & ~reached).bit_count()
