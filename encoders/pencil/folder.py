"""A package as a registry: each of its files is an entry, so that no list needs keeping."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


class Folder(Mapping[str, T]):
    """From each module's name to its `attribute`. A module is imported when it is first looked up."""

    def __init__(self, package: str, attribute: str) -> None:
        self._package, self._attribute = package, attribute

    @cached_property
    def _names(self) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(import_module(self._package).__path__))

    def __getitem__(self, name: str) -> T:
        if name not in self._names:
            raise KeyError(name)
        entry: T = getattr(import_module(f"{self._package}.{name}"), self._attribute)
        return entry

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
