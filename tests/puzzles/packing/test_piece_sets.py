import pytest

from puzzles.errors import PuzzleError
from puzzles.packing import CUBE, HEX, SQUARE, TRIANGLE
from puzzles.packing.picture_text import read_picture
from puzzles.packing.piece_sets import piece_set
from puzzles.packing.shapes import images, shape_of
from puzzles.packing.toml_format import read_packing

PUBLISHED = [
    (SQUARE, {"dominoes": 1, "trominoes": 2, "tetrominoes": 5, "pentominoes": 12, "hexominoes": 35}),
    (SQUARE, {"heptominoes": 108, "one-sided-tetrominoes": 7, "one-sided-pentominoes": 18}),
    (TRIANGLE, {"tetriamonds": 3, "pentiamonds": 4, "hexiamonds": 12, "heptiamonds": 24, "octiamonds": 66}),
    (TRIANGLE, {"one-sided-hexiamonds": 19}),
    (HEX, {"trihexes": 3, "tetrahexes": 7, "pentahexes": 22, "hexahexes": 82}),
    (CUBE, {"tricubes": 2, "tetracubes": 8, "pentacubes": 29, "pentominoes": 12}),
]
LETTERS = {
    "pentominoes": {
        "F": ".##/##./.#.",
        "I": "#####",
        "L": "####/#",
        "N": "##/.###",
        "P": "###/##",
        "T": "###/.#/.#",
        "U": "#.#/###",
        "V": "#/#/###",
        "W": "#/##/.##",
        "X": ".#/###/.#",
        "Y": "####/.#",
        "Z": "##/.#/.##",
    },
    "tetrominoes": {"I": "####", "L": "###/#", "O": "##/##", "S": ".##/##", "T": "###/.#"},
    "trominoes": {"I": "###", "V": "##/#"},
}


@pytest.mark.parametrize(("lattice", "sizes"), PUBLISHED)
def test_sets_have_their_published_sizes(lattice, sizes):
    assert {name: len(piece_set(name, lattice)) for name in sizes} == sizes


@pytest.mark.parametrize("name", LETTERS)
def test_pieces_have_their_customary_letters(name):
    for piece in piece_set(name, SQUARE):
        drawn = read_picture(LETTERS[name][piece.name].replace("/", "\n"), SQUARE).cells
        turns = SQUARE.rotations + SQUARE.reflections
        assert shape_of(SQUARE, drawn) in images(SQUARE, shape_of(SQUARE, piece.cells), turns)


def test_a_set_on_the_wrong_lattice_says_which_to_write():
    with pytest.raises(PuzzleError, match='lattice = "triangle"'):
        piece_set("hexiamonds", SQUARE)


def test_each_piece_of_a_set_takes_the_set_s_range():
    sets = '["monominoes", {set = "trominoes", count = [0, 2]}, {set = "dominoes", count = 3}]'
    pieces = read_packing(f'target = "###"\npieces = {sets}').pieces
    assert [(piece.fewest, piece.most) for piece in pieces] == [(1, 1), (0, 2), (0, 2), (3, 3)]


@pytest.mark.parametrize(
    "entry", ["{count = 2}", '{set = "dominoes", copies = 2}', '{set = "dominoes", count = [2, 1]}']
)
def test_a_bad_range_on_a_set_is_refused_with_its_line(entry):
    with pytest.raises(PuzzleError) as refusal:
        read_packing(f'target = "###"\npieces = {entry}')
    assert refusal.value.line == 2
