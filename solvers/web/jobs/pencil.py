"""A pencil puzzle's verdict."""

import solvers
from solvers.web.jobs.job import Job, News, headline
from solvers.web.sheets import with_spots
from solvers.web.spots import key_of


def verdict(job: Job) -> News:
    found = job.ask(solvers.unique, job.puzzle)
    yield headline(found.verdict, "solution")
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


JOBS = {"verdict": verdict}
