"""Puzzle to model, and assignment to solution. Declarative: nothing here searches."""
