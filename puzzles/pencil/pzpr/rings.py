"""How puzz.link writes the lengths of the blocks round a clue."""

from itertools import product

from puzzles.pencil.pzpr.codes import DIGITS, Gaps, OneOf, Words


def _words() -> dict[str, str]:
    """Several lengths are one number of two digits in base 36, which counts through all such lists."""
    words = {str(length): str(length) for length in range(9)} | {".": "?", "9": "1,1,1,1"}
    lists = [*product("?12345", repeat=2), *product("?123", repeat=3), *product("?1", repeat=4)]
    for number, lengths in enumerate(lists, 360):
        words[DIGITS[number // 36] + DIGITS[number % 36]] = ",".join(lengths)
    return words


_WORDS = _words()
RING_BLOCKS = OneOf(Words(_WORDS), Gaps("g"))
RING_SPELLING = {token.replace("?", "-"): token for token in _WORDS.values()}
