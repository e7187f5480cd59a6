"""The table of genres."""

from encoders.pencil import lines, numbers, regions, shading
from puzzles.errors import PuzzleError
from puzzles.pencil import rules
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
    Genre("sudoku", "numbers", rules.sudoku, numbers.sudoku, NUMBER, square=True),
    Genre("killer", "numbers", rules.killer, numbers.killer, NUMBER, "clued", square=True),
    Genre("jigsaw", "numbers", rules.jigsaw, numbers.jigsaw, NUMBER, "plain", square=True),
    Genre("kakuro", "numbers", rules.kakuro, numbers.kakuro, rf"#|({NUMBER})?\\({NUMBER})?"),
    Genre(
        "kenken", "numbers", rules.kenken, numbers.kenken, "(0|[1-9][0-9]{0,17})[-+*/]?", "clued", square=True
    ),
    Genre(
        "skyscrapers",
        "numbers",
        rules.skyscrapers,
        numbers.skyscrapers,
        COUNT,
        sides=SIDES,
        keys={"tallest": "[1-9][0-9]?", "diagonals": _YES_OR_NO},
        square=True,
    ),
    Genre("fillomino", "numbers", rules.fillomino, numbers.fillomino, _OPEN_NUMBER),
    Genre("nurikabe", "shading", rules.nurikabe, shading.nurikabe, _OPEN_NUMBER),
    Genre("hitori", "shading", rules.hitori, shading.hitori, _OPEN_NUMBER),
    Genre("heyawake", "shading", rules.heyawake, shading.heyawake, rf"{COUNT}|\?", "clued"),
    Genre("lits", "shading", rules.lits, shading.lits, regions="plain"),
    Genre("norinori", "shading", rules.norinori, shading.norinori, regions="plain"),
    Genre("kuromasu", "shading", rules.kuromasu, shading.kuromasu, _OPEN_NUMBER),
    Genre(
        "nonogram",
        "shading",
        rules.nonogram,
        shading.nonogram,
        sides=_TOP_LEFT,
        margins=f"0|{NUMBER}(,{NUMBER})*",
    ),
    Genre("akari", "placing", rules.akari, shading.akari, "[#0-4]"),
    Genre("starbattle", "placing", rules.starbattle, shading.starbattle, "", "plain", keys={"stars": NUMBER}),
    Genre("tents", "placing", rules.tents, shading.tents, "T", sides=_TOP_LEFT),
    Genre("slitherlink", "lines", rules.slitherlink, lines.slitherlink, "[?0-4]", on_corners=True),
    Genre("masyu", "lines", rules.masyu, lines.masyu, "[wb]"),
    Genre("yajilin", "lines", rules.yajilin, lines.yajilin, rf"#|({COUNT}|\?)[nsew]", shades=True),
    Genre("country", "lines", rules.country, lines.country, _OPEN_NUMBER, "clued"),
    Genre("numberlink", "lines", rules.numberlink, lines.numberlink, NUMBER, keys={"fill": _YES_OR_NO}),
    Genre("hashi", "lines", rules.hashi, lines.hashi, "[?1-8]"),
    Genre("shikaku", "regions", rules.shikaku, regions.shikaku, _OPEN_NUMBER),
    Genre("galaxies", "regions", rules.galaxies, regions.galaxies, "[#o>v+]"),
):
    register_genre(_genre)
