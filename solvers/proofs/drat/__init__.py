"""A checker for DRAT proofs that a formula has no solution."""
