import gzip
import json
from contextlib import nullcontext

import psutil
import pytest

import solvers
from solvers.web.drafts import Drafts
from solvers.web.drawings import KINDS, blank, drawing_of, kind_of, puzzle_of
from solvers.web.folder import Folder, NeedsConsent
from solvers.web.sheets import sheet
from tests.support.cli import run_cli

CORNERS = "".join(f"v {x} {y} {z}\n" for x in (0, 1) for y in (0, 1) for z in (0, 1))
CUBE = CORNERS + "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (inside := tmp_path_factory.mktemp("outer") / "inside").mkdir()
    (inside.parent / "private.samon").write_text("..\nG.\n")
    return inside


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


@pytest.mark.parametrize(
    "shapes",
    [
        'target = "../cube.\\u006fbj"\npieces = "dicubes"',
        'target = "\\u002e./cube.obj"\npieces = "dicubes"',
        'target = """\n../cube.obj"""\npieces = "dicubes"',
        'target = "#"\npiece = [{ shape = { file = "../cube.\\u006fbj" } }]',
        'target = "linked.obj"\npieces = "dicubes"',
    ],
)
def test_a_mesh_outside_the_folder_is_refused_however_it_is_named(server, folder, shapes):
    (folder.parent / "cube.obj").write_text(CUBE)
    if not (folder / "linked.obj").exists():
        (folder / "linked.obj").symlink_to(folder.parent / "cube.obj")
    (file := folder / "named.toml").write_text(f'lattice = "cube"\ncell_size = 1\n{shapes}\n')
    assert len(solvers.load(file).target) == 1
    assert "outside the folder" in server.ask("open", name=file.name)[1]["error"]
    ran = run_cli("edit", file, "--no-browser")
    assert (ran.code, "outside the folder" in ran.err) == (2, True)


def test_a_mesh_inside_the_folder_is_read_whatever_the_remarks_say(server, folder):
    (folder / "cube.obj").write_text(CUBE)
    text = (
        'lattice = "cube"\ncell_size = 1\ntarget = "cube.obj" # From "../cube.obj"\npiece = [{ shape = "#" }]'
    )
    (folder / "inside.toml").write_text(text)
    assert len(server.ask("open", name="inside.toml")[1]["drawing"]["shapes"][0]["cells"]) == 1


def test_a_pasted_text_leads_to_no_file_outside_the_folder(server, folder):
    (mesh := folder.parent / "cube.obj").write_text(CUBE)
    text = f"lattice = 'cube'\ncell_size = 1\ntarget = '{mesh}'\npiece = [{{ shape = '#' }}]\n"
    status, reply = server.ask("new", text=text)
    assert (status, "outside" in reply["error"]) == (400, True)


def test_only_its_holder_replaces_or_drops_a_draft(tmp_path):
    one, other = Drafts(Folder(tmp_path)), Drafts(Folder(tmp_path))
    draft = one.keep(None, {"drawing": "first"}, "a")
    for editor in (one, other):
        assert [each["held"] for each in editor.listed()] == [True]
        copy = editor.keep(draft, {"drawing": "second"}, "b")
        assert copy["id"] != draft["id"]
        editor.keep(copy, None, "b")
        editor.keep(draft, None)
        assert [each["work"]["drawing"] for each in editor.listed()] == ["first"]
    one.leave("a")
    assert other.keep(draft, {"drawing": "third"}, "c")["id"] == draft["id"]
    other.leave("c")
    one.keep(draft, None)
    (changed,) = one.listed()
    assert (changed["work"]["drawing"], changed["held"]) == ("third", False)
    one.keep(changed["draft"], None)
    assert list(tmp_path.iterdir()) == []


def test_another_programs_file_is_saved_beside_it(server, folder):
    solvers.export("knot", folder / "knot.xmpuzzle")
    opened = server.ask("open", name="knot.xmpuzzle")[1]
    saved = server.ask(
        "save", name=opened["file"], drawing=opened["drawing"], stamp=opened["stamp"], agreed=[]
    )[1]
    assert saved["file"] == "knot.toml"
    assert solvers.load(folder / "knot.toml") == solvers.load(folder / "knot.xmpuzzle")


