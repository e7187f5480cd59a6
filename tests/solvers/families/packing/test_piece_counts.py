from dataclasses import replace

import solvers
from tests.support.cli import run_cli

MIRRORED = """flip = false
target = "###\\n###\\n###\\n###"
piece = [
    { name = "L", count = [0, 3], shape = "#.\\n#.\\n##" },
    { name = "J", count = [0, 3], shape = ".#\\n.#\\n##" },
    { name = "O", count = [0, 1], shape = "##\\n##" },
]"""


def test_a_set_and_its_mirror_image_each_have_a_row():
    ran = run_cli("count", "-", "--by-pieces", "--json", stdin=MIRRORED).json
    rows = {tuple(row["pieces"].items()): row["count"] for row in ran["by_pieces"]}
    assert rows[("J", 2), ("O", 1)] == rows[("L", 2), ("O", 1)] > 0
    assert ran["count"] == run_cli("count", "-", "--json", stdin=MIRRORED).json["count"] < sum(rows.values())
    assert "mirror images" in run_cli("count", "-", "--by-pieces", stdin=MIRRORED).out


def test_the_command_gives_copies_by_name():
    text = """target = "####"
    piece = [{ name = "one", shape = "#", count = [0, 2] }, { name = "two", shape = "##", count = [0, 2] }]"""
    rows = run_cli("count", "-", "--by-pieces", "--symmetry", "fixed", "--json", stdin=text).json["by_pieces"]
    assert sorted(rows, key=lambda row: row["count"]) == [
        {"pieces": {"two": 2}, "count": 1},
        {"pieces": {"one": 2, "two": 1}, "count": 3},
    ]


def test_sets_are_ranked_by_the_level_that_each_has_alone():
    inside = 'lattice = "cube"\ntarget = "???\\n???\\n\\n???\\n???"\n'
    box = '[box]\nwall = 0.5\ntop = "..# ..#"\n'
    pool = solvers.loads(f'{inside}max_holes = 4\npieces = {{set = "tetracubes", count = [0, 2]}}\n{box}')
    rows = solvers.count(pool, by_level=True).by_pieces
    assert [row.level for row in rows] == sorted((row.level for row in rows), reverse=True)
    assert rows[0].level > rows[-1].level
    for row in rows[::3]:
        copies = [(piece, row.pieces.get(piece.name, 0)) for piece in pool.pieces]
        alone = replace(pool, pieces=[replace(piece, fewest=n, most=n) for piece, n in copies if n])
        apart = solvers.disassemble(alone)
        assert (apart.separable, apart.level) == (row.count, row.level)
