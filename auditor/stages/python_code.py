"""What a piece of Python code loads, as far as its text says. It is parsed and never run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

_IMPORTERS = ("import_module", "__import__", "run_module")
_PATH_EXTENDERS = ("path.insert", "path.append", "path.extend", "addsitedir")
_IMPORT_STATEMENT = re.compile(r"^[ \t]*((?:from[ \t]+\S+[ \t]+)?import\b(?:[ \t]*\([^()]*\)|.*))", re.M)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Loads:
    modules: list[str] = field(default_factory=list)  # dotted, with the leading dots of a relative import
    exported: list[str] = field(default_factory=list)  # `__all__`, which may name a package's modules
    scripts: list[str] = field(default_factory=list)  # strings that end in .py
    folders: list[str] = field(default_factory=list)  # the literal parts of what it adds to sys.path


def loads(code: str) -> Loads:
    """Looks everywhere in the code, since an import inside a function may run too."""
    found = Loads()
    nodes = [node for tree in _trees(code) for node in _running(tree)]
    values = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    if "__all__" in values:
        found.exported = list(_strings(values["__all__"], {}))
    for node in nodes:
        match node:
            case ast.Import(names=names):
                found.modules += [alias.name for alias in names]
            case ast.ImportFrom(module=module, names=names, level=level):
                start = "." * level + (f"{module}." if module else "")
                found.modules += [start + alias.name for alias in names]
            case ast.Constant(value=str(text)) if text.endswith(".py"):
                found.scripts.append(text)
            case ast.Call(func=function, args=[first, *_] as arguments):
                called = _dotted(function)
                if called.endswith(_IMPORTERS):
                    found.modules.append("".join(_strings(first, values)))
                elif called.endswith(_PATH_EXTENDERS):
                    found.folders.append("/".join(_strings(arguments[-1], values)))
    return found


def _trees(code: str) -> list[ast.AST]:
    """Code for another version of Python, or a notebook's, may not parse. Its import statements still do."""
    with warnings.catch_warnings(action="ignore"):
        with suppress(*_UNPARSABLE):
            return [ast.parse(code)]
        trees: list[ast.AST] = []
        for statement in _IMPORT_STATEMENT.findall(code.replace("\\\n", " ")):
            with suppress(*_UNPARSABLE):
                trees.append(ast.parse(statement))
        return trees


def _running(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node in the order of the text, but for those that only a type checker reads."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.If) and _dotted(node.test).endswith("TYPE_CHECKING"):
            pending += reversed(node.orelse)
        else:
            pending += reversed(list(ast.iter_child_nodes(node)))


def _dotted(node: ast.AST) -> str:
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        names.append(node.id)
    return ".".join(reversed(names))


def _strings(expression: ast.AST, values: dict[str, ast.expr]) -> Iterator[str]:
    """The string literals of an expression, and of the variables that it uses."""
    for node in _running(expression):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Name) and node.id in values:
            yield from _strings(values[node.id], {})
