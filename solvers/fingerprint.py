"""A puzzle and a question as text that stays the same from one release to the next."""

from __future__ import annotations

import json
from collections.abc import Mapping, Set
from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any


def fingerprint(*values: Any) -> str:
    return json.dumps(_plain(values))


def _plain(value: Any) -> Any:
    """Fields at their defaults are left out, so that a later release may add some."""
    if is_dataclass(value):
        settings = {field.name: getattr(value, field.name) for field in fields(value) if field.compare}
        usual = {field.name: _default(field) for field in fields(value)}
        return {name: _plain(setting) for name, setting in sorted(settings.items()) if setting != usual[name]}
    if isinstance(value, Mapping):
        return _plain(sorted(value.items()))
    if isinstance(value, Set):
        return _plain(sorted(value))
    return [_plain(entry) for entry in value] if isinstance(value, list | tuple) else value


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()
