"""Write docs/genres.md and its pictures from the genres' declarations: python -m docs.make_genres"""

from pathlib import Path

import solvers
from encoders.pencil.registry import BUILT_IN
from encoders.pencil.variants import VARIANTS
from puzzles.pencil import Genre, Pencil
from puzzles.pencil.keys import Key
from puzzles.pencil.layers.layer import Layer
from puzzles.render.pictures.layout import grid, on_paper
from puzzles.render.pictures.pencil import pencil_picture

DOCS = Path(__file__).parent
_HEIGHT = 220
_OPENING = """# Genres

Each genre has a bundled example of its name, as in `solve akari`. The rules below are those of that example.
[Pencil puzzles](pencil.md) has the formats. This page is made from the declarations, by
`python -m docs.make_genres`.
"""


def files() -> dict[Path, str]:
    """What each file should hold."""
    examples = {name: solvers.load(name) for name in BUILT_IN}
    sections = [_OPENING, *map(_section, examples.values()), _variants(examples)]
    pictures = {DOCS / f"pictures/genres/{name}.svg": _picture(each) for name, each in examples.items()}
    return {DOCS / "genres.md": "\n".join(sections), **pictures}


def _picture(puzzle: Pencil) -> str:
    both = grid([pencil_picture(puzzle), pencil_picture(puzzle, solvers.solve(puzzle).solution)], 2, 24)
    return on_paper(both.scaled(_HEIGHT / both.height)).svg(puzzle.genre.name) + "\n"


def _section(puzzle: Pencil) -> str:
    genre = puzzle.genre
    rows = [(_heading(genre, layer), usage) for layer in genre.layers if (usage := layer.usage())]
    rows += [_key_row(key, puzzle) for key in genre.keys.values()]
    if genre.variants:
        rows.append(("More keys", "The [variants](#variants)"))
    if genre.link:
        rows.append(("On puzz.link", ", ".join(f"`{name}`" for name in genre.link.names.split())))
    picture = f"![The example {genre.name} and its answer](pictures/genres/{genre.name}.svg)"
    rules = " ".join(puzzle.instructions())
    if genre.title != genre.name.capitalize():
        rules = f"**{genre.title}.** {rules}"
    return f"## {genre.name}\n\n{picture}\n\n{rules}\n\n{_table(rows)}"


def _heading(genre: Genre, layer: Layer) -> str:
    if layer is next((each for each in genre.layers if each.is_picture and each.has_clues), None):
        return "The picture"
    return ", ".join(f"`{key}:`" for key in layer.file_keys)


def _key_row(key: Key, puzzle: Pencil) -> tuple[str, str]:
    sentences = [key.sentence.format("N"), *(rule.words(puzzle) for rule in key.rules)]
    if key.layer:
        return f"`{key.name}:`", " ".join([f"{key.layer.usage()}.", *filter(None, sentences)])
    if key.default and not callable(key.default):
        sentences.append(f"The default is {key.default}.")
    value = "yes" if key.pattern == "yes|no" else "N"
    return f"`{key.name}: {value}`", " ".join(filter(None, sentences))


def _variants(examples: dict[str, Pencil]) -> str:
    takers = [puzzle for puzzle in examples.values() if puzzle.genre.variants]
    names = ", ".join(f"`{puzzle.genre.name}`" for puzzle in takers)
    table = _table([_key_row(key, takers[0]) for key in VARIANTS.values()])
    return f"## Variants\n\nAny of these may be combined, in {names}.\n\n{table}"


def _table(rows: list[tuple[str, str]]) -> str:
    def escaped(text: str) -> str:
        return "".join("\\" + mark if mark in "\\|*" else mark for mark in text)

    return "| In a file | |\n|---|---|\n" + "".join(
        f"| {left} | {escaped(right)} |\n" for left, right in rows
    )


if __name__ == "__main__":
    (DOCS / "pictures/genres").mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
