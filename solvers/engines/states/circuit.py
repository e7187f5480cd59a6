"""A circuit of AND gates and negations over the bits of a state: an and-inverter graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

# A wire is twice the number of a node, plus one if it is negated. Node 0 is false, and then come the inputs.
Wire = int
FALSE, TRUE = 0, 1


def negated(wire: Wire) -> Wire:
    return wire ^ 1


def input_wire(bit: int) -> Wire:
    return 2 * (bit + 1)


def set_bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Circuit:
    """Constants are folded, and no gate is made twice. A gate comes after those that it reads."""

    def __init__(self, inputs: int) -> None:
        self.inputs = inputs
        self.operands: list[tuple[Wire, Wire]] = [(FALSE, FALSE)] * (inputs + 1)
        self._reads = [0] + [1 << bit for bit in range(inputs)]
        self._made: dict[tuple[Wire, Wire], Wire] = {}

    def reads(self, wire: Wire) -> int:
        """A mask of the inputs that a wire depends on."""
        return self._reads[wire >> 1]

    def is_gate(self, wire: Wire) -> bool:
        return wire >> 1 > self.inputs

    def both(self, a: Wire, b: Wire) -> Wire:
        if a > b:
            a, b = b, a
        if a in (TRUE, b):
            return b
        if a in (FALSE, b ^ 1):
            return FALSE
        wire = self._made.get((a, b))
        if wire is None:
            wire = self._made[a, b] = 2 * len(self.operands)
            self.operands.append((a, b))
            self._reads.append(self._reads[a >> 1] | self._reads[b >> 1])
        return wire

    def either(self, a: Wire, b: Wire) -> Wire:
        return negated(self.both(negated(a), negated(b)))

    def differ(self, a: Wire, b: Wire) -> Wire:
        return self.choose(a, negated(b), b)

    def choose(self, condition: Wire, then: Wire, otherwise: Wire) -> Wire:
        if then == otherwise or condition == TRUE:
            return then
        if condition == FALSE:
            return otherwise
        return self.either(self.both(condition, then), self.both(negated(condition), otherwise))

    def all_of(self, wires: Iterable[Wire]) -> Wire:
        return reduce(self.both, wires, TRUE)

    def any_of(self, wires: Iterable[Wire]) -> Wire:
        return reduce(self.either, wires, FALSE)

    def spells(self, wires: Sequence[Wire], number: int) -> Wire:
        """Whether the wires hold a number in binary, lowest bit first."""
        return self.all_of([wire if number >> bit & 1 else negated(wire) for bit, wire in enumerate(wires)])

    def gates_under(self, wires: Iterable[Wire], reading: int = -1) -> list[int]:
        """The gates that the wires depend on, in order: those that depend on an input in the mask."""
        found = set()
        waiting = list(wires)
        while waiting:
            node = waiting.pop() >> 1
            if node > self.inputs and node not in found and self._reads[node] & reading:
                found.add(node)
                waiting += self.operands[node]
        return sorted(found)

    def with_inputs(self, wires: Sequence[Wire], mask: int, values: int) -> list[Wire]:
        """What is left of the wires once the inputs in the mask have those bits of `values`."""
        replaced = {bit + 1: values >> bit & 1 for bit in set_bits(mask)}

        def now(wire: Wire) -> Wire:
            return replaced[wire >> 1] ^ (wire & 1) if wire >> 1 in replaced else wire

        for node in self.gates_under(wires, mask):
            a, b = self.operands[node]
            replaced[node] = self.both(now(a), now(b))
        return [now(wire) for wire in wires]

    def truth_table(self, wire: Wire, tables: Mapping[int, int]) -> int:
        """A wire's values in many cases at once, a bit for each, from such a table for each input."""
        known = {0: 0} | {bit + 1: table for bit, table in tables.items()}

        def table_of(wire: Wire) -> int:
            return ~known[wire >> 1] if wire & 1 else known[wire >> 1]

        for node in self.gates_under([wire]):
            a, b = self.operands[node]
            known[node] = table_of(a) & table_of(b)
        return table_of(wire)
