"""Taking apart by turns, where slides are stuck."""
