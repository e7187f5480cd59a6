"""The search for interlocking puzzles: cut a shape into pieces, and anneal the cut towards a high level."""
