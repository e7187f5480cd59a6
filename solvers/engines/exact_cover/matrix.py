"""An exact cover problem as arrays."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.cover import ExactCover

Ints = NDArray[np.int32]
Mask = NDArray[np.bool_]


class Subproblem(NamedTuple):
    """The state after a prefix: the live rows, how often each item is covered, and the banned options."""

    live: Mask
    uses: Ints
    banned: tuple[int, ...]


@dataclass(frozen=True)
class Matrix:
    """A sparse matrix by rows. Row r is option `options[r]`, with entries `starts[r]` up to `starts[r + 1]`.

    Each entry has an item and a colour (0 for none). Item i must be covered from `fewest[i]` to `most[i]`
    times, which is 0 to 1 for a secondary item.
    """

    options: Ints
    starts: Ints
    items: Ints
    colours: Ints
    fewest: Ints
    most: Ints

    @classmethod
    def of(cls, problem: ExactCover) -> Matrix:
        """The problem's matrix.

        Options are dropped if they have no primary item, or have an item whose limit is zero.
        """
        size = len(problem.options)
        starts = offsets(np.fromiter(map(len, problem.options), np.int32, size))
        items = np.fromiter(chain.from_iterable(problem.options), np.int32, starts[-1])
        colours = np.zeros_like(items)
        numbers: dict[str, int] = {}
        for (option, item), colour in problem.colours.items():
            entry = starts[option] + problem.options[option].index(item)
            colours[entry] = numbers.setdefault(colour, len(numbers) + 1)
        fewest = np.array([min(item.fewest, size + 1) for item in problem.items], np.int32)
        most = np.array([min(item.most, size + 1) for item in problem.items], np.int32)
        whole = cls(np.arange(size, dtype=np.int32), starts, items, colours, fewest, most)
        primary = np.array([item.primary for item in problem.items], np.bool_)
        return whole.keeping(whole.rows_with(primary) & ~whole.rows_with(most == 0))

    def __len__(self) -> int:
        return len(self.options)

    @cached_property
    def rows(self) -> Ints:
        """The row of each entry."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def sizes(self) -> Ints:
        """How many rows each item has."""
        return np.bincount(self.items, minlength=len(self.most)).astype(np.int32)

    @cached_property
    def depth(self) -> int:
        """An upper bound on the number of rows in a solution."""
        uncoloured = self.colours == 0
        room = np.minimum(self.most, np.bincount(self.items[uncoloured], minlength=len(self.most)))
        shortest_row = np.bincount(self.rows[uncoloured]).min(initial=len(self.items))
        return min(len(self), int(room.sum()) // max(1, int(shortest_row)))

    @cached_property
    def by_item(self) -> tuple[Ints, NDArray[np.intp]]:
        """The matrix by columns: where each item's entries start, and the entries' indices sorted by item."""
        # NumPy sorts 16-bit keys by radix, which is quicker.
        keys = self.items.astype(np.uint16) if len(self.most) <= 2**16 else self.items
        return offsets(self.sizes), np.argsort(keys, kind="stable")

    @cached_property
    def exact(self) -> Mask:
        """The items that are covered exactly once."""
        return np.asarray((self.fewest == 1) & (self.most == 1))

    @property
    def paints(self) -> NDArray[np.int64]:
        """The item and the colour of each coloured entry, as one number."""
        painted = self.colours > 0
        return self.items[painted].astype(np.int64) << 32 | self.colours[painted]

    def rows_of(self, item: int) -> Ints:
        starts, entries = self.by_item
        return self.rows[entries[starts[item] : starts[item + 1]]]

    def sizes_among(self, rows: NDArray[np.integer]) -> NDArray[np.intp]:
        """How many of these rows each item has."""
        return np.bincount(self.items[_runs(self.starts, rows)], minlength=len(self.most))

    def subproblem(self, prefix: Prefix) -> Subproblem | None:
        """The state after a prefix, or None if its chosen options clash."""
        chosen = self._rows_for(prefix.chosen)
        banned = self._rows_for(prefix.banned)
        live = np.ones(len(self), np.bool_)
        live[banned] = False
        if len(chosen) < len(prefix.chosen) or not live[chosen].all():
            return None
        entries = _runs(self.starts, chosen)
        items, colours = self.items[entries], self.colours[entries]
        painted = np.zeros_like(self.most)
        painted[items] = colours
        uses = np.bincount(items[colours == 0], minlength=len(self.most)).astype(np.int32)
        if (painted[items] != colours).any() or (uses > self.most).any():
            return None
        item_starts, by_item = self.by_item
        # An entry of a full or coloured item kills its row, unless it has the same colour.
        closed = np.flatnonzero((uses == self.most) | (painted > 0))
        clashing = by_item[_runs(item_starts, closed)]
        if painted.any():
            own_colours = self.colours[clashing]
            clashing = clashing[(own_colours == 0) | (own_colours != painted[self.items[clashing]])]
        live[self.rows[clashing]] = False
        live[chosen] = False
        return Subproblem(live, uses, prefix.banned)

    def _rows_for(self, options: tuple[int, ...]) -> NDArray[np.intp]:
        """The rows of those options that the matrix keeps."""
        wanted = np.array(options, np.int32)
        rows = self.options.searchsorted(wanted)
        return rows[rows < self.options.searchsorted(wanted, "right")]

    def rows_with(self, items: Mask) -> Mask:
        """The rows that have any of these items."""
        found = np.zeros(len(self), np.bool_)
        found[self.rows[items[self.items]]] = True
        return found

    def keeping(self, rows: Mask) -> Matrix:
        if rows.all():
            return self
        entries = rows[self.rows]
        return replace(
            self,
            options=self.options[rows],
            starts=offsets(np.diff(self.starts)[rows]),
            items=self.items[entries],
            colours=self.colours[entries],
        )

    def reordered(self, rows: NDArray[np.integer]) -> Matrix:
        """The matrix with its rows in this order.

        It cannot take a prefix, which needs `options` to be sorted.
        """
        entries = _runs(self.starts, rows)
        starts = offsets(np.diff(self.starts)[rows])
        return replace(
            self,
            options=self.options[rows],
            starts=starts,
            items=self.items[entries],
            colours=self.colours[entries],
        )

    def starts_of(self, entries: Mask) -> Ints:
        """What `starts` would be if only some entries were kept."""
        return offsets(entries)[self.starts]


def offsets(lengths: NDArray[np.integer] | Mask) -> Ints:
    """Where each of some runs starts when they are laid end to end, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=starts[1:])
    return starts


def _runs(starts: Ints, wanted: NDArray[np.integer]) -> NDArray[np.intp]:
    """The indices from `starts[i]` up to `starts[i + 1]`, for each i in `wanted`, joined into one array."""
    lengths = starts[wanted + 1] - starts[wanted]
    firsts = offsets(lengths)
    indices = np.arange(int(firsts[-1]))
    indices += np.repeat(starts[wanted] - firsts[:-1], lengths)
    return indices


class Prefix(NamedTuple):
    """The solutions that hold every `chosen` option of the problem and no `banned` one."""

    chosen: tuple[int, ...] = ()
    banned: tuple[int, ...] = ()
