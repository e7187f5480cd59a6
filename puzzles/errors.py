"""What a user is told when a file or a request is wrong."""

import difflib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LONGEST_MESSAGE = 600
_held: ContextVar[list[str] | None] = ContextVar("held warnings", default=None)


class PuzzleError(ValueError):
    """Bad input: the cause, with the file and line where they are known."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        self.cause = _shortened(cause)
        super().__init__(self.cause)
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class Unsupported(PuzzleError):
    """A verb, option or engine that does not apply to this puzzle, or an extra that is not installed."""


class UnknownName(PuzzleError):
    """A name that may be a typo, or may be known to another program. `subject` is like "genre 'sudoko'"."""

    subject = ""


class PuzzleWarning(UserWarning):
    """Input that is legal, but is often a typo."""


def _shortened(message: str) -> str:
    """Cut the middle out of a long message. It may quote input of any length, and ends with the advice."""
    half = _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"


def warn(message: str) -> None:
    message = _shortened(message)
    if (held := _held.get()) is None:
        warnings.warn(message, PuzzleWarning, stacklevel=2)
    else:
        held.append(message)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Collect what the block would warn of, for the caller to pass on or to drop."""
    messages: list[str] = []
    token = _held.set(messages)
    try:
        yield messages
    finally:
        _held.reset(token)


def missing_extra(extra: str, purpose: str) -> Unsupported:
    return Unsupported(
        f"{purpose} needs the '{extra}' extra: in puzzleproof's folder, run pip install \".[{extra}]\""
    )


def unknown(what: str, word: str, known: Iterable[str], line: int | None = None) -> PuzzleError:
    """An error for a word that is not one of `known`, with the nearest one suggested."""
    choices = list(known)
    nearest = difflib.get_close_matches(word.lower(), choices, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"write one of {', '.join(choices)}"
    subject = f"{what} {word[:60]!r}"
    error = UnknownName(f"unknown {subject}; {advice}", line)
    error.subject = subject
    return error
