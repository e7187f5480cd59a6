"""Certificates: writing them with a SAT solver, and checking them without one."""
