"""A model as versioned JSON."""

import json
from collections import Counter
from typing import Any, assert_never

from constraints.model import Model, Term
from constraints.parts import Cardinality, Circuit, Clause, Constraint, Linear

FORMAT = "puzzleproof-model"
VERSION = 1
MOST_VARIABLES = 5_000_000
_KEYS = ("format", "version", "name", "variables", "answers", "names", "objective", "constraints")


def dumps(model: Model) -> str:
    """The model as JSON, with one constraint a line."""
    values = (FORMAT, VERSION, model.name, model.variable_count, model.answers, model.names, model.objective)
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in zip(_KEYS, values, strict=False))
    body = ",\n".join(f"  {json.dumps(_entry(constraint))}" for constraint in model.constraints)
    return f'{{\n{head} "constraints": [\n{body}\n ]\n}}\n'


def loads(text: str) -> Model:
    """The model that `dumps` wrote. Anything else raises ValueError."""
    try:
        content = json.loads(text)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f'a model is a JSON object with "format": "{FORMAT}"')
    if content.get("version") != VERSION:
        raise ValueError(f"this release reads models of version {VERSION}, not {content.get('version')!r}")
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
    return model


def _entry(constraint: Constraint) -> dict[str, Any]:
    match constraint:
        case Clause(literals):
            return {"clause": literals}
        case Cardinality(literals, low, high):
            return {"count": literals, "low": low, "high": high}
        case Linear(terms, low, high):
            return {"sum": terms, "low": low, "high": high}
        case Circuit(present, edges, one_way):
            return {"circuit": present, "edges": edges, "one_way": one_way}
        case _:
            assert_never(constraint)


def _declared(content: dict[str, Any]) -> Model:
    """A model with the variables of a file, and no constraints yet."""
    model = Model(str(content.get("name", "")))
    count = content.get("variables")
    if type(count) is not int or not 0 <= count <= MOST_VARIABLES:
        raise ValueError(f'"variables" must be a whole number from 0 to {MOST_VARIABLES:,}')
    model.variable_count = count
    model.answers = sorted(set(_numbers(content.get("answers"), "answers")))
    names = content.get("names", {})
    if not isinstance(names, dict) or not all(map(str.isdecimal, names)):
        raise ValueError('"names" must be an object whose keys are the numbers of variables')
    model.names = {int(variable): str(name) for variable, name in names.items()}
    for variable in (*model.answers, *model.names):
        if not 0 < variable <= count:
            raise ValueError(f"there is no variable {variable}; they run from 1 to {count}")
    return model


def _add(model: Model, entry: Any) -> None:
    keys = entry.keys() if isinstance(entry, dict) else set()
    if keys == {"clause"}:
        model.clause(map(model.literal, _numbers(entry["clause"], "clause")))
    elif keys == {"count", "low", "high"}:
        low, high = _numbers([entry["low"], entry["high"]], "low and high")
        model.between(low, high, map(model.literal, _numbers(entry["count"], "count")))
    elif keys == {"sum", "low", "high"}:
        low, high = _numbers([entry["low"], entry["high"]], "low and high")
        model.linear(_terms(model, entry["sum"], "sum"), low, high)
    elif keys == {"circuit", "edges", "one_way"}:
        model.constraints.append(_circuit(entry, model.variable_count))
    else:
        raise ValueError(
            "its keys must be clause; count, low, high; sum, low, high; or circuit, edges, one_way"
        )


def _terms(model: Model, value: Any, what: str) -> list[Term]:
    return [(weight, model.literal(number)) for weight, number in _rows(value, 2, what)]


def _circuit(entry: dict[str, Any], variable_count: int) -> Circuit:
    present, edges = _numbers(entry["circuit"], "circuit"), _rows(entry["edges"], 3, "edges")
    for literal in (*present, *(edge[2] for edge in edges)):
        if not 0 < abs(literal) <= variable_count:
            raise ValueError(f"{literal} is not a literal of this model")
    for node, other, _ in edges:
        if node == other or not 0 <= min(node, other) <= max(node, other) < len(present):
            raise ValueError(f"the edge from {node} to {other} must join two of the circuit's nodes")
    if type(entry["one_way"]) is not int or not 0 <= entry["one_way"] <= len(edges):
        raise ValueError("one_way must be a number of edges")
    return Circuit(tuple(present), tuple(edges), entry["one_way"])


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
