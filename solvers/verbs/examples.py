"""`examples`: the bundled puzzles."""

from puzzles import examples as bundled
from solvers.families import family_of
from solvers.verbs.loading import load, loads
from solvers.verbs.results import Example

_EMPTY_GARDEN = "garden-5x5"


def examples(*names: str) -> list[Example]:
    """List every bundled puzzle, or the named ones with their files' text."""
    if names:
        return [
            _example(member, with_text=True) for name in names for member in bundled.sets().get(name, [name])
        ]
    return [_example(name, with_text=False) for name in (_EMPTY_GARDEN, *bundled.files())]


def _example(name: str, with_text: bool) -> Example:
    if path := bundled.files().get(name):
        text = path.read_text(encoding="utf-8")
        puzzle = loads(text, path.suffix)
    else:
        puzzle = load(name)
        _extension, text = family_of(puzzle).write(puzzle)
    return Example(
        puzzle=name,
        subject=puzzle,
        name=name,
        kind=family_of(puzzle).noun,
        title="An empty garden; garden-RxC is one of any size" if bundled.empty_garden(name) else puzzle.name,
        sets=tuple(folder for folder, members in bundled.sets().items() if name in members),
        text=text if with_text else None,
    )
