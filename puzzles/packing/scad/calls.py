"""The calls of `burr_plate` and `burr_piece` that hold a file's pieces, with their literal arguments."""

import math
import re
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, warn
from puzzles.packing.scad.expansion import Context, Expander, Solid, is_named, named_arguments
from puzzles.packing.scad.syntax import Block, Statement, Token, comma_separated, needs_evaluating, parse

TOP = "the top of the file"
_PIECES = ("burr_plate", "burr_piece")
_BOXES = ("packing_box", "packing_box_base", "packing_tray", "packing_tray_lid")
# puzzlecad's other ways to make a piece.
_OTHER_PIECES = (
    *("burr_stick_plate", "burr_piece_base", "burr_piece_2"),
    *("drilled_stick", "drilled_dodecahedral_stick"),
)
_LETTERING = ("text", "linear_extrude")
_DEFAULT_SCALE, _DEFAULT_WALL = "11.15", "6"


class Call(NamedTuple):
    """`module` is empty at the top of the file. `scale` is the size of a cell, as it is written."""

    module: str
    line: int
    specs: list[Any]
    copies: int
    scale: str


class BoxCall(NamedTuple):
    """`spec` is None if it needs evaluating. `engraving` is how deep any lettering is cut into the box."""

    line: int
    spec: Any
    scale: str
    thickness: str
    engraving: float


class Contents(NamedTuple):
    """`unread` names a box or another solid that is no piece. If that is all, and a packing_box, it is `box`.

    If `is_everything`, nothing chose among the file's modules, so they may hold several versions.
    """

    calls: list[Call]
    unread: str
    is_everything: bool
    box: BoxCall | None


def contents_of(text: str, modules: list[str] | None) -> Contents:
    """The pieces of some modules; or those that OpenSCAD makes; or, if it makes none, all that are there."""
    top = parse(text)
    context = Context(()).entering(top)
    everything = _everything(top, context)
    if modules is not None:
        chosen = [_module(top, name, context, Expander()) for name in dict.fromkeys(modules)]
    else:
        chosen = _made(top, context)
        if not any(map(_has_pieces, chosen)):
            chosen = [group for group in everything if _has_pieces(group) or _has(group, _OTHER_PIECES)]
            return Contents(_calls(chosen), _first_other(everything), True, _only_box(everything))
        _warn_of_unmade(chosen, everything)
    considered = chosen if modules else chosen + everything
    unread = _first_other(considered)
    other = _first_other(everything)
    if other and not unread:
        warn(f"{other} is left out, as --module does not name it")
    return Contents(_calls(chosen), unread, False, _only_box(considered))


def _made(top: Block, context: Context) -> list[list[Solid]]:
    """What each statement at the top of the file makes."""
    expander = Expander()
    groups = [list(expander.statement(call, context)) for call in top.statements]
    return groups if expander.root is None else [expander.root]


def _everything(top: Block, context: Context) -> list[list[Solid]]:
    """Each statement at the top of the file, and each module that nothing else calls, once.

    Most published files turn all their calls off, and leave the reader to turn on one at a time.
    """
    expander = Expander()
    groups = [
        list(expander.statement(_turned_on(call), context))
        for call in top.statements
        if call.name not in top.modules or call.children.statements
    ]
    by_module = {body: _module(top, name, context, expander) for name, body in top.modules.items()}
    return groups + [group for body, group in by_module.items() if body not in expander.called]


def _module(top: Block, name: str, context: Context, expander: Expander) -> list[Solid]:
    """A call that is turned off counts if the module makes no other pieces."""
    if (body := top.modules.get(name)) is None:
        raise PuzzleError(
            f"there is no module {name[:60]!r}; this file has {', '.join(top.modules) or 'none'}"
        )
    inside = context._replace(module=name, running=(body,))
    if _has_pieces(made := list(expander.block(body, inside))):
        return made
    inside = inside.entering(body)
    turned_on = [solid for call in body.statements for solid in expander.statement(_turned_on(call), inside)]
    return turned_on if _has_pieces(turned_on) else made


def _turned_on(call: Statement) -> Statement:
    return call._replace(modifiers="")


def _has(group: list[Solid], names: tuple[str, ...]) -> bool:
    return any(solid.call.name in names for solid in group)


def _has_pieces(group: list[Solid]) -> bool:
    return _has(group, _PIECES)


def _first_other(groups: list[list[Solid]]) -> str:
    """A box if there is one, and otherwise any solid that stands apart from the pieces."""
    boxes = [solid for group in groups for solid in group if solid.call.name in _BOXES]
    others = boxes or [solid for group in groups if not _has_pieces(group) for solid in group]
    return f"the {others[0].call.name[:60]} of line {others[0].call.line}" if others else ""


