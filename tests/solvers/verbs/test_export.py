import pytest
from ortools.sat import cp_model_pb2

from constraints import Model
from puzzles.errors import PuzzleError
from solvers import export
from solvers.verbs.loading import loads
from tests.solvers.exports.test_solver_formats import by_maxsat
from tests.support.cli import run_cli


def heavy_model():
    model = Model()
    model.minimize([(2**60, model.variable())])
    return model


@pytest.mark.parametrize(
    ("puzzle", "options", "cause"),
    [
        ("garden-3x3", {"to": "dlx"}, "--to dlx does not apply to this garden"),
        ("eight", {"to": "stl"}, "--to stl does not apply to this board"),
        ("eight", {"to": "dimacs"}, "--max-cost"),
        ("garden-3x3", {"to": "dimac"}, "did you mean 'dimacs'"),
        ("garden-3x3", {}, "add --to"),
        ("garden-3x3", {"to": "dimacs", "optimal": True}, "--optimal does not apply"),
        ("garden-3x3", {"to": "lp", "clearance": 0.0}, "--clearance does not apply"),
        ("soma", {"to": "dimacs", "symmetry": "distinct"}, "counts as fixed"),
        ("soma", {"to": "dimacs", "separable": True}, "--separable does not apply"),
        ("soma", {"to": "toml", "assembled": True}, "--assembled does not apply"),
        ("soma", {"to": "xmpuzzle", "solution": {"pieces": []}}, "this is not a solution"),
        (heavy_model(), {"to": "lp"}, "weights this large"),
        (heavy_model(), {"to": "cpsat"}, "weights this large"),
        (Model(), {"to": "dimacs", "max_cost": 3}, "has no cost"),
        (
            loads("a | x\n" + "".join(f"a x:c{n}\n" for n in range(99)), "dlx"),
            {"to": "dlx"},
            "colours of item x",
        ),
    ],
)
def test_what_a_format_cannot_hold_is_refused_and_nothing_is_written(puzzle, options, cause, tmp_path):
    with pytest.raises(PuzzleError, match=cause):
        export(puzzle, tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())


def test_the_result_lists_the_file_and_says_how_it_counts(tmp_path):
    result = export("soma", tmp_path / "new" / "soma.cnf").to_json()
    assert (result["files"], result["symmetry"]) == ([str(tmp_path / "new" / "soma.cnf")], "fixed")


def test_cpsat_is_binary_for_a_pb_file_and_names_just_the_answer_variables(tmp_path):
    model = Model()
    model.clause([model.variable("mine"), model.variable(answer=False), model.variable()])
    export(model, tmp_path / "a.pb")
    proto = cp_model_pb2.CpModelProto.FromString((tmp_path / "a.pb").read_bytes())
    assert [variable.name for variable in proto.variables] == ["mine", "", "x3"]


def test_the_command_line_goes_there_and_back(tmp_path):
    assert run_cli("export", "garden-4x4", "--to", "wcnf", "-o", tmp_path / "out").code == 0
    ran = run_cli("decode", "garden-4x4", "-", "--json", stdin=by_maxsat(tmp_path / "out"))
    assert (ran.code, ran.json["cost"], len(ran.json["solution"]["path"])) == (0, 6, 16)
    assert run_cli("decode", "garden-4x4", "-", stdin="s UNSATISFIABLE").code == 1
    assert run_cli("decode", "garden-4x4", "-", stdin="v 1 2 3 0").code == 1
    assert run_cli("decode", "garden-4x4", "-", stdin="s UNKNOWN").code == 2


@pytest.mark.parametrize("options", ["[0, 0]", "[0, 1, 2, 3, 4, 5, 6, 7]", "[]"])
def test_too_many_or_too_few_pieces_are_not_valid(options):
    assert run_cli("decode", "soma", "-", stdin=options).code == 1


def test_an_export_does_not_replace_the_file_of_its_shape(tmp_path):
    (pieces := tmp_path / "pieces.toml").write_text('[[piece]]\nshape = "##"\ncount = 2\n')
    (tray := tmp_path / "tray.toml").write_text('target = "####"\n')
    with pytest.raises(PuzzleError, match="a file that it is made from"):
        export(pieces, tray, shape=str(tray))
    assert tray.read_text() == 'target = "####"\n'


def test_an_export_replaces_neither_its_puzzle_nor_the_result(tmp_path):
    (path := tmp_path / "mine.dlx").write_text("a_long_item\na_long_item\n")
    with pytest.raises(PuzzleError, match="would replace the puzzle"):
        export(path, path)
    with pytest.raises(PuzzleError, match="name a file"):
        export(path, "-", to="dimacs")
    assert "a_long_item" in path.read_text()


def test_with_no_assembly_there_is_nothing_to_export_assembled(tmp_path):
    text = 'target = "###"\npiece = [{ shape = "##" }]'
    ran = run_cli("export", "-", "--assembled", "-o", tmp_path / "a.stl", stdin=text)
    assert (ran.code, "too little area" in ran.out, list(tmp_path.iterdir())) == (1, True, [])
