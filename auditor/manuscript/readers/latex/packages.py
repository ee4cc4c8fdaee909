"""Definitions from the project's own packages and classes, and from the main file of a subfile."""

from __future__ import annotations

import posixpath

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.latex.changes import load_changes
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.inputs import Inputs, file_tokens, find_file
from auditor.manuscript.readers.latex.tokens import COMMAND, LatexError, Token, braced


@command("usepackage RequirePackage")
def _usepackage(engine: Engine, token: Token) -> None:
    options = engine.stream.optional()
    for name in engine.word().split(","):
        if name.strip() == "siunitx" and options:
            engine.stream.push([token.made(COMMAND, "sisetup"), *braced(token, options)])
        if not load_changes(engine, name.strip()):
            load_package(engine, token, f"{name.strip()}.sty")
    engine.stream.optional()


def load_package(engine: Engine, token: Token, name: str) -> None:
    """Takes the definitions of a package or class that lies in the project. It prints nothing."""
    path = find_file(engine, token, [name])
    if path is None or path in engine.state(Inputs).texts:
        return
    # Whatever goes wrong in its programming must not reach the paper.
    stream, builder, groups = engine.stream, engine.builder, engine.groups
    allowance = stream.allowance
    engine.groups = [groups[-1]]
    engine.builder = Builder("")
    try:
        with stream.only(file_tokens(engine, token, path)):
            engine.run()
    except LatexError as error:
        engine.unread(token, f"Not all of its definitions could be read. {error}", always=True)
    engine.unwind(1)
    engine.builder, engine.groups, stream.allowance = builder, groups, max(allowance, stream.allowance)


def main_preamble(engine: Engine, token: Token, name: str) -> list[Token]:
    """The tokens of the main file that a subfile takes its preamble from."""
    path = find_file(engine, token, [f"{name}.tex", name])
    if path is None:
        engine.unread(token, f"There is no file {name}.", always=True)
        return []
    with engine.stream.only(file_tokens(engine, token, path, posixpath.dirname(path))):
        return engine.stream.before_document() or []
