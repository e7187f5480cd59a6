"""One constraint as an object of JSON, in both directions. The fields of its kind give the keys and types."""

from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from constraints.clues import Clue, Name
from constraints.flat import FlatModel
from constraints.kinds import KINDS, Constraint
from constraints.terms import Span, Total

_KIND_OF = {kind.KEY: kind for kind in KINDS}


class _Field(NamedTuple):
    name: str
    form: Any


def entry_of(constraint: Constraint, clue: Clue | None) -> dict[str, Any]:
    entry = {key: getattr(constraint, field.name) for key, field in _fields(constraint.KEY).items()}
    return entry if clue is None else entry | clue.to_json()


def read_entry(entry: Any, flat: FlatModel) -> tuple[Constraint, Name]:
    keys = entry.keys() - {"name", "cells"} if isinstance(entry, dict) else set()
    kind = next((key for key in keys if key in _KIND_OF), None)
    if kind is None:
        raise ValueError(f"it needs one of the keys {', '.join(_KIND_OF)}")
    if keys != _fields(kind).keys():
        raise ValueError(f"its keys must be {', '.join(_fields(kind))}")
    constraint = _KIND_OF[kind](
        *(parse(field.form, entry[key], flat) for key, field in _fields(kind).items())
    )
    name = str(entry.get("name", ""))
    return constraint, name and Clue(name, parse(tuple[tuple[int, ...], ...], entry.get("cells", []), flat))


def parse(form: Any, value: Any, flat: FlatModel) -> Any:
    """A value of a type, from JSON: a number, a string, a `Span`, a `Total`, or tuples of those."""
    forms, is_tuple = _parts_of(form)
    if not is_tuple:
        if type(value) not in forms:
            expected = "a word" if form is str else "one of its whole numbers"
            raise ValueError(f"{value!r:.30} is there in place of {expected}")
        return value
    if not isinstance(value, list):
        raise ValueError(f"{value!r:.30} must be a list")
    if forms[-1] is ...:
        return tuple([parse(forms[0], entry, flat) for entry in value])
    if len(value) != len(forms):
        raise ValueError(f"each entry such as {value!r:.30} must have {len(forms)} numbers")
    parts = [parse(each, entry, flat) for each, entry in zip(forms, value, strict=True)]
    if form is Span:
        span = Span(*parts)
        if span.first not in flat.spans or span.variables != flat.spans[span.first].variables:
            raise ValueError(f"{value} is none of the integers")
        return span
    return Total(*parts) if form is Total else tuple(parts)


def listed(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{what} must be a list")
    return value


@cache
def _fields(key: str) -> dict[str, _Field]:
    kind: Any = _KIND_OF[key]
    forms = get_type_hints(kind)
    first, *others = (_Field(field.name, forms[field.name]) for field in fields(kind))
    return {key: first} | {field.name: field for field in others}


@cache
def _parts_of(form: Any) -> tuple[tuple[Any, ...], bool]:
    """The types of a tuple's entries and True, or else the plain types that a value may have and False."""
    if form in (Span, Total):
        return tuple(get_type_hints(form).values()), True
    return get_args(form) or (form,), get_origin(form) is tuple
