"""Words and drawings that several verbs' text shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from solvers.families import family_of

if TYPE_CHECKING:
    from rich.text import Text

    from solvers.results import Result


def drawing(result: Result, solution: Any) -> Text:
    return family_of(result.subject).draw(result.subject, solution)


def solutions(result: Result, number: int) -> str:
    """Such as `2 rakings` or `12 fixed assemblies`."""
    amount, noun = family_of(result.subject).solutions_in_words(number).split(" ", 1)
    if result.symmetry == "rotations":
        return f"{amount} {noun} up to rotation"
    return " ".join(filter(None, [amount, result.symmetry, noun]))


def of_cost(result: Result, cost: int | None, cheapest: bool = False) -> str:
    """Such as ` of 8 turns (par)`; nothing where there is no cost."""
    if cost is None:
        return ""
    family = family_of(result.subject)
    return f" of {family.cost_in_words(cost)}" + (f" ({family.cheapest_name})" if cheapest else "")


def no_solution(result: Result) -> str:
    return f"unsolvable: {result.reason}"


def certificate(folder: object) -> list[str]:
    return [] if folder is None else [f"The certificate is in {folder}; `verify` checks it."]


def one_solution(result: Result) -> str:
    noun = family_of(result.subject).solution_noun
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
