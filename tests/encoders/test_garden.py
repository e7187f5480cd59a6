from encoders.garden import encode
from solvers.engines.sat import open_search
from solvers.runtime.run import Run
from tests.support.gardens import brute_cases


def test_answers_match_rakings_one_to_one_and_cost_their_turns():
    for garden, rakings in brute_cases(6, 80, 20):
        encoding = encode(garden)
        found = {}
        for values in open_search(encoding.model.flat, Run()).solutions():
            raking = encoding.decode(values)
            assert raking.path not in found
            assert set(encoding.true_variables(raking)) == values.answer
            found[raking.path] = values.cost
        assert found == rakings
