"""Results for people: in words, and in notebooks."""
