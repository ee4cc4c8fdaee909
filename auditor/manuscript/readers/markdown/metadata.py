"""The YAML of a file's head and the options of a code chunk, with the place of each value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

import yaml

from auditor.manuscript.excerpt import dedented, excerpt, joined, lines_of, part, unescaped
from auditor.manuscript.source import Span
from auditor.support import limits

_R_OPTION = re.compile(r"""([\w.]+)\s*=\s*(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|([\w.]+))""")
_R_LABEL = re.compile(r"\{\w+[ ,]+([\w.-]+) *[,}]")


def yaml_values(text: Span) -> dict[str, Span]:
    """Each value by its path, such as "params.n". Raises ValueError if the text is not YAML."""
    try:
        root = yaml.compose(text.text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(f"It is not valid YAML: {getattr(error, 'problem', None) or error}.") from None
    scalars = islice(_scalars(root, ()), limits.METADATA_VALUES)
    return {path: _typed(node, text) for path, node in scalars if node}


def _scalars(node: yaml.Node | None, path: tuple[str, ...]) -> Iterator[tuple[str, yaml.Node | None]]:
    """Every node is yielded, so that a bound on their count also bounds the walk through aliases."""
    yield ".".join(path), node if isinstance(node, yaml.ScalarNode) else None
    if len(path) > 4:
        return
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if isinstance(key, yaml.ScalarNode):
                yield from _scalars(value, (*path, key.value))
    elif isinstance(node, yaml.SequenceNode):
        for index, value in enumerate(node.value):
            yield from _scalars(value, (*path, str(index)))


def _typed(node: yaml.Node, text: Span) -> Span:
    typed = part(text, node.start_mark.index, node.end_mark.index)
    sign = typed.text[:1]
    if sign in ("|", ">"):
        return joined(dedented(lines_of(typed)[1:]) or [part(typed, 0, 0)])
    if sign in ("'", '"'):
        typed = part(typed, 1, -1)
    first, *rest = lines_of(typed)
    typed = joined([first, *dedented(rest)])
    return excerpt(unescaped(typed)) if sign == '"' else typed


def chunk_options(header: Span, code: Span) -> dict[str, Span]:
    """The options in a chunk's braces and in its #| comments, spelled as Quarto does: fig-cap."""
    options: dict[str, Span] = {}
    if label := _R_LABEL.search(header.text):
        options["label"] = part(header, *label.span(1))
    comments = [part(line, 2) for line in lines_of(code) if line.text.startswith(("#|", "%%|"))]
    if comments:
        try:
            options |= yaml_values(joined(dedented(comments)))
        except ValueError:
            options |= _r_options(joined(comments))
    return {re.sub(r"\.(?!\d)", "-", key): value for key, value in (options | _r_options(header)).items()}


def _r_options(text: Span) -> dict[str, Span]:
    options = {}
    for option in _R_OPTION.finditer(text.text):
        is_quoted = option[4] is None
        if is_quoted or not option[1].endswith("cap"):  # otherwise the caption is itself computed
            options[option[1]] = excerpt(unescaped(part(text, *option.span(option.lastindex or 0))))
    return options
