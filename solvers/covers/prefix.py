"""A part of a search, in the problem's own terms."""

from __future__ import annotations

from typing import NamedTuple


class Prefix(NamedTuple):
    """The solutions that hold every `chosen` option of the problem and no `banned` one."""

    chosen: tuple[int, ...] = ()
    banned: tuple[int, ...] = ()
