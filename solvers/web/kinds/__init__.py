"""For each kind of puzzle: its blanks, the way from a puzzle to its drawing and back, and its sheet."""
