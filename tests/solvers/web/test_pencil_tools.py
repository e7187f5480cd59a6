"""What drags and keys do to a pencil puzzle, step by step as the page sends them, with no browser."""

import json
from random import Random

import pytest

import solvers
from encoders.pencil.registry import GENRES
from puzzles.pencil.geometry import groups
from puzzles.pencil.text import read_pencil, write_pencil
from puzzles.pencil.tools.resizing import blank
from solvers.web.pencil_steps import use_tool
from solvers.web.pencil_toolbox import spot_name, toolbox, tools_for
from solvers.web.pencils import drawn_pencil, pencil_drawing

PAUSE = "~"


class Setter:
    def __init__(self, genre, rows=6, columns=None):
        self.drawing = pencil_drawing(blank(GENRES[genre], rows, columns or rows))
        self.tool, self.cursor, self.reply = next(iter(self.tools)), "0,0", {"hand": {}}

    @property
    def tools(self):
        return tools_for(self.drawing["genre"], *self.drawing["size"])

    @property
    def puzzle(self):
        return drawn_pencil(self.drawing)

    def lines(self, key):
        return [line for line in write_pencil(self.puzzle).splitlines() if line.startswith(f"{key}:")]

    def step(self, **step):
        reply = use_tool(self.drawing, self.tool, self.cursor, self.reply["hand"], step)
        self.reply = json.loads(json.dumps(reply))
        self.drawing |= self.reply.get("changes", {})
        return self

    def use(self, tool):
        self.tool, self.reply = tool, {"hand": {}}
        return self

    def drag(self, spots, **how):
        self.cursor = spots.split()[-1]
        return self.step(spots=spots.split(), **how)

    def type(self, keys):
        for before, key in zip(" " + keys, keys, strict=False):
            if key != PAUSE:
                self.step(key={"<": "Backspace", "!": "Delete"}.get(key, key), paused=before == PAUSE)
        return self


@pytest.mark.parametrize(
    ("genre", "size", "spot", "keys", "token"),
    [
        ("sudoku", 9, "0,0", "45", "5"),
        ("sudoku", 16, "0,0", "12", "12"),
        ("sudoku", 16, "0,0", "18", "8"),
        ("sudoku", 9, "0,0", "4q", "4"),
        ("sudoku", 9, "0,0", "4.-0 ", "4"),
        ("sudoku", 9, "0,0", "４", "4"),
        ("sudoku", 9, "0,0", "4!", ""),
        ("killer", 9, "0,0", "45", "45"),
        ("killer", 9, "0,0", "4~5", "5"),
        ("killer", 9, "0,0", "4 5", "5"),
        ("killer", 9, "0,0", "45<", "4"),
        ("nurikabe", 6, "0,0", "45", "5"),
        ("slitherlink", 6, "0,0", "27", "2"),
        ("nonogram", 30, "-1,0", "2 1", "2,1"),
        ("nonogram", 30, "-1,0", "2~ ~1", "2,1"),
        ("nonogram", 30, "-1,0", "2 1~0", "2,10"),
        ("nonogram", 30, "-1,0", "21", "21"),
        ("nonogram", 10, "0,-1", "2110", "2,1,10"),
        ("nonogram", 10, "0,-1", "2  1 x", "2,1"),
        ("nonogram", 10, "0,-1", "2 1<<", "2"),
        ("tapa", 6, "1,1", "13", "1,3"),
        ("yajilin", 6, "1,1", "2e", "2e"),
        ("yajilin", 6, "1,1", "e2", "2e"),
        ("yajilin", 6, "1,1", "2e~3", "3e"),
        ("yajilin", 6, "1,1", "2eS", "2s"),
        ("kenken", 6, "1,1", "12x", "12*"),
        ("kakuro", 6, "1.19,0.81", "16", "16\\"),
        ("kakuro", 6, "0.81,1.19", "16", "\\16"),
        ("kakuro", 6, "1.19,0.81", "4 17", "4\\17"),
        ("kakuro", 6, "1.19,0.81", "4\\17", "4\\17"),
        ("pipelink", 6, "1,1", "wn", "nw"),
        ("str8ts", 6, "1,1", "4x", "4x"),
        ("mathrax", 6, "0.5,0.5", "12*", "12*"),
        ("easyasabc", 6, "-1,0", "ab", "B"),
    ],
)
def test_typing(genre, size, spot, keys, token):
    setter = Setter(genre, size).drag(spot).type(keys)
    assert list(setter.drawing["clues"].values()) == ([token] if token else [])


def test_a_key_that_is_no_clue_says_what_is():
    assert "0 to 4" in Setter("slitherlink").drag("0,0").type("2q").reply["note"]


@pytest.mark.parametrize(("text", "token"), [("2 1", "2,1"), (" 2, 1,", "2,1"), ("2 x", "3"), ("", None)])
def test_a_clue_is_written_whole(text, token):
    setter = Setter("nonogram").drag("-1,0").type("3").step(text=text)
    assert setter.puzzle.margins.get(("top", 0)) == token


