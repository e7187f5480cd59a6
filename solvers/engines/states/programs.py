"""Parts of a circuit as the arrays that the kernels run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.states import gate_kernels
from solvers.engines.states.circuit import FALSE, TRUE, Circuit, Wire, input_wire, negated
from solvers.engines.states.system import States, System, Transition
from solvers.runtime import lanes

Indices = NDArray[np.int32]

_FIRST_ROOM = 2**14


class Successors(NamedTuple):
    """Each of `origins` is the index of the state before, and the number of the move."""

    states: States
    origins: Indices

    def only(self, chosen: NDArray[np.integer]) -> "Successors":
        return Successors(self.states.take(chosen, axis=0), self.origins.take(chosen, axis=0))


class _Gates:
    """The gates that some wires depend on, numbered afresh. `arrays` are the kernels' first arguments."""

    def __init__(self, circuit: Circuit, wires: Sequence[Wire]) -> None:
        nodes = circuit.gates_under(wires)
        self._numbers = {node: number for number, node in enumerate(nodes, circuit.inputs + 1)}
        operands = [self.renumbered(wire) for node in nodes for wire in circuit.operands[node]]
        rows = np.zeros((2 * (circuit.inputs + 1 + len(nodes)), lanes.WORDS), np.uint64)
        rows[TRUE] = ~rows[FALSE]
        self.arrays = np.array(operands, np.int32).reshape(-1, 2), rows.ravel(), np.zeros(64, np.uint64)

    def renumbered(self, wire: Wire) -> Wire:
        return 2 * self._numbers.get(wire >> 1, wire >> 1) + (wire & 1)


class Sieve:
    """Finds the states in which a condition holds."""

    def __init__(self, circuit: Circuit, wire: Wire) -> None:
        self._gates = _Gates(circuit, [wire])
        self._wire = self._gates.renumbered(wire)

    def passing(self, states: States) -> Indices:
        chosen = np.empty(len(states), np.int32)
        return chosen[: gate_kernels.select(*self._gates.arrays, self._wire, states, chosen)]


class Mover:
    """Makes some moves, which are given by their numbers."""

    def __init__(self, system: System, transitions: Mapping[int, Transition]) -> None:
        wires = [wire for each in transitions.values() for wire in (each.when, *each.bits.values())]
        gates = _Gates(system.circuit, wires)
        moves, masks = [], []
        computed: list[tuple[int, Wire]] = []
        for number, (when, bits, _) in transitions.items():
            keep = -1
            flip = 0
            first = len(computed)
            for bit, wire in bits.items():
                if wire >> 1 != input_wire(bit) >> 1:
                    keep &= ~(1 << bit)
                if wire in (TRUE, negated(input_wire(bit))):
                    flip |= 1 << bit
                elif wire not in (FALSE, input_wire(bit)):
                    computed.append((bit, gates.renumbered(wire)))
            moves.append((gates.renumbered(when), first, len(computed), number))
            masks.append((system.words(keep), system.words(flip)))
        self._arrays = (
            *gates.arrays,
            np.array(moves, np.int32),
            np.array(masks, np.uint64),
            np.array(computed, np.int32).reshape(-1, 2),
        )
        self._columns = system.columns
        self._room = _FIRST_ROOM

    def successors(self, states: States) -> Iterator[Successors]:
        first = 0
        while first < len(states):
            made = np.empty((self._room, self._columns), np.uint64)
            origins = np.empty((self._room, 2), np.int32)
            done, count = gate_kernels.expand(*self._arrays, states[first:], made, origins)
            if not done:
                self._room *= 2
            if first:
                origins[:count, 0] += first
            first += done
            if count:
                yield Successors(made[:count], origins[:count])
