"""A sweep over the variables that merges partial solutions with equal frontiers."""
