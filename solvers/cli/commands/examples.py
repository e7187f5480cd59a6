"""`examples` on the command line."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import solvers
from solvers.cli import flags

if TYPE_CHECKING:
    from solvers.cli.call import Call
    from solvers.verbs.examples import Example


def register(app: typer.Typer) -> None:
    app.command("examples")(command)


@flags.shared()
def command(
    call: Call,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Print these files.")] = None,
) -> None:
    """List the bundled puzzles, or print one to start your own from."""
    examples = solvers.examples(*names or ())
    if call.json:
        call.show(examples, lambda _example: ())
    elif names:
        call.terminal.print(*((example.text or "").rstrip("\n") for example in examples))
    else:
        call.terminal.print(*_table(examples))


def _table(examples: list[Example]) -> Iterator[str]:
    rows = [(example.name, example.kind, example.title) for example in examples if not example.sets]
    for name in dict.fromkeys(name for example in examples for name in example.sets):
        members = [example.name for example in examples if name in example.sets]
        rows.append((name, "set", f"{len(members)} puzzles, {members[0]} to {members[-1]}"))
    name_width, kind_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    for name, kind, title in rows:
        yield f"{name:{name_width}}  {kind:{kind_width}}  {title}".rstrip()
