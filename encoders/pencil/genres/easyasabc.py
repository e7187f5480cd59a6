from encoders.pencil import COLUMNS, ROWS, EachOnce, PencilModel, Recipe, up_to_key
from puzzles.pencil import LETTERS, Genre, InCells, Key, Letter, Outside, Pencil, SomeLetters
from puzzles.pencil.geometry import SIDES
from puzzles.pencil.pzpr import FramedGrid, Link, Margins, Setting, SettingLine, Tokens, number_words, sparse
from puzzles.pencil.rule import ClueRule, Filled, Place


class _LastLetter(Key):
    def from_header(self, tokens: list[str]) -> str | None:
        """A token grid names the last letter."""
        return str(LETTERS.index(tokens.pop(0).upper()) + 1) if tokens[0].upper() in LETTERS else None


def _all_but_one(puzzle: Pencil) -> int:
    return min(max(puzzle.rows - 1, 1), len(LETTERS))


class _Letters(SomeLetters):
    def words(self, puzzle: Pencil) -> str:
        return f"Write a letter from A to {self.word(puzzle.setting('letters'))} in some cells."


class FirstLetter(ClueRule):
    """The first letter in a clue's cells is the clue. A clue in the grid has only its own cell."""

    def __init__(self, key: str, sentence: str) -> None:
        self.key, self.sentence = key, sentence

    def check(self, filled: Filled, clue: Place) -> str | None:
        first = next((filled.values[cell] for cell in clue.cells if filled.values[cell]), None)
        return None if first == clue.number else f"the answer does not agree with {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        letters = model.numbers(clue.cells)
        model.clause([letter == clue.number for letter in letters])
        for index, letter in enumerate(letters):
            model.clause(
                [*(before == clue.number for before in letters[:index]), letter == 0, letter == clue.number]
            )


_BY_NUMBER = {str(number): letter for number, letter in enumerate(LETTERS, 1)}
_CODE = sparse(number_words(dict(enumerate(LETTERS, 1))))
_BOARD = FramedGrid({f"q{number}": letter for number, letter in _BY_NUMBER.items()}, {"-": 0}, _BY_NUMBER)

GENRE = Genre(
    "easyasabc",
    title="Easy as ABC",
    layers=[Outside(Letter(), sides=SIDES), InCells(Letter())],
    answer=_Letters(
        up_to_key("letters"), "Write a letter in some cells, from the first few of the alphabet."
    ),
    rules=[
        EachOnce("letter", ROWS, COLUMNS),
        FirstLetter(
            "margins", "A letter outside the grid is the first that is met from there, past any empty cells."
        ),
        FirstLetter("clues", "The letters printed in cells are part of the answer."),
    ],
    keys=[_LastLetter("letters", "There are {} letters.", _all_but_one, "[1-9]|1[0-9]|2[0-6]")],
    square=True,
    link=Link(
        "easyasabc", [Setting("letters"), Margins(_CODE), Tokens(_CODE)], [SettingLine("letters"), _BOARD]
    ),
    recipe=Recipe(5),
    collection="ABCEndView",
)
