"""The genres. Each is a file of its name, which has a `GENRE` and is loaded on first use."""
