"""What a user is told when a file or a request is wrong."""

import difflib
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_LONGEST_MESSAGE = 600
_held: ContextVar[list["Notice"] | None] = ContextVar("held warnings", default=None)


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


class Notice(str):
    """The text of a warning. Its `gist` leaves out the line, and the advice on how to write it.

    It concerns some `cells` of the puzzle, or of some `pieces`. With none, it concerns those pieces whole.
    """

    gist: str
    pieces: tuple[str, ...]
    cells: tuple[tuple[int, ...], ...]


def _shortened(message: str) -> str:
    """Cut the middle out of a long message. It may quote input of any length, and ends with the advice."""
    half = _LONGEST_MESSAGE // 2
    return message if len(message) <= _LONGEST_MESSAGE else f"{message[:half]} ... {message[-half:]}"


def warn(
    message: str,
    *,
    line: int | None = None,
    advice: str = "",
    pieces: Iterable[str] = (),
    cells: Iterable[tuple[int, ...]] = (),
) -> None:
    """A `Notice` that was held is passed on as it is."""
    if isinstance(message, Notice):
        notice = message
    else:
        text = f"line {line}: {message}" if line else message
        notice = Notice(_shortened(f"{text}; {advice}" if advice else text))
        notice.gist, notice.pieces, notice.cells = _shortened(message), tuple(pieces), tuple(cells)
    if (held := _held.get()) is None:
        warnings.warn(str(notice), PuzzleWarning, stacklevel=2)
    else:
        held.append(notice)


@contextmanager
def held_warnings() -> Iterator[list[Notice]]:
    """Collect what the block would warn of, for the caller to pass on or to drop."""
    messages: list[Notice] = []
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


def attempt(read: Callable[..., T], *arguments: object) -> T | PuzzleError:
    """One puzzle of a list. If it cannot be read, its error takes its place, and the rest go on."""
    try:
        return read(*arguments)
    except PuzzleError as error:
        return error
