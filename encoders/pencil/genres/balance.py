from itertools import combinations

from encoders.pencil import (
    ArmsLength,
    ClueEquals,
    OneLoop,
    PencilModel,
    Recipe,
    VisitsAll,
    arm_lengths,
    arms,
    longest_arm,
    require_equal_arms,
)
from puzzles.pencil import Genre, InCells, Lines, Stone, Switch
from puzzles.pencil.pzpr import ClueGrid, Gaps, LineGrids, Link, OneOf, Tokens, Words, number_words
from puzzles.pencil.rule import ClueRule, Filled, Place


class Balanced(ClueRule):
    sentence = (
        "The loop passes through every circle, straight on or turning. The two straight lines that leave a "
        "white circle are equally long, each up to its first turn. Those of a black circle are not."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        if clue.at not in filled.links:
            return f"the loop misses {clue}"
        one, other = arm_lengths(filled, clue.at).values()
        is_right = (one == other) == (clue.token[0] == "w")
        return None if is_right else f"the lines from {clue} have lengths {one} and {other}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.clause([model.visits[clue.at]])
        most = longest_arm(model, clue)
        for one, other in combinations(arms(model, clue.at, most).values(), 2):
            if clue.token[0] == "w":
                require_equal_arms(model, one, other)
            else:
                for length in range(1, most):
                    model.clause([~one[length], one[length + 1], ~other[length], other[length + 1]])


# Each token, with its colour and its number on puzz.link.
_STONES = {f"{colour}{n or ''}": (black, n) for black, colour in enumerate("wb") for n in range(256)}
_CODE = Words(number_words({2 * n + black: token for token, (black, n) in _STONES.items()}))
_CLUES = ClueGrid({f"{black},{n or -2}": token for token, (black, n) in _STONES.items()})

GENRE = Genre(
    "balance",
    layers=[InCells(Stone(numbered=True))],
    answer=Lines(),
    rules=[OneLoop(), Balanced(), ClueEquals(ArmsLength())],
    keys=[Switch("fill", VisitsAll())],
    link=Link(
        "balance", [Tokens(OneOf(_CODE, Gaps("g")))], [_CLUES, LineGrids()], flags={"f": ("fill", "yes")}
    ),
    recipe=Recipe(share=0.7),
    collection="BalanceLoop",
)
