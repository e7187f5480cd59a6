"""From one layer of states to the next. A layer is an array with a row for each state."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing
from typing import Any, TypeVar

import numpy as np

from solvers.engines.native.kernel_calls import call
from solvers.engines.native.sweep import kernels
from solvers.engines.native.sweep.kernels import LIMB_BITS, Indices, Words
from solvers.engines.native.sweep.program import Program, Step
from solvers.runtime import threads
from solvers.runtime.budget import Budget, Stopped

T = TypeVar("T")

NO_STATE = -1
_WORDS_IN_A_PIECE = 2**19
_WORTH_THREADS = 60_000
_WORTH_RESERVING_BYTES = 2**22
_MOST_CHILDREN = 2**30
_GROWTH = 1.3


def first_layer(words: int, is_counted: bool) -> Words:
    return np.array([[0] * words + ([1] if is_counted else [])], np.int64)


def counts_in(layer: Words, words: int) -> list[int]:
    rows = layer[:, words:].tolist()
    return [sum(limb << LIMB_BITS * place for place, limb in enumerate(row)) for row in rows]


def reserve(size: int, budget: Budget) -> None:
    if size > _WORTH_RESERVING_BYTES:
        budget.reserve(size, "the sweep")


class Sweeper:
    """It uses its memory again, since fresh pages are slow. A layer lasts until the second after it is made.

    Work is shared among threads and never a cluster, since a layer takes longer to send than to make.
    """

    def __init__(self, program: Program, budget: Budget, workers: int = 1) -> None:
        self._program, self._budget, self._workers = program, budget, workers
        self._memory: dict[Hashable, Any] = {}
        self._layers_made = 0

    def next_layer(self, step: Step, layer: Words) -> Words:
        """The states after a step, with their counts."""
        workers = self._workers if len(layer) >= _WORTH_THREADS else 1
        return self.merged(self._children(step, layer, workers), layer, self._program.words, workers)

    def next_arcs(self, step: Step, layer: Words) -> tuple[Words, Indices]:
        """The states after a step, and the index among them that each old state reaches by each choice.

        The arcs have one more row, of `NO_STATE`, which is what `NO_STATE` as an index finds.
        """
        pieces = self._children(step, layer, 1)
        reserve(4 * len(layer) * len(step.choices), self._budget)
        arcs = np.full((len(layer) + 1, len(step.choices)), NO_STATE, np.int32)
        self._layers_made += 1
        return self._shard(pieces, layer, 0, 0, 1, self._budget, arcs), arcs

    def merged(self, pieces: list[Words], parents: Words, parent_words: int, workers: int = 1) -> Words:
        """The distinct children, each with the sum of its parents' counts."""
        # The top limb must have room for the sum of all the children's, with their carries.
        if (int(parents[:, -1].max()) + 1) * sum(map(len, pieces)) >= 1 << LIMB_BITS:
            reserve(2 * parents.nbytes, self._budget)
            parents = np.pad(parents, ((0, 0), (0, 1)))
        limbs = parents.shape[1] - parent_words
        self._layers_made += 1

        def shard(number: int, budget: Budget) -> Words:
            return self._shard(pieces, parents, limbs, number, workers, budget)

        shards = self._each(shard, range(workers), workers)
        if workers == 1:
            return shards[0]
        whole = self._array(("layer", self._layers_made % 2), (sum(map(len, shards)), shards[0].shape[1]))
        return np.concatenate(shards, out=whole)  # type: ignore[no-any-return]

    def _children(self, step: Step, layer: Words, workers: int) -> list[Words]:
        choices, columns = len(step.choices), self._program.words + 1
        parents = max(1, _WORDS_IN_A_PIECE // (choices * columns))

        def piece(first: int, budget: Budget) -> Words:
            budget.check()
            states = layer[first : first + parents]
            children = self._array(("children", first // parents), (len(states) * choices + 1, columns))
            work = choices, step.fields, step.events, self._program.tables
            made = call(kernels.expand, states, *work, children, first, np.empty(kernels.BATCH, np.int64))
            return children[:made]  # type: ignore[no-any-return]

        return self._each(piece, range(0, len(layer), parents), workers)

    def _shard(
        self,
        pieces: list[Words],
        parents: Words,
        limbs: int,
        shard: int,
        shards: int,
        budget: Budget,
        arcs: Indices | None = None,
    ) -> Words:
        """The states of the children that fall in one shard."""
        children, columns = sum(map(len, pieces)), pieces[0].shape[1] - 1 + limbs
        if children > _MOST_CHILDREN:
            raise Stopped(
                f"the sweep has passed its limit of {_MOST_CHILDREN:,} states; try another --engine"
            )
        name = ("layer", self._layers_made % 2) if shards == 1 else ("shard", shard)
        states = self._array(name, (children, columns))
        slots = self._array(("slots", shard), (1 << (children + children // 4).bit_length(),), np.int32)
        slots.fill(0)
        scratch, used = np.empty(kernels.BATCH, np.int64), 0
        for piece in pieces:
            budget.check()
            targets = self._array(("targets", shard), (len(piece),), np.int32)
            used = call(kernels.merge, piece, parents, states, used, slots, shard, shards, targets, scratch)
            if arcs is not None:
                arcs[piece[:, -1] >> 16, piece[:, -1] & 0xFFFF] = targets
        return states[:used]  # type: ignore[no-any-return]

    def _array(self, name: Hashable, shape: tuple[int, ...], dtype: Any = np.int64) -> Any:
        size = math.prod(shape)
        if name not in self._memory or len(self._memory[name]) < size:
            self._memory.pop(name, None)
            reserve(size * np.dtype(dtype).itemsize, self._budget)
            self._memory[name] = np.empty(int(_GROWTH * size) + 1, dtype)
        return self._memory[name][:size].reshape(shape)

    def _each(self, work: Callable[[int, Budget], T], tasks: Sequence[int], workers: int) -> list[T]:
        if workers == 1:
            return [work(task, self._budget) for task in tasks]

        def outcome(task: int, budget: Budget) -> Iterator[T]:
            yield work(task, budget)

        with closing(threads.stream(outcome, tasks, self._budget, workers, eager=True)) as outcomes:
            return list(outcomes)
