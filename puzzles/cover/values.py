"""An exact cover problem and its solutions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzles.checks import listed, rows_of_wholes, settle, whole, wholes
from puzzles.display import Displayable
from puzzles.errors import PuzzleError


class _ItemFields(NamedTuple):
    name: str
    fewest: int = 1
    most: int = 1
    primary: bool = True


class Item(_ItemFields):
    """A primary item is covered `fewest` to `most` times; a secondary one at most once, or in one colour."""

    __slots__ = ()

    def __new__(cls, name: str, fewest: int = 1, most: int = 1, primary: bool = True) -> Item:
        if (fewest, most) != (1, 1) or type(fewest) is not int or type(most) is not int:
            fewest = whole(fewest, f"the fewest of item {name}", least=0)
            most = whole(most, f"the most of item {name}", least=fewest)
        if not primary and most != 1:
            raise PuzzleError(f"secondary item {name} cannot have a multiplicity; make it primary")
        return tuple.__new__(cls, (str(name), fewest if primary else 0, most, bool(primary)))

    @classmethod
    def _make(cls, fields: Any) -> Item:  # type: ignore[override]
        """`_replace` calls this, so that its result is checked too."""
        return cls(*fields)

    @classmethod
    def secondary(cls, name: str) -> Item:
        return cls(name, primary=False)


@dataclass(frozen=True)
class ExactCover(Displayable):
    """Each option lists indices into `items`. `colours` maps (option, secondary item) to a colour.

    An option with no primary item keeps its index but is in no solution.
    """

    items: tuple[Item, ...]
    options: tuple[tuple[int, ...], ...]
    colours: Mapping[tuple[int, int], str] = field(default_factory=dict, hash=False)
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        items = listed(self.items, "the items")
        options = listed(self.options, "the options")
        if not all(isinstance(item, Item) for item in items):
            raise PuzzleError('each item must be an Item, such as Item("a")')
        settle(self, items=items, options=rows_of_wholes(options, "the options"), name=str(self.name))
        for index, option in enumerate(self.options):
            if len(set(option)) < len(option):
                raise PuzzleError(
                    f"option {index} repeats an item; list the indices of its items, not a row of 0 and 1"
                )
            if option and not 0 <= min(option) <= max(option) < len(items):
                stray = min(option) if min(option) < 0 else max(option)
                raise PuzzleError(f"option {index} has item {stray}, but they run from 0 to {len(items) - 1}")
        settle(self, colours=self._checked_colours())

    def _checked_colours(self) -> dict[tuple[int, int], str]:
        if not isinstance(self.colours, Mapping):
            raise PuzzleError("colours must map (option, item) to a colour")
        entries = rows_of_wholes(self.colours, "the keys of colours", 2)
        for (option, item), colour in zip(entries, self.colours.values(), strict=True):
            if not 0 <= option < len(self.options) or item not in self.options[option]:
                raise PuzzleError(f"item {item} has a colour in option {option}, but is not in that option")
            if self.items[item].primary:
                raise PuzzleError(f"primary item {self.items[item].name} cannot have a colour")
            if colour is None or colour == "":
                raise PuzzleError(f"item {item} has an empty colour in option {option}; leave it out")
        return dict(zip(entries, map(str, self.colours.values()), strict=True))

    def is_usable(self, option: int) -> bool:
        return any(self.items[item].primary for item in self.options[option])


@dataclass(frozen=True)
class Cover:
    """The chosen options: in rising order from an engine, and in their own order from a person."""

    options: tuple[int, ...]

    def __post_init__(self) -> None:
        settle(self, options=wholes(self.options, "a cover's options"))

    @property
    def cost(self) -> None:
        return None

    def to_json(self) -> dict[str, Any]:
        return {"options": list(self.options)}
