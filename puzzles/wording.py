"""Small helpers for text that people read."""

import unicodedata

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
