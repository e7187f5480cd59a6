"""The steps of an explanation, as results give them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple

from constraints import Clue
from puzzles.render.pictures.layout import SLOT, Card
from puzzles.render.pictures.svg import Picture
from puzzles.wording import plural
from solvers.core.grades import Rating
from solvers.runtime.results import jsonable

Kind = Literal["direct", "supposition", "search"]
Cell = tuple[int, int]


class Citation(NamedTuple):
    """A rule, in its own sentence, and the place where a step applies it."""

    rule: str
    place: str
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Deduction:
    """One step: its `rules`, `clues` and the marks that it `rests_on` force what it `sets` or `rules_out`.

    A supposition has its chain in `because`, which starts from what it `supposes` and ends in a broken rule.
    `argument` is its `text` without the rules' sentences and the chain. A search has a chain if its cases
    are few, and each case is then a supposition within it.
    """

    kind: Kind
    argument: str
    # For a supposition: what to do, such as "shade r2c3".
    conclusion: str = ""
    # Whether the argument makes no sense without the rule's sentence.
    needs_rule: bool = False
    clues: tuple[Clue, ...] = ()
    rules: tuple[Citation, ...] = ()
    cells: tuple[Cell, ...] = ()
    rests_on: tuple[Any, ...] = ()
    rests_on_ruled_out: tuple[Any, ...] = ()
    sets: tuple[Any, ...] = ()
    rules_out: tuple[Any, ...] = ()
    supposes: tuple[Any, ...] = ()
    because: tuple["Deduction", ...] = ()
    # What the engine found, for pictures and checks.
    step: Any = field(default=None, compare=False, repr=False)

    @property
    def sentences(self) -> list[str]:
        """Of its rules."""
        return list(dict.fromkeys(citation.rule for citation in self.rules if citation.rule))

    @property
    def text(self) -> str:
        return " ".join(line.strip() for line in self.lines())

    @property
    def links(self) -> list["Deduction"]:
        """The direct steps of its chain, and of the chains within that."""
        return [each for link in self.because for each in link.links or [link]]

    def lines(self, said: Collection[str] = (), within: str = "") -> list[str]:
        """A chain has a line for each link. A rule that is `said` is quoted only where a link needs it.

        The links of a case are numbered after the link that it is `within`.
        """
        if not self.because:
            return [_quoting(self.argument, self.unsaid(said))]
        if len(self.because) == 1:
            # The argument has the whole of so short a chain.
            return [_quoting(self.argument, self.because[0].unsaid(said))]
        lines = [self.argument]
        quoted = set(said)
        last: list[str] = []
        for index, link in enumerate(self.because):
            label = f"{within}{index + 1}" if within else link_label(index)
            if link.because:
                opening, *inner = link.lines(quoted, label)
            else:
                opening, inner = (
                    _quoting(link.argument, [] if link.sentences == last else link.unsaid(quoted)),
                    [],
                )
            lines += [f"  ({label}) {opening}", *(f"    {line}" for line in inner)]
            last = [] if link.because else link.sentences
            quoted.update(sentence for each in link.links or [link] for sentence in each.sentences)
        return [*lines, f"  So {self.conclusion}."] if self.conclusion else lines

    def unsaid(self, said: Collection[str]) -> list[str]:
        """The sentences of its rules that a reader who has seen those `said` should be given."""
        return [sentence for sentence in self.sentences if self.needs_rule or sentence not in said]

    def to_json(self) -> dict[str, Any]:
        keys = [
            "text",
            "kind",
            "clues",
            "rules",
            "cells",
            "rests_on",
            "rests_on_ruled_out",
            "sets",
            "rules_out",
        ]
        if self.because:
            keys += ["supposes", "because"]
        return {key: jsonable(getattr(self, key)) for key in keys}


def link_label(index: int) -> str:
    """a to z, then aa, bb and so on."""
    times, letter = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[letter] * (times + 1)


def _quoting(argument: str, sentences: Sequence[str]) -> str:
    return f"{argument} {rules_quoted(sentences)}".strip()


def rules_quoted(sentences: Sequence[str]) -> str:
    if not sentences:
        return ""
    return f"{'Rule' if len(sentences) == 1 else 'Rules'}: {' '.join(sentences)}"


Numbered = Sequence[tuple[int, Deduction]]


def paragraphs(steps: Numbered, said: Collection[str] = ()) -> Iterator[list[str]]:
    """The lines of each group. A rule is quoted if it is not yet `said`, and again where a step needs it."""
    said = set(said)
    for group in grouped(steps):
        yield _group_lines(group, said)
        said.update(sentence for _, deduction in group for sentence in deduction.sentences)


def grouped(steps: Numbered) -> Iterator[Numbered]:
    """Direct steps under one main rule make a group, and so do suppositions that fail in the same way."""

    def key(numbered: tuple[int, Deduction]) -> object:
        number, deduction = numbered
        if deduction.kind == "supposition":
            *links, broken = deduction.because
            return (
                [(link.sets, link.rules_out) for link in links],
                broken.rules[:1],
                broken.step.about or number,
            )
        return deduction.sentences[:1] if deduction.kind == "direct" else number

    return (list(group) for _, group in groupby(steps, key))


def _group_lines(group: Numbered, said: Collection[str]) -> list[str]:
    """Its rules are said once, and so is its chain."""
    (number, first), *others = group
    if not first.because:
        sentences = list(dict.fromkeys(each for _, deduction in group for each in deduction.unsaid(said)))
        heading = [rules_quoted(sentences)] if sentences else []
        return [*heading, *(f"{number:>3}. {deduction.argument}" for number, deduction in group)]
    opening, *links = first.lines(said)
    lines = [f"{number:>3}. {opening}", *(f"   {link}" for link in links)]
    if others:
        numbers = f"{number + 1}-{others[-1][0]}" if others[1:] else str(number + 1)
        lines.append(f"{numbers:>3}. In the same way, {'; '.join(each.conclusion for _, each in others)}.")
    return lines


@dataclass(frozen=True)
class Reasoning:
    """The steps to a solution, or as far as they are forced. Only a unique puzzle has a `rating`."""

    deductions: tuple[Deduction, ...]
    rating: Rating | None

    @property
    def unique(self) -> bool:
        return self.rating is not None

    @property
    def grade(self) -> str | None:
        return self.rating.grade if self.rating else None

    @property
    def score(self) -> int | None:
        return self.rating.score if self.rating else None

    @property
    def rounds(self) -> int:
        """How many steps are suppositions."""
        return sum(deduction.kind == "supposition" for deduction in self.deductions)

    @property
    def guesses(self) -> int:
        """How many steps take a search."""
        return sum(deduction.kind == "search" for deduction in self.deductions)

    def lines(self) -> list[str]:
        groups = paragraphs(list(enumerate(self.deductions, 1)))
        return [*(line for lines in groups for line in ("", *lines)), "", self.summary()]

    def summary(self) -> str:
        if not self.unique:
            return "No grade: other solutions exist, and they differ in all that these steps leave open."
        steps = plural(len(self.deductions), "step")
        deeper = [
            plural(number, *nouns)
            for number, nouns in ((self.rounds, ["supposition"]), (self.guesses, ["search", "searches"]))
            if number
        ]
        among = f"with {' and '.join(deeper)} among them" if deeper else "and no supposition"
        return f"Grade: {self.grade}, score {self.score}. It takes {steps}, {among}."

    def card(self, puzzle: Any, index: int) -> Card:
        """One step. A family that has pictures of its steps overrides this."""
        return Card(Picture(SLOT, 1, ""), f"Step {index + 1}", "\n".join(self.deductions[index].lines()))

    def cards(self, puzzle: Any) -> list[Card]:
        """A family that has pictures of its steps overrides this."""
        return []

    def to_json(self) -> dict[str, Any]:
        keys = ("unique", "grade", "score", "rounds", "guesses", "deductions")
        return {key: jsonable(getattr(self, key)) for key in keys}
