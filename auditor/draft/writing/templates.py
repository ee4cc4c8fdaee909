"""What the sources along one line of a table have in common, and what varies from cell to cell."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from auditor.draft.writing.calculations import Calculation, Keys

_TEMPLATED = ("artifact", "pointer", "column")
_LISTED = ("column", "pointer", "reduce")

Values = dict[int, str]  # by the row or column that crosses the line


class UnlikeError(Exception):
    """The sources differ in a way that a table claim cannot state."""


class Variables:
    """The names that the headers across a line fill in. Lines that vary alike share them."""

    def __init__(self) -> None:
        self.values: dict[str, Values] = {}

    def name_for(self, values: Values, column: str | None = None) -> str:
        """`column` is that of a filter. Without it, the name is one for braces."""
        names = [column] if column else ["key", *(f"key{count}" for count in range(2, 30))]
        for name in names:
            known = self.values.get(name, {})
            shared = known.keys() & values.keys()
            if (shared or not known) and all(known[line] == values[line] for line in shared):
                self.values[name] = known | values
                return name
        raise UnlikeError


class Template(NamedTuple):
    """The keys of one measure, and the names that it leaves to the headers."""

    keys: Keys
    names: frozenset[str]


def template_of(calculations: dict[int, Calculation], variables: Variables) -> Template:
    """Raises UnlikeError if the calculations have no common form."""
    first = next(iter(calculations.values()))
    if any(calculation.expressions != first.expressions for calculation in calculations.values()):
        raise UnlikeError
    names: set[str] = set()
    sources = {
        name: _common(
            {line: calculation.sources[name] for line, calculation in calculations.items()}, variables, names
        )
        for name in first.sources
    }
    if first.is_plain and (keys := _as_lists(list(sources.values()))):
        return Template(keys, frozenset(names))
    return Template(Calculation(first.expressions, sources).keys, frozenset(names))


def _common(sources: dict[int, Keys], variables: Variables, names: set[str]) -> Keys:
    first = next(iter(sources.values()))
    common: Keys = {}
    if len({(*source, *source.get("where", ())) for source in sources.values()}) > 1:
        raise UnlikeError
    for key, value in first.items():
        each = {line: source[key] for line, source in sources.items()}
        if all(other == value for other in each.values()):
            common[key] = value
        elif key == "where":
            varying = [name for name in value if any(where[name] != value[name] for where in each.values())]
            for name in varying:
                names.add(variables.name_for({line: where[name] for line, where in each.items()}, name))
            common |= (
                {"where": kept} if (kept := {k: v for k, v in value.items() if k not in varying}) else {}
            )
        elif key in _TEMPLATED:
            common[key] = _with_braces(each, variables, names)
        else:
            raise UnlikeError
    return common


def _with_braces(texts: Values, variables: Variables, names: set[str]) -> str:
    """Such as results/{key}.json. Each step of a path gets a name of its own."""
    steps = {line: text.split("/") for line, text in texts.items()}
    if len(set(map(len, steps.values()))) > 1:
        raise UnlikeError
    parts = []
    for column in zip(*steps.values(), strict=True):
        if len(set(column)) == 1:
            parts.append(column[0])
            continue
        before = _shared_start(column)
        after = _shared_start([step[len(before) :][::-1] for step in column])[::-1]
        middles = [step[len(before) : len(step) - len(after)] for step in column]
        unescaped = [middle.replace("~1", "/").replace("~0", "~") for middle in middles]
        name = variables.name_for(dict(zip(steps, unescaped, strict=True)))
        names.add(name)
        parts.append(f"{before}{{{name}}}{after}")
    return "/".join(parts)


def _shared_start(texts: Sequence[str]) -> str:
    """In whole words, and never all of a text."""
    letters = zip(*(text[:-1] for text in texts), strict=False)
    shared = "".join(own[0] for own in takewhile(lambda own: len(set(own)) == 1, letters))
    return re.sub(r"[^\W_]+$", "", shared)


def _as_lists(sources: list[Keys]) -> Keys | None:
    """Sources as one, with a list for each key that differs, if only such keys do."""
    first = sources[0]
    keys: Keys = {}
    if any(source.keys() != first.keys() for source in sources):
        return None
    for key, value in first.items():
        each = [source[key] for source in sources]
        if all(other == value for other in each):
            keys[key] = value
        elif key in _LISTED:
            keys[key] = each
        else:
            return None
    return keys
