import random
import re

import numpy as np
import pytest

import solvers
from puzzles.packing import CUBE, SQUARE, Assembly, Packing, Piece, PlacedPiece
from puzzles.packing.instructions import printed_fault
from puzzles.packing.moves import Move, moves_fault, moves_from_json, play_of
from puzzles.packing.steps import Instructions
from puzzles.packing.turn_words import attitude_words, number_words
from puzzles.packing.turns import Turn
from solvers.families.packing.disassembly.values import Disassembly
from tests.support.brute_turns import matrix_of
from tests.support.reference import reference
from tests.support.scaled_boxes import random_boxed
from tests.support.worded_steps import Hands, path_of, spins

# Poses two degrees apart stand for a steady turn, and stray from it by less than this.
SAMPLING = 1e-3


def text_of(packing, assembly, moves, play, assemble=False):
    return "\n".join([*Instructions(packing, assembly).lines(moves, play, assemble), ""])


def moves_as_worded(packing, assembly, text):
    """The moves that take the assembly apart, from nothing but the words and the picture."""
    names = list(Instructions(packing, assembly).labels)
    corner = np.min(packing.target, axis=0)
    drawn = [[(1, *(cell - corner + 1))[-3:] for cell in placed.cells] for placed in assembly.pieces]
    hands = Hands(dict(zip(names, drawn, strict=True))).follow(text.split("The exact paths")[0])
    assembles, moves = "to join" in text, []
    for motion in hands.motions:
        pieces = [names.index(name) for name in motion["names"]]
        separates = bool(re.search("until free|to join", motion["sentence"]))
        if "shift" in motion:
            shift = (-motion["shift"] if assembles else motion["shift"])[-len(corner) :]
            moves.append({"pieces": pieces, "shift": shift.round(7).tolist(), "separates": separates})
            continue
        poses, cube = motion["poses"], motion["before"][motion["names"][0]][0]
        if assembles:
            last, end = poses[-1]
            cube = last @ cube + end
            poses = [(matrix @ last.T, shift - matrix @ last.T @ end) for matrix, shift in poses[::-1]]
        moves.append({"pieces": pieces, "path": path_of(poses, cube), "separates": separates})
    if assembles:
        whole = [hands.at(name) - hands.cubes[name] for name in names]
        assert np.ptp(np.concatenate(whole), axis=0).max() < 1e-3
    return pivoted(assembly, moves[::-1] if assembles else moves)


def pivoted(assembly, moves):
    """Each turn is about the first cube of its first piece, wherever the moves before it have put that."""
    cubes = [np.array((0, *placed.cells[0])[-3:], float) for placed in assembly.pieces]
    for move in moves:
        if "path" in move:
            pivot, end = cubes[move["pieces"][0]], np.array(move["path"][-1])
            move["pivot"] = pivot.tolist()
        for piece in move["pieces"]:
            if move["separates"]:
                continue
            if "path" in move:
                cubes[piece] = matrix_of(end[3:]) @ (cubes[piece] - pivot) + pivot + end[:3]
            else:
                cubes[piece] = cubes[piece] + (0, *move["shift"])[-3:]
    return moves_from_json(moves)


def assert_the_words_are_true(packing, assembly, moves, play):
    for assemble in (False, True):
        text = text_of(packing, assembly, moves, play, assemble)
        worded = moves_as_worded(packing, assembly, text)
        assert len(worded) == len(moves)
        assert moves_fault(packing, assembly, worded, play + SAMPLING) is None, text


def check_the_words_of(puzzle, **options):
    found = solvers.disassemble(puzzle, **options)
    assert_the_words_are_true(found.subject, found.solution, found.moves, found.play or 0)
    return found


