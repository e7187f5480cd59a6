import gzip
import json

import psutil
import pytest

import solvers
from solvers.families.pencil.genres import GENRES
from solvers.web.drawings import blank, drawing_of, puzzle_of
from solvers.web.sheets import sheet
from tests.support.cli import run_cli
from tests.support.editor import serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (inside := tmp_path_factory.mktemp("outer") / "inside").mkdir()
    (inside.parent / "private.samon").write_text("..\nG.\n")
    return inside


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder) as running:
        yield running


def test_it_listens_on_loopback_only(server):
    listening = [
        each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


def test_only_its_own_page_is_answered(server):
    assert server.send("GET", server.secret)[0] == 200
    assert server.send("GET", "/")[0] == server.send("POST", "/wrong/contents", "{}")[0] == 403
    assert server.send("GET", server.secret, host="puzzles.example")[0] == 403
    for origin in ("http://puzzles.example", "null", "http://127.0.0.1:1"):
        assert server.send("POST", server.secret + "contents", "{}", origin=origin)[0] == 403


def test_a_request_has_a_size_limit(server):
    assert server.send("POST", server.secret + "sheet", content_length=str(5 * 2**20))[0] == 413
    assert server.send("POST", server.secret + "sheet", transfer_encoding="chunked")[0] == 411


def test_nothing_outside_the_folder_is_touched(server, folder):
    (folder / "link.samon").symlink_to(folder.parent / "private.samon")
    (folder / "mesh.toml").write_text('target = "../shape.stl"\ncell_size = 1\npieces = "dicubes"')
    for name in ("../private.samon", str(folder.parent / "private.samon"), "link.samon"):
        saving = server.ask("save", name=name, drawing=blank("garden"), stamp=None, agreed=[])
        for status, answer in (server.ask("open", name=name), saving):
            assert (status, "outside the folder" in answer["error"]) == (400, True)
    assert "outside the folder" in server.ask("open", name="mesh.toml")[1]["error"]
    assert server.ask("keep", draft={"id": "../../private", "stamp": None}, work=None)[0] == 400
    assert server.ask("new", example=str(folder.parent / "private.samon"))[0] == 400
    assert (folder.parent / "private.samon").read_text() == "..\nG.\n"


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"drawing": 3, "shape": 0}',
        '{"drawing": {"kind": "garden", "size": [9999, 9999]}, "shape": 0}',
    ],
)
@pytest.mark.parametrize("route", ["sheet", "save", "search"])
def test_a_bad_request_gets_a_reason(server, route, body):
    status, text = server.send("POST", server.secret + route, body)
    assert (status, list(json.loads(text))) == (400, ["error"])


@pytest.mark.parametrize(
    "encode", [lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode())]
)
def test_a_mesh_outside_the_folder_is_refused_however_the_file_is_stored(server, folder, encode):
    (folder / "stored.toml").write_bytes(
        encode('target = "../shape.stl"\ncell_size = 1\npieces = "dicubes"\n')
    )
    assert "outside the folder" in server.ask("open", name="stored.toml")[1]["error"]


def test_another_programs_file_is_saved_beside_it(server, folder):
    solvers.export("knot", folder / "knot.xmpuzzle")
    opened = server.ask("open", name="knot.xmpuzzle")[1]
    saved = server.ask(
        "save", name=opened["file"], drawing=opened["drawing"], stamp=opened["stamp"], agreed=[]
    )[1]
    assert saved["file"] == "knot.toml"
    assert solvers.load(folder / "knot.toml") == solvers.load(folder / "knot.xmpuzzle")


def test_a_burr_with_cells_that_may_change_keeps_them(server, folder):
    (drawing := blank("burr"))["shapes"][1]["cells"]["0,0,2"] = ["?", 0]
    saved = server.ask("save", name="marked.burr", drawing=drawing, stamp=None, agreed=[])[1]
    assert solvers.load(folder / saved["file"]).pieces[0].changeable == {(0, 0, 2)}


def test_every_example_survives_as_a_drawing():
    puzzles = [
        each.subject for each in solvers.examples() if each.kind in ("garden", "packing", "pencil puzzle")
    ]
    assert len(puzzles) > 40
    for puzzle in puzzles:
        drawing = json.loads(json.dumps(drawing_of(puzzle)))
        assert (puzzle_of(drawing), puzzle_of(drawing).name) == (puzzle, puzzle.name)


@pytest.mark.parametrize("kind", ["garden", "burr", "square", "triangle", "hex", "cube", "prism", *GENRES])
def test_every_blank_has_spots_to_draw_on(kind):
    assert sheet(blank(kind), 0)["sheet"].count("data-spot") > 20


def test_what_cannot_be_edited_is_refused_before_anything_starts(written, server):
    for arguments, cause in (
        ([written("b.slide", "1 2\n3 0")], "this is a board"),
        (["nowhere.samon"], "no such file"),
        (["--port", server.host.split(":")[1]], "another --port"),
    ):
        ran = run_cli("edit", *arguments, "--no-browser")
        assert (ran.code, cause in ran.err) == (2, True)