def _only_box(groups: list[list[Solid]]) -> BoxCall | None:
    """The one packing_box, if nothing else but pieces and the lettering on that box is made."""
    others = {solid.call.children: solid for group in groups for solid in group}.values()
    boxes = [solid for solid in others if solid.call.name not in (*_PIECES, *_LETTERING)]
    if len(boxes) != 1 or boxes[0].call.name != "packing_box":
        return None
    call, context = boxes[0]
    under = context.under
    if under and (under.name != "difference" or under.children.statements[0].children is not call.children):
        return None
    lettering = [solid for solid in others if solid.call.name in _LETTERING]
    if any(under is None or solid.context.under is not under for solid in lettering):
        return None
    copies = max(sum(solid.call.children is call.children for solid in group) for group in groups)
    if copies > 1 or not call.arguments:
        return None
    try:
        spec = _literal(named_arguments(call).get("box_spec", call.arguments[0]), _own_functions(context))
    except Unsupported:
        spec = None
    depths = [_height(solid.call) for solid in lettering if solid.call.name == "linear_extrude"]
    scale = context.variables.get("$burr_scale", _DEFAULT_SCALE)
    thickness = context.variables.get("$box_wall_thickness", _DEFAULT_WALL)
    return BoxCall(call.line, spec, scale, thickness, max(depths, default=0))


def _height(extrusion: Statement) -> float:
    """Infinite, unless it is a plain number."""
    tokens = named_arguments(extrusion).get("height") or next(iter(extrusion.arguments), [])
    text = "".join(token.text for token in tokens)
    return float(text) if re.fullmatch(r"\d+\.?\d*|\.\d+", text) else math.inf


def _own_functions(context: Context) -> set[str]:
    return {name for scope in context.scopes for name in scope.functions}


def _warn_of_unmade(made: list[list[Solid]], everything: list[list[Solid]]) -> None:
    used = {solid.call.children for group in made for solid in group}
    lines = {
        solid.call.line: None
        for group in everything
        for solid in group
        if solid.call.name in _PIECES and solid.call.children not in used
    }
    for line in lines:
        warn(f"line {line}: OpenSCAD does not make these pieces, so they are left out")


def _calls(groups: list[list[Solid]]) -> list[Call]:
    calls = []
    for group in groups:
        if _has(group, _BOXES) and not _has_pieces(group):
            continue
        for call, context in group:
            if call.name in _PIECES:
                calls.append(_call(call, context))
            elif call.name not in _BOXES:
                cause = f"{call.name[:60]} may be a piece or part of one"
                raise Unsupported(f"{cause}, and only burr_plate and burr_piece are read", call.line)
    return calls


def _call(call: Statement, context: Context) -> Call:
    if context.under:
        raise needs_evaluating(context.under.name, context.under.line)
    is_plate = call.name == "burr_plate"
    keys = ("burr_specs", "num_copies") if is_plate else ("burr_spec",)
    unnamed = [argument for argument in call.arguments if not is_named(argument)]
    arguments = dict(zip(keys, unnamed, strict=False)) | named_arguments(call)
    own = _own_functions(context)
    values = {key: _literal(arguments[key], own) for key in keys if key in arguments}
    specs = values.get("burr_specs") if is_plate else [values.get("burr_spec")]
    copies = values.get("num_copies", 1)
    if not isinstance(specs, list) or type(copies) is not int:
        raise PuzzleError(f"{call.name} takes a list of pieces, and a whole number of copies", call.line)
    scale = context.variables.get("$burr_scale", _DEFAULT_SCALE)
    return Call(context.module, call.line, specs, copies, scale)


def _literal(tokens: list[Token], own_functions: set[str]) -> Any:
    """A string, a whole number, a list, or a stick as (Kaenel number, length)."""
    text, line = tokens[0]
    if text.startswith('"') or (text.isdecimal() and len(text) < 10):
        if len(tokens) > 1:
            raise needs_evaluating(*tokens[1])
        return int(text) if text.isdecimal() else re.sub(r'\\(["\\])', r"\1", text[1:-1])
    if text == "[" and tokens[-1].text == "]":
        return [_literal(item, own_functions) for item in comma_separated(tokens[1:-1])]
    is_call = len(tokens) > 2 and (tokens[1].text, tokens[-1].text) == ("(", ")")
    if is_call and text in ("repeat", "copies", "burr_stick") and text not in own_functions:
        match text, [_literal(item, own_functions) for item in comma_separated(tokens[2:-1])]:
            case "burr_stick", [int() as number]:
                return number, 6
            case "burr_stick", [int() as number, int() as length]:
                return number, length
            case "repeat" | "copies", [int() as times, value]:
                limits.enforce(times, limits.SCAD_PARTS, "copies", line)
                return [value] * times
    raise needs_evaluating(text, line)
