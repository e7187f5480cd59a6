"""Packings: burrs, polyform trays and BurrTools problems."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from encoders.encoding import Encoding
from encoders.packing import encode
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing import (
    Assembly,
    Packing,
    answers,
    burr,
    classes,
    drawing,
    instructions,
    obstacles,
    rules,
    scad,
    xmpuzzle,
)
from puzzles.packing.puz import read_puz
from puzzles.packing.toml_format import read_packing
from puzzles.packing.toml_writer import write_packing
from puzzles.packing.values import PieceSet, require_target
from puzzles.render.pictures.packing import packing_picture
from puzzles.solution import Obstacle
from solvers.core.abilities import (
    CoverForm,
    Covering,
    ExportingDesigns,
    ExportRequest,
    Files,
    Hinting,
    Symmetric,
    Viewing,
)
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question, Search
from solvers.core.view import View, ViewRequest
from solvers.families import packing as engines
from solvers.families.packing.hints import StartedAssembly
from solvers.families.packing.question import PackingQuestion, Turning, about_packing, cannot_part, turning_of
from solvers.runtime.options import Options
from solvers.runtime.run import Run


class Packings(
    Family[Packing, Assembly],
    Hinting[Packing, Assembly],
    Viewing[Packing, Assembly],
    Symmetric[Packing, Assembly],
    Covering[Packing, Assembly],
    ExportingDesigns[Packing, Assembly],
):
    noun, solution_noun = "packing", "assembly"
    own_options = ("separable", "turns", "play", "effort")
    symmetries: Mapping[str, str] = {
        "distinct": "up to rotation and reflection",
        "rotations": "up to rotation",
        "fixed": "with the target standing still",
        "labelled": "counting each copy and orientation, even where it looks the same",
    }
    no_symmetry = "fixed"

    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    partial_fault = staticmethod(rules.partial_fault)
    completes = staticmethod(rules.completes)
    as_given = staticmethod(answers.without_labels)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(packing_picture)
    attempt = staticmethod(StartedAssembly)

    def read(self, file: PuzzleFile) -> list[Packing]:
        if file.format in ("burr", "puz"):
            return [burr.read_burr(file.text) if file.format == "burr" else read_puz(file.text)]
        shape = None if file.shape is None else engines.read_shape(file.shape)
        if file.format == "scad":
            modules = None if file.module is None else [name.strip() for name in file.module.split(",")]
            packing = scad.read_scad(file.text, modules, len(shape.cells) if shape else None)
        elif file.format == "toml":
            packing = read_packing(file.text, file.folder, needs_target=shape is None)
        else:
            packing = xmpuzzle.read_xmpuzzle(file.text, file.problem)
            if isinstance(packing, PieceSet) and not shape:
                raise PuzzleError(f"{packing.refusal().cause}, or define a problem on BurrTools' Puzzle tab")
        return [engines.with_target(packing, shape) if shape else packing]

    def obstacle(self, packing: Packing) -> Obstacle | None:
        return obstacles.obstacle(require_target(packing))

    def fault(self, packing: Packing, assembly: Assembly) -> str | None:
        return rules.fault(require_target(packing), assembly)

    def write(self, packing: Packing) -> tuple[str, str]:
        length = burr.fits_burr_file(packing) and packing.stick_length
        return ("burr", burr.write_burr(packing, length)) if length else ("toml", write_packing(packing))

    def encode(self, packing: Packing, question: Question) -> Encoding[Assembly]:
        return encode(require_target(packing), question.given)

    def question(self, packing: Packing, question: Question, options: Options) -> PackingQuestion:
        turning = turning_of(options)
        if options.separable or turning:
            reason = cannot_part(packing, turns=options.turns)
            if reason:
                raise Unsupported(reason)
        return replace(about_packing(question), separable=options.separable, turning=turning)

    def search(self, packing: Packing, question: Question, run: Run) -> Search[Assembly]:
        if about_packing(question).separable:
            return engines.SeparableSearch(packing, question, run)
        return engines.open_assembler(packing, question, run)

    def printed_fault(
        self, packing: Packing, assembly: Assembly, printed: Mapping[str, Any] | str, question: Question
    ) -> str | None:
        turning = about_packing(question).turning or Turning()
        return instructions.printed_fault(packing, assembly, printed, turning.play)

    def unmet_demands(self, packing: Packing, question: Question, run: Run) -> list[str]:
        first = replace(about_packing(question), aim="first")
        if first.separable and engines.open_assembler(packing, first, run.aside(checkpoint=None)).first():
            return [f"comes apart under {'the motions tried' if first.turning else 'straight slides'}"]
        return []

    def forced(self, packing: Packing, encoding: Encoding[Assembly], shared: Set[int]) -> Forced:
        found = super().forced(packing, encoding, shared)
        filled = {tuple(cell) for piece in found["pieces"] for cell in piece["cells"]}
        return replace(
            found,
            content={**found.content, "open": [list(cell) for cell in packing.target if cell not in filled]},
        )

    def is_flat(self, packing: Packing) -> bool:
        return not packing.lattice.solid

    def instructions(self, packing: Packing) -> tuple[str, str]:
        return "packing", "Fit the pieces into the tray."

    def unprovable(self, question: Question) -> str | None:
        if about_packing(question).separable:
            return "--separable cannot go with --proof: a certificate says nothing of taking apart"
        return None

    def customary_symmetries(self, packing: Packing) -> Sequence[str]:
        return ("distinct", "fixed", "labelled") if packing.stick_length else ()

    def equivalents(self, packing: Packing, question: Question, assembly: Assembly) -> list[Assembly]:
        if question.symmetry not in ("distinct", "rotations"):
            return [assembly]
        return classes.equivalents(packing, assembly, question.symmetry, question.given)

    def multiplicity(self, packing: Packing, question: Question, assembly: Assembly) -> int:
        return classes.labellings(packing, assembly) if question.symmetry == "labelled" else 1

    def solutions_in_words(self, number: int, symmetry: str | None = None) -> str:
        amount, noun = super().solutions_in_words(number).split(" ")
        words = [amount, noun, "up to rotation"] if symmetry == "rotations" else [amount, symmetry, noun]
        return " ".join(word for word in words if word)

    def likely_typo(self, packing: Packing, run: Run) -> str | None:
        return engines.likely_typo(packing, run)

    def view(
        self, inquiry: Inquiry[Packing, Assembly], request: ViewRequest[Assembly]
    ) -> View[Packing, Assembly]:
        return engines.open_view(inquiry, request)

    def as_exact_cover(self, packing: Packing, given: Assembly | None) -> CoverForm[Assembly]:
        return engines.as_exact_cover(require_target(packing), given)

    def export(self, packing: Packing, request: ExportRequest[Assembly]) -> Files:
        if request.format not in ("toml", "xmpuzzle", "stl", "3mf", "scad"):
            raise self.refusal(f"--to {request.format}")
        return engines.export(packing, request)


FAMILY = Packings()
