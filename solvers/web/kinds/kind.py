"""What the editor needs to know of a kind of puzzle."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

P = TypeVar("P")
Drawing = dict[str, Any]
# A puzzle with several sheets names each: a packing's by the index of a shape, or "box".
Part = int | str


@dataclass(frozen=True)
class Kind(Generic[P]):
    """`sheet` gives the SVG of one part of a drawing, finished or not, and what else the page shows."""

    name: str
    values: type[P]
    blanks: Mapping[str, Callable[[], Drawing]]
    drawing: Callable[[P], Drawing]
    puzzle: Callable[[Drawing], P]
    sheet: Callable[[Drawing, Part], dict[str, Any]]
