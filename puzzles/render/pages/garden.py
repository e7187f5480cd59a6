"""Gardens as a game."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from puzzles.garden import Garden, Raking
from puzzles.garden.samon import picture
from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.garden import CELL, garden_picture, gravel
from puzzles.wording import printable


class Level(NamedTuple):
    """`par` is None unless it is proved. The player may ask to see `raking`."""

    garden: Garden
    title: str
    par: int | None = None
    raking: Raking | None = None
    note: str = ""


def garden_page(levels: Sequence[Level]) -> str:
    data = {"cell": CELL, "gravel": gravel(), "levels": [level_data(level) for level in levels]}
    return fill("garden.html", title_of([level.title for level in levels], "garden"), data)


def level_data(level: Level) -> dict[str, Any]:
    garden = level.garden
    rows = picture(garden)
    begun = garden_picture(garden, Raking((garden.gate,)), sealed=True)
    return {
        # The player's progress is stored under this key, so it survives a new name or another page.
        "key": hashlib.sha256("/".join([garden.rule, *rows]).encode()).hexdigest()[:16],
        "title": printable(level.title),
        "note": level.note,
        "rows": rows,
        "gate": garden.gate,
        "rule": garden.rule,
        "rings": [sorted(ring) for ring in garden.rings.values()],
        "par": level.par,
        "answer": level.raking and level.raking.path,
        "picture": replace(begun, defs=frozenset()).svg(),
    }
