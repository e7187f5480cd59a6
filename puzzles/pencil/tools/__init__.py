"""The editor's tools. Each layer chooses its own, and they turn strokes and keys into another puzzle."""
