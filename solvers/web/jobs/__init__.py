"""What the page may ask about a drawing. Each job calls the public verbs, and yields news as it has some.

News has `facts` to list, a `sheet` to replace the page's, a `picture`, spots that are `marked`, `offers` of
other drawings, a `page` to play, or a `file` to download.
"""

from collections.abc import Callable

from solvers.web.jobs import exports, garden, packing, pencil
from solvers.web.jobs.job import Job, News

_BY_KIND = {"garden": garden.JOBS, "pencil": pencil.JOBS, "packing": packing.JOBS}


def job_named(name: str, kind: str) -> Callable[[Job], News]:
    return {**exports.JOBS, **_BY_KIND[kind]}[name]
