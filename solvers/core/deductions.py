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
    `argument` is its `text` without the rules' sentences and the chain.
    """

    kind: Kind
    argument: str
    # For a supposition: what to do, such as "shade r2c3".
    conclusion: str = ""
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

    def lines(self, said: Collection[str] = ()) -> list[str]:
        """A chain has a line for each link. It quotes a rule once, unless that is already `said`."""
        if not self.because:
            return [_quoting(self.argument, self.sentences)]
        lines = [self.argument]
        quoted = set(said)
        for index, link in enumerate(self.because):
            sentences = [sentence for sentence in link.sentences if sentence not in quoted]
            quoted.update(sentences)
            lines.append(f"  ({link_label(index)}) {_quoting(link.argument, sentences)}")
            lines += [f"    {inner}" for inner in link.lines()[1:]]
        return [*lines, f"  So {self.conclusion}."] if self.conclusion else lines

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


def paragraphs(steps: Numbered, *, repeats_rules: bool) -> Iterator[list[str]]:
    """The lines of each group. A rule is quoted once, unless each heading `repeats_rules`."""
    said: set[str] = set()
    for group in grouped(steps):
        yield _group_lines(group, said, repeats_rules)
        first = group[0][1]
        said.update(sentence for each in first.because or [first] for sentence in each.sentences)


def grouped(steps: Numbered) -> Iterator[Numbered]:
    """Direct steps under the same rules make a group, and so do suppositions that fail in the same way."""

    def key(numbered: tuple[int, Deduction]) -> object:
        number, deduction = numbered
        if deduction.because:
            *links, broken = deduction.because
            return (
                [(link.sets, link.rules_out) for link in links],
                broken.rules[:1],
                broken.step.about or number,
            )
        return set(deduction.sentences) if deduction.kind == "direct" else number

    return (list(group) for _, group in groupby(steps, key))


def _group_lines(group: Numbered, said: Collection[str], repeats_rules: bool) -> list[str]:
    """Its rules are said once, and so is its chain."""
    (number, first), *others = group
    if not first.because:
        sentences = [each for each in first.sentences if repeats_rules or each not in said]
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
        groups = paragraphs(list(enumerate(self.deductions, 1)), repeats_rules=True)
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
