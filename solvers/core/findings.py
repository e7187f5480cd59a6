"""What `forced` finds, in a puzzle's own terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rich.text import Text

from puzzles.render.pictures.svg import Picture


@dataclass(frozen=True)
class Forced:
    """What all solutions share.

    `forced[key]` looks a key up in its JSON. For a model, `forced[x]` is x's value, or None if it is open.
    """

    content: Mapping[str, Any]
    text: Text = field(compare=False, repr=False)
    picture: Picture | None = field(default=None, compare=False, repr=False)
    value: Callable[[Any], Any] | None = field(default=None, compare=False, repr=False)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) or self.value is None:
            return self.content[key]
        return self.value(key)

    def to_json(self) -> dict[str, Any]:
        return dict(self.content)
