"""What a statement makes, found by following the file's own modules and their children."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from puzzles import limits
from puzzles.packing.scad.syntax import Block, Statement, Token

# These hand their children on in their own shape, once.
_HARMLESS = ("translate", "rotate", "color", "render", "union", "group", "let", "echo", "assert")
# These make nothing of their own. Any children may be repeated, left out or reshaped.
_OPERATORS = (
    *("if", "for", "intersection_for", "difference", "intersection", "hull", "minkowski"),
    *("mirror", "scale", "resize", "multmatrix", "require_puzzlecad_version"),
)
_MOST_STEPS = 100_000
_LONGEST_VALUE = 200


class Context(NamedTuple):
    """Where a statement stands.

    `module` is empty at the top of the file. `under` is the outermost call above it that may repeat or
    reshape it. `caller` holds what `children()` stands for, and `running` the modules that are being called.
    """

    scopes: tuple[Block, ...]
    module: str = ""
    variables: Mapping[str, str] = {}
    under: Statement | None = None
    caller: tuple[Block, Context] | None = None
    running: tuple[Block, ...] = ()
    depth: int = 0

    def entering(self, block: Block) -> Context:
        inner = self._replace(scopes=(block, *self.scopes), depth=self.depth + 1)
        return inner.setting(block.variables)

    def setting(self, values: Mapping[str, list[Token]]) -> Context:
        """A value is kept as text, with the variables in it written out."""
        if not values:
            return self
        variables = dict(self.variables)
        for name, tokens in values.items():
            text = "".join(variables.get(token.text, token.text) for token in tokens)
            variables[name] = text[:_LONGEST_VALUE]
        return self._replace(variables=variables)


class Solid(NamedTuple):
    """A call that makes something: a piece, a box, or anything else that is not the file's own module."""

    call: Statement
    context: Context


class Expander:
    """`root` is what the first statement with a `!` makes, and `called` has the modules that were met."""

    def __init__(self) -> None:
        self.root: list[Solid] | None = None
        self.called: set[Block] = set()
        self._steps = 0

    def block(self, block: Block, outer: Context) -> Iterator[Solid]:
        context = outer.entering(block)
        for call in block.statements:
            yield from self.statement(call, context)

    def statement(self, call: Statement, context: Context) -> Iterator[Solid]:
        self._steps += 1 + len(context.variables) // 100
        limits.enforce(self._steps, _MOST_STEPS, "calls", call.line)
        limits.enforce(context.depth, limits.NESTING, "levels of calls", call.line)
        if "*" in call.modifiers:
            return
        if "!" in call.modifiers and self.root is None:
            self.root = []
            self.root += self._call(call, context)
        if "%" not in call.modifiers:
            yield from self._call(call, context)

    def _call(self, call: Statement, context: Context) -> Iterator[Solid]:
        context = context.setting(named_arguments(call))
        for index, scope in enumerate(context.scopes):
            body = scope.modules.get(call.name)
            if body and body not in context.running:
                self.called.add(body)
                inside = context._replace(
                    scopes=context.scopes[index:],
                    module=call.name,
                    caller=(call.children, context),
                    running=(*context.running, body),
                )
                yield from self.block(body, inside)
                return
        if call.name == "children":
            yield from self._children(call, context)
        elif call.name in _HARMLESS:
            yield from self.block(call.children, context)
        else:
            yield from self.block(call.children, context._replace(under=context.under or call))
            if call.name not in _OPERATORS:
                yield Solid(call, context)

    def _children(self, call: Statement, context: Context) -> Iterator[Solid]:
        if context.caller is None:
            return
        children, outer = context.caller
        under = context.under or (call if call.arguments else None)
        special = {name: value for name, value in context.variables.items() if name.startswith("$")}
        variables = {**outer.variables, **special}
        yield from self.block(children, outer._replace(under=under, variables=variables, depth=context.depth))


def named_arguments(call: Statement) -> dict[str, list[Token]]:
    return {each[0].text: each[2:] for each in call.arguments if is_named(each)}


def is_named(argument: list[Token]) -> bool:
    return len(argument) > 2 and argument[1].text == "=" and argument[2].text != "="
