"""Write reference.md from the source: `python docs/make_reference.py`.

It lists the names in the `__init__.pyi` of `solvers` and `constraints`, the results that the verbs return,
and whatever the manual's programs import from our other modules.
"""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent))

import constraints  # noqa: E402
import solvers  # noqa: E402
from solvers.runtime.options import ABOUT, Options  # noqa: E402
from solvers.verbs.options import names_in, options_of  # noqa: E402

_PACKAGES = ("puzzles", "constraints", "encoders", "solvers")
_IMPORT = re.compile(r"^from ((?:puzzles|constraints|encoders)\.[\w.]+) import ([\w, ]+)$", re.MULTILINE)
# The pages for contributors show the inside of the project, which is not promised.
_NOT_THE_MANUAL = ("reference.md", "adding-a-puzzle.md", "architecture.md", "testing.md")
_INTRODUCTION = """\
# Python reference

The public names, with their signatures. [The Python API](python.md) and [Modelling](modelling.md) explain
them.
`python docs/make_reference.py` makes this page from the source.
"""


def reference() -> str:
    """The text of the page."""
    in_solvers = _public(solvers)
    functions = {name: value for name, value in in_solvers.items() if inspect.isfunction(value)}
    classes = {name: value for name, value in in_solvers.items() if inspect.isclass(value)}
    parts = [_INTRODUCTION]
    parts += _section("`solvers`", functions, "A `Source` is a path, an example's name, a puzzle or a model.")
    parts += _options()
    parts += _section("Results and errors", classes | _results(functions))
    parts += _section("`constraints`", _public(constraints))
    for module, names in _imported_by_the_manual().items():
        parts += _section(f"`{module}`", {name: getattr(import_module(module), name) for name in names})
    return "\n".join(parts)


def _public(package: Any) -> dict[str, Any]:
    values = {name: getattr(package, name) for name in dir(package) if not name.startswith("_")}
    return {name: value for name, value in values.items() if not inspect.ismodule(value)}


def _results(functions: dict[str, Any]) -> dict[str, type]:
    """Our classes that the functions' return types name."""
    found = {}
    for function in functions.values():
        for name in re.findall(r"\w+", ast.unparse(_definition(function).returns)):
            value = inspect.unwrap(function).__globals__.get(name)
            if inspect.isclass(value) and _is_ours(value):
                found[name] = value
    return dict(sorted(found.items()))


@cache
def _manual() -> str:
    pages = [page for page in sorted(DOCS.glob("*.md")) if page.name not in _NOT_THE_MANUAL]
    return "\n".join(page.read_text(encoding="utf-8") for page in pages)


@cache
def _names_in_the_manual() -> set[str]:
    """The words that open a piece of code, or follow a dot."""
    return set(re.findall(r"[`.]([a-z]\w*)", _manual()))


def _imported_by_the_manual() -> dict[str, list[str]]:
    imported: dict[str, set[str]] = {}
    for module, names in _IMPORT.findall(_manual()):
        imported.setdefault(module, set()).update(names.replace(",", " ").split())
    return {module: sorted(imported[module]) for module in sorted(imported)}


def _section(title: str, values: dict[str, Any], note: str = "") -> Iterator[str]:
    yield f"## {title}\n"
    if note:
        yield f"{note}\n"
    for name, value in values.items():
        if inspect.isclass(value):
            yield _class(name, value)
        elif inspect.isfunction(value):
            yield _function(name, value)
        else:
            yield f"**`{name}`** is a `{type(value).__name__}`.\n"


def _options() -> Iterator[str]:
    yield "## Options\n"
    rows = ["| Option | Type | Meaning |", "|---|---|---|"]
    for field in _definition(Options).body:
        if isinstance(field, ast.AnnAssign):
            name = ast.unparse(field.target)
            kind, _about = field.annotation.slice.elts
            written = ast.unparse(kind).replace("|", r"\|")
            rows.append(f"| `{name}` | `{written}` | {ABOUT[name].help} |")
    yield "\n".join(rows) + "\n"


