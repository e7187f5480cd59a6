"""A job, and the news that several kinds of puzzle give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import solvers
from solvers.families import family_of
from solvers.web.drawings import drawing_of
from solvers.web.kinds.kind import Drawing
from solvers.web.sheets import with_spots
from solvers.web.spots import key_of

News = Iterator[dict[str, Any]]


@dataclass
class Job:
    """`options` go to every verb. `choices` are what the user has chosen that is no part of the puzzle.

    `name` is for a file that is made. `tell` gives news while a verb is running.
    """

    puzzle: Any
    drawing: Drawing
    options: dict[str, Any]
    choices: dict[str, Any]
    name: str
    tell: Callable[[dict[str, Any]], None]

    @property
    def turning(self) -> dict[str, Any]:
        """The options of verbs that take pieces apart."""
        can_part = self.drawing["kind"] == "packing" and (self.puzzle.lattice.solid or self.puzzle.box)
        if not (can_part and self.choices.get("turns")):
            return {}
        return {"turns": True, "play": self.choices.get("play")}

    def ask(self, verb: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """Call a verb. Raises `Stopped` instead of returning a partial result."""
        result = verb(*arguments, **self.options, **keywords)
        if result.status == "stopped":
            raise solvers.Stopped(result.reason)
        return result

    def watching(self, stage: Callable[[Any], object], news: Callable[[Any], dict[str, Any]]) -> Any:
        """A verb's `watch`, which gives news of a partial result whenever that has reached another stage."""
        reached = None

        def watch(so_far: Any) -> None:
            nonlocal reached
            if stage(so_far) != reached:
                reached = stage(so_far)
                self.tell(news(so_far))

        return watch

    def sheet(self, solution: Any) -> dict[str, str]:
        return {"sheet": with_spots(self.puzzle, family_of(self.puzzle).picture(self.puzzle, solution))}

    def grade(self, **question: Any) -> dict[str, Any]:
        found = self.ask(solvers.solve, self.puzzle, explain=True, **question).explanation
        return {"facts": {"Grade": f"{found.grade}, with a score of {found.score}"} if found.grade else {}}


def headline(verdict: str, noun: str, **facts: str) -> dict[str, Any]:
    words = {"unique": "Unique", "multiple": "Not unique", "none": f"No {noun}"}
    return {"verdict": verdict, "headline": words[verdict], "facts": facts}


def offer(label: str, puzzle: object, cells: Any = ()) -> dict[str, Any]:
    return {"label": label, "drawing": drawing_of(puzzle), "spots": list(map(key_of, cells))}
