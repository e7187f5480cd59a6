"""The rules that genres share, a file for each family. `puzzles.pencil.rule` says what a rule is."""
