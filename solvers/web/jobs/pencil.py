"""A pencil puzzle's verdict, and the other questions that a setter asks of it.

News may have the `rules` in words, `halos` that point clues out on the sheet, and a `link` to copy.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import solvers
from constraints import Clue
from encoders.pencil.encoding import named
from puzzles.pencil import Answer, BlockLists, Pencil
from puzzles.pencil.geometry import cell_name, groups
from puzzles.pencil.tools.picture import with_picture
from puzzles.pencil.tools.regions import regrouped
from puzzles.pencil.tools.spots import area_halo
from puzzles.pencil.tools.tool import Sketch
from puzzles.render.pictures.pencil import markup
from puzzles.render.pictures.svg import element
from puzzles.wording import plural
from solvers.web.jobs.job import Job, News, headline, offer
from solvers.web.pencil_steps import sketch_drawing
from solvers.web.pencil_toolbox import LINKS
from solvers.web.sheets import with_spots

_MOST_LISTED = 1_000
_SECONDS_TO_LIST = 1
_SECONDS_TO_COUNT = 2
_SECONDS_TO_ADD = 60
_MOST_NAMED = 10


def verdict(job: Job) -> News:
    """The verdict comes first, and each slower answer after it."""
    yield {"rules": job.puzzle.instructions(), "offers": _split_offers(job.puzzle)}
    found = job.ask(solvers.unique, job.puzzle)
    yield headline(found.verdict, "solution")
    if found.solutions and (offers := _painting_offers(job, found.solutions[0])):
        yield {"offers": offers}
    if found.verdict == "unique":
        yield from _one(job, found.solutions[0])
    elif found.verdict == "multiple":
        yield from _several(job)
    else:
        yield _none(job)


def _none(job: Job) -> dict[str, Any]:
    puzzle = job.puzzle
    found = job.ask(solvers.conflict, puzzle)
    if clues := found.clues or _overfull_regions(puzzle):
        return {
            "facts": {"These clash": f"In red: {_names(clues)}."},
            "halos": _halos(puzzle, clues, "clashing"),
        }
    if (
        puzzle.clue_layers
        and not any(puzzle[layer.key] for layer in puzzle.clue_layers)
        and not puzzle.regions
    ):
        return {"facts": {"Why": "It has no clues yet."}}
    return {"facts": {"Why": found.reason}}


def _overfull_regions(puzzle: Pencil) -> list[Clue]:
    """Where no clue is to blame, the usual cause is a region that is still being drawn."""
    layer = puzzle.genre.answer.in_cells
    if not (layer and puzzle.genre.square and puzzle.genre.kind == "numbers"):
        return []
    return [
        Clue(f"the region of {cell_name(room[0])}, with {len(room)} cells for {numbers} numbers", tuple(room))
        for room in puzzle.rooms
        if len(room) > (numbers := len(layer.values(puzzle, room[0])))
    ]


def _one(job: Job, solution: Answer) -> News:
    if not job.choices.get("hides_solution"):
        yield job.sheet(solution)
    if not job.choices.get("hides_spare") and job.puzzle.blanked() != job.puzzle:
        yield _spare(job)
    yield job.grade()


def _spare(job: Job) -> dict[str, Any]:
    if not (clues := job.ask(solvers.spare, job.puzzle).clues):
        return {"facts": {"Spare": "No clue could go."}}
    words = f"{plural(len(clues), 'clue')}, in green. Any one could go: {_names(clues)}."
    return {"facts": {"Spare": words}, "halos": _halos(job.puzzle, clues, "spare")}


def _several(job: Job) -> News:
    yield {"facts": {"Solutions": "At least 2"}}
    if not job.choices.get("hides_solution"):
        forced = job.ask(solvers.forced, job.puzzle).forced
        yield {"sheet": with_spots(job.puzzle, forced.picture), "facts": {"In blue": _legend(job.puzzle)}}
    listing = solvers.all_solutions(
        job.puzzle, limit=_MOST_LISTED, time_limit=_SECONDS_TO_LIST, **job.options
    )
    with suppress(solvers.Stopped):
        for _ in listing:
            pass
    total = listing.result.count
    if total is None:
        yield {"facts": {"Solutions": f"At least {max(listing.result.listed, 2):,}"}}
        total = solvers.count(job.puzzle, time_limit=_SECONDS_TO_COUNT, **job.options).count
    if total is not None:
        yield {"facts": {"Solutions": f"{total:,}"}}


def _legend(puzzle: Pencil) -> str:
    ruled_out = {
        "numbers": "Small numbers are those that a cell has in some solution.",
        "lines": "A cross marks where no solution has a line, and the rest is open.",
        "regions": "A short stroke ties two cells that are always together, and the rest is open.",
    }
    usual = "A dot marks a cell that is always empty, and the rest is open."
    return f"What every solution shares. {ruled_out.get(puzzle.genre.kind, usual)}"


def _names(clues: Sequence[Clue]) -> str:
    names = [clue.name for clue in clues]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED // 2 :] = [f"and {len(names) - _MOST_NAMED // 2} more"]
    return "; ".join(names)


def _halos(puzzle: Pencil, clues: Sequence[Clue], style: str) -> str:
    """Each clue's own layer says what covers it. What is no layer's clue has its cells covered."""
    own = {
        named(puzzle, layer.clue(puzzle, at, token)): (layer, at)
        for layer in puzzle.clue_layers
        for at, token in puzzle[layer.key].items()
    }
    halos = []
    for clue in clues:
        if clue in own:
            layer, at = own[clue]
            figures = layer.halo(puzzle, at)
        else:
            figures = area_halo([(row, column) for row, column in clue.cells])
        halos.append(element("g", markup(figures), **{"class": style}, data_clue=clue.name))
    return "".join(halos)


def _split_offers(puzzle: Pencil) -> list[dict[str, Any]]:
    """A file may give one label to cells that lie apart. No tool does."""
    apart = [room for room in puzzle.rooms if len(groups(room)) > 1]
    if not apart:
        return []
    labels = {puzzle.regions[room[0]] for room in apart}
    split = regrouped(Sketch(puzzle), puzzle.regions, puzzle.walls, labels).puzzle
    return [offer("Make each separate part a region", split, [cell for room in apart for cell in room])]


def _painting_offers(job: Job, solution: Answer) -> list[dict[str, Any]]:
    """Clues that were typed or opened have no picture to paint on, until a solution is taken for it."""
    puzzle = job.puzzle
    can_paint = any(isinstance(layer, BlockLists) for layer in puzzle.layers)
    shaded = [cell for cell, value in solution.values.items() if value]
    if not (can_paint and puzzle.margins and shaded) or job.drawing.get("painted"):
        return []
    drawing = sketch_drawing(with_picture(Sketch(puzzle), shaded))
    return [{"label": "Paint on a solution", "drawing": drawing, "spots": []}]


def givens(job: Job) -> News:
    """Offer few given numbers that make the puzzle unique."""
    layout = job.puzzle
    made = job.ask(
        solvers.generate_pencil, layout.genre.name, solution=layout, time_limit=_SECONDS_TO_ADD, workers=1
    )
    if not made.puzzles:
        yield {"facts": {"Givens": made.reason}}
    elif added := sorted(made.puzzles[0].puzzle.clues.keys() - layout.clues.keys()):
        label = f"Add {plural(len(added), 'given')} to make it unique"
        yield {"offers": [offer(label, made.puzzles[0].puzzle, added)]}
    else:
        yield {"facts": {"Givens": "It needs no more."}}


def count(job: Job) -> News:
    yield {"facts": {"Solutions": f"{job.ask(solvers.count, job.puzzle).count:,}"}}


def _link(name: str) -> Callable[[Job], News]:
    def link(job: Job) -> News:
        with TemporaryDirectory() as folder:
            file = Path(folder, "link.txt")
            job.ask(solvers.export, job.puzzle, file, to=name)
            yield {"link": file.read_text(encoding="utf-8").strip(), "format": name}

    return link


JOBS = {"verdict": verdict, "count": count, "givens": givens, **{name: _link(name) for name in LINKS}}
