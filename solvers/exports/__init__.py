"""Puzzles in other programs' formats, and those programs' answers."""
