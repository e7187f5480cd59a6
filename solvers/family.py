"""What a row of the table of families holds."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from puzzles.errors import Unsupported
from puzzles.solution import Obstacle, Solution
from puzzles.text import plural

if TYPE_CHECKING:
    from rich.text import Text

    from encoders.encoding import Encoding
    from solvers.engines.search import Question, Search
    from solvers.runtime.run import Run

P = TypeVar("P")
S = TypeVar("S", bound=Solution)


@cache
def _imported(name: str) -> Any:
    module, attribute = name.split(":")
    return getattr(import_module(module), attribute)


@dataclass(frozen=True)
class Deferred:
    """A function, named as `module:function`, that is imported when it is first called."""

    name: str

    def resolve(self) -> Any:
        return _imported(self.name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.resolve()(*arguments, **keywords)


@dataclass(frozen=True, kw_only=True)
class Family(Generic[P, S]):
    """Ties a kind of puzzle to its rules, encoder and engines, so that no verb branches on the kind."""

    # The puzzle's class, as `module:Class`.
    value: str
    # Words for people: "garden", "raking", and "turn" (None where solutions have no cost).
    noun: str
    solution_noun: str
    cost_noun: str | None = None
    cheapest_name: str = "the least"
    # The counting conventions that --symmetry may name, the default first.
    symmetries: tuple[str, ...] = ()
    # Whether the solutions are the cheapest ones unless a cost is given.
    cheapest_by_default: bool = False

    # The puzzle as (extension, text), complete enough to read back equal.
    write: Callable[[P], tuple[str, str]]
    # A whole or partial solution from parsed JSON, and from a picture or a list of moves.
    from_json: Callable[[P, Any], S]
    from_text: Callable[[P, str], S]
    # The first rule that a whole solution breaks, and that a partial one does.
    fault: Callable[[P, S], str | None]
    partial_fault: Callable[[P, S], str | None]
    # Whether a solution completes a partial one.
    completes: Callable[[P, S, S], bool]
    obstacle: Callable[[P], Obstacle | None]
    draw: Callable[[P, S | None], Text]

    # A model of all solutions (as `fixed`, with no symmetry breaking) that keep to the given part.
    encode: Callable[[P, Question], Encoding[S]]
    # Honours `run.options.engine`, and picks one for `auto`.
    search: Callable[[P, Question, Run], Search[S]]

    # What else the family can do, by name. Each is called with the puzzle first.
    abilities: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def solutions_in_words(self, number: int) -> str:
        return plural(number, self.solution_noun, re.sub("y$", "ie", self.solution_noun) + "s")

    def cost_in_words(self, cost: int) -> str:
        return f"cost {cost:,}" if self.cost_noun == "cost" else plural(cost, self.cost_noun or "step")

    def ability(self, name: str, asked_as: str | None = None) -> Callable[..., Any]:
        if name not in self.abilities:
            raise Unsupported(f"{asked_as or name} does not apply to this {self.noun}")
        return self.abilities[name]
