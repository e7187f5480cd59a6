"""The shortest way to declare a genre: a function that checks an answer, and one that states the rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from puzzles.errors import PuzzleError, unknown
from puzzles.pencil.answers.choices import Placing, Shading
from puzzles.pencil.answers.layer import AnswerLayer
from puzzles.pencil.answers.lines import Fences, Lines
from puzzles.pencil.answers.numbers import AnyNumbers
from puzzles.pencil.answers.regions import Regions
from puzzles.pencil.keys import Key
from puzzles.pencil.layers.cells import InCells, InRooms
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.layer import Layer
from puzzles.pencil.layers.outside import Outside
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.rule import Filled, Place, Rule
from puzzles.pencil.symbols.symbol import COUNT, Written


class _OnlyRule(Rule):
    is_opaque = True

    def __init__(self, check: Callable[..., Iterable[str]], encode: Callable[..., Any]) -> None:
        self._check, self._encode = check, encode
        self.sentence = " ".join((check.__doc__ or "").split())

    def check(self, filled: Filled, place: Place) -> str | None:
        return next(iter(self._check(filled.puzzle, filled.answer)), None)

    def encode(self, model: Any, place: Place) -> None:
        model.adopt(self._encode(model, model.grid, model.puzzle))


def declared(
    kind: str,
    check: Callable[..., Iterable[str]] | None,
    encode: Callable[..., Any] | None,
    keys: Any,
    *,
    marks: str = "",
    regions: str = "",
    holes: bool = False,
    walls: bool = False,
    sides: Sequence[str] = (),
    margins: str = COUNT,
    key_rules: Mapping[str, str] | None = None,
    on_corners: bool = False,
    shades: bool = False,
) -> tuple[AnswerLayer, list[Layer], list[Rule], list[Key]]:
    """`marks`, `margins` and the values of `keys` are regular expressions. `regions` is plain or clued."""
    if check is None or encode is None:
        raise PuzzleError(f"give a layer as the answer, such as Shading(); {kind!r} needs check and encode")
    lines = Lines(Shading() if shades else None)
    answers = {
        "numbers": AnyNumbers(),
        "shading": Shading(),
        "placing": Placing("mark"),
        "lines": Fences() if on_corners else lines,
        "regions": Regions(),
    }
    if kind not in answers:
        raise unknown("kind of answer", kind, answers)
    answers[kind].sentence = ""
    layers: list[Layer] = []
    if sides:
        layers.append(Outside(Written(margins), sides=sides))
    if marks:
        layers.append(InRooms(Written(marks)) if regions == "clued" else InCells(Written(marks)))
    if regions:
        layers.append(Rooms(holes=holes))
    if walls:
        layers.append(Walls())
    sentences = key_rules or {}
    own = [Key(key, sentences.get(key, ""), pattern=each, in_header=True) for key, each in dict(keys).items()]
    return answers[kind], layers, [_OnlyRule(check, encode)], own
