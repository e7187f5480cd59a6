"""The modelling interface: say what a solution is, and leave the search to an engine."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from constraints.basic_model import Number, listed
from constraints.expressions import Integer, Literal, Span, whole
from constraints.flattening import Flattener
from constraints.graph_model import GraphModel, Node
from constraints.integers import AllDifferent, Automaton, Element, Table
from constraints.store import Key

_MOST_STATES = 100_000


class Model(GraphModel):
    """Boolean and integer variables, constraints over them, and an optional cost.

    The global constraints are here. The other methods are in `Store`, `BasicModel` and `GraphModel`.
    """

    def all_different(self, values: Iterable[Number], name: str = "") -> None:
        self.post(AllDifferent(self._spans(values)), name)

    def table(self, values: Iterable[Number], rows: Iterable[Iterable[int]], name: str = "") -> None:
        """The values equal one of the rows."""
        self.post(Table(self._spans(values), tuple(tuple(map(whole, row)) for row in rows)), name)

    def element(self, index: Number, values: Iterable[Number], name: str = "") -> Integer:
        """The value at an index, from 0. The index is required to be in range."""
        (position,), entries = self._spans([index]), self._spans(values)
        if not entries:
            raise ValueError("element needs at least one value")
        low, high = min(entry.low for entry in entries), max(entry.high for entry in entries)
        result = self.new_span(low, high, "an element")
        self.post(Element(position, entries, result), name)
        return self.named_integer(result, name, answer=False)

    def automaton(
        self,
        values: Iterable[Number],
        start: Hashable,
        transitions: Iterable[tuple[Hashable, int, Hashable]],
        accepting: Iterable[Hashable],
        name: str = "",
    ) -> None:
        """From `start`, the values can lead by (state, value, next state) transitions to acceptance."""
        onward: dict[Hashable, list[tuple[int, Hashable]]] = {}
        for state, value, following in transitions:
            onward.setdefault(state, []).append((whole(value), following))
        # A state may have several transitions for one value, so each state here is a set of those.
        subsets, arcs = [frozenset([start])], []
        numbers = {subsets[0]: 0}
        for number, subset in enumerate(subsets):
            reached: dict[int, set[Hashable]] = {}
            for value, following in (arc for state in subset for arc in onward.get(state, ())):
                reached.setdefault(value, set()).add(following)
            for value in sorted(reached):
                if numbers.setdefault(after := frozenset(reached[value]), len(subsets)) == len(subsets):
                    subsets.append(after)
                arcs.append((number, value, numbers[after]))
            if len(subsets) > _MOST_STATES:
                raise ValueError(
                    f"made deterministic, this automaton is past the limit of {_MOST_STATES:,} states"
                )
        final = set(accepting)
        accepted = tuple(number for number, subset in enumerate(subsets) if subset & final)
        self.post(Automaton(self._spans(values), tuple(arcs), accepted), name)

    def exact_cover(
        self,
        options: Mapping[Key, Iterable[Node]],
        items: Iterable[Node] | Mapping[Node, tuple[int, int]],
        name: str = "",
    ) -> dict[Key, Literal]:
        """Choose options to cover each of `items` once, or (fewest, most) times, and others at most once."""
        ranges = dict(items) if isinstance(items, Mapping) else dict.fromkeys(items, (1, 1))
        chosen = self.variables(options)
        covering: dict[Node, list[Literal]] = {item: [] for item in ranges}
        for key, covered in options.items():
            for item in covered:
                covering.setdefault(item, []).append(chosen[key])
        for item, literals in covering.items():
            fewest, most = ranges.get(item, (0, 1))
            self.between(fewest, most, literals, name and f"{name} {item}")
        return chosen

    def _spans(self, values: Any) -> tuple[Span, ...]:
        return tuple(map(Flattener(self).span, listed(getattr(values, "flat", values))))
