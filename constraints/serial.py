"""A model as versioned JSON."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from constraints import planning_serial
from constraints.entries import entry_of, listed, parse, read_entry
from constraints.flat import FlatModel
from constraints.kinds import Cardinality, Circuit
from constraints.model import Model
from constraints.planning import Planning
from constraints.terms import MOST_VARIABLES, Span, Total

FORMAT = "puzzleproof-model"
# Version 1 had only clauses, counts, sums and circuits, with no names. Version 2 had fewer kinds than now.
VERSION = 3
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


def dumps(model: Model | Planning) -> str:
    """A model or a planning problem as JSON, which every verb reads."""
    if isinstance(model, Planning):
        return planning_serial.dumps(model)
    flat = model.flat
    names = {span.first: name for name, span in flat.answer_integers.items()}
    header = {
        "format": FORMAT,
        "version": VERSION,
        "name": flat.name,
        "variables": flat.variable_count,
        "answers": flat.answers,
        "names": flat.names,
        "integers": [[*span, names.get(first)] for first, span in flat.spans.items()],
        "objective": None if flat.cost is None else flat.cost.literals,
        "objective_integers": () if flat.cost is None else flat.cost.integers,
    }
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in header.items())
    entries = (entry_of(each, flat.clues.get(index)) for index, each in enumerate(flat.constraints))
    body = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
    return f'{{\n{head} "constraints": [\n{body}\n ]\n}}\n'


def parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    content = dict(pairs)
    if len(content) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r:.60} stands twice in one object")
    return content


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
    model = Model(str(content.get("name", "")))
    flat = model.flat
    flat.is_from_file = True
    _declare(flat, content)
    for number, entry in enumerate(listed(content.get("constraints"), "constraints"), 1):
        try:
            constraint, clue = read_entry(_migrated(entry, content["version"]), flat)
            _require_literals(flat, constraint.mentioned())
        except ValueError as error:
            raise ValueError(f"constraint {number}: {error}") from None
        flat.post(constraint, clue)
    _require_sound_directions(flat)
    if content.get("objective") is not None:
        literals = parse(tuple[tuple[int, int], ...], content["objective"], flat)
        integers = parse(tuple[tuple[int, Span], ...], content.get("objective_integers", []), flat)
        _require_literals(flat, (literal for _, literal in literals))
        flat.cost = Total(integers, literals)
    elif content.get("objective_integers"):
        raise ValueError('"objective_integers" needs an "objective", which may be []')
    return model


def _migrated(entry: Any, version: int) -> Any:
    """Before version 3, the number of operands told a product from an absolute value."""
    if version < 3 and isinstance(entry, dict) and isinstance(entry.get("computed"), list):
        return entry | {"function": "abs" if len(entry["computed"]) == 1 else "*"}
    return entry


def _declare(flat: FlatModel, content: dict[str, Any]) -> None:
    count = content.get("variables")
    if type(count) is not int or not 0 <= count <= MOST_VARIABLES:
        raise ValueError(f'"variables" must be a whole number from 0 to {MOST_VARIABLES:,}')
    for entry in listed(content.get("integers", []), "integers"):
        match entry:
            case [int(first), int(low), int(high), str() | None as name] if first > flat.variable_count:
                flat.variable_count = first - 1
                span = flat.new_span(low, high)
                if name is not None:
                    flat.add_to_answer(span, name)
            case _:
                raise ValueError("each integer is [first variable, low, high, name], after the one before")
    if flat.variable_count > count:
        raise ValueError(f"the integers need {flat.variable_count:,} variables")
    flat.variable_count = count
    flat.has_free_helpers = True
    flat.answers = sorted(set(parse(tuple[int, ...], listed(content.get("answers"), "answers"), flat)))
    names = content.get("names", {})
    if not isinstance(names, dict) or not all(map(str.isdecimal, names)):
        raise ValueError('"names" must be an object whose keys are the numbers of variables')
    flat.names = {int(variable): str(name) for variable, name in names.items()}
    if any(map(flat.span_with, flat.answers)):
        raise ValueError('"answers" may not hold the variables of an integer')
    for variable in (*flat.answers, *flat.names):
        if not 0 < variable <= count:
            raise ValueError(f"there is no variable {variable}; they run from 1 to {count}")


def _require_literals(flat: FlatModel, literals: Iterable[int]) -> None:
    for literal in literals:
        if not 0 < abs(literal) <= flat.variable_count:
            raise ValueError(f"{literal} is not a literal of this model")


def _require_sound_directions(flat: FlatModel) -> None:
    """`one_way` only guides an engine, so the model itself must rule out taking those edges backwards.

    It does if no node has two of them in or two out, and they are all the edges or all meet at one node.
    """
    # For each literal, the sets in which it stands and of which at most one holds.
    rivals: dict[int, list[Counter[int]]] = {}
    for each in flat.constraints:
        if isinstance(each, Cardinality) and each.high <= 1:
            counted = Counter(each.literals)
            for literal in counted:
                rivals.setdefault(literal, []).append(counted)
    for number, circuit in enumerate(flat.constraints, 1):
        if not isinstance(circuit, Circuit) or not circuit.one_way:
            continue
        arcs = circuit.edges[: circuit.one_way]
        sharing: dict[tuple[str, int], list[int]] = {}
        for tail, head, literal in arcs:
            sharing.setdefault(("out", tail), []).append(literal)
            sharing.setdefault(("in", head), []).append(literal)
        exclusive = all(
            len(literals) == 1 or any(Counter(literals) <= each for each in rivals.get(literals[0], ()))
            for literals in sharing.values()
        )
        at_one_node = any(all(hub in arc[:2] for arc in arcs) for hub in arcs[0][:2])
        if not (exclusive and (arcs == circuit.edges or at_one_node)):
            raise ValueError(f'constraint {number}: nothing makes its edges one-way; write "one_way": 0')
