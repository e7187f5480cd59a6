"""Run lengths, as SOK allows in levels and solutions: `3#` is `###`, and `2(ul)` is `ulul`."""

import re

from puzzles import limits

_RUN = re.compile(r"(?<![0-9])([0-9]{1,9})(?:\(([^()]*)\)|([^0-9()]))")


def expanded(text: str, line: int | None) -> str:
    for _ in range(limits.NESTING):
        added = sum(int(run[1]) * len(run[3] or run[2]) for run in _RUN.finditer(text))
        if not added:
            break
        limits.enforce(
            len(text) + added, limits.RUN_CHARACTERS, "characters once the runs are written out", line
        )
        text = _RUN.sub(lambda run: int(run[1]) * (run[3] or run[2]), text)
    return text
