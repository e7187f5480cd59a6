"""How an address spells a list of tokens. Each code both reads and writes. "" is an empty place."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import product

from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.wording import plural

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Code(ABC):
    @abstractmethod
    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        """The tokens of one word of the text, and the word's length. None if it is not of this code."""

    @abstractmethod
    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        """One word, and how many of the tokens it stands for. None if this code has none for them."""

    def decode(self, text: str, places: int) -> tuple[list[str], str]:
        """A token for each place, and the rest of the text. That may end early, which leaves places empty."""
        tokens: list[str] = []
        position = 0
        while len(tokens) < places and position < len(text):
            if (word := self.read(text, position)) is None:
                raise PuzzleError(f"this address cannot be read at {text[position:][:20]!r}")
            tokens += word[0]
            position += word[1]
        if text and len(tokens) < places:
            warn(f"this address may be cut short: it ends {plural(places - len(tokens), 'place')} early")
        return (tokens + [""] * places)[:places], text[position:]

    def encode(self, tokens: Sequence[str]) -> str:
        words = []
        position = 0
        while position < len(tokens):
            if (word := self.write(tokens, position)) is None:
                raise Unsupported(f"{tokens[position]} is too large for an address, or has no form there")
            words.append(word[0])
            position += word[1]
        return "".join(words)


class OneOf(Code):
    """The first of some codes that fits."""

    def __init__(self, *codes: Code) -> None:
        self._codes = codes

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        for code in self._codes:
            if word := code.read(text, start):
                return word
        return None

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        for code in self._codes:
            if word := code.write(tokens, start):
                return word
        return None


class Words(Code):
    """A table of words and their tokens. Of several words for one token, the first is written."""

    def __init__(self, tokens: Mapping[str, str]) -> None:
        self._tokens = tokens
        self._words = {token: word for word, token in reversed(list(tokens.items()))}
        self._lengths = sorted({len(word) for word in tokens}, reverse=True)

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        for length in self._lengths:
            if (word := text[start : start + length]) in self._tokens:
                return [self._tokens[word]], len(word)
        return None

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        return (self._words[tokens[start]], 1) if tokens[start] in self._words else None


class Digits(Code):
    """A number as a prefix and so many digits."""

    def __init__(self, prefix: str, width: int, base: int = 16) -> None:
        self._prefix, self._width, self._base = prefix, width, base
        self._digits = frozenset(DIGITS[:base])

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        first = start + len(self._prefix)
        digits = text[first : first + self._width]
        if not text.startswith(self._prefix, start) or len(digits) < self._width:
            return None
        if not self._digits.issuperset(digits):
            return None
        return [str(int(digits, self._base))], len(self._prefix) + self._width

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        if not tokens[start].isdecimal() or int(tokens[start]) >= self._base**self._width:
            return None
        digits = _digits(int(tokens[start]), self._base, self._width)
        return self._prefix + "".join(DIGITS[digit] for digit in digits), 1


class Gaps(Code):
    """Runs of empty places: the letter `first` for one, the next letter for two, and so on to z."""

    def __init__(self, first: str) -> None:
        self._letters = DIGITS[DIGITS.index(first) :]

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        length = self._letters.find(text[start]) + 1
        return ([""] * length, 1) if length else None

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        length = _empties(tokens, start, len(self._letters))
        return (self._letters[length - 1], length) if length else None


class Trailed(Code):
    """One digit for one of `tokens`, together with up to `most` empty places after it."""

    def __init__(self, tokens: Sequence[str], most: int) -> None:
        self._tokens = list(tokens)
        self._most = most

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        gap, index = divmod(DIGITS.find(text[start]), len(self._tokens))
        return ([self._tokens[index]] + [""] * gap, 1) if 0 <= gap <= self._most else None

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        if tokens[start] not in self._tokens:
            return None
        gap = _empties(tokens, start + 1, self._most)
        return DIGITS[self._tokens.index(tokens[start]) + gap * len(self._tokens)], 1 + gap


class Packed(Code):
    """One digit for `each` places at once, which hold one of `tokens`."""

    def __init__(self, tokens: Sequence[str], each: int) -> None:
        self._tokens = list(tokens)
        self._each = each
        self._groups = dict(zip(DIGITS, map(list, product(tokens, repeat=each)), strict=False))

    def read(self, text: str, start: int) -> tuple[list[str], int] | None:
        group = self._groups.get(text[start])
        return None if group is None else (group, 1)

    def write(self, tokens: Sequence[str], start: int) -> tuple[str, int] | None:
        group = tokens[start : start + self._each]
        if not set(group) <= set(self._tokens):
            return None
        weights = (len(self._tokens) ** place for place in reversed(range(self._each)))
        number = sum(self._tokens.index(token) * next(weights) for token in group)
        return DIGITS[number], self._each


def _digits(number: int, base: int, width: int) -> list[int]:
    return [number // base**place % base for place in reversed(range(width))]


def _empties(tokens: Sequence[str], start: int, most: int) -> int:
    ahead = tokens[start : start + most]
    return next((place for place, token in enumerate(ahead) if token), len(ahead))


def small_numbers(unknown: str = "?") -> Code:
    """0 to 4, which pzprjs calls 4Cell. `unknown` is the token of a clue with no number."""
    return OneOf(Words({".": unknown}), Trailed("01234", 2), Gaps("g"))


# pzprjs calls these Number16, Circle and Binary.
NUMBERS = OneOf(Words({".": "?"}), Digits("", 1), Digits("-", 2), Digits("+", 3), Gaps("g"))
STONES = Packed(["", "w", "b"], 3)
BITS = Packed(["", "#"], 5)


def number_words(tokens: Mapping[int, str]) -> dict[str, str]:
    """A table for `Words`, for tokens that puzz.link keeps as numbers."""
    return {NUMBERS.encode([str(number)]): token for number, token in tokens.items()}


def sparse(tokens: Mapping[str, str], first_gap: str = "g") -> Code:
    """A table of words, with runs of empty places between them."""
    return OneOf(Words(tokens), Gaps(first_gap))
