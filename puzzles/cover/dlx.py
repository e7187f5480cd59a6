"""Knuth's DLX text, read leniently: names and colours may be of any length."""

import re
from collections.abc import Iterator
from itertools import chain, count, dropwhile

from puzzles import limits
from puzzles.cover.values import ExactCover, Item
from puzzles.errors import PuzzleError, warn
from puzzles.reading.text import Line, fold, numbered_lines

_REMARKS = ("#", "//")
_NAME = re.compile(r"(?!#|//|```|~~~)[^\s:|]+")
_MULTIPLICITY = re.compile(r"(?:([0-9]{1,9}):)?([0-9]{1,9})\|([^:|]+)")


def read_cover(text: str) -> ExactCover:
    lines = _content(text)
    first = next(lines, None)
    if first is None:
        raise PuzzleError("there is no line of items; name them on the first line, as in 'a b | x'")
    items = _items(first)
    index_of = {item.name: index for index, item in enumerate(items)}
    options: list[tuple[int, ...]] = []
    colours: dict[tuple[int, int], str] = {}
    remarks = tuple(mark for mark in _REMARKS if not any(name.startswith(mark) for name in index_of))
    for line in lines:
        if line.text.startswith(remarks):
            continue
        option = _option(line, items, index_of)
        colours |= {(len(options), item): colour for item, colour in option.items() if colour}
        options.append(tuple(option))
        if not any(items[item].primary for item in option):
            warn(f"line {line.number}: the option '{line.text}' has no primary item, so it is in no solution")
    return ExactCover(tuple(items), tuple(options), colours)


def write_cover(problem: ExactCover) -> str:
    """The problem as DLX text. Read back, its secondary items come last, and each option keeps its index."""
    problem = _writable(problem)
    primary = [_declaration(item) for item in problem.items if item.primary]
    secondary = [item.name for item in problem.items if not item.primary]
    header = " ".join(primary)
    if secondary:
        header += " | " + " ".join(secondary)
    options = [option_text(problem, index) for index in range(len(problem.options))]
    return "\n".join([header, *options, ""])


def option_text(problem: ExactCover, index: int) -> str:
    words = []
    for item in problem.options[index]:
        name = problem.items[item].name
        colour = problem.colours.get((index, item))
        words.append(f"{name}:{colour}" if colour else name)
    return " ".join(words)


def spare_names(problem: ExactCover) -> Iterator[str]:
    """Endless short names that none of the problem's items has."""
    taken = {item.name for item in problem.items}
    names = (f"_{number}" for number in count())
    return (name for name in names if name not in taken)


def _writable(problem: ExactCover) -> ExactCover:
    """An equivalent problem that DLX text can express, with items and colours renamed where necessary."""
    spare = spare_names(problem)
    items = []
    seen: set[str] = set()
    for item in problem.items:
        name = item.name if _is_word(item.name) and item.name not in seen else next(spare)
        seen.add(name)
        items.append(Item(name, item.fewest, item.most, item.primary) if item.most else Item.secondary(name))
    # An option that can never be chosen keeps its index, as one whose only item is a new secondary one.
    unusable = (len(items),)
    options = []
    for option in problem.options:
        is_usable = option and all(problem.items[item].most for item in option)
        options.append(option if is_usable else unusable)
    if unusable in options:
        items.append(Item.secondary(next(spare)))
    if not any(item.primary for item in items):
        items.append(Item(next(spare), 0, 1))
    colour_names = dict.fromkeys(problem.colours.values())
    are_words = all(map(_is_word, colour_names))
    renamed = {colour: colour if are_words else str(number) for number, colour in enumerate(colour_names)}
    colours = {
        (option, item): renamed[colour]
        for (option, item), colour in problem.colours.items()
        if options[option] != unusable
    }
    return ExactCover(tuple(items), tuple(options), colours)


def _is_word(text: str) -> bool:
    return text.isprintable() and fold(text) == text and bool(_NAME.fullmatch(text))


def _declaration(item: Item) -> str:
    if item.fewest == item.most:
        return item.name if item.most == 1 else f"{item.most}|{item.name}"
    return f"{item.fewest}:{item.most}|{item.name}"


def _content(text: str) -> Iterator[Line]:
    """The line of items, and the lines after it.

    A first line that starts with # or // is a remark, unless the options use its first word as an item.
    """
    folded = (Line(number, fold(raw).strip()) for number, raw in numbered_lines(text))
    lines = (line for line in folded if line.text and not line.text.startswith("|"))
    opening = []
    for line in lines:
        opening.append(line)
        if not line.text.startswith(_REMARKS):
            break
    if opening and opening[0].text.startswith(_REMARKS):
        opening += lines
        declared = {word.rpartition("|")[2] for word in opening[0].text.split()}
        used = {word.partition(":")[0] for line in opening[1:] for word in line.text.split()}
        if not (opening[0].text.split()[0] in used and used <= declared):
            opening = list(dropwhile(lambda line: line.text.startswith(_REMARKS), opening))
    return chain(opening, lines)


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
    counted = _MULTIPLICITY.fullmatch(word)
    if not counted:
        raise PuzzleError(f"{word!r} is not an item; write 'a', '3|a' or '2:5|a'", line)
    fewest = int(counted[1] or counted[2])
    most = int(counted[2])
    name = counted[3]
    if not primary:
        raise PuzzleError(f"secondary item {name!r} cannot have a multiplicity; move it before the '|'", line)
    if most == 0 or fewest > most:
        raise PuzzleError(
            f"the upper bound of item {name!r} must be at least 1, and at least the lower", line
        )
    return Item(name, fewest, most)


def _option(line: Line, items: list[Item], index_of: dict[str, int]) -> dict[int, str]:
    """The option's items, each mapped to its colour, or to "" if it has none."""
    option: dict[int, str] = {}
    for word in line.text.split():
        name, colon, colour = word.partition(":")
        item = index_of.get(name)
        if item is None:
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
