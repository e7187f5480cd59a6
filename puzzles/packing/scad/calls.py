"""The calls of `burr_plate` and `burr_piece` in a file, with their literal arguments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported, warn

_TOKEN = re.compile(r'\s+|//[^\n]*|/\*.*?(?:\*/|\Z)|(?P<token>"(?:[^"\\]|\\.)*"?|[$\w.]+|.)', re.DOTALL)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
# A call that stands under one of these may be made any number of times, or have its shape changed.
_CHOICES = ("if", "else")
_CONTROLS = (
    *("for", *_CHOICES, "intersection_for"),
    *("mirror", "scale", "resize", "multmatrix", "hull", "minkowski"),
)
# These mostly drill a hole or engrave a name.
_TRIMS = ("difference", "intersection")


class Token(NamedTuple):
    text: str
    line: int


class Call(NamedTuple):
    """`module` is empty at the top of the file."""

    module: str
    line: int
    specs: list[Any]
    copies: int
    is_disabled: bool


class _Use(NamedTuple):
    """A call of one of the file's own modules."""

    module: str
    caller: str
    control: str
    line: int


def calls_in(text: str, modules: list[str] | None) -> list[Call]:
    """Those in some modules, or in all of the file, whether or not anything calls them."""
    reader = _Reader(list(_tokens("\n".join(text.splitlines()))))
    found = list(reader.calls(modules))
    for name in modules or ():
        if name not in reader.modules:
            raise PuzzleError(
                f"there is no module {name[:60]!r}; this file has {', '.join(reader.modules) or 'none'}"
            )
    if modules is None:
        _require_plain_uses([call.module for call in found], reader.uses)
    # A call under a * or a % is turned off. It still counts where its module has nothing else.
    active = {call.module for call in found if not call.is_disabled}
    return [call for call in found if not call.is_disabled or call.module not in active]


def _require_plain_uses(holders: list[str], uses: list[_Use]) -> None:
    """A module's pieces are read once and as they stand, which the calls that are made must not gainsay."""
    callees, callers = defaultdict(list), defaultdict(list)
    for use in uses:
        callees[use.caller].append(use.module)
        callers[use.module].append(use.caller)
    run, holding = _reached([""], callees), _reached(holders, callers)
    made = [
        use for use in uses if use.caller in run and use.module in holding and use.control not in _CHOICES
    ]
    for use in made:
        if use.control in _CONTROLS:
            raise _refusal(use.control, use.line)
    for module, times in Counter(use.module for use in made).items():
        if times > 1:
            warn(f"the module {module[:60]} is called several times, but its pieces are read once")


def _reached(starts: list[str], onward: Mapping[str, list[str]]) -> set[str]:
    seen, waiting = set(starts), list(starts)
    while waiting:
        waiting += (fresh := set(onward[waiting.pop()]) - seen)
        seen |= fresh
    return seen


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        if match["token"]:
            yield Token(match["token"], line)
        line += match[0].count("\n")


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = [*tokens, Token("", tokens[-1].line if tokens else 1)], 0
        self.modules: list[str] = []
        self.uses: list[_Use] = []

    def calls(self, wanted: list[str] | None) -> Iterator[Call]:
        # For each open brace and for the statement in hand: its module, any control that it is under,
        # and whether it is turned off.
        scopes, (module, control, is_off) = [("", "", False)], ("", "", False)
        ended = ""
        while (token := self._take()).text:
            if token.text == "module":
                self.modules.append(module := self._take().text)
            elif token.text == "else":
                control = ended if ended in _CONTROLS else "else"
            elif token.text in _CONTROLS or (token.text in _TRIMS and not control):
                control = control if control in _CONTROLS and token.text in _CHOICES else token.text
            elif token.text in ("*", "%"):
                is_off = True
            elif token.text == "{":
                scopes.append((module, control, is_off))
            elif token.text in ";}":
                ended = control
                del scopes[max(1, len(scopes) - (token.text == "}")) :]
                module, control, is_off = scopes[-1]
            elif token.text == "(":
                self._skip(")")
            elif token.text in ("burr_plate", "burr_piece") and token.text != module and self._accept("("):
                if wanted is not None and module not in wanted:
                    self._skip(")")
                elif control in _CONTROLS:
                    raise _refusal(control, token.line)
                else:
                    if control:
                        warn(f"line {token.line}: a piece under {control} is read whole")
                    yield self._call(token, module, is_off)
            elif self._peek().text == "(" and not is_off:
                self.uses.append(_Use(token.text, module, control, token.line))

    def _call(self, name: Token, module: str, is_disabled: bool) -> Call:
        arguments: dict[str, Any] = {}
        unnamed = ["num_copies", "specs"] if name.text == "burr_plate" else ["specs"]
        while not self._accept(")"):
            if self._tokens[min(self._at + 1, len(self._tokens) - 1)].text == "=":
                key, _ = re.sub("^burr_specs?$", "specs", self._take().text), self._take()
            else:
                key = unnamed.pop() if unnamed else ""
            if key in ("specs", "num_copies"):
                arguments[key] = self._value(0)
            if self._peek().text not in ",)" and key in ("specs", "num_copies"):
                raise _refusal(*self._peek())
            self._skip(",", ")")
        specs, copies = arguments.get("specs"), arguments.get("num_copies", 1)
        specs = [specs] if name.text == "burr_piece" else specs
        if not isinstance(specs, list) or type(copies) is not int:
            raise PuzzleError(f"{name.text} takes a list of pieces, and a whole number of copies", name.line)
        return Call(module, name.line, specs, copies, is_disabled)

    def _value(self, depth: int) -> Any:
        text, line = self._take()
        limits.enforce(depth, limits.NESTING, "levels of brackets", line)
        if text.startswith('"'):
            return re.sub(r"\\(.)", r"\1", text[1:-1])
        if text.isdecimal() and len(text) < 10:
            return int(text)
        if text == "[":
            return self._values("]", depth)
        if text in ("repeat", "copies", "burr_stick") and self._accept("("):
            match text, self._values(")", depth):
                case "burr_stick", [int() as number, *length] if [type(each) for each in length] in (
                    [],
                    [int],
                ):
                    return number, *(length or [6])
                case "repeat" | "copies", [int() as times, value]:
                    limits.enforce(times, limits.SCAD_PARTS, "copies", line)
                    return [value] * times
        raise _refusal(text, line)

    def _values(self, closing: str, depth: int) -> list[Any]:
        values = []
        while not self._accept(closing):
            values.append(self._value(depth + 1))
            if not self._accept(",") and self._peek().text != closing:
                raise _refusal(*self._peek())
        return values

    def _skip(self, end: str, before: str = "") -> None:
        """To just after `end`, or to just `before` something, outside any brackets."""
        depth = 0
        while (text := self._peek().text) and not (text == before and not depth):
            if self._take().text == end and not depth:
                return
            depth += (text in _CLOSING) - (text in _CLOSING.values())

    def _accept(self, text: str) -> bool:
        if not self._peek().text:
            raise PuzzleError("the file ends inside a call", self._peek().line)
        return self._peek().text == text and bool(self._take())

    def _peek(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        token = self._peek()
        self._at += bool(token.text)
        return token


def _refusal(text: str, line: int) -> Unsupported:
    return Unsupported(f"{text[:60]!r} needs evaluating, and only literal pieces are read", line)
