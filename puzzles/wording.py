"""Small helpers for text that people read."""

import unicodedata

_NONCHARACTERS = "\ufffe\uffff"


def printable(text: str) -> str:
    """Text that does nothing to a terminal, and that XML can hold."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        "\ufffd" if unicodedata.category(mark) in unsafe or mark in _NONCHARACTERS else mark for mark in text
    )


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"