def test_a_file_is_not_opened_without_its_box(server, folder):
    box = 'packing_box(["xxxx|xxxx|xxxx|xxxx", "xxxx|x..x|x..x|xxxx", "xxxx|xxxx|xxxx|xxxx"]);'
    (folder / "boxed.scad").write_text(f'include <puzzlecad.scad>\nburr_plate(["xx", "xx"]);\n{box}\n')
    drawing = server.ask("open", name="boxed.scad")[1]["drawing"]
    assert puzzle_of(drawing).box == solvers.load(folder / "boxed.scad").box
    (folder / "boxed.scad").write_text(f'include <puzzlecad.scad>\nburr_plate(["xx", "xx"]);\n{box}{box}\n')
    assert "cannot be edited" in server.ask("open", name="boxed.scad")[1]["error"]


def test_a_burr_with_cells_that_may_change_keeps_them(server, folder):
    (drawing := blank("burr"))["shapes"][1]["cells"]["0,0,2"] = ["?", 0]
    saved = server.ask("save", name="marked.burr", drawing=drawing, stamp=None, agreed=[])[1]
    assert solvers.load(folder / saved["file"]).pieces[0].changeable == {(0, 0, 2)}


def test_every_example_survives_as_a_drawing():
    puzzles = [each.subject for each in solvers.examples() if kind_of(each.subject)]
    assert {kind_of(puzzle).name for puzzle in puzzles} == set(KINDS)
    assert len(puzzles) > 40
    for puzzle in puzzles:
        drawing = json.loads(json.dumps(drawing_of(puzzle)))
        assert (puzzle_of(drawing), puzzle_of(drawing).name) == (puzzle, puzzle.name)


@pytest.mark.parametrize("kind", [name for kind in KINDS.values() for name in kind.blanks])
def test_every_blank_has_spots_to_draw_on(kind):
    assert sheet(blank(kind), 0)["sheet"].count("data-spot") >= 9


def test_what_cannot_be_edited_is_refused_before_anything_starts(written, server):
    for arguments, cause in (
        ([written("b.dlx", "a b\na b\n")], "does not draw this kind"),
        (["nowhere.samon"], "no such file"),
        (["--port", server.host.split(":")[1]], "another --port"),
    ):
        ran = run_cli("edit", *arguments, "--no-browser")
        assert (ran.code, cause in ran.err) == (2, True)


@pytest.mark.parametrize("remark", ["# 3x1", "# the target", "#"])
def test_a_remark_in_toml_is_not_dropped_unasked(tmp_path, remark):
    text = 'target = """\n# #\n"""\n[[piece]]\ncount = 2\nshape = "#"'
    folder = Folder(tmp_path)
    for ending in ("", f" {remark}"):
        (tmp_path / "tray.toml").write_text(text + ending)
        opened = folder.open("tray.toml")
        with pytest.raises(NeedsConsent, match=remark) if ending else nullcontext():
            folder.save("tray.toml", opened["drawing"], opened["stamp"], [])


@pytest.mark.parametrize("kind", ["garden", "burr", "board", "rushhour", "sokoban", "sudoku"])
@pytest.mark.parametrize("title", ["a; b", "# 1", "x // y", "goal: 3", "#$.#"])
def test_a_title_is_saved_whole_or_the_user_is_asked(tmp_path, kind, title):
    try:
        saved = Folder(tmp_path).save("named", blank(kind) | {"name": title}, None, [])
    except NeedsConsent as question:
        assert (question.key, list(tmp_path.iterdir())) == ("loss", [])
    else:
        assert solvers.load(tmp_path / saved["file"]).name == title


def test_a_box_that_cannot_be_built_says_why_and_is_still_drawn():
    drawing = blank("boxed")
    drawing["shapes"][1]["cells"] = {"0,0,0": ["#", 0]}
    for change, cause in (
        ({"wall": "thin"}, "such as 0.25"),
        ({"wall": "0"}, "thickness in cells"),
        ({"cut": "1,1,1"}, "is in no wall"),
        ({"tilts": False}, "one layer"),
        ({"fineness": 6, "gaps": ["north:0,0"]}, "sixths"),
    ):
        changed = drawing | {"box": drawing["box"] | change}
        with pytest.raises(solvers.PuzzleError, match=cause):
            puzzle_of(changed)
        assert 'data-spot="north:0,0"' in sheet(changed, "box")["sheet"]
