"""What the program gives back: standard output and error, whatever their encoding, and its exit code."""

import errno
import io
import json
import sys
from contextlib import suppress
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING

from rich.text import Text

from puzzles.wording import printable
from solvers.cli.progress import ProgressBar
from solvers.runtime.results import Result

if TYPE_CHECKING:
    from rich.console import Console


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


# ASCII for the drawings' characters, where the terminal lacks them. The readers of solutions accept both.
_STAND_INS = str.maketrans("│─╭╮╰╯║═╔╗╚╝┌┐└┘┬┴●█·×…", "|-,,'':=++++++++++*#.x~")
# Results hold no cycles, and looking for them is slow.
_JSON = json.JSONEncoder(check_circular=False)


class OutputFailed(Exception):
    """Standard output takes no more. That is no error if its reader, such as `head`, has had enough."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error.strerror)
        self.quietly = error.errno in (errno.EPIPE, errno.EINVAL)


class Terminal:
    def __init__(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self.progress = ProgressBar()

    def json(self, content: object) -> None:
        self.write(_JSON.encode(content) + "\n")

    def print(self, *lines: str | Text) -> None:
        """Text for people. Control characters, which a name may hold, are replaced."""
        self.write("".join(f"{self._rendered(line)}\n" for line in lines))

    def notice(self, message: str) -> None:
        self.progress.clear()
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)

    def write(self, text: str) -> None:
        self.progress.clear()
        # Other encodings have only some of the drawings' characters.
        is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
        try:
            sys.stdout.write(text if is_unicode else text.translate(_STAND_INS))
            sys.stdout.flush()
        except OSError as error:
            raise OutputFailed(error) from None

    @cached_property
    def _console(self) -> "Console":
        from rich.console import Console  # Slow to load, and JSON needs none.

        return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    def _rendered(self, line: str | Text) -> str:
        plain = line if isinstance(line, str) else line.plain
        rows = plain.split("\n")
        safe = plain if all(map(str.isprintable, rows)) else "\n".join(map(printable, rows))
        if isinstance(line, str) or not self._console.color_system or self._console.legacy_windows:
            return safe
        styled = line.copy()
        styled.plain = safe
        with self._console.capture() as capture:
            self._console.print(styled, end="")
        return capture.get()
