"""Calls of peers from PyPI. Each module imports only its peer, which may live in another Python."""
