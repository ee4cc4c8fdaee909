"""Definitions from the project's own packages and classes, and from the main file of a subfile."""

from __future__ import annotations

import posixpath
import re

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.latex.changes import load_changes
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.inputs import InputPaths, file_tokens, find_file
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, LatexError, Token, braced, spelled, tokenize
from auditor.manuscript.source import SourceText
from auditor.support import files, limits

_OPTIONS = "options of the package"  # kept as a macro
# A copy of a published package holds none of the paper's results.
_PUBLISHED = re.compile(r"Project\s+(?:%+\s*)?Public|Public Licen[cs]e|docstrip utility|\bLPPL\b")
# Any other package that the project lacks is taken to be installed.
_OWN_NAME = re.compile(r"(?:^|[-_/]|my|paper)(?:result|number|value|stat|variable|macro)s\.sty$")
_PLAIN_NUMBER = re.compile(
    r"(?m)^\\newcommand\*?\{?\\(?P<name>[A-Za-z]+)\}?\{(?P<body>-?\d[\d.,]*(?:\\%)?(?:\\xspace)?)\}"
)
_DEFINES_NUMBER = re.compile(r"(?:command|def)\b[^\n@%]{0,60}\{[-$]*\d[\d.,]*(?:\\%)?\$?(?:\\xspace)?\}")


@command("usepackage RequirePackage")
def _usepackage(engine: Engine, token: Token) -> None:
    options = engine.stream.optional()
    for name in engine.word().split(","):
        if name.strip() == "siunitx" and options:
            engine.stream.push([token.made(COMMAND, "sisetup"), *braced(token, options)])
        if not load_changes(engine, name.strip()):
            engine.define(_OPTIONS, Macro(options or []))
            load_package(engine, token, f"{name.strip()}.sty")
    engine.stream.optional()


@command("DeclareOption")
def _declare_option(engine: Engine, token: Token) -> None:
    name = "*" if engine.stream.flag() else engine.word()
    engine.define(f"option {name}", Macro(engine.stream.argument()))


@command("ExecuteOptions ProcessOptions")
def _use_options(engine: Engine, token: Token) -> None:
    given = engine.meanings.get(_OPTIONS)
    if token.text == "ExecuteOptions":
        given = Macro(engine.stream.argument())
    names = spelled(given.body).split(",") if isinstance(given, Macro) else []
    engine.stream.push([token.made(COMMAND, f"option {name.strip()}") for name in names])


def load_package(engine: Engine, token: Token, name: str) -> None:
    """Takes the definitions of a package or class that lies in the project. It prints nothing."""
    inputs, path = engine.state(InputPaths), find_file(engine, token, [name])
    if path is None and inputs.root and _OWN_NAME.search(name):
        engine.unread(token, f"There is no file {name}.", always=True)
    if path is None or inputs.root is None or path in inputs.texts:
        return
    files.check_readable(inputs.root / path, inputs.name(path), limits.MANUSCRIPT_BYTES)
    # Older packages have their authors' names in other encodings.
    text = inputs.texts[path] = (inputs.root / path).read_text(encoding="utf-8-sig", errors="replace")
    engine.output.document.files.append(inputs.name(path))
    if _PUBLISHED.search(text):
        _take_plain_numbers(engine, SourceText(inputs.name(path), text))
        return
    # Whatever goes wrong in its programming must not reach the paper.
    stream, builder, groups, allowance = engine.stream, engine.builder, engine.groups, engine.stream.allowance
    engine.builder, engine.groups = Builder(""), [groups[-1]]
    stream.allowance = min(allowance, limits.LATEX_STEPS // 20) + 3 * len(text)
    try:
        with stream.only(file_tokens(engine, token, path)):
            engine.run()
    except (LatexError, RecursionError):
        if _DEFINES_NUMBER.search(text):
            engine.unread(token, f"Not all the definitions in {name} could be followed.", always=True)
    engine.unwind(1)
    engine.builder, engine.groups, stream.allowance = builder, groups, allowance


def _take_plain_numbers(engine: Engine, package: SourceText) -> None:
    """Authors may put their own package under a public licence too."""
    for found in _PLAIN_NUMBER.finditer(package.text):
        if engine.meanings.get(found["name"]) is None:
            engine.define(found["name"], Macro(tokenize(package, *found.span("body"))))


def main_preamble(engine: Engine, token: Token, name: str) -> list[Token]:
    """The tokens of the main file that a subfile takes its preamble from."""
    path = find_file(engine, token, [f"{name}.tex", name])
    if path is None:
        engine.unread(token, f"There is no file {name}.", always=True)
        return []
    with engine.stream.only(file_tokens(engine, token, path, posixpath.dirname(path))):
        return engine.stream.before_document() or []
