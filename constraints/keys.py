"""Tells a variable's use as the key of a dict from every other use of its hash.

`given={x: 3}` needs `x` to be hashable. But a set compares hashes before it calls `==`, so `x in {1, 2}`
would be False and `len({x, y})` would be 2, whatever the variables' values. Python offers no hook for that.
So `Expression.__hash__` looks at the instruction that asked for it, and refuses all that are not known here.
"""

import dis
from enum import Enum, auto
from functools import lru_cache
from types import CodeType, FrameType


class KeyUse(Enum):
    # As in {x: 1}, {x: 1 for ...}, d[x] = 1 and dict(zip(xs, values)).
    STORING = auto()
    # As in d[x] and del d[x].
    FINDING = auto()


_STORING_INSTRUCTIONS = {"BUILD_MAP", "MAP_ADD", "STORE_SUBSCR"}
# The last two are pickle's.
_STORING_FUNCTIONS = {"dict", "fromkeys", "setdefault", "load", "loads"}


def key_use(frame: FrameType) -> KeyUse | None:
    return _uses_by_offset(frame.f_code).get(frame.f_lasti)


@lru_cache(maxsize=256)
def _uses_by_offset(code: CodeType) -> dict[int, KeyUse]:
    uses = {}
    # A call starts at the same place in the source as the name of its function.
    name_at: dict[tuple[int | None, int | None], str] = {}
    for instruction in dis.get_instructions(code):
        name = instruction.opname
        positions = instruction.positions or dis.Positions()
        place = positions.lineno, positions.col_offset
        if name in _STORING_INSTRUCTIONS or ("CALL" in name and name_at.get(place) in _STORING_FUNCTIONS):
            uses[instruction.offset] = KeyUse.STORING
        elif name.endswith("_SUBSCR") or (name, instruction.argrepr) == ("BINARY_OP", "[]"):
            uses[instruction.offset] = KeyUse.FINDING
        elif name.startswith("LOAD") and isinstance(instruction.argval, str):
            name_at[place] = instruction.argval
    return uses
