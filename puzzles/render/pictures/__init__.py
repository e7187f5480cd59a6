"""Puzzles and their solutions as SVG."""
