"""From the keys that a setter types to a layer's tokens.

The first key replaces a clue, and those that follow continue it for as long as they make sense. A key that
makes no sense changes nothing.
"""

from __future__ import annotations

import re
import string
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Point
from puzzles.pencil.symbols.symbol import BARE, UNKNOWN, WALL
from puzzles.pencil.tools.tool import Sketch, cell_clue
from puzzles.pencil.values import Pencil
from puzzles.reading.text import fold

if TYPE_CHECKING:
    from puzzles.pencil.layers.layer import ClueLayer

_NUMBER = re.compile(r"[0-9]+|\?")
_LAST_NUMBER = re.compile(r"[0-9]+$")


def press(sketch: Sketch, key: str, cursor: Point, *, after_pause: bool = False) -> Sketch:
    """`key` is "Delete", "Backspace" or some characters. After a pause, a digit begins a new number."""
    in_cell = sketch.picking(cell_clue(sketch.puzzle, cursor))
    if not _is_at_place(sketch):
        sketch = in_cell
    if sketch.picked is None:
        return replace(sketch, note="No clue can stand here.")
    if key == "Delete":
        return _with_token(replace(sketch, typed=""), "")
    if key == "Backspace":
        return _erased(sketch)
    key = "," if key.isspace() else fold(key)
    for target in (sketch, in_cell):
        if target.picked and (taken := _taken(target, key, after_pause)):
            return taken
    if key != ",":
        return replace(sketch, note=_refusal(sketch, key))
    return sketch if sketch.typed.endswith(",") else replace(sketch, typed="")


def write(sketch: Sketch, text: str) -> Sketch:
    """The whole of the picked clue, as it stands in a field."""
    if not _is_at_place(sketch):
        return replace(sketch, note="Choose a place for the clue first.")
    sketch = replace(sketch, typed="")
    if not (written := re.sub(r"[\s,]+", ",", fold(text).strip()).removesuffix(",")):
        return sketch if sketch.token == BARE and _layer(sketch).repeats else _emptied(sketch)
    if token := _meant(sketch, written):
        return _with_token(sketch, token)
    return sketch if _may_go_on(sketch, written) else replace(sketch, note=_refusal(sketch, text))


def signs_of(layer: ClueLayer, puzzle: Pencil) -> dict[str, str]:
    """What the layer's tokens have beside their numbers, each with a token that shows it."""
    tokens: dict[str, list[str]] = {}
    for symbol in layer.symbols:
        for token in symbol.samples(max(puzzle.rows, 3)):
            tokens.setdefault(_NUMBER.sub("", token), []).append(token)
    for token in (WALL, UNKNOWN):
        if layer.symbol(token):
            tokens[token] = [token]
    hidden = ("", BARE) if layer.repeats and layer.value_help else ("",)
    return {sign: min(each, key=len) for sign, each in tokens.items() if sign not in hidden}


def _layer(sketch: Sketch) -> ClueLayer:
    assert sketch.picked
    return sketch.puzzle.genre.clue_layer(sketch.picked.key)


def _is_at_place(sketch: Sketch) -> bool:
    return sketch.picked is not None and _layer(sketch).is_place(sketch.puzzle, sketch.picked.at)


def _refusal(sketch: Sketch, text: str) -> str:
    layer = _layer(sketch)
    advice = f"Type {layer.value_help}." if layer.value_help else f"A {layer.key} takes no value."
    return f"“{text[:20]}” is no clue here. {advice}"


def _taken(sketch: Sketch, key: str, after_pause: bool) -> Sketch | None:
    for text in _continuations(sketch, key, after_pause):
        if token := _meant(sketch, text):
            return _with_token(replace(sketch, typed=text), token)
        if _may_go_on(sketch, text):
            return replace(sketch, typed=text)
    return None


def _continuations(sketch: Sketch, key: str, after_pause: bool) -> list[str]:
    """What the clue may now read, likeliest first."""
    assert sketch.picked
    number = _LAST_NUMBER.search(sketch.typed)
    if not (number and key.isdecimal()):
        return [sketch.typed + key, key]
    if after_pause and "," not in sketch.typed:
        return [key]
    largest = _layer(sketch).largest(sketch.puzzle, sketch.picked.at)
    if largest is None or int(number[0] + key) <= largest:
        return [sketch.typed + key, key]
    return [f"{sketch.typed},{key}", key]


def _erased(sketch: Sketch) -> Sketch:
    """Take back the last key. With none, take the clue's value away."""
    sketch = replace(sketch, typed=sketch.typed[:-1])
    if not sketch.typed:
        return _emptied(sketch)
    token = _meant(sketch, sketch.typed.removesuffix(","))
    return _with_token(sketch, token) if token else sketch


def _emptied(sketch: Sketch) -> Sketch:
    """A line or a cage stays when its number goes, and so does the other part of a clue."""
    assert sketch.picked
    layer = _layer(sketch)
    if sketch.picked.part is not None and sketch.token:
        emptied = layer.symbols[0].with_part(sketch.token, sketch.picked.part, "")
        return _with_token(sketch, "" if emptied == sketch.token else emptied)
    is_bare = layer.repeats and layer.symbol(BARE) and sketch.token not in ("", BARE)
    return _with_token(sketch, BARE if is_bare else "")


def _with_token(sketch: Sketch, token: str) -> Sketch:
    assert sketch.picked
    key, at, _ = sketch.picked
    content = {**sketch.puzzle[key], at: token}
    if token:
        return sketch.having(key, content)
    del content[at]
    emptied = sketch.having(key, content)
    return emptied if at in _layer(sketch).places(emptied.puzzle) else emptied.picking(None)


def _read(sketch: Sketch, text: str) -> str:
    try:
        return _layer(sketch).token(sketch.puzzle, text, 0)
    except PuzzleError:
        return ""


def _meant(sketch: Sketch, text: str) -> str:
    tokens = (_read(sketch, each) for each in _completions(sketch, text))
    return next((token for token in tokens if token), "")


def _completions(sketch: Sketch, text: str) -> Iterator[str]:
    """A number without its sign, or a sign without its number, takes what it lacks from the old clue."""
    assert sketch.picked
    layer, old = _layer(sketch), sketch.token
    if sketch.picked.part is not None and text.isdecimal():
        yield layer.symbols[0].with_part(old, sketch.picked.part, text)
    yield text
    if text.isdecimal() and "," not in old and _NUMBER.search(old):
        yield _NUMBER.sub(text, old, count=1)
    numbers, sign = _NUMBER.findall(text), _NUMBER.sub("", text)
    if len(numbers) > 1 or "," in text:
        return
    number = (numbers or _NUMBER.findall(old) or [UNKNOWN])[0]
    signs = [sign] if sign else [_NUMBER.sub("", old), *signs_of(layer, sketch.puzzle)]
    for each in signs:
        if "," not in each and each != UNKNOWN:
            yield from (number + each, each + number)


def _may_go_on(sketch: Sketch, text: str) -> bool:
    """Whether one more key could make a clue of it."""
    return text != "," and any(_read(sketch, text + key) for key in "1" + string.ascii_lowercase)
