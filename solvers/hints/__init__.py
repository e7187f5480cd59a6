"""Judging a partial solution, and finding the next step."""
