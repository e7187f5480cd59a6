"""A garden's verdict, and the stones that would make it unique."""

from dataclasses import replace
from typing import Any

import solvers
from puzzles.wording import plural
from solvers.web.jobs.job import Job, News, headline, offer
from solvers.web.sheets import with_spots

_SECONDS_TO_OFFER = 10


def verdict(job: Job) -> News:
    garden = job.puzzle
    found = job.ask(solvers.unique, garden)
    if found.verdict == "none":
        yield headline("none", "raking", Why=found.reason)
        return
    news = headline(found.verdict, "raking")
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
            offers.append(offer(f"Add a stone at {list(cell)}", other, [cell]))
            yield {"offers": offers}
    if offers:
        return
    yield {"facts": {"Stones": "no single one makes it unique"}}
    made = solvers.generate_garden(sketch=garden, time_limit=_SECONDS_TO_OFFER, **job.options)
    for level in made.levels:
        added = sorted(level.garden.stones - garden.stones)
        other = replace(level.garden, name=garden.name, kept=garden.kept)
        yield {"offers": [offer(f"Add {plural(len(added), 'stone')} to make it unique", other, added)]}
    if made.status == "unsolvable":
        yield {"facts": {"Stones": "every layout was tried, and none makes a good level; keep less as sand"}}
    elif not made.levels:
        more = f"a search of up to {_SECONDS_TO_OFFER} seconds found no set that does; place some yourself"
        yield {"facts": {"Stones": f"no single one makes it unique, and {more}"}}


JOBS = {"verdict": verdict}
