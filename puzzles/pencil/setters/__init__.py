"""How setters keep variant sudokus: f-puzzles, SudokuPad and the Interactive Sudoku Solver."""
