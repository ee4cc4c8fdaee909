"""The author's own commands, and how a call of one is replaced by its body."""

from __future__ import annotations

from typing import Literal, NamedTuple

from auditor.manuscript.readers.latex.stream import Stream
from auditor.manuscript.readers.latex.tokens import (
    CLOSE,
    COMMAND,
    OPEN,
    PARAGRAPH,
    PARAMETER,
    TEXT,
    Token,
    braced,
)

NO_VALUE = "-NoValue-"  # what xparse gives for an optional argument that is left out


class Parameter(NamedTuple):
    kind: Literal["required", "optional", "star", "delimited", "prefix"]
    tokens: list[Token] | None = None  # the default, or the characters that end it


class Macro(NamedTuple):
    body: list[Token]
    parameters: tuple[Parameter, ...] = ()
    obstacle: str = ""  # why what it prints cannot be known

    @property
    def expands(self) -> bool:
        return not self.obstacle


def expansion(macro: Macro, call: Token, stream: Stream) -> list[Token]:
    """Takes the call's arguments from the stream, and returns the body with them in place."""
    use, arguments = call.origin, []
    for parameter in macro.parameters:
        value = _argument(parameter, call, stream)
        if parameter.kind != "prefix":
            arguments.append(value)
    tokens: list[Token] = []
    for kind, text, source, start, end, _ in macro.body:
        if kind != PARAMETER or text == "#":
            tokens.append(Token(kind, text, source, start, end, use))
        elif text == "##":
            tokens.append(Token(kind, "#", source, start, end, use))
        elif int(text[1]) <= len(arguments):
            value = arguments[int(text[1]) - 1]
            stream.spend(len(value), call)
            tokens += value
    if not arguments and _loses_space(tokens, call, stream):
        tokens.append(call.made(TEXT, " "))
    return tokens


def _loses_space(body: list[Token], call: Token, stream: Stream) -> bool:
    """TeX drops the space after a command. Between two words it is kept here, so that both are found."""
    following = stream.next_text[:1]
    if not body or not following.isalnum() or not call.source.text[call.end : call.end + 1].isspace():
        return False
    last = next((token for token in reversed(body) if token.kind != CLOSE), body[-1])
    return last.kind == TEXT and last.text[-1:].isalnum() and not (last.text[-1] + following).isdigit()


def with_parameters(body: list[Token]) -> list[Token]:
    """A body in which # and a digit, as ##1 leaves them, are one token again."""
    joined: list[Token] = []
    for token in body:
        follows_sign = bool(joined) and joined[-1].kind == PARAMETER and joined[-1].text == "#"
        if follows_sign and token.kind == TEXT and "1" <= token.text[:1] <= "9":
            joined[-1] = token.made(PARAMETER, "#" + token.text[0])
            if token.text[1:]:
                joined.append(token.part(1, len(token.text)))
        else:
            joined.append(token)
    return joined


def _argument(parameter: Parameter, call: Token, stream: Stream) -> list[Token]:
    if parameter.kind == "required":
        return stream.argument()
    if parameter.kind == "star":
        return [call.made(COMMAND, "BooleanTrue" if stream.flag() else "BooleanFalse")]
    if parameter.kind != "optional":
        return _delimited(parameter.tokens or [], call, stream)
    given = stream.optional()
    if given is not None:
        return given
    if parameter.tokens is None:
        return [call.made(COMMAND, NO_VALUE)]
    return [token._replace(use=call.origin) for token in parameter.tokens]


def _delimited(delimiter: list[Token], call: Token, stream: Stream) -> list[Token]:
    """The tokens before the delimiter. If that does not come, they are left to be read as text."""
    wanted = [_identity(token) for token in delimiter]
    ends_at_command = any(token.kind == COMMAND and token.text != "par" for token in delimiter)
    items: list[list[Token]] = []  # each a token or a whole group
    while following := stream.peek():
        if following.kind == CLOSE or (following.kind == PARAGRAPH and not ends_at_command):
            break
        stream.spend(1, call)
        if following.kind == OPEN:
            items.append(braced(following, stream.argument()))
        else:
            items.append([stream.single() or following])
        if [_identity(item[0]) for item in items[-len(wanted) :]] == wanted:
            del items[-len(wanted) :]
            if len(items) == 1 and items[0][0].kind == OPEN:
                return items[0][1:-1]
            return [token for item in items for token in item]
    stream.push([token for item in items for token in item])
    return []


def _identity(token: Token) -> tuple[str, str]:
    return token.kind, " " if token.text.isspace() else token.text
