"""What a family of puzzles and an engine must offer, and one question put to both."""
