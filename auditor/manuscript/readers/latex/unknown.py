"""Commands that the reader does not know. Their arguments are text, unless plainly something else."""

from __future__ import annotations

import re

from auditor.manuscript.readers.latex import lengths
from auditor.manuscript.readers.latex.conditionals import branch, doubt, is_unknown_conditional
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.symbols import write_symbol
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token, braced, spelled

_DATA_FILE = re.compile(r"[^\s{}]+\.(?:csv|tsv|dat|txt|tex|json|xlsx|ya?ml)")
_OPTIONS = re.compile(r".*[a-z]{2}\s*=.*|\d{1,3}|[\d.]+\s*(?:pt|em|ex|[cm]m|in|\\\w+)", re.DOTALL)


@command("@unknown")
def read_command(engine: Engine, token: Token) -> None:
    """Acts on a command without a meaning."""
    stream, name = engine.stream, token.text
    if engine.builder is engine.output and write_symbol(engine, token):
        return
    head = name.partition("@")[0]
    if head != name and isinstance(engine.meanings.get(head), Macro) and not token.use:  # as in \recall@10
        whole = token.made(TEXT, f"\\{name}")
        macro = whole.part(0, 1 + len(head)).made(COMMAND, head)
        stream.push([macro, whole.part(1 + len(head), 1 + len(name))])
    elif is_unknown_conditional(token, stream.peek()):
        branch(engine, token, None)
    elif lengths.skip_value(engine, token):
        engine.builder.space()
    elif re.fullmatch(r"[Ii]f[A-Za-z]{3,}", name):
        doubt(engine, token, [part for group in _groups(engine) for part in braced(token, group)])
    else:
        _read_arguments(engine, token)


def _groups(engine: Engine) -> list[list[Token]]:
    groups = []
    while engine.stream.comes(OPEN):
        groups.append(engine.stream.argument())
    return groups


def _read_arguments(engine: Engine, token: Token) -> None:
    stream, builder = engine.stream, engine.builder
    if builder.passage.last.isalnum():
        builder.space()
    if engine.math:
        engine.write(f"{token.text} ", token._replace(end=token.start))
        return
    lengths.skip_assignment(engine)
    options = stream.optional() if stream.next_text == "[" else None
    if options and _OPTIONS.fullmatch(spelled(options)):
        options = None
    groups = _groups(engine)
    sets_up = re.search(r"(?:set|setup|style|keys)$", token.text)
    if sets_up and any("=" in part.text for group in groups for part in group):
        return
    tokens = [token.made(TEXT, "["), *options, token.made(TEXT, "]")] if options else []
    for group in groups:
        if _DATA_FILE.fullmatch(spelled(group[:20])) or token.text == "pgfkeys":
            engine.unread(token, f"It may print what {spelled(group)} holds.")
        elif not lengths.is_layout(group):
            tokens += [token.made(TEXT, " ")] if tokens else []
            tokens += braced(token, group)
    stream.push(tokens)