@pytest.mark.parametrize("name", ["turning-cube", "turning-knot", "blue-burr"])
def test_done_as_worded_the_steps_pass_the_check(name):
    check_the_words_of(name, turns=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sliproad", "roughhouse", "two-hooks"])
def test_done_as_worded_the_steps_of_published_puzzles_pass_the_check(name):
    assert check_the_words_of(reference(f"turning/{name}.toml"), turns=True).turns


def test_wrong_words_fail_the_check():
    found = solvers.disassemble("turning-cube", turns=True)
    packing, assembly = found.subject, found.solution
    text = text_of(packing, assembly, found.moves, found.play)
    for wrong in (text.replace("turn clockwise", "turn anticlockwise"), text.replace("line 1", "line 2")):
        assert wrong != text
        assert moves_fault(packing, assembly, moves_as_worded(packing, assembly, wrong), 0.1)


def test_a_pure_turn_is_called_one_and_a_piece_that_goes_in_turned_is_said_to():
    found = solvers.disassemble("turning-cube", turns=True)
    text = text_of(found.subject, found.solution, found.moves, found.play, assemble=True)
    words = text.split("The exact paths")[0]
    assert re.search(r"Turn C a quarter turn \w+ as seen from [a-z ]+, about the line [^,]*cube\.\n", words)
    assert "C goes in turned a quarter turn" in words
    assert "[" not in words


def apart(lattice, *shapes):
    pieces = tuple(Piece("ABC"[index], cells) for index, cells in enumerate(shapes))
    packing = Packing(lattice, [cell for cells in shapes for cell in cells], pieces, merge_equal=False)
    return packing, Assembly(
        tuple(PlacedPiece(index, "ABC"[index], cells) for index, cells in enumerate(shapes))
    )


@pytest.mark.parametrize("lattice", [CUBE, SQUARE])
def test_any_turn_is_worded_truly(lattice):
    """Random paths that graze a far cube, of one piece or two, which leave either side turned."""
    chance, tried = random.Random(3), 0
    shapes = [((0, 0, 0), (0, 0, 1)), ((0, 1, 0),), ((0, 0, 3), (0, 1, 3))]
    packing, assembly = apart(
        lattice, *(tuple(cell[-lattice.dimension :] for cell in each) for each in shapes)
    )
    free = np.array([1] * 6 if lattice.solid else [0, 1, 1, 1, 0, 0])
    while tried < 6:
        wander = [[chance.uniform(-size, size) for size in (0.5,) * 3 + (70,) * 3] for _ in range(2)]
        spin = chance.choice(
            [(90, 0, 0), (180, 0, 0), (0, -90, 0), (69.282,) * 3][: 4 if lattice.solid else 2]
        )
        path = ((0,) * 6, *map(tuple, (np.round(wander, 3) * free).tolist()), (0, -3, 0, *spin))
        first = Turn(chance.choice([(0, 1), (2,)]), (0, 0, 0), path, separates=chance.random() < 0.5)
        north = (0, -1, 0)[-lattice.dimension :]
        parting = [] if first.separates else [Move(first.pieces, north, True)]
        for way in lattice.slides:
            moves = [first, *parting, Move((0,), way, True)]
            if moves_fault(packing, assembly, moves, 0.25) is None:
                assert_the_words_are_true(packing, assembly, moves, play_of(assembly, moves))
                tried += 1
                break


@pytest.mark.slow
def test_slides_by_parts_of_a_cell_are_worded_and_read_back():
    chance, fractional = random.Random(1), 0
    while fractional < 3:
        found = solvers.disassemble(solvers.loads(random_boxed(chance).text()))
        if not any(along % 1 for move in found.moves or () for along in move.shift):
            continue
        fractional += 1
        packing, assembly = found.subject, found.solution
        assert_the_words_are_true(packing, assembly, found.moves, 0)
        for assemble in (False, True):
            text = "\n".join(map(str, Disassembly(assembly, found.moves).lines(packing, assemble)))
            assert printed_fault(packing, assembly, text) is None


def test_every_attitude_is_at_most_two_turns():
    for rotation in CUBE.rotations:
        wanted, matrix = np.array(rotation) / 2, np.eye(3)
        turns = list(spins(attitude_words(wanted)))
        for spin in turns:
            matrix = matrix_of(spin) @ matrix
        assert len(turns) <= 2
        assert np.allclose(matrix, wanted)


def test_numbers():
    assert [number_words(each) for each in (10, 0.5, 4 / 3, 0.35)] == ["10", "0.5", "4/3", "0.35"]
