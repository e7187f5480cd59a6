"""A packing's verdict, and designs that are near it."""

import solvers
from puzzles.packing import Assembly, Packing
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.packing import packing_picture
from puzzles.render.pictures.palette import piece_colours
from puzzles.render.pictures.solid import solid_picture
from puzzles.wording import plural
from solvers.web.jobs.job import Job, News, headline, offer

_MOST_OFFERS = 6


def verdict(job: Job) -> News:
    packing = job.puzzle
    found = job.ask(solvers.unique, packing)
    if found.verdict == "none":
        yield headline("none", "assembly", Why=found.reason)
        return
    if not packing.lattice.solid or sum(piece.most for piece in packing.pieces) < 2:
        yield headline(found.verdict, "assembly") | {"picture": _picture(packing, found.solutions[0])}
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
    news = headline(outcome, "assembly comes apart", **facts)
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


def repair(job: Job) -> News:
    found = job.ask(solvers.repair, job.puzzle, keep=job.choices.get("keep", ()), turns=job.turns)
    if not found.changes:
        yield {"facts": {"Repair": found.reason or "It can be built as it is."}}
        return
    offers = [
        offer("; ".join(map(str, each.changes)), each.packing) for each in found.alternatives[:_MOST_OFFERS]
    ]
    changes = plural(len(found.changes), "change")
    if found.least:
        changes += ", and no fewer would do"
    yield {"facts": {"Repair": changes}, "offers": offers}


def improve(job: Job) -> News:
    found = job.ask(
        solvers.generate_interlocking, start=job.puzzle, keep=job.choices.get("keep", ()), turns=job.turns
    )
    if found.level:
        yield {"offers": [offer(f"Take a design of level {found.dotted_level}", found.subject)]}
    else:
        yield {"facts": {"Improve": found.reason}}


JOBS = {"verdict": verdict, "repair": repair, "improve": improve}
