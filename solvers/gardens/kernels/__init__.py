"""The compiled loops of the garden sweep."""
