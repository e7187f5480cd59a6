"""The files of other programs. A genre lists those that hold its puzzles."""
