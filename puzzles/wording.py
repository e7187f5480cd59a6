"""Small helpers for text that people read."""

import unicodedata
from collections.abc import Iterable

_NONCHARACTERS = "\ufffe\uffff"


def printable(text: str) -> str:
    """Text with U+FFFD in place of any character that could control a terminal, or that XML cannot hold."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        "\ufffd" if unicodedata.category(mark) in unsafe or mark in _NONCHARACTERS else mark for mark in text
    )


def plural(number: int, noun: str, nouns: str = "") -> str:
    """Such as "1 cell" or "1,200 cells". `nouns` is the plural, if that is irregular."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {nouns or noun + 's'}"


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c". It is empty if there are none."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
