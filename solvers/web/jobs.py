"""What the page may ask about a drawing. Each job calls the public verbs, and yields news as it has some.

News has `facts` to list, a `sheet` to replace the page's, a `picture`, spots that are `marked`, `offers` of
other drawings, a `page` to play, or a `file` to download.
"""

import base64
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import solvers
from puzzles.errors import PuzzleError
from puzzles.garden import Garden
from puzzles.packing import Assembly, Packing
from puzzles.pencil import Pencil
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.packing import packing_picture
from puzzles.render.pictures.palette import piece_colours
from puzzles.render.pictures.solid import solid_picture
from puzzles.wording import plural
from solvers.families import family_of
from solvers.web.drawings import Puzzle, drawing_of, key_of
from solvers.web.sheets import with_spots

News = Iterator[dict[str, Any]]

_MOST_OFFERS = 6
_SECONDS_TO_OFFER = 10
_SECONDS_TO_SHOW = 10
_SECONDS_TO_SHOW_TURNS = 60


@dataclass
class Job:
    """`options` go to every verb, and `turns` to those that take pieces apart."""

    puzzle: Any
    options: dict[str, Any]
    turns: bool = False
    keep: tuple[str, ...] = ()

    def ask(self, verb: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Call a verb. Raises `Stopped` instead of returning a partial result."""
        result = verb(*arguments, **self.options, **keywords)
        if result.status == "stopped":
            raise solvers.Stopped(result.reason)
        return result

    def sheet(self, solution: Any) -> dict[str, str]:
        return {"sheet": with_spots(self.puzzle, family_of(self.puzzle).picture(self.puzzle, solution))}

    def grade(self, **question: Any) -> dict[str, Any]:
        found = self.ask(solvers.solve, self.puzzle, explain=True, **question).explanation
        return {"facts": {"Grade": f"{found.grade}, with a score of {found.score}"} if found.grade else {}}


def verdict(job: Job) -> News:
    by_kind = {Garden: _garden, Pencil: _pencil, Packing: _packing}
    return by_kind[type(job.puzzle)](job)


def _headline(verdict: str, noun: str, **facts: str) -> dict[str, Any]:
    words = {"unique": "Unique", "multiple": "Not unique", "none": f"No {noun}"}
    return {"verdict": verdict, "headline": words[verdict], "facts": facts}


def _garden(job: Job) -> News:
    garden = job.puzzle
    found = job.ask(solvers.unique, garden)
    if found.verdict == "none":
        yield _headline("none", "raking", Why=found.reason)
        return
    news = _headline(found.verdict, "raking")
    if found.verdict == "unique":
        news |= job.sheet(found.solutions[0])
    yield news
    best = job.ask(solvers.count, garden, optimal=True)
    yield {"facts": {"Par": f"{plural(best.cost, 'turn')}, in {plural(best.count, 'raking')}"}}
    yield {"facts": {"Rakings": f"{job.ask(solvers.count, garden).count:,}"}}
    if found.verdict == "multiple":
        legend = {"Drawn": "Dark steps are in every raking. On the dotted ones, rakings differ."}
        yield {"sheet": with_spots(garden, job.ask(solvers.forced, garden).forced.picture), "facts": legend}
    if best.count == 1:
        yield job.grade(optimal=found.verdict == "multiple")
    if found.verdict == "multiple":
        yield from _stones(job)


def _stones(job: Job) -> News:
    """Offer each single stone that would make the garden unique, or failing that a few stones together."""
    garden = job.puzzle
    offers: list[dict[str, Any]] = []
    for cell in sorted(set(garden.sand) - garden.kept - {garden.gate}):
        other = replace(garden, stones=garden.stones | {cell})
        if job.ask(solvers.unique, other).verdict == "unique":
            offers.append(_offer(f"Add a stone at {list(cell)}", other, [cell]))
            yield {"offers": offers}
    if not offers:
        made = solvers.generate_garden(sketch=garden, time_limit=_SECONDS_TO_OFFER, **job.options)
        for level in made.levels:
            added = sorted(level.garden.stones - garden.stones)
            other = replace(level.garden, name=garden.name, kept=garden.kept)
            yield {"offers": [_offer(f"Add {plural(len(added), 'stone')} to make it unique", other, added)]}


def _offer(label: str, puzzle: Puzzle, cells: Any = ()) -> dict[str, Any]:
    return {"label": label, "drawing": drawing_of(puzzle), "spots": list(map(key_of, cells))}


def _pencil(job: Job) -> News:
    found = job.ask(solvers.unique, job.puzzle)
    yield _headline(found.verdict, "solution")
    if found.verdict == "unique":
        yield job.sheet(found.solutions[0])
        yield job.grade()
    elif found.verdict == "multiple":
        legend = {"Drawn": "What every solution shares."}
        yield {
            "sheet": with_spots(job.puzzle, job.ask(solvers.forced, job.puzzle).forced.picture),
            "facts": legend,
        }
    elif clues := job.ask(solvers.conflict, job.puzzle).clues:
        marked = [key_of(cell) for clue in clues for cell in clue.cells]
        marked += [key_of(place) for clue in clues for place in clue.margins]
        yield {"facts": {"These clash": "; ".join(clue.name for clue in clues)}, "marked": marked}
    else:
        yield {"facts": {"Why": found.reason}}


def _packing(job: Job) -> News:
    packing = job.puzzle
    found = job.ask(solvers.unique, packing)
    if found.verdict == "none":
        yield _headline("none", "assembly", Why=found.reason)
        return
    if not packing.lattice.solid or sum(piece.most for piece in packing.pieces) < 2:
        yield _headline(found.verdict, "assembly") | {"picture": _picture(packing, found.solutions[0])}
        yield {"facts": {"Assemblies": f"{job.ask(solvers.count, packing).count:,}"}}
        return
    apart = job.ask(solvers.disassemble, packing, turns=job.turns)
    facts = {"Assemblies": f"{apart.assemblies:,}", "Come apart": f"{apart.separable:,}"}
    if apart.separable:
        facts["Level"] = apart.dotted_level
    else:
        facts["Why"] = apart.reason.removesuffix(", so try --turns")
    if apart.turns:
        facts["Turns"] = f"{apart.turns}, with a play of {apart.play:g} cells"
    outcome = {0: "none", 1: "unique"}.get(apart.separable, "multiple")
    news = _headline(outcome, "assembly comes apart", **facts)
    if apart.separable == 1 and apart.assemblies > 1:
        news["headline"] = "One comes apart, by the motions tried" if job.turns else "Just one comes apart"
    yield news | {"picture": _picture(packing, apart.solution)}


def _picture(packing: Packing, assembly: Assembly) -> str:
    if not packing.lattice.solid:
        return packing_picture(packing, assembly).svg()
    painted = zip(assembly.pieces, piece_colours(packing.lattice, assembly), strict=True)
    return solid_picture(
        packing.lattice, [Region(placed.cells, colour, "") for placed, colour in painted]
    ).svg()


def play(job: Job) -> News:
    seconds = _SECONDS_TO_SHOW_TURNS if job.turns else _SECONDS_TO_SHOW
    shown = solvers.view(job.puzzle, turns=job.turns, time_limit=seconds, **job.options)
    yield {"page": shown.content}


def repair(job: Job) -> News:
    found = job.ask(solvers.repair, job.puzzle, keep=job.keep, turns=job.turns)
    if not found.changes:
        yield {"facts": {"Repair": found.reason or "It can be built as it is."}}
        return
    offers = [
        _offer("; ".join(map(str, each.changes)), each.packing) for each in found.alternatives[:_MOST_OFFERS]
    ]
    changes = plural(len(found.changes), "change")
    if found.least:
        changes += ", and no fewer would do"
    yield {"facts": {"Repair": changes}, "offers": offers}


def improve(job: Job) -> News:
    found = job.ask(solvers.generate_interlocking, start=job.puzzle, keep=job.keep, turns=job.turns)
    if found.level:
        yield {"offers": [_offer(f"Take a design of level {found.dotted_level}", found.subject)]}
    else:
        yield {"facts": {"Improve": found.reason}}


def _export(write: Callable[[Job, Path], object], extension: str) -> Callable[[Job], News]:
    def export(job: Job) -> News:
        with TemporaryDirectory() as folder:
            file = Path(folder, f"puzzle.{extension}")
            write(job, file)
            yield {"file": base64.b64encode(file.read_bytes()).decode(), "extension": extension}

    return export


def _view(job: Job, file: Path) -> None:
    solvers.view(job.puzzle, file, turns=job.turns, **job.options)


def _certify(job: Job, file: Path) -> None:
    found = job.ask(solvers.unique, job.puzzle, proof=file.with_suffix(""))
    if not found.proof:
        raise PuzzleError("there is nothing to certify")
    shutil.make_archive(str(file.with_suffix("")), "zip", found.proof)


def _print(job: Job, file: Path) -> None:
    cubes = job.puzzle.lattice.tile == "square"
    job.ask(solvers.export, job.puzzle, file, turns=job.turns, joints="snap" if cubes else None)


JOBS: dict[str, Callable[[Job], News]] = {
    "verdict": verdict,
    "play": play,
    "repair": repair,
    "improve": improve,
    "picture": _export(_view, "svg"),
    "page": _export(_view, "html"),
    "certificate": _export(_certify, "zip"),
    "booklet": _export(lambda job, file: job.ask(solvers.export, job.puzzle, file), "pdf"),
    "print": _export(_print, "3mf"),
}
