"""Printed steps, done just as they are worded. It uses none of the product's geometry or readers."""

import re
from fractions import Fraction
from itertools import product

import numpy as np

from tests.support.brute_turns import matrix_of

WAYS = {
    word: sign * np.eye(3)[axis]
    for axis, pairs in enumerate([("up above", "down below"), ("south", "north"), ("east", "west")])
    for sign, words in zip((1, -1), pairs, strict=True)
    for word in words.split()
}
AMOUNTS = {"a quarter turn": 90, "a half turn": 180}
NAMES = r"\w+(?:, [A-Z0-9]\b)*"
FAR = rf"[\d./]+ (?:{'|'.join(WAYS)})"
OFFSET = rf"{FAR}(?:(?:,| and) {FAR})*"
SPIN = rf"(a \w+ turn|[\d.]+ degrees?) (anti)?clockwise as seen from (above|the south|the east|{OFFSET})"


def vector(words):
    parts = (part.split() for part in re.findall(FAR, words or ""))
    return sum((float(Fraction(number)) * WAYS[way] for number, way in parts), np.zeros(3))


def spins(words):
    for amount, anti, side in re.findall(SPIN, words):
        axis = WAYS.get(side.removeprefix("the "), vector(side))
        degrees = AMOUNTS.get(amount) or float(amount.split()[0])
        yield axis / np.linalg.norm(axis) * (degrees if anti else -degrees)


def spin_of(matrix):
    """Of less than half a turn."""
    sines = np.array([matrix[2, 1] - matrix[1, 2], matrix[0, 2] - matrix[2, 0], matrix[1, 0] - matrix[0, 1]])
    length = np.linalg.norm(sines)
    return sines / (length or 1) * np.degrees(np.arctan2(length, np.trace(matrix) - 1))


class Hands:
    """Each piece is at `matrices[name] @ cube + shifts[name]`. `motions` has the poses of every step."""

    def __init__(self, cubes):
        """`cubes` has each piece's cubes as the picture shows them, in layers, rows and columns from 1."""
        self.cubes = {name: np.array(cells, float) for name, cells in cubes.items()}
        self.matrices = {name: np.eye(3) for name in cubes}
        self.shifts = {name: np.zeros(3) for name in cubes}
        self.motions = []

    def follow(self, text):
        for hold, sentence, details in re.findall(r"(?m)^(Hold .*\n)? +\d+\. (.*)\n((?: {5,}\D.*\n)*)", text):
            if "turned" in hold:
                self._turn_over([hold.split()[1]], hold)
            self._step(sentence, [line.strip() for line in details.splitlines()])
        return self

    def at(self, name, cubes=None):
        return (self.cubes[name] if cubes is None else cubes) @ self.matrices[name].T + self.shifts[name]

    def _step(self, sentence, details):
        names = re.match(rf"\w+ ({NAMES})", sentence)[1].split(", ")
        marks, stages = {}, []
        for line in details:
            if mark := re.fullmatch(r"Mark the cube of (\w+) that the picture has in (.*)\.", line):
                marks[mark[1]] = np.array([1, *map(int, re.findall(r"\d+", mark[2]))][-3:], float)
                assert marks[mark[1]].tolist() in self.cubes[mark[1]].tolist()
            elif " goes in turned " in line:
                self._turn_over(names, line, line.split()[0])
            elif not line.startswith("Start with"):
                stages.append(line)
        if joining := re.search(r"to join (\w+)", sentence):
            self._place(names, joining[1], marks, " ".join([sentence, *details]))
        motion = {
            "names": names,
            "sentence": sentence,
            "before": {name: self.at(name) for name in self.cubes},
        }
        self.motions.append(motion)
        if sentence.startswith("Slide"):
            slide = re.match(rf"Slide {NAMES} (\w+) (?:by ([\d./]+)\.)?", sentence)
            motion["shift"] = WAYS[slide[1]] * float(Fraction(slide[2] or 1))
            if slide[2]:
                self._move(names, np.eye(3), motion["shift"])
            return
        marked = next(name for name in names if name in marks)
        motion["tilt"], motion["poses"] = self.matrices[names[0]], [(np.eye(3), np.zeros(3))]
        kept = dict(self.matrices), dict(self.shifts)
        for stage in stages or [sentence]:
            self._stage(names, self.at(marked, marks[marked]), stage, motion["poses"])
        if "until free" in sentence:
            self.matrices, self.shifts = kept

    def _stage(self, names, mark, words, poses):
        spin = next(spins(words), np.zeros(3))
        slide = re.search(rf"(?:slides|Slide it|Slide them) ({OFFSET})", words)
        line = re.search(rf"about the line ({OFFSET})", words)
        slide, pivot = vector(slide and slide[1]), mark + vector(line and line[1])
        if "until it lies square" in words:
            held = self.matrices[names[0]]
            spin = spin_of(np.rint(matrix_of(spin) @ held) @ held.T)
            slide = np.rint(12 * (pivot + slide)) / 12 - pivot
        matrix, shift = poses[-1]
        for share in np.linspace(0, 1, 2 + int(np.linalg.norm(spin) / 2))[1:]:
            turn = matrix_of(share * spin)
            poses.append((turn @ matrix, turn @ (shift - pivot) + pivot + share * slide))
        self._move(names, turn, pivot + slide - turn @ pivot)

    def _turn_over(self, names, words, named=None):
        matrix = np.eye(3)
        for spin in spins(words):
            matrix = matrix_of(spin) @ matrix
        self._move(names, matrix @ self.matrices[named or names[0]].T, np.zeros(3))

    def _place(self, names, anchor, marks, words):
        place = rf"(?:until|Start with) (?:the marked cube of )?(\w+) (?:is )?(?:in |({OFFSET})(?: of)? )"
        name, offset, other = re.search(place + r"(?:its place|that of (\w+))", words).groups()
        cube = marks.get(name, self.cubes[name][0])
        origin = self.at(other, marks[other]) if other else self.at(anchor, cube)
        self._move(names, np.eye(3), origin + vector(offset) - self.at(name, cube))

    def _move(self, names, matrix, shift):
        for name in names:
            self.matrices[name], self.shifts[name] = (
                matrix @ self.matrices[name],
                matrix @ self.shifts[name] + shift,
            )


def path_of(poses, pivot):
    """The six numbers of each pose. A rotation vector goes on growing past half a turn."""
    path = [np.zeros(6)]
    for matrix, shift in poses[1:]:
        values, vectors = np.linalg.eigh(matrix + matrix.T)
        axis, degrees = vectors[:, values.argmax()], np.linalg.norm(spin_of(matrix))
        spins_ = [axis * (sign * degrees + laps) for sign, laps in product((1, -1), (0, 360, -360))]
        same = [spin for spin in spins_ if np.allclose(matrix_of(spin), matrix, atol=1e-6)]
        spin = min(same, key=lambda spin: np.linalg.norm(spin - path[-1][3:]))
        path.append(np.array([*(matrix @ pivot + shift - pivot), *spin]).round(7))
    return [pose.tolist() for pose in path]
