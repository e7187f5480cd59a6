"""Backtracking with propagation, on domains that are held as bit masks."""
