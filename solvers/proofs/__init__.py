"""Certificates: writing them, and checking them with no trust in any solver."""
