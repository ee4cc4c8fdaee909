"""What a piece of Python code loads, as far as its text says. It is parsed and never run."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

_IMPORTERS = ("import_module", "__import__", "run_module")
_LAUNCHERS = ("system", "run", "call", "check_output", "Popen", "popen")
_PATH_EXTENDERS = ("path.insert", "path.append", "path.extend", "addsitedir")
_IMPORT_STATEMENT = re.compile(r"^[ \t]*((?:from[ \t]+\S+[ \t]+)?import\b(?:[ \t]*\([^()]*\)|.*))", re.M)
_BEFORE_A_COMPUTED_NAME = re.compile(r"(\w[\w.]*)\.(%s|\{\w*\})?")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Loads:
    modules: list[str] = field(default_factory=list)  # dotted, with the leading dots of a relative import
    packages: list[str] = field(default_factory=list)  # from which it imports by a computed name
    commands: list[str] = field(default_factory=list)  # the literal parts of the programs that it starts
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
            case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
                if _is_import_path(target):
                    found.folders += _folders(value, values)
            case ast.Call(func=function, args=[first, *_] as arguments):
                called = _dotted(function)
                if called.endswith(_IMPORTERS):
                    _add_import_by_name(found, node, values)
                elif called.endswith(_LAUNCHERS):
                    found.commands.append(" ".join(_strings(first, values)))
                elif called.endswith(_PATH_EXTENDERS):
                    found.folders += _folders(arguments[-1], values)
    return found


def _add_import_by_name(found: Loads, call: ast.Call, values: dict[str, ast.expr]) -> None:
    parts = list(_strings(call.args[0], values))
    if not parts:
        return
    anchors = [*call.args[1:2], *(keyword.value for keyword in call.keywords if keyword.arg == "package")]
    if parts[0].startswith(".") and anchors:
        parts[0] = "".join(_strings(anchors[0], values)) + parts[0]
    found.modules.append("".join(parts))
    if computed := _BEFORE_A_COMPUTED_NAME.fullmatch(parts[0]):
        found.packages.append(computed[1])


def _is_import_path(target: ast.expr) -> bool:
    if isinstance(target, ast.Subscript):
        target = target.value
    return _dotted(target) == "sys.path"


def _folders(added: ast.expr, values: dict[str, ast.expr]) -> list[str]:
    """One for each item of a list, or else the one that the expression spells."""
    items = [item for node in _running(added) if isinstance(node, ast.List) for item in node.elts]
    return ["/".join(_strings(item, values)) for item in items or [added]]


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
