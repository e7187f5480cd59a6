"""What a pencil puzzle's page holds. How it plays is tested in a browser."""

import solvers
from solvers.families.pencil import game

LATIN = solvers.loads("genre: latin\n1 . .\n. . 1\n. . 2")


def test_a_page_is_a_game_unless_solutions_are_asked_for():
    assert 'id="pens"' in solvers.view(LATIN).content
    for options in ({"limit": 1}, {"explain": True}, {"solution": solvers.solve(LATIN)}):
        content = solvers.view(LATIN, **options).content
        assert "<figure" in content
        assert 'id="pens"' not in content


def test_a_grid_past_the_limit_for_rules_says_what_its_page_cannot_do(monkeypatch):
    monkeypatch.setattr(game, "_MOST_CELLS_ENCODED", 8)
    assert "so it points out no broken rules" in solvers.view(LATIN).content
    assert "may not know a solution" in solvers.view(LATIN, unsolved=True).content
