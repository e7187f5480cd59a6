import pytest

import solvers


@pytest.mark.parametrize("genre", ["hakyuu", "suguru", "cojun"])
def test_black_cells_go_in_an_address_and_not_on_a_board(genre, tmp_path):
    puzzle = solvers.loads(f"genre: {genre}\n# . .\nregions:\n0 1 1")
    solvers.export(puzzle, tmp_path / "address.txt", to="puzzlink")
    assert solvers.load(tmp_path / "address.txt").clues == puzzle.clues
    with pytest.raises(solvers.Unsupported, match="no black cells"):
        solvers.export(puzzle, tmp_path / "board.pzprv3", to="pzprv3")
