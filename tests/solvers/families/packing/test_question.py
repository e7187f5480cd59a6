import json

from solvers.verbs.asking import inquire


def test_a_checkpoint_names_the_question_as_earlier_releases_did():
    inquiry = inquire("soma", {"separable": True}, "count")
    _puzzle, question = json.loads(inquiry.run.identity())
    assert question == {"aim": "count", "separable": True, "symmetry": "distinct"}