def test_each_half_of_a_cell_has_its_own_sum():
    setter = Setter("kakuro").drag("1.19,0.81").type("4").drag("0.81,1.19").type("17")
    assert setter.puzzle.clues == {(1, 1): "4\\17"}
    assert setter.drag("1.19,0.81").type("<").puzzle.clues == {(1, 1): "\\17"}


def test_a_drag_turns_an_arrow():
    assert Setter("yajilin").drag("1,1").type("2").drag("1,1 1,0").puzzle.clues == {(1, 1): "2w"}


def test_clicks_go_through_the_signs_of_a_place():
    stones, signs = Setter("masyu"), Setter("sudoku").use("Greater than")
    assert [stones.drag("1,1").puzzle.clues.get((1, 1)) for _ in range(3)] == ["w", "b", None]
    assert [signs.drag("0,0.5").lines("greater") for _ in range(3)] == [
        ["greater: r1c1 r1c2"],
        ["greater: r1c2 r1c1"],
        [],
    ]


def test_a_dot_is_placed_where_it_is_seen():
    clues = Setter("galaxies").drag("0,0").drag("2,2.5").drag("3.5,0.5").puzzle.clues
    assert clues == {(0, 0): "o", (2, 2): ">", (3, 0): "+"}


@pytest.mark.parametrize(
    ("tool", "drags", "lines"),
    [
        ("Thermo", ["0,0 0,1 0,2 0,1 1,2"], ["thermo: r1c1 r1c2 r2c3"]),
        ("Thermo", ["0,0 0,1", "0,1 0,2"], ["thermo: r1c1 r1c2 r1c3"]),
        ("Thermo", ["0,0 0,1 0,2", "0,1 1,1"], ["thermo: r1c1 r1c2 r1c3", "thermo: r1c1 r1c2 r2c2"]),
        ("Thermo", ["0,0 0,1 0,2", "0,0 0,1"], ["thermo: r1c1 r1c2 r1c3"]),
        ("Thermo", ["0,0 0,1", "0,1 0,0"], []),
        ("Renban", ["0,1 0,2", "0,1 0,0"], ["renban: r1c3 r1c2 r1c1"]),
        ("Renban", ["0,2 0,3", "0,0 0,1 0,2"], ["renban: r1c1 r1c2 r1c3 r1c4"]),
        ("Between line", ["0,0 0,1", "0,1 0,2"], ["between: r1c1 r1c2", "between: r1c2 r1c3"]),
        ("Whisper", ["0,0 0,1 1,1 0,0"], ["whisper: r1c1 r1c2 r2c2 r1c1"]),
        ("Pill arrow", ["0,0 0,1 0,2", "0,0 1,0"], ["pill: 2 r1c1 r1c2 r1c3", "pill: 2 r1c2 r1c1 r2c1"]),
        ("Cage", ["0,0 0,1", "0,1 1,1"], ["cage: r1c1 r1c2 r2c2"]),
        ("Clone", ["0,0 0,1", "0,1 1,2 2,3"], ["clone: r1c1 r1c2 r3c3 r3c4"]),
        ("Minimum", ["0,0", "0,2", "0,1"], ["minimum: r1c1 r1c2 r1c3"]),
        ("Minimum", ["0,0 0,1 0,2", "0,1"], ["minimum: r1c1", "minimum: r1c3"]),
        ("Diagonal", ["1,4"], ["diagonal: r1c6 r6c1"]),
    ],
)
def test_drags(tool, drags, lines):
    setter = Setter("sudoku").use(tool)
    for spots in drags:
        setter.drag(spots)
    assert setter.lines(setter.tools[tool][1].name) == lines


def test_a_cage_takes_a_sum_loses_a_cell_and_is_deleted():
    setter = Setter("sudoku").use("Cage").drag("0,0 0,1 0,2 0,3").type("12")
    assert setter.drag("0,1", amends=True).lines("cage") == ["cage: 12 r1c1", "cage: r1c3 r1c4"]
    assert setter.type("<").lines("cage") == ["cage: r1c1", "cage: r1c3 r1c4"]
    assert len(setter.step(text="").lines("cage")) == 2
    assert setter.drag("0,3").type("!").lines("cage") == ["cage: r1c1"]


def test_another_click_picks_the_next_line_and_a_digit_is_still_a_given():
    setter = Setter("sudoku").use("Renban").drag("1,0 1,1 1,2").drag("0,1 1,1 2,1")
    setter.drag("1,1").drag("1,1", repeated=True).type("!")
    assert setter.lines("renban") == ["renban: r1c2 r2c2 r3c2"]
    assert setter.drag("1,1").type("5").puzzle.clues == {(1, 1): "5"}


def test_a_region_that_is_cut_in_two_is_two_and_its_clue_stays_with_the_first():
    setter = Setter("killer", 4).use("New region").drag("0,0 0,1 0,2").type("6").drag("0,1 1,1").type("3")
    assert setter.puzzle.rooms[:3] == [[(0, 0)], [(0, 1), (1, 1)], [(0, 2)]]
    assert setter.puzzle.clues == {(0, 0): "6", (0, 1): "3"}


