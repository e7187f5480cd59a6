"""Knuth's DLX text, read leniently: names and colours may be of any length."""

from __future__ import annotations

import re
from collections.abc import Iterator

from puzzles import limits
from puzzles.cover.values import ExactCover, Item
from puzzles.errors import PuzzleError, warn
from puzzles.text import Line, fold, numbered_lines

_MULTIPLICITY = re.compile(r"(?:([0-9]{1,9}):)?([0-9]{1,9})\|([^:|]+)")


def read_cover(text: str) -> ExactCover:
    limits.enforce(text.count("\n"), limits.PLACEMENTS, "lines")
    lines = _content(text)
    if not (first := next(lines, None)):
        raise PuzzleError("there is no line of items; name them on the first line, as in 'a b | x'")
    items = _items(first)
    index_of = {item.name: index for index, item in enumerate(items)}
    options: list[tuple[int, ...]] = []
    colours: dict[tuple[int, int], str] = {}
    for line in lines:
        option = _option(line, items, index_of)
        colours |= {(len(options), item): colour for item, colour in option.items() if colour}
        options.append(tuple(option))
        if not any(items[item].primary for item in option):
            warn(f"line {line.number}: the option '{line.text}' has no primary item, so it is in no solution")
    return ExactCover(tuple(items), tuple(options), colours)


def write_cover(problem: ExactCover) -> str:
    """The problem under its own names. Reading it back moves the secondary items after the primary ones."""
    primary = [_declaration(item) for item in problem.items if item.primary]
    secondary = [item.name for item in problem.items if not item.primary]
    header = " ".join(primary + (["|", *secondary] if secondary else []))
    return "\n".join([header, *(option_text(problem, index) for index in range(len(problem.options))), ""])


def option_text(problem: ExactCover, index: int) -> str:
    return " ".join(
        problem.items[item].name + (f":{colour}" if (colour := problem.colours.get((index, item))) else "")
        for item in problem.options[index]
    )


def _declaration(item: Item) -> str:
    if item.fewest == item.most:
        return item.name if item.most == 1 else f"{item.most}|{item.name}"
    return f"{item.fewest}:{item.most}|{item.name}"


def _content(text: str) -> Iterator[Line]:
    for number, raw in numbered_lines(text):
        if (folded := fold(raw).strip()) and not folded.startswith("|"):
            yield Line(number, folded)


def _items(line: Line) -> list[Item]:
    items: dict[str, Item] = {}
    primary = True
    words = line.text.split(maxsplit=limits.PLACEMENTS)
    if len(words) > limits.PLACEMENTS:
        raise PuzzleError(f"too many items: the limit is {limits.PLACEMENTS:,}", line.number)
    for word in words:
        if word == "|":
            if not primary:
                raise PuzzleError(
                    "the items hold a second '|'; keep one, before the secondary items", line.number
                )
            primary = False
            continue
        item = _item(word, primary, line.number)
        if item.name in items:
            raise PuzzleError(f"item {item.name!r} is declared twice; remove one", line.number)
        items[item.name] = item
    return list(items.values())


def _item(word: str, primary: bool, line: int) -> Item:
    if ":" not in word and "|" not in word:
        return Item(word) if primary else Item.secondary(word)
    if not (counted := _MULTIPLICITY.fullmatch(word)):
        raise PuzzleError(f"{word!r} is not an item; write 'a', '3|a' or '2:5|a'", line)
    fewest, most, name = int(counted[1] or counted[2]), int(counted[2]), counted[3]
    if not primary:
        raise PuzzleError(f"secondary item {name!r} cannot have a multiplicity; move it before the '|'", line)
    if most == 0 or fewest > most:
        raise PuzzleError(
            f"the upper bound of item {name!r} must be at least 1, and at least the lower", line
        )
    return Item(name, fewest, most)


def _option(line: Line, items: list[Item], index_of: dict[str, int]) -> dict[int, str]:
    """The option's items, each with its colour or with nothing."""
    option: dict[int, str] = {}
    for word in line.text.split():
        name, colon, colour = word.partition(":")
        if (item := index_of.get(name)) is None:
            raise PuzzleError(
                f"item {name!r} is not declared; add it to the first line, and start any title with '|'",
                line.number,
            )
        if item in option:
            raise PuzzleError(f"item {name!r} is in this option twice; remove one", line.number)
        if colon and items[item].primary:
            raise PuzzleError(
                f"primary item {name!r} cannot have a colour; move it after the '|'", line.number
            )
        if colon and not colour:
            raise PuzzleError(f"item {name!r} has a colon but no colour; write '{name}:c'", line.number)
        option[item] = colour
    return option
