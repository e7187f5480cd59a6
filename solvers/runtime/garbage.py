"""Encoders and planners make many objects and few cycles, so Python's default collects far too often."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 500_000


@contextmanager
def collected_rarely() -> Iterator[None]:
    """Of blocks that overlap, on any threads, only the first changes the setting and puts it back."""
    usual = gc.get_threshold()[0]
    if not 0 < usual < OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual)
