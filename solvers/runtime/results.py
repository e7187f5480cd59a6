"""What every verb returns, or raises."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, Self

from puzzles.display import rendered
from puzzles.errors import PuzzleError as PuzzleError
from puzzles.errors import PuzzleWarning as PuzzleWarning
from puzzles.errors import Unsupported as Unsupported

Status = Literal["solved", "unsolvable", "stopped", "error"]

# Field metadata: a field that JSON leaves out, and one that it leaves out while it is None.
HIDDEN = {"json": "never"}
OPTIONAL = {"json": "if set"}

_SCALARS = frozenset([str, int, float, bool, type(None)])


@dataclass(frozen=True, kw_only=True)
class Result:
    """What every verb returns. Each field is a key of the JSON, except `subject`, which is the puzzle."""

    puzzle: str = ""
    status: Status = "solved"
    reason: str | None = field(default=None, metadata=OPTIONAL)
    engine: str | None = None
    symmetry: str | None = field(default=None, metadata=OPTIONAL)
    seconds: float = 0.0
    stats: Mapping[str, Any] = field(default_factory=dict, repr=False)
    subject: Any = field(default=None, repr=False, metadata=HIDDEN)

    @property
    def affirmative(self) -> bool:
        """Whether a decided question was answered yes. The command line exits 0 if so, and 1 if not."""
        return self.status == "solved"

    def to_json(self) -> dict[str, Any]:
        content = {}
        kind: type = type(self)
        for name, is_optional in _keys(kind):
            value = getattr(self, name)
            if not (is_optional and value is None):
                content[name] = jsonable(value)
        return content

    def having(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, but quicker, since it does not make the result anew."""
        twin = object.__new__(type(self))
        object.__setattr__(twin, "__dict__", vars(self) | changes)
        return twin

    def _repr_html_(self) -> str | None:
        return rendered(self)


@cache
def _keys(kind: type) -> list[tuple[str, bool]]:
    """The keys of the JSON, each with whether it is optional. The time and the statistics go last."""
    ordered = sorted(fields(kind), key=lambda key: key.name in ("seconds", "stats"))
    return [(key.name, key.metadata == OPTIONAL) for key in ordered if key.metadata != HIDDEN]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a verb. `result` holds what was known by then."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def jsonable(value: object) -> Any:
    """The value in the types that `json` can write."""
    if type(value) in _SCALARS:
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars.
        return jsonable(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): jsonable(entry) for key, entry in value.items()}
    if hasattr(value, "_asdict"):
        return jsonable(value._asdict())
    if isinstance(value, list | tuple):
        return [jsonable(entry) for entry in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
