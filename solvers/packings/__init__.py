"""Packings as exact cover, under the four counting conventions, on every engine."""
