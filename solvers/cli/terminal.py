"""Standard output and standard error, whatever their encoding and whoever reads them."""

from __future__ import annotations

import errno
import io
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from puzzles.text import printable
from solvers.cli.progress import ProgressLine, for_stream

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

    from solvers.results import Result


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
        self.progress = ProgressLine()

    def json(self, content: Any) -> None:
        self.write(json.dumps(content) + "\n")

    def print(self, *lines: str | Text) -> None:
        """Text for people. Control characters, which a name may hold, are replaced."""
        self.write("".join(f"{self._rendered(line)}\n" for line in lines))

    def result(self, result: Result, lines: Iterable[str | Text]) -> None:
        from rich.text import Text

        headline, *rest = list(lines) or [""]
        if result.status == "stopped":
            headline = Text.assemble(f"stopped: {result.reason}", ". " if headline else "", headline)
        name = " ".join(result.puzzle.split())
        second = getattr(result, "cross_check", None)
        how = ", ".join(
            filter(None, [result.engine, second and f"confirmed by {second}", f"{result.seconds:.2f} s"])
        )
        self.print(
            Text.assemble((f"{name}: " if name else "", "bold"), headline, (f"  ({how})", "dim")), *rest
        )

    def notice(self, message: str) -> None:
        self.progress.clear()
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)

    def write(self, text: str) -> None:
        self.progress.clear()
        try:
            sys.stdout.write(for_stream(text, sys.stdout))
            sys.stdout.flush()
        except OSError as error:
            raise OutputFailed(error) from None

    @cached_property
    def _console(self) -> Console:
        from rich.console import Console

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
