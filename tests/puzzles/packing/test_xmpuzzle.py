import gzip
import random
import re

import pytest

import solvers
from puzzles import limits
from puzzles.errors import PuzzleError, PuzzleWarning, Unsupported
from puzzles.packing import CUBE, PRISM
from puzzles.packing.xmpuzzle import read_xmpuzzle
from solvers.verbs.loading import loads

CLEAN = """<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <colors><color red="1" green="2" blue="3"/><color red="4" green="5" blue="6"/></colors>
 <shapes>
  <voxel x="2" y="2" z="2" type="0" name="Screw" weight="3">##2_#___#</voxel>
  <voxel x="3" y="1" z="1" type="0">_#_</voxel>
  <voxel x="2" y="2" z="2" type="0">#1######+12</voxel>
 </shapes>
 <problems>
  <problem name="First" maxHoles="0">
   <shapes>
    <shape id="0" count="1" min="0" max="5" group="2"/>
    <shape id="1" min="3" max="4"><group group="1" count="2"/></shape>
   </shapes>
   <result id="2"/>
   <bitmap><pair piece="1" result="0"/></bitmap>
  </problem>
 </problems>
 <comment>Text</comment>
</puzzle>
"""
PROBLEM = re.search("<problem .*</problem>", CLEAN, re.DOTALL)[0]


def read(text, problem=None):
    return read_xmpuzzle(text, problem)


def test_every_feature():
    packing = read(CLEAN)
    screw, cube = packing.pieces
    assert (packing.lattice, packing.name, packing.max_holes, packing.merge_equal) == (
        CUBE,
        "First",
        0,
        False,
    )
    assert (len(packing.target), packing.optional) == (8, {(1, 0, 1)})
    assert packing.target_colours == {(0, 1, 0): 1, (1, 0, 1): 12}
    assert packing.colour_pairs == {(2, 1)}
    assert screw.cells == ((0, 0, 1), (0, 1, 0), (0, 1, 1), (1, 0, 1))
    assert (screw.name, screw.colours, screw.weight) == ("Screw", (0, 0, 2, 0), 3)
    assert (screw.fewest, screw.most, screw.groups) == (1, 1, ((2, 1),))
    assert (cube.name, cube.fewest, cube.most, cube.groups) == ("S2", 3, 4, ((1, 2),))


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_first_prism_points_up(depth):
    text = re.sub(
        'y="1"(.*)_#_', rf'y="{depth}"\1#{"_" * (3 * depth - 1)}', CLEAN.replace('e="0"/', 'e="1"/')
    )
    packing = read(text)
    assert packing.lattice == PRISM
    assert PRISM.points_up(packing.pieces[1].cells[0])


@pytest.mark.parametrize("extension", ["xmpuzzle", "xml", ""])
@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "  \r\n\r\n"),
        CLEAN.replace("\n", ""),
        CLEAN.partition("\n")[2],
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("?>", ' encoding="UTF-16"?>'),
        CLEAN.replace("Text", "Göbel \x07").encode("latin-1"),
        CLEAN.replace("First", "組木").encode("cp932"),
        CLEAN.replace("gridType", "GRIDTYPE").replace("maxHoles", "maxholes"),
        CLEAN.replace("<result", '<later kind="x"><voxel/></later><result new="1"'),
        CLEAN.replace(
            "<bitmap>", "<solutions><solution><assembly>x</assembly></solution></solutions><bitmap>"
        ),
        CLEAN.replace('<gridType type="0"/>', ""),
        f"My puzzle\n```xml\n{CLEAN}```\n",
    ],
    ids=range(14),
)
def test_as_people_save_it(saved, extension):
    assert loads(saved, extension) == read(CLEAN)


def test_several_problems():
    text = CLEAN.replace(PROBLEM, PROBLEM + PROBLEM.replace("First", "Second"))
    with pytest.warns(PuzzleWarning, match="2 problems"):
        assert read(text).name == "First"
    assert read(text, problem=2).name == "Second"
    with pytest.raises(PuzzleError, match="no problem 3: this file has 2"):
        read(text, problem=3)


def test_entries_of_one_shape_stay_different_and_get_different_names():
    packing = read(CLEAN.replace('<shape id="1"', '<shape id="0"/><shape id="1"/><shape id="1"'))
    assert len(packing.kinds) == len({piece.name for piece in packing.pieces}) == 4


