"""A model as versioned JSON."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, cast, get_args, get_origin, get_type_hints

from constraints import planning_serial
from constraints.arithmetic import Total
from constraints.basic_model import Term
from constraints.expressions import Span
from constraints.graphs import Circuit, Connected, Partition
from constraints.integers import AllDifferent, Automaton, Computed, Element, Table, Within
from constraints.model import Model
from constraints.parts import Cardinality, Clause, Linear
from constraints.planning import Planning
from constraints.store import MOST_VALUES, MOST_VARIABLES, Constraint

FORMAT = "puzzleproof-model"
# Version 1 had only clauses, counts, sums and circuits, with no names.
VERSION = 2
_KEYS = (
    "format",
    "version",
    "name",
    "variables",
    "answers",
    "names",
    "integers",
    "objective",
    "objective_integers",
    "constraints",
)
# Each kind's key holds its first field. The others go by their own names.
_KINDS: dict[str, Any] = {
    "clause": Clause,
    "count": Cardinality,
    "sum": Linear,
    "total": Within,
    "all_different": AllDifferent,
    "table": Table,
    "element": Element,
    "automaton": Automaton,
    "computed": Computed,
    "circuit": Circuit,
    "connected": Connected,
    "regions": Partition,
}


def dumps(model: Model | Planning) -> str:
    """The model as JSON, with one constraint a line."""
    if isinstance(model, Planning):
        return planning_serial.dumps(model)
    names = {integer.span.first: name for name, integer in model.answer_integers.items()}
    integers = [[*span, names.get(first)] for first, span in model.spans.items()]
    values = (FORMAT, VERSION, model.name, model.variable_count, model.answers, model.names, integers)
    pairs = zip(_KEYS, (*values, model.objective, model.objective_integers), strict=False)
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in pairs)
    entries = (_entry(each, model.labels.get(index)) for index, each in enumerate(model.constraints))
    body = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
    return f'{{\n{head} "constraints": [\n{body}\n ]\n}}\n'


def parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def loads(text: str) -> Model:
    """The model that `dumps` wrote. Anything else raises ValueError."""
    return from_json(parsed(text))


def from_json(content: Any) -> Model:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'a model is a JSON object with "format": "{FORMAT}"')
    if content.get("version") not in range(1, VERSION + 1):
        raise ValueError(
            f"this release reads models of versions 1 to {VERSION}, not {content.get('version')!r}"
        )
    if strays := content.keys() - _KEYS:
        raise ValueError(f"unknown key {min(strays)!r}; a model has {', '.join(_KEYS)}")
    model = _declared(content)
    for number, entry in enumerate(_listed(content.get("constraints"), "constraints"), 1):
        try:
            _add(model, entry)
        except ValueError as error:
            raise ValueError(f"constraint {number}: {error}") from None
    _require_sound_directions(model)
    if content.get("objective") is not None:
        model.minimize(_terms(model, content["objective"], "objective"))
        model.objective_integers = _parser(tuple[tuple[int, Span], ...])(
            content.get("objective_integers", []), model
        )
    return model


@cache
def _keys(kind: Any) -> dict[str, tuple[str, Any]]:
    """Each key of an entry, with its field's name and type."""
    keys = [{each: key for key, each in _KINDS.items()}[kind], *(each.name for each in fields(kind)[1:])]
    types = get_type_hints(kind)
    return {key: (each.name, types[each.name]) for key, each in zip(keys, fields(kind), strict=True)}


def _entry(constraint: Constraint, name: str | None) -> dict[str, Any]:
    entry = {
        key: getattr(constraint, field) for key, (field, _) in _keys(cast(Any, type(constraint))).items()
    }
    return entry | ({"name": name} if name else {})


def _declared(content: dict[str, Any]) -> Model:
    """A model with the variables of a file, and no constraints yet."""
    model = Model(str(content.get("name", "")))
    count = content.get("variables")
    if type(count) is not int or not 0 <= count <= MOST_VARIABLES:
        raise ValueError(f'"variables" must be a whole number from 0 to {MOST_VARIABLES:,}')
    for entry in _listed(content.get("integers", []), "integers"):
        match entry:
            case [int(first), int(low), int(high), str() | None as name] if first > model.variable_count:
                model.variable_count = first - 1
                model.named_integer(model.new_span(low, high), name or "", answer=name is not None)
            case _:
                raise ValueError("each integer is [first variable, low, high, name], after the one before")
    if model.variable_count > count:
        raise ValueError(f"the integers need {model.variable_count:,} variables")
    model.variable_count, model.has_free_helpers = count, True
    model.answers = sorted(set(_numbers(content.get("answers"), "answers")))
    names = content.get("names", {})
    if not isinstance(names, dict) or not all(map(str.isdecimal, names)):
        raise ValueError('"names" must be an object whose keys are the numbers of variables')
    model.names = {int(variable): str(name) for variable, name in names.items()}
    if model.assignment(model.answers).offsets:
        raise ValueError('"answers" may not hold the variables of an integer')
    for variable in (*model.answers, *model.names):
        if not 0 < variable <= count:
            raise ValueError(f"there is no variable {variable}; they run from 1 to {count}")
    return model


