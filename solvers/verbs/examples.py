"""`examples`: the bundled puzzles."""

from puzzles import examples as bundled
from solvers.families import family_of
from solvers.verbs.loading import load
from solvers.verbs.results import Example

_EMPTY_GARDEN = "garden-5x5"


def examples(*names: str) -> list[Example]:
    """Every example, or the named ones with their files' text."""
    if names:
        return [_example(member, True) for name in names for member in bundled.sets().get(name, [name])]
    return [_example(name, False) for name in (_EMPTY_GARDEN, *bundled.files())]


def _example(name: str, with_text: bool) -> Example:
    path = bundled.files().get(name)
    puzzle = load(path or name)
    family = family_of(puzzle)
    text = path.read_text(encoding="utf-8") if path else family.write(puzzle)[1]
    return Example(
        puzzle=name,
        subject=puzzle,
        name=name,
        kind=family.noun,
        title="An empty garden; garden-RxC is one of any size" if bundled.empty_garden(name) else puzzle.name,
        sets=tuple(folder for folder, members in bundled.sets().items() if name in members),
        text=text if with_text else None,
    )
