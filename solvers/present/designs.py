"""In words, the results of the verbs that design puzzles: `generate`, `explore`, `repair` and `survey`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from puzzles.board.slide import picture
from puzzles.wording import plural
from solvers.families import family_of
from solvers.verbs import results

if TYPE_CHECKING:
    from solvers.families.garden.design.survey import Median, Share
    from solvers.families.packing.repairs import Repair

_REPAIRS_LISTED = 10
_REPAIRS_DRAWN = 3
_SURVEY_HEADINGS = [
    ("", "Parity", "", "", "Median", "No U-turn:", "Wide rake:", "Wide rake:", "Wide rake:"),
    ("Stones", "passes", "Solvable", "Unique", "rakings", "solvable", "solvable", "unique", "median"),
]


def gardens(result: results.GardensResult) -> Iterator[str | Text]:
    made = plural(len(result.levels), "level")
    yield f"{made}: {result.reason}" if result.status == "unsolvable" else made
    for level in result.levels:
        certificate = f" Its certificate is {level.proof}." if level.proof else ""
        yield f"{level.file or level.garden.name}: {level.summary}{certificate}"
        if level.file is None:
            yield from level.rows
    if result.fewest_stones:
        yield f"No such level has fewer than {plural(result.fewest_stones, 'stone')}."


def pencil_puzzles(result: results.PencilsResult) -> Iterator[str | Text]:
    made = plural(len(result.puzzles), "puzzle")
    yield f"{made}: {result.reason}" if result.status == "unsolvable" else made
    for each in result.puzzles:
        yield f"{each.file or each.puzzle.name}: {each.grade}, score {each.score}"
        if each.file is None:
            yield family_of(each.puzzle).draw(each.puzzle, None)


def boards(result: results.BoardsResult) -> Iterator[str | Text]:
    made = plural(len(result.boards), "board")
    if result.status == "unsolvable":
        yield f"{made}: {result.reason}"
    elif result.boards and result.cost is not None:
        yield f"{made} with a shortest plan of {plural(result.cost, 'move')}"
    else:
        yield made
    if result.files:
        yield from result.files
        return
    for board in result.boards:
        yield from ("", *picture(board.tiles, board.columns))


def trays(result: results.TraysResult) -> Iterator[str | Text]:
    yield f"{plural(len(result.trays), 'puzzle')} with a shortest plan of {plural(result.cost or 0, 'move')}"
    if result.files:
        yield from result.files
        return
    for text in result.texts:
        yield from ("", *text.splitlines())


def exploration(result: results.ExploreResult) -> Iterator[str | Text]:
    if result.positions is None:
        yield f"At least {plural(result.positions_seen or 1, 'position')} can be reached"
        return
    reached = f"{plural(result.positions, 'position')} can be reached"
    if result.by_cost is None or result.farthest_cost is None:
        yield f"{reached}: {result.reason}"
        return
    family = family_of(result.subject)
    yield f"{reached}, {result.by_cost[0]:,} of them at the goal"
    if dead := result.positions - (result.solvable or 0):
        yield f"From {dead:,} of them the goal is out of reach."
    own = family.cost_in_words(result.cost or 0)
    yield f"This start takes {own}. The farthest takes {family.cost_in_words(result.farthest_cost)}:"
    yield family.draw(result.farthest, None)
    yield from (f"Wrote {file}." for file in result.files)


def interlocking(result: results.InterlockingResult) -> Iterator[str | Text]:
    if result.level is None:
        yield f"not made: {result.reason}" if result.status == "unsolvable" else "Nothing was saved"
        return
    in_full = "" if result.dotted_level == str(result.level) else f" ({result.dotted_level})"
    yield f"saved a puzzle of level {result.level}{in_full}"
    *larger, smallest = result.sizes
    sizes = f"{', '.join(map(str, larger))} and {smallest}"
    ways = (
        "Just one of their assemblies comes"
        if result.stats.get("improved") or result.subject.box
        else "They go together in one way, and come"
    )
    yield f"Its pieces have {sizes} cells. {ways} wholly apart."
    if result.turns:
        yield f"That takes {plural(result.turns, 'turn')}, with a play of {result.play:g} cells."


def repairs(result: results.RepairResult) -> Iterator[str | Text]:
    if result.changes is None:
        yield f"no repair: {result.reason}" if result.status == "unsolvable" else "No repair was found"
        return
    if not result.changes:
        yield "it can be built as it is"
        return
    proved = "and no fewer would do" if result.least else "though with other turns fewer might do"
    yield f"it can be built after {plural(len(result.changes), 'change')}, {proved}"
    for number, repair in enumerate(result.alternatives[:_REPAIRS_LISTED], 1):
        level = f", and gives level {repair.level}" if repair.level else ""
        yield f"{number}. {'; '.join(map(str, repair.changes))}. That {_look_of(repair)}{level}."
        if number <= _REPAIRS_DRAWN:
            yield from repair.pictures()
    if len(result.alternatives) > _REPAIRS_LISTED:
        yield f"and {len(result.alternatives) - _REPAIRS_LISTED:,} more, which --json lists"


def _look_of(repair: Repair) -> str:
    if repair.gaps:
        return "leaves a gap outside"
    return "moves a seam outside" if repair.seams else "does not show"


def survey(result: results.SurveyResult) -> Iterator[str | Text]:
    yield f"{plural(result.samples, 'random garden')} a row, with 95% intervals"
    if not result.rows:
        return
    lines = list(_SURVEY_HEADINGS)
    for row in result.rows:
        lines += zip((str(row.stones), ""), *map(_figures, row.measures), strict=True)
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        yield "  ".join(map(str.rjust, line, widths))


def _figures(measure: Share | Median) -> tuple[str, str]:
    """The value, and its interval."""
    value, low, high = map(_figure, measure[:3])
    return value, "" if measure.low is None else f"{low.rstrip('%')}-{high}"


def _figure(number: float | None) -> str:
    if number is None:
        return "-"
    if isinstance(number, int):
        return f"{number:,}"
    return f"{number:.2%}" if 0 < number < 0.01 else f"{number:.1%}"
