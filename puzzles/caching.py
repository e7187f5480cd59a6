"""`cached_property` as Python 3.12 has it. That of 3.11 takes a lock, which costs more than most values."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as cached_property
else:

    class cached_property:
        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self._name = work_out, work_out.__name__
            self.__doc__ = work_out.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._name] = self._work_out(instance)
            return value
