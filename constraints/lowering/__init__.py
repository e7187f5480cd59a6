"""Clauses, and the encodings that several kinds of constraint share."""
