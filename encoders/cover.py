"""An exact cover problem as one variable an option."""

from collections.abc import Callable, Iterable

import constraints
from constraints import Clue, Literal
from encoders.encoding import Encoding
from puzzles.cover import Cover, ExactCover


def encode(
    problem: ExactCover,
    given: Cover | None = None,
    banned: Iterable[int] = (),
    *,
    item_clue: Callable[[int], Clue] | None = None,
    given_clue: Callable[[int], Clue] | None = None,
) -> Encoding[Cover]:
    """Option i is variable i + 1. No solution holds a `banned` option.

    A puzzle that is stated as an exact cover can name its items and given options in its own words.
    """
    model = constraints.Model()
    chosen = model.variables(range(len(problem.options)))
    # For each item, the options that cover it outright, and those that give it each colour.
    covering: list[list[Literal]] = [[] for _ in problem.items]
    colouring: list[dict[str, list[Literal]]] = [{} for _ in problem.items]
    for option, items in enumerate(problem.options):
        for index in items:
            if (option, index) in problem.colours:
                colouring[index].setdefault(problem.colours[option, index], []).append(chosen[option])
            else:
                covering[index].append(chosen[option])

    for index, item in enumerate(problem.items):
        clue = item_clue(index) if item_clue else Clue(f"item {item.name}")
        if item.primary:
            model.between(item.fewest, item.most, covering[index], clue)
        else:
            # Options that agree on an item's colour share it.
            model.at_most(1, [covering[index], map(constraints.any_of, colouring[index].values())], clue)
    unusable = [option for option in chosen if not problem.is_usable(option)]
    model.require(~chosen[option] for option in [*banned, *unusable])
    if given:
        for option in given.options:
            clue = given_clue(option) if given_clue else Clue(f"given option {option}", given=True)
            model.require(chosen[option], name=clue)
    return Encoding(
        model,
        decode=lambda values: Cover(tuple(sorted(variable - 1 for variable in values.answer))),
        answer=lambda cover: [chosen[option] for option in cover.options],
    )
