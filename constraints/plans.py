"""A plan of a planning problem, and the states along it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from constraints.assignment import looked_up
from constraints.expressions import Integer, Variable
from constraints.planning import Planning, State
from constraints.replay import Replay


@dataclass(frozen=True)
class Snapshot:
    """One state. `snapshot[x]` is the value of an expression, or those of an array, a list or a dict."""

    values: State
    problem: Planning = field(compare=False, repr=False)

    # Otherwise Python would iterate by indexing, without end.
    __iter__ = None

    def __getitem__(self, key: Any) -> Any:
        return looked_up(key, self._of_variable)

    def _of_variable(self, variable: Variable) -> int:
        value = self.values[self.problem.place(variable)]
        return value if isinstance(variable, Integer) else bool(value) == (variable.number > 0)


@dataclass(frozen=True)
class Moves:
    """A plan, as the names of its moves. Without its `problem`, each move costs 1."""

    moves: tuple[str, ...]
    problem: Planning | None = field(default=None, compare=False, repr=False)

    @cached_property
    def cost(self) -> int:
        known = self.problem.moves if self.problem else {}
        return sum(known[name].cost if name in known else 1 for name in self.moves)

    @cached_property
    def states(self) -> list[Snapshot]:
        """The start, and the state after each move."""
        if self.problem is None:
            raise ValueError("this plan does not know its problem; make it as Moves(names, problem)")
        return [Snapshot(state, self.problem) for state in Replay(self.problem).states(self.moves)]

    def to_json(self) -> dict[str, Any]:
        return {"moves": list(self.moves)}
