"""An exact cover problem and its solutions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.display import Displayable


class Item(NamedTuple):
    """A primary item is covered `fewest` to `most` times; a secondary one at most once, or in one colour."""

    name: str
    fewest: int = 1
    most: int = 1
    primary: bool = True

    @classmethod
    def secondary(cls, name: str) -> Item:
        return cls(name, 0, 1, primary=False)


@dataclass(frozen=True)
class ExactCover(Displayable):
    """Each option lists indices into `items`. `colours` maps (option, secondary item) to a colour.

    An option with no primary item keeps its index but is in no solution.
    """

    items: tuple[Item, ...]
    options: tuple[tuple[int, ...], ...]
    colours: Mapping[tuple[int, int], str] = field(default_factory=dict, hash=False)
    name: str = field(default="", compare=False)

    def is_usable(self, option: int) -> bool:
        return any(self.items[item].primary for item in self.options[option])


@dataclass(frozen=True)
class Cover:
    """The chosen options: in rising order from an engine, and in their own order from a person."""

    options: tuple[int, ...]

    @property
    def cost(self) -> None:
        return None

    def to_json(self) -> dict[str, Any]:
        return {"options": list(self.options)}
