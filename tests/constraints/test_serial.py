import json
import random

import pytest

from constraints import Model, serial
from tests.support.random_models import random_model

VERSION_1 = {
    "format": "puzzleproof-model",
    "version": 1,
    "name": "every kind",
    "variables": 4,
    "answers": [1, 2, 3],
    "names": {"1": "é"},
    "objective": [[2, -1]],
    "constraints": [
        {"clause": [4]},
        {"count": [1, 2, -3], "low": 1, "high": 2},
        {"sum": [[3, 1], [-2, 2]], "low": 0, "high": 1},
        {"circuit": [4, 4, 4], "edges": [[0, 1, 1], [1, 2, 2], [2, 0, 3]], "one_way": 0},
    ],
}


def contents(model):
    return {
        key: value
        for key, value in vars(model.flat).items()
        if key[0] != "_" and key not in ("identity", "has_free_helpers", "defined", "is_from_file")
    }


def test_a_model_reads_back_equal():
    rng = random.Random(1)
    for model in [Model(), *(random_model(rng) for _ in range(100))]:
        assert contents(serial.loads(serial.dumps(model))) == contents(model)


def test_version_1_opens_whole():
    migrated = VERSION_1 | {"version": 3, "integers": [], "objective_integers": []}
    assert json.loads(serial.dumps(serial.loads(json.dumps(VERSION_1)))) == migrated


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "a model is a JSON object"),
        ({"version": 4}, "versions 1 to 3, not 4"),
        ({"objective": None, "objective_integers": [[1, [1, 0, 1]]]}, 'needs an "objective"'),
        ({"integers": [[4, 0, 1, "x"]]}, "need 5 variables"),
        ({"integers": [[3, 0, 1, "x"]]}, "may not hold the variables of an integer"),
        ({"constraints": [{"all_different": [[1, 0, 1]]}]}, "none of the integers"),
        ({"constraints": [{"total": [[], [[0, 1]]], "low": 0, "high": 0, "when": 1}]}, "no weights of 0"),
        ({"objetive": []}, "unknown key 'objetive'"),
        ({"variables": 10**9}, "from 0 to"),
        ({"answers": [5]}, "no variable 5"),
        ({"answers": None}, "answers must be a list"),
        ({"names": {"x": "y"}}, "names"),
        ({"objective": [[1, 2, 3]]}, "must have 2 numbers"),
        ({"constraints": [{"clause": [1]}, {"clause": [9]}]}, "constraint 2: 9 is not a literal"),
        ({"constraints": [{"clause": [True]}]}, "whole numbers"),
        ({"constraints": [{"count": [1], "low": 1}]}, "its keys must be"),
        ({"constraints": [{"circuit": [1], "edges": [[0, 1, 2]], "one_way": 0}]}, "must join two"),
        ({"constraints": [{"circuit": [1, 1], "edges": [[0, 1, 0]], "one_way": 0}]}, "0 is not a literal"),
        ({"constraints": [{"circuit": [1], "edges": [], "one_way": 1}]}, "one_way"),
        (
            {"constraints": [{"circuit": [4, 4], "edges": [[0, 1, 1], [0, 1, 2]], "one_way": 2}]},
            "nothing makes its edges one-way",
        ),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        serial.loads(json.dumps(VERSION_1 | change))


def test_a_key_that_stands_twice_is_refused():
    with pytest.raises(ValueError, match="'variables' stands twice"):
        serial.loads(json.dumps(VERSION_1)[:-1] + ', "variables": 9}')


def test_any_text_gives_a_model_or_a_value_error():
    rng = random.Random(2)
    text = json.dumps(VERSION_1)
    pieces = ["", "null", "[]", "{}", '"x"', "-1", "1.5", "1e999", "0", "[" * 100_000]
    refused = 0
    for _ in range(1500):
        at = rng.randrange(len(text))
        try:
            serial.loads(text[:at] + rng.choice(pieces) + text[at + rng.randrange(9) :])
        except ValueError:
            refused += 1
    assert 1000 < refused < 1500
