"""What the page may ask about a drawing. Each job calls the public verbs, and yields news as it has some.

News has a `verdict` and its `headline`, `facts` to list, a `sheet` to replace the page's, a `picture`, spots
that are `marked`, `offers` of other drawings, a `page` to play, or a `file` to download. What a job or its
verbs `warn` of becomes news too. A job that has no result raises PuzzleError or Stopped, with the reason.
"""

from collections.abc import Callable, Mapping

from solvers.web.jobs import exports, garden, packing, pencil, plans
from solvers.web.jobs.job import Job, News

_BY_KIND: dict[str, Mapping[str, Callable[[Job], News]]] = {
    "garden": garden.JOBS,
    "pencil": pencil.JOBS,
    "packing": packing.JOBS,
    "board": plans.JOBS,
    "blocks": plans.JOBS,
    "sokoban": plans.JOBS,
}


def job_named(name: str, kind: str) -> Callable[[Job], News]:
    return {**exports.JOBS, **_BY_KIND[kind]}[name]
