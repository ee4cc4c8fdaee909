"""Reads tokens one by one: expands macros, keeps track of groups, and hands commands to their handlers."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex import tokens as kinds
from auditor.manuscript.readers.latex.macros import Macro, expansion
from auditor.manuscript.readers.latex.stream import ExpansionError, Stream
from auditor.manuscript.readers.latex.tokens import LatexError, Token, braced, spelled
from auditor.manuscript.source import SourceText, Span
from auditor.support import limits

Handler = Callable[["Engine", Token], None]
State = TypeVar("State")


class Builtin(NamedTuple):
    """A command that the reader knows."""

    name: str  # what its handler sees, whatever \let has called it since
    handler: Handler
    expands: bool = False  # it only rearranges tokens, so it also works in a name or a test
    opens_conditional: bool = False  # a \fi will end it


Meaning = Macro | Builtin | None

COMMANDS: dict[str, Builtin] = {}
ENVIRONMENTS: dict[str, Handler] = {}
# For tokens by their kind. That of COMMAND handles the commands that have no meaning.
KINDS: dict[str, Handler] = {}


def command(
    names: str, *, expands: bool = False, opens_conditional: bool = False
) -> Callable[[Handler], Handler]:
    """Registers a handler for the commands with these names, which spaces separate."""

    def register(handler: Handler) -> Handler:
        COMMANDS.update({name: Builtin(name, handler, expands, opens_conditional) for name in names.split()})
        return handler

    return register


def environment(names: str) -> Callable[[Handler], Handler]:
    """Registers a handler that runs inside the environment's group. The token's text is its name."""

    def register(handler: Handler) -> Handler:
        ENVIRONMENTS.update(dict.fromkeys(names.split(), handler))
        return handler

    return register


@dataclass(slots=True)
class TexGroup:
    """Braces, an environment, a formula or a table's cell. Definitions and styles end with it."""

    name: str
    math: bool
    saved: dict[str, Meaning] = field(default_factory=dict)
    endings: list[Callable[[], object]] = field(default_factory=list)