def _add(model: Model, entry: Any) -> None:
    keys = entry.keys() - {"name"} if isinstance(entry, dict) else set()
    kind = next((_KINDS[key] for key in keys if key in _KINDS), None)
    if kind is None or keys != _keys(kind).keys():
        raise ValueError(
            f"its keys must be {', '.join(_keys(kind))}"
            if kind
            else f"it needs one of the keys {', '.join(_KINDS)}"
        )
    constraint = kind(*(_parser(form)(entry[key], model) for key, (_, form) in _keys(kind).items()))
    name = str(entry.get("name", ""))
    match constraint:
        case Cardinality(literals, low, high):
            model.between(low, high, map(model.literal, literals), name)
        case Linear(terms, low, high):
            model.linear(_terms(model, list(map(list, terms)), "sum"), low, high, name)
        case _:
            for literal in _literals_in(constraint):
                model.literal(literal)
            model.post(constraint, name)


def _literals_in(constraint: Constraint) -> list[int]:
    """It also refuses what no method of a model would have made."""
    match constraint:
        case Clause(literals):
            return list(literals)
        case Within(total, _, _, when):
            if not all(weight for weight, _ in total.integers + total.literals):
                raise ValueError("a total has no weights of 0")
            return [*(literal for _, literal in total.literals), *[when] * (not isinstance(when, bool))]
        case Computed((one, other)) if (
            one.first != other.first and len(one.values) * len(other.values) > MOST_VALUES
        ):
            raise ValueError(f"this product is past the limit of {MOST_VALUES:,} pairs of values")
        case Circuit(_, edges, one_way) if not 0 <= one_way <= len(edges):
            raise ValueError("one_way must be a number of edges")
        case Circuit(present, edges) | Partition(present, edges):
            return [*present, *(edge[2] for edge in edges)]
        case Connected(present, edges):
            return [*present, *(edge[2] for edge in edges if edge[2])]
    return []


@cache
def _parser(form: Any) -> Callable[[Any, Model], Any]:
    """What reads a value of a type from JSON: a whole number, or tuples of those."""
    forms = list(get_type_hints(form).values()) if form in (Span, Total) else get_args(form)

    def parse(value: Any, model: Model) -> Any:
        if form not in (Span, Total) and get_origin(form) is not tuple:
            if type(value) not in (forms or [int]):
                raise ValueError(f"{value!r:.30} is there in place of one of its whole numbers")
            return value
        entries = _listed(value, f"{value!r:.30}" if type(value) is not list else "")
        if forms[-1] is not ... and len(entries) != len(forms):
            raise ValueError(f"each entry such as {value!r:.30} must have {len(forms)} numbers")
        parsers = [_parser(forms[0])] * len(entries) if forms[-1] is ... else map(_parser, forms)
        parts = [read(entry, model) for read, entry in zip(parsers, entries, strict=True)]
        if form is Span and (
            parts[0] not in model.spans or Span(*parts).variables != model.spans[parts[0]].variables
        ):
            raise ValueError(f"{value} is none of the integers")
        return form(*parts) if form in (Span, Total) else tuple(parts)

    return parse


def _terms(model: Model, value: Any, what: str) -> list[Term]:
    return [(weight, model.literal(number)) for weight, number in _rows(value, 2, what)]


def _require_sound_directions(model: Model) -> None:
    """`one_way` only guides an engine, so the model itself must rule out taking those edges backwards.

    It does if no node has two of them in or two out, and they are all the edges or all meet at one node.
    """
    rivals: dict[int, list[Counter[int]]] = {}
    for each in model.constraints:
        if isinstance(each, Cardinality) and each.high <= 1:
            listed = Counter(each.literals)
            for literal in listed:
                rivals.setdefault(literal, []).append(listed)
    for number, circuit in enumerate(model.constraints, 1):
        if not isinstance(circuit, Circuit) or not circuit.one_way:
            continue
        arcs = circuit.edges[: circuit.one_way]
        sharing: dict[tuple[int, int], list[int]] = {}
        for arc in arcs:
            for side in (0, 1):
                sharing.setdefault((side, arc[side]), []).append(arc[2])
        exclusive = all(
            len(literals) == 1 or any(Counter(literals) <= listed for listed in rivals.get(literals[0], ()))
            for literals in sharing.values()
        )
        at_one_node = any(all(hub in arc[:2] for arc in arcs) for hub in arcs[0][:2])
        if not (exclusive and (arcs == circuit.edges or at_one_node)):
            raise ValueError(f'constraint {number}: nothing makes its edges one-way; write "one_way": 0')


def _listed(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{what} must be a list")
    return value


def _numbers(value: Any, what: str) -> list[int]:
    if any(type(number) is not int for number in _listed(value, what)):
        raise ValueError(f"{what} must hold whole numbers")
    return list(value)


def _rows(value: Any, width: int, what: str) -> list[Any]:
    rows = [tuple(_numbers(row, f"each entry of {what}")) for row in _listed(value, what)]
    if any(len(row) != width for row in rows):
        raise ValueError(f"each entry of {what} must have {width} numbers")
    return rows
