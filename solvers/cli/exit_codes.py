"""What the program's exit code means. With several puzzles, the highest is returned."""

from __future__ import annotations

from enum import IntEnum

from solvers.results import Result


class ExitCode(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    STOPPED = 3
    INTERRUPTED = 130


def exit_code(result: Result) -> ExitCode:
    if result.status == "error":
        return ExitCode.BAD_INPUT
    if result.status == "stopped":
        return ExitCode.STOPPED
    return ExitCode.YES if result.affirmative else ExitCode.NO
