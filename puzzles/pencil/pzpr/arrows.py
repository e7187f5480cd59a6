"""Numbers with arrows, in an address and on a board. One with neither a number nor an arrow is our #."""

from puzzles.pencil.pzpr.codes import sparse

# An arrow's number there is its place here.
_WAYS = list(enumerate(["", "n", "s", "w", "e"]))

ARROWS = sparse(
    {"0.": "#", "+": "#"}
    | {f"{code}.": f"?{way}" for code, way in _WAYS if way}
    | {f"{code}{number:x}": f"{number}{way}" for code, way in _WAYS for number in range(16)}
    | {f"{code + 5}{number:02x}": f"{number}{way}" for code, way in _WAYS for number in range(256)},
    "a",
)
ARROW_CLUES = (
    {"0,-": "#"}
    | {f"{code},-": f"?{way}" for code, way in _WAYS if way}
    | {f"{code},{number}": f"{number}{way}" for code, way in _WAYS for number in range(256)}
)
