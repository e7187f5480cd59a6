"""Searches over sliding boards: iterative deepening, natively or through a model, and quick plans."""
