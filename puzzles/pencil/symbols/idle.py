"""A clue that tells nothing."""

from puzzles.pencil.symbols.symbol import UNKNOWN, Sign


class _Idle(Sign):
    def note(self, token: str) -> str:
        return "A ? tells nothing about its cell."


IDLE_CLUE = _Idle(UNKNOWN, "a clue that tells nothing")