class Engine:
    def __init__(self, builder: Builder) -> None:
        self.output = builder
        self.builder = builder  # a scratch one where nothing is printed, as in the preamble
        self.stream = Stream()
        self.meanings: dict[str, Meaning] = dict(COMMANDS)
        self.groups = [TexGroup("", math=False)]
        self.math = False
        self.code_sign = ""  # the character that encloses inline code, if the author chose one
        self._doubts: dict[tuple[SourceText, int], Token] = {}  # by each character's place
        self._reported: set[tuple[Span, Span]] = set()
        self._states: dict[type, Any] = {}
        self._characters = 0

    def state(self, kind: type[State]) -> State:
        """What one family of handlers remembers, made on first use."""
        if kind not in self._states:
            self._states[kind] = kind()
        state: State = self._states[kind]
        return state

    def run(self) -> None:
        """Reads all that the stream holds."""
        stream = self.stream
        while stream.pending:
            token = stream.pending.pop()
            meaning = self.meanings.get(token.text) if token.kind == kinds.COMMAND else None
            if meaning is None:
                KINDS[token.kind](self, token)
            else:
                self.perform(meaning, token)

    def perform(self, meaning: Macro | Builtin, token: Token) -> None:
        """Acts on a command."""
        if isinstance(meaning, Builtin):
            if meaning.name != token.text:
                token = token.made(kinds.COMMAND, meaning.name)
            meaning.handler(self, token)
            return
        tokens = expansion(meaning, token, self.stream)
        if meaning.obstacle:
            self.unread(token, meaning.obstacle)
        else:
            self.stream.push(tokens)

    def expand(self, token: Token) -> bool:
        """Expands the token once, and says whether it could."""
        meaning = self.meanings.get(token.text) if token.kind == kinds.COMMAND else None
        if meaning is None or not meaning.expands:
            return False
        self.perform(meaning, token)
        return True

    def expanded(self, tokens: list[Token]) -> list[Token]:
        """The tokens with every macro expanded."""
        done = []
        with self.stream.only(tokens):
            while self.stream.pending:
                token = self.stream.pending.pop()
                if token.is_command("noexpand") and self.stream.pending:
                    done.append(self.stream.pending.pop())
                elif token.is_command("unexpanded"):
                    done += self.stream.argument()
                elif not self.expand(token):
                    done.append(token)
        return done

    def word(self) -> str:
        """The next argument with its macros expanded, such as a name."""
        return spelled(self.expanded(self.stream.argument()))

    def define(self, name: str, meaning: Meaning, *, everywhere: bool = False) -> None:
        """Gives a command a meaning, until the group ends."""
        if everywhere:
            for group in self.groups:
                group.saved.pop(name, None)
        else:
            self.groups[-1].saved.setdefault(name, self.meanings.get(name))
        self.meanings[name] = meaning

    def enter(self, name: str, token: Token) -> None:
        """Starts a group."""
        if len(self.groups) > limits.LATEX_GROUPS:
            raise LatexError(token, f"groups are nested deeper than the limit of {limits.LATEX_GROUPS}.")
        self.groups.append(TexGroup(name, self.math))

    def leave(self, name: str) -> None:
        """Ends the innermost group with this name, if there is one, and any left open inside it."""
        for depth in range(len(self.groups) - 1, 0, -1):
            if self.groups[depth].name == name:
                self.unwind(depth)
                return

    def unwind(self, depth: int) -> None:
        """Ends groups until this many are left."""
        while len(self.groups) > depth:
            group = self.groups.pop()
            self.math = group.math
            self.meanings.update(group.saved)
            for ending in reversed(group.endings):
                ending()

    def at_end(self, ending: Callable[[], object]) -> None:
        """Calls this when the current group ends."""
        self.groups[-1].endings.append(ending)

    def enter_argument(self, token: Token) -> None:
        """Starts a group for the next argument, which is then read like any text."""
        if not self.stream.comes(kinds.OPEN):
            self.stream.push(braced(token, self.stream.argument()))
        self.enter("{", self.stream.pending.pop())

    def style(self, style: Style, token: Token, detail: str = "") -> None:
        """Gives a style to the rest of the group."""
        builder = self.builder
        builder.open(style, token.origin)
        self.at_end(lambda: builder.close(style, detail))

    def mute(self) -> None:
        """Prints nothing until the group ends."""
        builder, self.builder = self.builder, Builder("")
        self.at_end(lambda: setattr(self, "builder", builder))

    def write(self, text: str, token: Token) -> None:
        """Prints text in the token's place."""
        self._characters += len(text)
        if self._characters > limits.MANUSCRIPT_BYTES:
            raise ExpansionError(token)
        if self._doubts and (conditional := self.doubt_about(token)) and re.search(r"\d", text):
            cause = "This condition cannot be decided, so both of its branches were read."
            self.unread(conditional, cause, shown=False)
        self.builder.passage.write(text, token.source, token.start, token.end, token.use)

    def doubt(self, conditional: Token, tokens: list[Token]) -> None:
        """Notes that only a conditional which could not be decided leads to these tokens."""
        for token in tokens:
            if token.kind == kinds.COMMAND:
                self._doubts[token.source, token.start] = conditional
            elif re.search(r"\d", token.text):  # it may be split before it is printed
                self._doubts.update({(token.source, at): conditional for at in range(token.start, token.end)})

    def doubt_about(self, token: Token) -> Token | None:
        """The conditional that could not be decided, if the token or the call of its macro hangs on one."""
        own = self._doubts.get((token.source, token.start))
        return own or self._doubts.get((token.origin.source, token.origin.start))

    def unread(self, token: Token, cause: str, *, shown: bool = True, always: bool = False) -> None:
        """Notes that what a command prints cannot be followed. `always` holds in the preamble too."""
        is_printed = self.builder is self.output
        if (is_printed or always) and (token.span, token.origin) not in self._reported:
            self._reported.add((token.span, token.origin))
            source, start, end = token.origin
            arguments = _ARGUMENTS.match(source.text, end)
            span = Span(source, start, arguments.end() if arguments else end)
            self.output.unread(span, cause, shown=shown and is_printed)


_ARGUMENTS = re.compile(r"(?:\*|\[[^\]\n]{0,200}\]|\{[^{}\n]{0,200}\}){1,4}")
