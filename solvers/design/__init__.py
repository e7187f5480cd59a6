"""Designing puzzles: generators, grades and surveys."""
