"""What a clue's number may have to equal, a file for each family. `measure.py` says what a measure is."""
