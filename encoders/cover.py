"""An exact cover problem as one variable an option."""

from collections.abc import Iterable

from constraints import Literal, Model
from encoders.encoding import Encoding
from puzzles.cover import Cover, ExactCover


def encode(problem: ExactCover, given: Cover | None = None, banned: Iterable[int] = ()) -> Encoding[Cover]:
    """Option i is variable i + 1. No solution holds a `banned` option."""
    model = Model()
    chosen = model.exact_cover(
        options={
            index: [item for item in option if (index, item) not in problem.colours]
            for index, option in enumerate(problem.options)
        },
        items={index: (item.fewest, item.most) for index, item in enumerate(problem.items) if item.primary},
        name="item",
    )
    painters: dict[int, dict[str, list[Literal]]] = {}
    for (index, item), colour in sorted(problem.colours.items()):
        painters.setdefault(item, {}).setdefault(colour, []).append(chosen[index])
    bare: dict[int, list[Literal]] = {item: [] for item in painters}
    for index, option in enumerate(problem.options):
        for item in option:
            if item in bare and (index, item) not in problem.colours:
                bare[item].append(chosen[index])
    for item, by_colour in painters.items():
        model.at_most(
            1, [*bare[item], *(model.any_of(literals) for literals in by_colour.values())], f"item {item}"
        )
    for index in [*banned, *(index for index in chosen if not problem.is_usable(index))]:
        model.clause([-chosen[index]])
    for index in given.options if given else ():
        model.clause([chosen[index]], f"given option {index}")
    return Encoding(
        model,
        decode=lambda values: Cover(tuple(sorted(variable - 1 for variable in values.answer))),
        answer=lambda cover: [chosen[index] for index in cover.options],
    )
