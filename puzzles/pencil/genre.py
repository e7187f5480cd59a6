"""A genre: the layers of its puzzles and of their answers, and its rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import puzzles.pencil.two_functions as two_functions
from puzzles.errors import PuzzleError, unknown
from puzzles.pencil.layers.layer import ClueLayer, Layer

if TYPE_CHECKING:
    from puzzles.pencil.answers.layer import AnswerLayer
    from puzzles.pencil.formats.format import FileFormat
    from puzzles.pencil.keys import Key
    from puzzles.pencil.pzpr.link import Link
    from puzzles.pencil.rule import Rule
    from puzzles.pencil.values import Pencil


class Genre:
    """Genres are told apart by their names. The `title` is the one that publishers print.

    `layers` are in the order of a token grid. `keys` are its own, and `variants` those that it shares with
    other genres. `symmetric` is False if turning the grid changes a rule. `link` is how puzz.link writes it,
    `recipe` has hints for the generator, and `collection` is its folder in the puzzlekit collection.
    `formats` are the files of other programs that hold only this genre, and `writers` write some
    of them, by the name that `export --to` takes. Each gets a puzzle, and this genre.

    `Genre(name, kind, check, encode, marks=...)` is a genre with one rule: see `two_functions`.
    """

    def __init__(
        self,
        name: str,
        answer: AnswerLayer | str,
        check: Callable[..., Iterable[str]] | None = None,
        encode: Callable[..., Any] | None = None,
        *,
        title: str = "",
        layers: Sequence[Layer] = (),
        rules: Sequence[Rule] = (),
        keys: Sequence[Key] = (),
        variants: Mapping[str, Key] | None = None,
        square: bool = False,
        symmetric: bool = True,
        link: Link | None = None,
        formats: Sequence[FileFormat] = (),
        writers: Mapping[str, Callable[[Pencil, Genre], str]] | None = None,
        recipe: Any = None,
        collection: str = "",
        **form: Any,
    ) -> None:
        if not re.fullmatch(r"[^\W_][\w-]*", name) or name != name.lower():
            raise PuzzleError(f"a genre's name is one word in small letters, not {name!r:.40}")
        if isinstance(answer, str):
            answer, layers, rules, keys = two_functions.declared(answer, check, encode, keys, **form)
        elif check or encode or form:
            raise TypeError(f"a genre of layers takes no {next(iter(form), 'check or encode')}")
        if len({layer.key for layer in layers}) < len(layers):
            raise PuzzleError(f"two layers of {name} have the same key; give one another")
        self.name, self.title = name, title or name.capitalize()
        self.answer = answer
        self.layers = tuple(layers)
        self.rules = tuple(rules)
        self.formats = tuple(formats)
        self.writers = writers or {}
        self.keys = {key.name: key for key in keys}
        self.variants = {} if variants is None else variants
        self.square, self.symmetric = square, symmetric
        self.link, self.recipe, self.collection = link, recipe, collection

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genre) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<genre {self.name}>"

    @property
    def kind(self) -> str:
        """Of its answers: numbers, shading, placing, lines or regions."""
        return self.answer.kind

    def key(self, name: str, line: int | None = None) -> Key:
        if (key := self.keys.get(name) or self.variants.get(name)) is None:
            of_layers = [key for layer in self.layers for key in layer.file_keys if key != "clues"]
            raise unknown("key", name, ["name", *of_layers, *self.keys, *self.variants], line)
        return key

    def has_layer(self, key: str) -> bool:
        """Whether each of its puzzles has the layer."""
        return any(layer.key == key for layer in self.layers)

    def layer(self, key: str) -> Layer:
        """One of its own, or one that a key adds."""
        for layer in self.layers:
            if layer.key == key:
                return layer
        added = self.keys.get(key) or self.variants.get(key)
        if added is None or added.layer is None:
            raise PuzzleError(f"a {self.name} has no {key}")
        return added.layer

    def clue_layer(self, key: str) -> ClueLayer:
        layer = self.layer(key)
        assert isinstance(layer, ClueLayer)
        return layer
