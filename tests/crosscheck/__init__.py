"""Random puzzles of every family, on every engine and by brute force. Run `python -m tests.crosscheck`."""
