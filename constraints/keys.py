"""Lets a variable be a key of a dict, and refuses every other use of its hash.

`given={x: 3}` needs `x` to be hashable. But a set compares hashes before it calls `==`, so `x in {1, 2}`
would be False and `len({x, y})` would be 2, whatever the variables' values. Python offers no hook for that.
So `__hash__` looks at the instruction that asked for it, and agrees only to those that cannot mislead.
"""

import dis
from functools import lru_cache
from types import CodeType, FrameType

# {x: 1}, {x: 1 for ...}, d[x] = 1 and del d[x]. Reading d[x] is safe too, since a miss raises KeyError.
_DICT_INSTRUCTIONS = {"BUILD_MAP", "MAP_ADD", "STORE_SUBSCR", "DELETE_SUBSCR", "BINARY_SUBSCR", "BINARY_OP"}
# The functions that fill a dict, and pickle's.
_DICT_FUNCTIONS = {"dict", "fromkeys", "update", "setdefault", "load", "loads"}


def is_using_a_key(frame: FrameType) -> bool:
    return frame.f_lasti in _safe_offsets(frame.f_code)


@lru_cache(maxsize=256)
def _safe_offsets(code: CodeType) -> frozenset[int]:
    safe = set()
    # A call starts at the same place in the source as the name of its function.
    name_at: dict[tuple[int | None, int | None], str] = {}
    for instruction in dis.get_instructions(code):
        positions = instruction.positions or dis.Positions()
        place = positions.lineno, positions.col_offset
        if instruction.opname in _DICT_INSTRUCTIONS or (
            "CALL" in instruction.opname and name_at.get(place) in _DICT_FUNCTIONS
        ):
            safe.add(instruction.offset)
        elif instruction.opname.startswith("LOAD") and isinstance(instruction.argval, str):
            name_at[place] = instruction.argval
    return frozenset(safe)
