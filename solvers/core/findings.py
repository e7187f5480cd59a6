"""What `forced` finds, in a puzzle's own terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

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
