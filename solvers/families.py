"""The table that ties each kind of puzzle to its rules, encoder, engines and further abilities."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from puzzles.errors import PuzzleError, Unsupported
from puzzles.text import keyword
from solvers.family import Deferred, Family

if TYPE_CHECKING:
    from puzzles.packing import Packing
    from solvers.engines.search import Question


def _as(extension: str, writer: str) -> Callable[[Any], tuple[str, str]]:
    return lambda puzzle: (extension, Deferred(writer)(puzzle))


def _with_given(encoder: str) -> Callable[[Any, Question], Any]:
    return lambda puzzle, question: Deferred(encoder)(puzzle, question.given)


def _write_packing(packing: Packing) -> tuple[str, str]:
    if packing.stick_length:
        return "burr", Deferred("puzzles.packing.burr:write_burr")(packing, packing.stick_length)
    return "toml", Deferred("puzzles.packing.toml_writer:write_packing")(packing)


def _encode_board(board: Any, question: Question) -> Any:
    if question.costs.high is None:
        raise Unsupported("a board's model needs a horizon; add --max-cost N for plans of at most N moves")
    return Deferred("encoders.board:encode")(board, question.costs.high, question.given)


GARDENS: Family[Any, Any] = Family(
    value="puzzles.garden.values:Garden",
    noun="garden",
    solution_noun="raking",
    cost_noun="turn",
    cheapest_name="par",
    write=_as("samon", "puzzles.garden.samon:write_garden"),
    from_json=Deferred("puzzles.garden.answers:from_json"),
    from_text=Deferred("puzzles.garden.answers:from_text"),
    fault=Deferred("puzzles.garden.rules:fault"),
    partial_fault=Deferred("puzzles.garden.rules:partial_fault"),
    completes=Deferred("puzzles.garden.rules:completes"),
    obstacle=Deferred("puzzles.garden.obstacles:obstacle"),
    draw=Deferred("puzzles.garden.drawing:draw"),
    encode=_with_given("encoders.garden:encode"),
    search=Deferred("solvers.gardens.search:open_search"),
    abilities={
        "rule": lambda garden, rule: replace(garden, rule=keyword(rule)),
        "explain": Deferred("solvers.design.explain:explain"),
        "hint": Deferred("solvers.hints.gardens:StartedRaking"),
        "view": Deferred("solvers.views.gardens:GardenExhibit"),
    },
)

PACKINGS: Family[Any, Any] = Family(
    value="puzzles.packing.values:Packing",
    noun="packing",
    solution_noun="assembly",
    symmetries=("distinct", "rotations", "fixed", "labelled"),
    write=_write_packing,
    from_json=Deferred("puzzles.packing.answers:from_json"),
    from_text=Deferred("puzzles.packing.answers:from_text"),
    fault=Deferred("puzzles.packing.rules:fault"),
    partial_fault=Deferred("puzzles.packing.rules:partial_fault"),
    completes=Deferred("puzzles.packing.rules:completes"),
    obstacle=Deferred("puzzles.packing.obstacles:obstacle"),
    draw=Deferred("puzzles.packing.drawing:draw"),
    encode=_with_given("encoders.packing:encode"),
    search=Deferred("solvers.packings.search:open_search"),
    abilities={
        "unlabel": Deferred("puzzles.packing.answers:without_labels"),
        "find-slip": Deferred("solvers.packings.slips:find_slip"),
        "customary-symmetries": lambda packing: (
            ("distinct", "fixed", "labelled") * bool(packing.stick_length)
        ),
        "equivalents": lambda packing, question, assembly: Deferred("puzzles.packing.classes:equivalents")(
            packing, assembly, question.symmetry, question.given
        ),
        "labellings": Deferred("puzzles.packing.classes:labellings"),
        "disassemble": Deferred("solvers.disassembly.assemblies:take_apart"),
        "replay": Deferred("solvers.disassembly.replay:printed_fault"),
        "hint": Deferred("solvers.hints.packings:StartedAssembly"),
        "view": Deferred("solvers.views.packings:view"),
        "to-dlx": Deferred("solvers.exports.dlx:packing_to_dlx"),
        "from-dlx": Deferred("solvers.exports.dlx:packing_from_dlx"),
        "to-toml": Deferred("solvers.exports.designs:to_toml"),
        "to-xmpuzzle": Deferred("solvers.exports.designs:to_xmpuzzle"),
        "to-stl": Deferred("solvers.exports.meshes:to_stl"),
        "to-3mf": Deferred("solvers.exports.meshes:to_3mf"),
    },
)

BOARDS: Family[Any, Any] = Family(
    value="puzzles.board.values:Board",
    noun="board",
    solution_noun="plan",
    cost_noun="move",
    cheapest_name="the shortest",
    cheapest_by_default=True,
    write=_as("slide", "puzzles.board.slide:write_board"),
    from_json=Deferred("puzzles.board.answers:from_json"),
    from_text=Deferred("puzzles.board.answers:from_text"),
    fault=Deferred("puzzles.board.rules:fault"),
    partial_fault=Deferred("puzzles.board.rules:partial_fault"),
    completes=Deferred("puzzles.board.rules:completes"),
    obstacle=Deferred("puzzles.board.obstacles:obstacle"),
    draw=Deferred("puzzles.board.drawing:draw"),
    encode=_encode_board,
    search=Deferred("solvers.boards.search:open_search"),
    abilities={
        "goal": Deferred("puzzles.board.values:with_goal"),
        "hint": Deferred("solvers.hints.boards:StartedPlan"),
        "view": Deferred("solvers.views.boards:BoardExhibit"),
    },
)

COVERS: Family[Any, Any] = Family(
    value="puzzles.cover.values:ExactCover",
    noun="exact cover problem",
    solution_noun="cover",
    write=_as("dlx", "puzzles.cover.dlx:write_cover"),
    from_json=Deferred("puzzles.cover.answers:from_json"),
    from_text=Deferred("puzzles.cover.answers:from_text"),
    fault=Deferred("puzzles.cover.rules:fault"),
    partial_fault=Deferred("puzzles.cover.rules:partial_fault"),
    completes=Deferred("puzzles.cover.rules:completes"),
    obstacle=Deferred("puzzles.cover.rules:obstacle"),
    draw=Deferred("puzzles.cover.answers:draw"),
    encode=_with_given("encoders.cover:encode"),
    search=Deferred("solvers.covers.search:open_search"),
    abilities={
        "hint": Deferred("solvers.hints.covers:StartedCover"),
        "to-dlx": Deferred("solvers.exports.dlx:cover_to_dlx"),
        "from-dlx": Deferred("solvers.exports.dlx:cover_from_dlx"),
    },
)

MODELS: Family[Any, Any] = Family(
    value="constraints.model:Model",
    noun="model",
    solution_noun="solution",
    cost_noun="cost",
    write=Deferred("solvers.own_models:write"),
    from_json=Deferred("solvers.own_models:from_json"),
    from_text=Deferred("solvers.own_models:from_text"),
    fault=Deferred("solvers.own_models:fault"),
    partial_fault=Deferred("solvers.own_models:partial_fault"),
    completes=Deferred("solvers.own_models:completes"),
    obstacle=lambda _model: None,
    draw=Deferred("solvers.own_models:draw"),
    encode=Deferred("solvers.own_models:encode"),
    search=Deferred("solvers.own_models:open_search"),
)

FAMILIES = (GARDENS, PACKINGS, BOARDS, COVERS, MODELS)


def family_of(puzzle: object) -> Family[Any, Any]:
    """Classes are matched by name, so that no family is imported for another's sake."""
    classes = {f"{cls.__module__}:{cls.__qualname__}" for cls in type(puzzle).__mro__}
    for family in FAMILIES:
        if family.value in classes:
            return family
    raise PuzzleError(
        f"a {type(puzzle).__name__} is not a puzzle; give a path, an example's name, a puzzle or a Model"
    )
