"""A packing's verdict, and designs that are near it."""

import re
from functools import partial
from typing import TYPE_CHECKING, Any

import solvers
from puzzles.packing import Assembly, Cell, Packing
from puzzles.packing.boxes import BOX
from puzzles.render.pictures.packing import packing_picture, regions_of
from puzzles.render.pictures.palette import piece_colours
from puzzles.render.pictures.solid import solid_picture
from puzzles.wording import plural
from solvers.web.drawings import drawing_of
from solvers.web.jobs.job import Job, News, headline, offer
from solvers.web.kinds.layers import changes_picture
from solvers.web.kinds.packing import colour_of, shape_drawing
from solvers.web.warning import spots_of_piece

if TYPE_CHECKING:
    from solvers.families.packing.repairs import Repair

_MOST_OFFERS = 6
# The verbs' advice names flags, and the page has controls for the same.
_IN_THE_PAGE = {
    ", so try --turns": ". Tick “Try turns”",
    "at --play": "at a play of",
    "run `repair` first": "press Repair first",
}


def in_page_words(reason: str | None) -> str:
    reason = reason or ""
    for words, instead in _IN_THE_PAGE.items():
        reason = reason.replace(words, instead)
    return reason


def must_come_apart(packing: Packing) -> bool:
    is_held = packing.lattice.solid or packing.box is not None
    return is_held and sum(piece.most for piece in packing.pieces) > 1


def verdict(job: Job) -> News:
    packing = job.puzzle
    found = job.ask(solvers.unique, packing)
    if found.verdict == "none":
        yield headline("none", "assembly", Why=found.reason)
        return
    if not must_come_apart(packing):
        yield headline(found.verdict, "assembly") | {"picture": _picture(packing, found.solutions[0])}
        yield {"facts": {"Assemblies": f"{job.ask(solvers.count, packing).count:,}"}}
        return
    yield {"facts": {"Assemblies": "1" if found.verdict == "unique" else "more than one"}}
    apart = job.ask(solvers.disassemble, packing, **job.turning)
    facts = {"Assemblies": f"{apart.assemblies:,}", "Come apart": f"{apart.separable:,}"}
    if apart.separable:
        facts["Level"] = apart.dotted_level
    else:
        facts["Why"] = in_page_words(apart.reason)
    if apart.turns:
        facts["Turns"] = f"{apart.turns}, with a play of {apart.play:g} cells"
    outcome = {0: "none", 1: "unique"}.get(apart.separable, "multiple")
    news = headline(outcome, "assembly comes apart", **facts)
    if apart.separable == 1 and apart.assemblies > 1:
        news["headline"] = "One comes apart, by the motions tried" if job.turning else "Just one comes apart"
    yield news | {"picture": _picture(packing, apart.solution)}


def _picture(packing: Packing, assembly: Assembly) -> str:
    if not packing.lattice.solid:
        return packing_picture(packing, assembly).svg()
    colours = piece_colours(packing.lattice, assembly)
    regions = regions_of(packing, assembly, colours, [""] * len(colours))
    return solid_picture(packing.lattice, regions).svg()


def _kept(job: Job) -> list[str]:
    """The pieces that the user keeps as they are, and the box."""
    kept = {*job.choices.get("keep", ()), BOX} if job.puzzle.box else set(job.choices.get("keep", ()))
    return [piece.name for piece in job.puzzle.pieces if piece.name in kept]


def repair(job: Job) -> News:
    watch = job.watching(lambda so_far: (so_far.lower_bound, so_far.changes), partial(_repairs, job))
    found = job.ask(solvers.repair, job.puzzle, keep=_kept(job), watch=watch, **job.turning)
    if found.changes:
        yield _repairs(job, found)
    else:
        yield {"facts": {"Repair": found.reason or "none is needed"}}


def _repairs(job: Job, found: Any) -> dict[str, Any]:
    if not found.changes:
        needed = f"at least {plural(found.lower_bound, 'change')}" if found.lower_bound else None
        return {"facts": {"Repair": needed}}
    changes = plural(len(found.changes), "change")
    if found.least:
        changes += ", and no fewer would do"
    offers = [_repair_offer(job, each) for each in found.alternatives[:_MOST_OFFERS]]
    return {"facts": {"Repair": changes}, "offers": offers}


def _repair_offer(job: Job, found: "Repair") -> dict[str, Any]:
    signs: dict[str, dict[Cell, str]] = {}
    deeds = []
    for piece, cell, to, at in found.changes:
        if piece and cell:
            signs.setdefault(piece, {})[cell] = "x"
            deeds.append(f"hand a cell of {piece} to {to}" if to else f"cut a cell from {piece}")
        else:
            deeds.append(f"add a cell to {to}")
        if to and at:
            signs.setdefault(to, {})[at] = "+"
    outcome = [f"Level {found.level}."] if found.level else []
    outcome.append("It shows outside." if found.gaps + found.seams else "It is hidden inside.")
    words = ", and ".join(deeds)
    label = " ".join([f"{words[0].upper()}{words[1:]}.", *outcome])
    return _offer_of_changes(job, label, found.packing, signs)


def _offer_of_changes(
    job: Job, label: str, design: Packing, signs: dict[str, dict[Cell, str]]
) -> dict[str, Any]:
    """With a picture of each piece that changes, and the cells to mark in the drawing."""
    names = [shape.get("name") for shape in job.drawing["shapes"]]
    cells_of = {piece.name: piece.cells for piece in design.pieces}
    spots, pictures = [], []
    for name, marked in signs.items():
        # Each copy of a piece is changed by itself, as "A.1" and "A.2".
        drawn = name if name in names else re.sub(r"\.\d+$", "", name)
        spots += spots_of_piece(job.drawing, drawn, marked)
        shape = shape_drawing((*cells_of[name], *marked), frozenset(), {})
        picture = changes_picture(design.lattice, shape, colour_of(job.drawing, names.index(drawn)), marked)
        caption = f"Piece {name}, from the bottom layer up" if design.lattice.solid else f"Piece {name}"
        pictures.append({"caption": caption, "svg": picture.svg()})
    return {"label": label, "drawing": drawing_of(design), "spots": spots, "pictures": pictures}


def improve(job: Job) -> News:
    watch = job.watching(lambda so_far: so_far.dotted_level, _design)
    found = job.ask(
        solvers.generate_interlocking, start=job.puzzle, keep=_kept(job), watch=watch, **job.turning
    )
    yield _design(found)
    if found.reason:
        yield {"facts": {"Improve": in_page_words(found.reason)}}


def _design(found: Any) -> dict[str, Any]:
    if not found.level:
        return {}
    return {"offers": [offer(f"Take a design of level {found.dotted_level}", found.subject)]}


JOBS = {"verdict": verdict, "repair": repair, "improve": improve}
