"""The table of genres."""

from dataclasses import replace

from encoders.pencil import lines, numbers, regions, shading
from puzzles.errors import PuzzleError
from puzzles.pencil.rules import lines as line_rules
from puzzles.pencil.rules import numbers as number_rules
from puzzles.pencil.rules import regions as region_rules
from puzzles.pencil.rules import shading as shading_rules
from puzzles.pencil.values import COUNT, NUMBER, SIDES, Genre

GENRES: dict[str, Genre] = {}

_OPEN_NUMBER = rf"{NUMBER}|\?"
_YES_OR_NO = "yes|no"
_TOP_LEFT = ("top", "left")


def register_genre(genre: Genre) -> None:
    """From now on every reader and verb knows the genre."""
    if GENRES.setdefault(genre.name, genre) != genre:
        raise PuzzleError(f"there is already a genre named {genre.name}")


for _genre in (
    Genre("sudoku", "numbers", number_rules.sudoku, numbers.sudoku, NUMBER, square=True),
    Genre("killer", "numbers", number_rules.killer, numbers.killer, NUMBER, "clued", square=True),
    Genre("jigsaw", "numbers", number_rules.jigsaw, numbers.jigsaw, NUMBER, "plain", square=True),
    Genre("kakuro", "numbers", number_rules.kakuro, numbers.kakuro, rf"#|({NUMBER})?\\({NUMBER})?"),
    Genre(
        "kenken",
        "numbers",
        number_rules.kenken,
        numbers.kenken,
        "(0|[1-9][0-9]{0,17})[-+*/]?",
        "clued",
        square=True,
    ),
    Genre(
        "skyscrapers",
        "numbers",
        number_rules.skyscrapers,
        numbers.skyscrapers,
        COUNT,
        sides=SIDES,
        keys={"tallest": "[1-9][0-9]?", "diagonals": _YES_OR_NO},
        key_rules={
            "tallest": "The heights are 1 to {}, and other lots stay empty.",
            "diagonals": "Each long diagonal has each height once, too.",
        },
        square=True,
    ),
    Genre(
        "fillomino",
        "numbers",
        number_rules.fillomino,
        numbers.fillomino,
        _OPEN_NUMBER,
        keys={"largest": NUMBER},
        key_rules={"largest": "No region has more than {} cells."},
        walls=True,
    ),
    Genre("nurikabe", "shading", shading_rules.nurikabe, shading.nurikabe, _OPEN_NUMBER),
    Genre("hitori", "shading", shading_rules.hitori, shading.hitori, _OPEN_NUMBER),
    Genre(
        "heyawake", "shading", shading_rules.heyawake, shading.heyawake, rf"{COUNT}|\?", "clued", walls=True
    ),
    Genre("lits", "shading", shading_rules.lits, shading.lits, regions="plain", holes=True, walls=True),
    Genre("norinori", "shading", shading_rules.norinori, shading.norinori, regions="plain", holes=True),
    Genre("kuromasu", "shading", shading_rules.kuromasu, shading.kuromasu, _OPEN_NUMBER),
    Genre(
        "nonogram",
        "shading",
        shading_rules.nonogram,
        shading.nonogram,
        sides=_TOP_LEFT,
        margins=f"0|{NUMBER}(,{NUMBER})*",
    ),
    Genre("akari", "placing", shading_rules.akari, shading.akari, "[#0-4]"),
    Genre(
        "starbattle",
        "placing",
        shading_rules.starbattle,
        shading.starbattle,
        "",
        "plain",
        keys={"stars": NUMBER},
        key_rules={"stars": "Here that number is {}."},
        holes=True,
    ),
    Genre("tents", "placing", shading_rules.tents, shading.tents, "T", sides=_TOP_LEFT),
    Genre(
        "slitherlink",
        "lines",
        line_rules.slitherlink,
        lines.slitherlink,
        "[?0-4]",
        on_corners=True,
        key_rules={"fill": "The loop meets every dot."},
        keys={"fill": _YES_OR_NO},
    ),
    Genre("masyu", "lines", line_rules.masyu, lines.masyu, "[wb]"),
    Genre(
        "yajilin",
        "lines",
        line_rules.yajilin,
        lines.yajilin,
        rf"#|({COUNT}|\?)[nsew]",
        shades=True,
        keys={"outside": _YES_OR_NO},
        key_rules={"outside": "No shaded cell is inside the loop."},
    ),
    Genre(
        "country", "lines", line_rules.country, lines.country, _OPEN_NUMBER, "clued", holes=True, walls=True
    ),
    Genre(
        "numberlink",
        "lines",
        line_rules.numberlink,
        lines.numberlink,
        NUMBER,
        key_rules={"fill": "The paths fill the grid."},
        keys={"fill": _YES_OR_NO},
    ),
    Genre("hashi", "lines", line_rules.hashi, lines.hashi, "[?1-8]"),
    Genre("shikaku", "regions", region_rules.shikaku, regions.shikaku, _OPEN_NUMBER),
    Genre("galaxies", "regions", region_rules.galaxies, regions.galaxies, "[#o>v+]"),
):
    register_genre(replace(_genre, names_clues=True))
