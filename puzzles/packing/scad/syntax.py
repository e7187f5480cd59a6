"""OpenSCAD's statements as a tree. Expressions stay lists of tokens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported

_TOKEN = re.compile(
    r"\s+|//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|(?P<token>"(?:[^"\\]|\\.)*"?|(?:include|use)\s*<[^<>\n]*>|[$\w.]+|.)',
    re.DOTALL,
)
_IMPORT = re.compile(r"(include|use)\s*<(.*)>")
_NAME = re.compile(r"[$\w]+")
_MODIFIERS = ("*", "%", "!", "#")
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Token(NamedTuple):
    text: str
    line: int


@dataclass(eq=False)
class Block:
    """One scope. As in OpenSCAD, the last definition of a name holds throughout it."""

    statements: list["Statement"] = field(default_factory=list)
    modules: dict[str, "Block"] = field(default_factory=dict)
    variables: dict[str, list[Token]] = field(default_factory=dict)
    functions: set[str] = field(default_factory=set)


class Statement(NamedTuple):
    """A call, such as `*rotate(90) child();`. The children of an `if` include those of its `else`."""

    name: str
    line: int
    modifiers: str
    arguments: list[list[Token]]
    children: Block


def parse(text: str) -> Block:
    parser = _Parser(list(_tokens("\n".join(text.splitlines()))))
    top = Block()
    while parser.peek().text:
        parser.add_statement(top, 0)
    return top


def comma_separated(tokens: list[Token]) -> list[list[Token]]:
    """Commas inside brackets do not count, and nor does one at the end."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += _NESTING.get(token.text, 0)
        if token.text == "," and not depth:
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item]


def needs_evaluating(text: str, line: int) -> Unsupported:
    return Unsupported(f"{text[:60]!r} needs evaluating, and only literal pieces are read", line)


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        if match["token"]:
            yield Token(match["token"], line)
        line += match[0].count("\n")


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = [*tokens, Token("", tokens[-1].line if tokens else 1)]
        self._at = 0

    def add_statement(self, block: Block, depth: int) -> None:
        limits.enforce(depth, limits.NESTING, "levels of nesting", self.peek().line)
        modifiers = ""
        while self.peek().text in _MODIFIERS:
            modifiers += self._take().text
        text, line = self._take()
        if imported := _IMPORT.fullmatch(text):
            # `use` brings in definitions alone, and a call of one of those is refused in its turn.
            if imported[1] == "include" and re.split(r"[/\\]", imported[2])[-1] != "puzzlecad.scad":
                cause = f"{text[:80]} may add or change pieces, and no other file is opened; paste it in"
                raise Unsupported(cause, line)
        elif text == ";" and not modifiers:
            return
        elif text == "{" and not modifiers:
            while not self._accept("}"):
                self.add_statement(block, depth + 1)
        elif not _NAME.fullmatch(text):
            raise _misplaced(text, line)
        elif text == "module":
            name = self._take().text
            self._arguments()
            block.modules[name] = Block()
            self.add_statement(block.modules[name], depth + 1)
        elif text == "function":
            block.functions.add(self._take().text)
            self._until(";")
        elif self._accept("="):
            block.variables[text] = self._until(";")
        else:
            call = Statement(text, line, modifiers, self._arguments(), Block())
            block.statements.append(call)
            self.add_statement(call.children, depth + 1)
            if text == "if" and self._accept("else"):
                self.add_statement(call.children, depth + 1)

    def peek(self) -> Token:
        return self._tokens[self._at]

    def _arguments(self) -> list[list[Token]]:
        if not self._accept("("):
            raise _misplaced(*self._take())
        return comma_separated(self._until(")"))

    def _until(self, end: str) -> list[Token]:
        """The tokens before the next `end` that is outside all brackets."""
        start = self._at
        depth = 0
        while (token := self._take()).text != end or depth:
            depth += _NESTING.get(token.text, 0)
            limits.enforce(depth, limits.NESTING, "levels of brackets", token.line)
            if depth < 0 or (token.text == ";" and not depth):
                raise _misplaced(*token)
        return self._tokens[start : self._at - 1]

    def _accept(self, text: str) -> bool:
        if self.peek().text != text:
            return False
        self._at += 1
        return True

    def _take(self) -> Token:
        token = self.peek()
        if not token.text:
            raise PuzzleError("the file ends inside a call; is a bracket or a semicolon missing?", token.line)
        self._at += 1
        return token


def _misplaced(text: str, line: int) -> PuzzleError:
    return PuzzleError(f"OpenSCAD allows no {text[:60]!r} here", line)
