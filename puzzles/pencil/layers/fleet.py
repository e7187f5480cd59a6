"""A fleet of straight ships: its key, the parts of ships that are given, and their pictures."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import Any

from puzzles.pencil import Pencil
from puzzles.pencil.figures import INK, Disc, Figure, Polygon, Stroke
from puzzles.pencil.geometry import STEPS, Turn
from puzzles.pencil.keys import Key
from puzzles.pencil.layers.layer import Layer
from puzzles.pencil.symbols.symbol import Symbol

# For each part, the ways in which its ship goes on. A middle part has one of two pairs.
_ONWARD = {"n": "s", "s": "n", "w": "e", "e": "w", "m": "nswe", "o": ""}
_RADIUS = 0.36
_MOST_KINDS = 99


def lengths_of(puzzle: Pencil) -> list[int]:
    return [int(length) for length in puzzle.settings.get("fleet", _usual_fleet(puzzle)).split(",")]


def _usual_fleet(puzzle: Pencil) -> str:
    longest = 1 + bisect([4, 6, 8, 11], min(puzzle.rows, puzzle.columns))
    return _written(range(longest, 0, -1))


def _written(numbers: Iterable[int]) -> str:
    """From the numbers of ships of length 1, 2 and so on."""
    lengths = [str(length) for length, number in enumerate(numbers, 1) for _ in range(number)]
    return ",".join(reversed(lengths))


class FleetKey(Key):
    def __init__(self, sentence: str) -> None:
        super().__init__("fleet", sentence, pattern="[1-9][0-9]{0,2}(,[1-9][0-9]{0,2})*")

    def usual(self, puzzle: Pencil) -> Any:
        return _usual_fleet(puzzle)

    def from_header(self, tokens: list[str]) -> str | None:
        """A token grid has the numbers of ships of length 1, 2 and so on."""
        if len(tokens) > _MOST_KINDS or not all(token.isdecimal() and len(token) < 4 for token in tokens):
            return None
        fleet = _written(map(int, tokens))
        tokens.clear()
        return fleet


def hull(onward: Iterable[str], colour: str, reach: float = _RADIUS) -> list[Figure]:
    """A part of a ship: round, but square on the sides where the ship goes on."""
    figures: list[Figure] = [Disc(_RADIUS - 0.02, colour, colour)]
    for way in onward:
        down, across = STEPS[way]
        corners = [(0, -_RADIUS), (reach, -_RADIUS), (reach, _RADIUS), (0, _RADIUS)]
        figures.append(Polygon([(down * a + across * b, across * a + down * b) for a, b in corners], colour))
    return figures


class ShipPart(Symbol):
    pattern = "[nswemox*]"
    help = (
        "n, s, w or e for a ship's top, bottom, left or right end, m for a middle part, "
        "o for a ship of one cell, * for any part, or x for water"
    )

    def templates(self) -> list[str]:
        return ["*"]

    def turned(self, token: str, turn: Turn) -> str:
        return turn.way(token) if token in STEPS else token

    def word(self, token: str) -> str:
        return {"n": "▲", "s": "▼", "w": "◀", "e": "▶", "m": "■", "o": "●", "x": "~"}.get(token, token)

    def figures(self, token: str) -> Iterable[Figure]:
        if token == "x":
            wave = [(0.05 * math.sin(n * math.pi / 4), (n - 8) * 0.04) for n in range(17)]
            return [Stroke([(y + level, x) for y, x in wave], width=0.04) for level in (-0.12, 0.12)]
        if token == "*":
            return [Polygon([(-0.3, 0), (0, 0.3), (0.3, 0), (0, -0.3)])]
        return hull(_ONWARD[token], INK)

    def note(self, token: str) -> str:
        return "A diamond is some part of a ship." if token == "*" else ""


class Fleet(Layer):
    """It draws the ships under the grid."""

    key = "ships"
    file_keys = ()

    def figures(self, puzzle: Pencil) -> Iterator[Figure]:
        step = 0.4
        y, x = puzzle.rows + 0.5, step / 2
        for length in sorted(lengths_of(puzzle), reverse=True):
            if x > step and x + step * (length - 0.5) > puzzle.columns:
                y, x = y + 0.5, step / 2
            centres = [(y, x + step * n) for n in range(length)]
            yield Stroke([centres[0], centres[-1]], INK, 0.12)
            yield from (Disc(0.15, INK, centre=centre) for centre in centres)
            x += step * (length + 0.6)

    def usage(self) -> str:
        return (
            "A fleet is typed as in fleet: 3,2,2,1,1,1. By default it has one longest ship, two that are "
            "a cell shorter, and so on. The longest has 2 cells where the grid's shorter side has 4, "
            "3 from 6, 4 from 8 and 5 from 11"
        )
