"""Tracked changes, taken as accepted. Struck-out text counts as deleted."""

from __future__ import annotations

from functools import partial

from auditor.manuscript.readers.latex.engine import Builtin, Engine, command
from auditor.manuscript.readers.latex.layout import by_name
from auditor.manuscript.readers.latex.tokens import Token, braced

# What each command does with its arguments: + keeps one, and x drops it.
_CHANGES = by_name("""
    +    added chadded DIFadd DIFaddFL
    x    deleted chdeleted chcomment DIFdel DIFdelFL sout xout
    +x   replaced chreplaced
""")
# These names are common words, so they count only where their package is loaded.
_OF_PACKAGE = {
    "aastex": {"replaced": "x+", "edit": "x+"},  # the old text comes first here
    "soul": {"st": "x", "textst": "x"},
    "changes": {"comment": "x"},
    "trackchanges": {"add": "+", "remove": "x", "change": "x+", "note": "x", "annote": "+x"},
    "easyReview": {"add": "+", "remove": "x", "replace": "x+", "substitute": "x+", "comment": "+x"},
}


def _accept(engine: Engine, token: Token, signature: str) -> None:
    engine.stream.optional()
    kept = []
    for sign in signature:
        argument = engine.stream.argument()
        if sign == "+":
            kept = braced(token, argument)
    engine.stream.push(kept)


@command(" ".join(_CHANGES))
def _change(engine: Engine, token: Token) -> None:
    _accept(engine, token, _CHANGES[token.text])


def load_changes(engine: Engine, package: str) -> bool:
    """Defines the commands of a package for tracking changes, and says whether it is one."""
    for name, signature in _OF_PACKAGE.get(package, {}).items():
        engine.define(name, Builtin(name, partial(_accept, signature=signature)))
    return package in _OF_PACKAGE