def test_a_clue_that_loses_its_region_is_named():
    setter = Setter("killer", 4).drag("0,0").type("1").drag("0,1").type("2").use("Extend region")
    assert "the 1 at r1c1" in setter.drag("0,1 0,0").reply["note"]
    assert setter.puzzle.clues == {(0, 0): "2"}


@pytest.mark.parametrize("genre", ["heyawake", "norinori"])
def test_borders_make_a_region_once_they_close_one(genre):
    setter = Setter(genre, 2).use("Border").drag("-0.5,0.5 0,0.5 0.5,0.5")
    assert (len(setter.puzzle.rooms), len(setter.puzzle.walls) + len(setter.drawing["loose"])) == (1, 1)
    setter.drag("1,0.5")
    assert (len(setter.puzzle.rooms), setter.puzzle.walls, setter.drawing["loose"]) == (2, {}, [])
    assert len(setter.drag("1,0.5").puzzle.rooms) == 1


def test_clues_follow_a_picture_and_typed_ones_are_not_painted_over():
    setter = Setter("nonogram", 2, 3).use("Picture").drag("0,0 0,1 0,2 1,2").drag("0,1")
    assert setter.lines("top") + setter.lines("left") == ["top: 1 0 2", "left: 1,1 1"]
    assert setter.step(size=[2, 2]).lines("left") == ["left: 1 0"]
    setter.use("Clues").drag("1,-1").type("2").use("Picture").drag("0,1")
    assert (setter.lines("left"), "would replace" in setter.reply["note"]) == (["left: 1 2"], True)


@pytest.mark.parametrize("genre", ["killer", "kenken", "jigsaw"])
def test_a_blank_has_solutions_at_any_size(genre):
    assert solvers.unique(Setter(genre, 6).step(size=[9, 9]).puzzle).verdict == "multiple"


def test_clues_move_with_their_side_and_those_with_no_room_are_counted():
    setter = Setter("sudoku").use("Sandwich").drag("6,1").type("5").use("Diagonal").drag("0,0")
    setter.use("Clues").drag("5,5").type("1").step(size=[4, 4])
    assert setter.lines("sandwich") + setter.lines("diagonal") == ["sandwich: 5 r5c2", "diagonal: r1c1 r4c4"]
    assert "1 clue." in setter.reply["note"]


def test_a_tool_clears_what_it_draws_and_no_more():
    akari = Setter("akari").drag("0,0").type("2").use("Black cell").drag("1,0 1,1").step(clear=True)
    assert akari.puzzle.clues == {(0, 0): "2"}
    jigsaw = Setter("jigsaw").drag("0,0").type("2").use("Border").step(clear=True)
    assert (len(jigsaw.puzzle.rooms), jigsaw.puzzle.clues) == (1, {(0, 0): "2"})
    killer = Setter("killer").use("New region").drag("0,0 0,1").type("3").step(clear=True)
    assert killer.puzzle == Setter("killer").puzzle


def test_a_rule_that_does_not_fit_the_grid_is_refused():
    setter = Setter("sudoku").step(setting=["windoku", "yes"])
    assert (setter.drawing["settings"], "4x4" in setter.reply["note"]) == ({}, True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("genre", GENRES)
def test_whatever_is_done_can_be_saved_and_each_region_is_in_one_piece(genre):
    rng, setter = Random(genre), Setter(genre, 4)
    for _ in range(4 * len(setter.tools)):
        tool, _ = setter.tools[rng.choice(list(setter.tools))]
        points = [spot.point for spot in tool.spots(setter.puzzle)]
        path = [rng.choice(points)] if points else []
        for _ in range(rng.randrange(4) if points else 0):
            path.append(
                rng.choice([(y, x) for y, x in points if abs(y - path[-1][0]) + abs(x - path[-1][1]) <= 1])
            )
        if path:
            setter.use(tool.name).drag(" ".join(map(spot_name, path)), repeated=rng.random() < 0.5)
            setter.drag(spot_name(rng.choice(points)), amends=tool.can_amend)
        setter.type("".join(rng.choices("1230 wxn?#,<!", k=3)))
        if rng.random() < 0.1:
            setter.step(clear=True)
        if rng.random() < 0.1:
            setter.step(size=[rng.randint(3, 5)] * 2)
    puzzle = setter.puzzle
    assert read_pencil(write_pencil(puzzle), GENRES) == puzzle
    assert all(len(groups(room)) == 1 for room in puzzle.rooms)


def test_the_links_of_a_genre_are_those_that_can_hold_it():
    links = {genre: toolbox(genre, [4, 4])["links"] for genre in ("killer", "kenken", "masyu")}
    assert links == {"killer": ["fpuzzles", "sudokupad", "iss"], "kenken": [], "masyu": ["puzzlink"]}
