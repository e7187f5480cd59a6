"""What `forced` and `conflict` find, in a puzzle's own terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rich.text import Text

from puzzles.render.pictures.svg import Picture


@dataclass(frozen=True)
class Forced:
    """What all solutions share. `forced[key]` is a key of its JSON, or for a model a value or None."""

    content: Mapping[str, Any]
    text: Text = field(compare=False, repr=False)
    picture: Picture | None = field(default=None, compare=False, repr=False)
    value: Callable[[Any], Any] | None = field(default=None, compare=False, repr=False)

    def __getitem__(self, key: Any) -> Any:
        return self.content[key] if isinstance(key, str) or self.value is None else self.value(key)

    def to_json(self) -> dict[str, Any]:
        return dict(self.content)


class Clue(NamedTuple):
    name: str
    cells: Sequence[Sequence[int]] = ()

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name} | ({"cells": list(map(list, self.cells))} if self.cells else {})
