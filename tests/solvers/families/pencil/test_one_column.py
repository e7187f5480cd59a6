import solvers
from puzzles.pencil.pzpr import board


def test_a_board_of_one_column_has_the_empty_lines_that_pzprjs_counts(written):
    puzzle = solvers.loads("genre: shikaku\n1 |\n2 |\n. |")
    text = board.write(puzzle, solvers.solve(puzzle).solution)
    assert text == "pzprv3\nshikaku\n3\n1\n1 \n2 \n. \n\n\n\n1 \n0 \n"
    assert solvers.loads(text) == puzzle
    assert solvers.check(puzzle, written("solved.pzprv3", text)).valid