def _function(name: str, function: Any) -> str:
    definition = _definition(function)
    if name != definition.name:
        return f"**`{name}`** is `{definition.name}`.\n"
    lines = [f"**`{name}`**`{_signature(definition)}`", "", _summary(definition)]
    if "options" in inspect.signature(function).parameters:
        names = ", ".join(f"`{option}`" for option in names_in(options_of(function)))
        lines.append(f"[Options](#options): {names}.")
    return "\n".join(lines).rstrip() + "\n"


def _class(name: str, cls: type) -> str:
    definition = _definition(cls)
    heading = f"**`class {name}`**"
    if issubclass(cls, BaseException):
        heading += f"`({cls.__bases__[0].__name__})`"
    elif issubclass(cls, solvers.Result) and cls is not solvers.Result:
        heading += "`(Result)`"
    members: dict[str, str] = {}
    for base in reversed(cls.__mro__):
        if _is_ours(base) and (base is cls or base is not solvers.Result):
            members |= _members(base)
    lines = [f"{heading}. {_summary(definition)}".rstrip(), "", *members.values()]
    return "\n".join(lines).rstrip() + "\n"


def _members(cls: type) -> dict[str, str]:
    """A list item for each field and method that is public: the manual uses it, or the JSON has it."""
    members = {}
    for node in _definition(cls).body:
        if isinstance(node, ast.AnnAssign):
            name = ast.unparse(node.target)
            is_key = issubclass(cls, solvers.Result) and "HIDDEN" not in ast.unparse(node)
            if is_key or name in _names_in_the_manual() or _is_puzzle(cls):
                members[name] = f"- `{_field(node)}`"
        elif isinstance(node, ast.FunctionDef) and not _is_puzzle(cls):
            is_made_by_users = node.name == "__init__" and f"{cls.__name__}(" in _manual()
            if is_made_by_users or node.name in _names_in_the_manual():
                members.setdefault(node.name, f"- `{_method(cls, node)}` {_summary(node)}".rstrip())
    return {name: item for name, item in members.items() if name == "__init__" or not name.startswith("_")}


def _is_puzzle(cls: type) -> bool:
    """All the fields of a puzzle are public, since users build it from them, and none of its methods."""
    return cls.__module__.startswith("puzzles.") and not issubclass(cls, BaseException)


def _field(node: ast.AnnAssign) -> str:
    text = f"{ast.unparse(node.target)}: {ast.unparse(node.annotation)}"
    if node.value is None or isinstance(node.value, ast.Call):
        return text
    return f"{text} = {ast.unparse(node.value)}"


def _method(cls: type, node: ast.FunctionDef) -> str:
    if any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list):
        return f"{node.name}: {ast.unparse(node.returns)}"
    signature = re.sub(r"^\((self|cls)(, )?", "(", _signature(node))
    if node.name == "__init__":
        return cls.__name__ + signature.removesuffix(" -> None")
    return node.name + signature


def _signature(node: ast.FunctionDef) -> str:
    parameters = re.sub(r"(\*\*options): Unpack\[\w+\]", r"\1", ast.unparse(node.args))
    return f"({parameters.replace('=', ' = ')}) -> {ast.unparse(node.returns)}"


def _summary(node: ast.FunctionDef | ast.ClassDef) -> str:
    """The first paragraph of its docstring."""
    return " ".join((ast.get_docstring(node) or "").split("\n\n")[0].split())


def _definition(value: Any) -> Any:
    """The syntax tree of a function or a class. Unlike `inspect.signature`, it keeps types as written."""
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def _is_ours(cls: type) -> bool:
    return cls.__module__.split(".")[0] in _PACKAGES


if __name__ == "__main__":
    (DOCS / "reference.md").write_text(reference(), encoding="utf-8", newline="\n")