def test_an_empty_shape_is_left_out():
    with pytest.warns(PuzzleWarning, match="S2 has no cells"):
        assert len(read(CLEAN.replace('x="3" y="1" z="1" type="0">_#_', 'x="0" y="0" z="0">')).pieces) == 1


def test_an_unknown_grid_is_refused_by_name():
    with pytest.raises(Unsupported, match="type 9"):
        read(CLEAN.replace('gridType type="0"', 'gridType type="9"'))


def test_shapes_with_no_problem_are_listed():
    with pytest.raises(PuzzleError, match=r"this file holds \d pieces of .*Screw has .*add --shape"):
        solvers.loads(CLEAN.replace(PROBLEM, ""), "xmpuzzle")


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ('version="2"', 'version="4"', 2, "version 4"),
        (">_#_<", ">_#<", 7, "3 cells, but 2 are written"),
        (">_#_<", ">_ #_<", 7, "here is ' '"),
        (">_#_<", ">_1#_<", 7, "here is '1'"),
        (">_#_<", ">_#64_<", 7, "colours go up to 63"),
        ('x="3"', 'x="three"', 7, "x in <voxel> must be a whole number"),
        ('x="3" y="1" z="1"', 'x="1000" y="1000" z="1000"', 7, "too many cells in a shape's box"),
        ('id="1"', 'id="3"', 14, "no shape has id 3"),
        ('min="3" max="4"', 'min="3" max="2"', 14, "max in <shape> must be a whole number, 3 or more"),
        ('min="3" max="4"', 'count="1000000000"', None, "too many pieces"),
        ('result id="2"', 'result id="4294967295"', 11, "has no target"),
        ("</problems>", "", 21, "broken XML"),
        ("puzzle", "html", None, "not a BurrTools file"),
        ("Text", "<a>" * 200, 20, "too many levels of nesting"),
        ("Text", "&secret;", 20, "broken XML"),
        ("<puzzle ", '<!DOCTYPE p [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><puzzle ', 2, "entities are not"),
        ("<puzzle ", '<!DOCTYPE p [<!ATTLIST voxel weight CDATA "9">]><puzzle ', 2, "DOCTYPE"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_errors(old, new, line, cause):
    with pytest.raises(PuzzleError, match=cause) as raised:
        read(CLEAN.replace(old, new))
    assert raised.value.line == line


@pytest.mark.parametrize("filler, times, what", [("<a/>", 150_000, "tags"), ("=", 500_000, "attributes")])
def test_too_much_xml_is_refused_unread(filler, times, what):
    with pytest.raises(PuzzleError, match=f"too many XML {what}"):
        read(CLEAN.replace("Text", filler * times))


def test_stored_solutions_count_towards_no_limit_but_keep_their_lines():
    stored = "<solutions>" + "<solution/>\n" * 160_000 + "</solutions>"
    assert read(CLEAN.replace("<bitmap>", f"{stored}<bitmap>")) == read(CLEAN)
    with pytest.raises(PuzzleError, match="line 160017: piece in <pair>"):
        read(CLEAN.replace('<bitmap><pair piece="1"', f'{stored}<bitmap><pair piece="x"'))


def test_a_gzip_that_expands_without_end():
    megabyte = gzip.compress(b" " * 2**20)
    with pytest.raises(PuzzleError, match="expands past the limit"):
        loads(gzip.compress(CLEAN.encode()) + megabyte * (100 * limits.FILE_BYTES // 2**20))


@pytest.mark.filterwarnings("ignore::puzzles.errors.PuzzleWarning")
@pytest.mark.parametrize("tries", [800, pytest.param(30_000, marks=pytest.mark.slow)])
def test_damage_gives_a_puzzle_or_a_clear_error(tries):
    chance, outcomes = random.Random(1), set()
    words = re.findall(r'"[^"]*"|\w+|.', CLEAN, re.DOTALL)
    odd = [
        "",
        '""',
        '"0"',
        '"1"',
        '"-1"',
        '"99999999999"',
        f'"{"9" * 5000}"',
        "\0",
        "&#0;",
        "+",
        "#",
        "_",
        "²",
    ]
    for _ in range(tries):
        damaged = list(words)
        for _ in range(chance.randint(1, 2)):
            damaged[chance.randrange(len(words))] = chance.choice(chance.choice([odd, words]))
        try:
            outcomes.add(bool(read("".join(damaged)).kinds))
        except PuzzleError:
            outcomes.add(False)
    assert outcomes == {True, False}
