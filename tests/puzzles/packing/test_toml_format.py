import pytest

from puzzles.errors import PuzzleError, PuzzleWarning
from puzzles.packing.toml_format import read_packing

DOMINO = '[[piece]]\nshape = "##"\n'


def test_cells_are_where_they_were_typed():
    packing = read_packing(f'target = """\n  ....\n  ..#?\n   ##\n"""\n{DOMINO}count = [0, 2]')
    assert packing.target == ((1, 2), (1, 3), (2, 1), (2, 2))
    assert packing.optional == {(1, 3)}
    assert (packing.pieces[0].fewest, packing.pieces[0].most) == (0, 2)


def test_layers_are_parted_by_a_blank_line():
    packing = read_packing('lattice = "cube"\ntarget = """\n#.\n\n.#\n"""\npieces = "monocubes"')
    assert packing.target == ((0, 0, 0), (1, 0, 1))


def test_programs_may_list_cells():
    listed = read_packing("cells = [[0, 0], [0, 1]]\n[[piece]]\ncells = [[0, 0], [0, 1]]")
    assert listed == read_packing(f'target = "##"\n{DOMINO}')
    assert listed == read_packing("target = [[0, 0], [0, 1]]\n[[piece]]\nshape = [[0, 0], [0, 1]]")


def test_a_piece_typed_twice_as_a_mirror_image_is_named():
    pieces = (
        '[[piece]]\nname = "S"\nshape = """\n.##\n##.\n"""\n[[piece]]\nname = "Z"\nshape = """\n##.\n.##\n"""'
    )
    with pytest.warns(PuzzleWarning, match="S and Z"):
        packing = read_packing(f'target = "####"\n{pieces}')
    assert len(packing.kinds) == 1
    assert len(read_packing(f'flip = false\ntarget = "####"\n{pieces}').kinds) == 2


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f'target = "##"\nlatice = "hex"\n{DOMINO}', 2, "did you mean 'lattice'"),
        (f'target = "##"\n{DOMINO}cuont = 2', 4, "did you mean 'count'"),
        (f'target = "##"\n{DOMINO}count = [2, 1]', 4, "fewest first"),
        (f'target = "##"\n{DOMINO}count = "two"', 4, "count = 2"),
        (f'target = """\n##\n#x\n"""\n{DOMINO}', 3, "'x' is not a mark"),
        (f'target = """\n##\n#\t#\n"""\n{DOMINO}', 3, "tab"),
        ('lattice = "triangle"\ntarget = "^^"\npieces = "diamonds"', 2, "out of step"),
        ('lattice = "hex"\ntarget = "##"\npieces = "dihexes"', 2, "every other column"),
        ('target = "##"\npieces = "pentominos"', 2, "did you mean 'pentominoes'"),
        ('target = "##"\npieces = "dominoes"\n[box]\ntop = "open"', 3, "a flat box has no top"),
        ('target = "##"\npieces = "dominoes"\n[box]\nnorth = "#"', 3, "1 row of 2"),
        ('target = "##"\npieces = "dominoes"\nbox = "top"', 3, "under a line [box]"),
        (f'target = "##"\n{DOMINO}name = "box"\n[box]', 5, "another name"),
        ('target = "##"\nflip = "no"\npieces = "dominoes"', 2, "true or false"),
        ('target = "##"\npieces = dominoes', 2, "not TOML"),
        ('target = "##"', 1, "no pieces"),
    ],
)
def test_an_error_gives_its_line_and_cause(text, line, cause):
    with pytest.raises(PuzzleError) as raised:
        read_packing(text)
    assert cause in raised.value.cause and raised.value.line == line


def test_a_box_is_not_built_round_a_missing_target():
    with pytest.raises(PuzzleError, match="in place of --shape"):
        read_packing('pieces = "dominoes"\n[box]', needs_target=False)
