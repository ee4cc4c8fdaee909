"""The tokens that are still to be read, and the ways that commands take their arguments from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from auditor.manuscript.readers.latex.tokens import (
    CLOSE,
    COMMAND,
    LEAVE,
    OPEN,
    PARAGRAPH,
    TEXT,
    LatexError,
    Token,
    spelled,
)
from auditor.support import limits

_INTERVAL = re.compile(r"[-–−+$\d.%\\]+\s*[,;]\s*[-–−+$\d%\\]*\.[\d$%\\]+|[-–−+$\d]*\.\d+\$?[,;][-–−+$\d ]+")


class ExpansionError(LatexError):
    """Macros or inputs go on without end."""

    def __init__(self, token: Token) -> None:
        size = f"{limits.MANUSCRIPT_BYTES // limits.MIB} MiB or {limits.NESTING} levels"
        super().__init__(
            token, f"macros and \\input expand past the limit of {size}. Does one include itself?"
        )


class Stream:
    """A stack of tokens, the next one last."""

    def __init__(self) -> None:
        self.pending: list[Token] = []
        self.allowance = limits.LATEX_STEPS  # of tokens to handle; each new file adds to it

    def spend(self, steps: int, token: Token) -> None:
        """Counts work, so that a macro which calls itself is stopped."""
        self.allowance -= steps
        if self.allowance < 0:
            raise ExpansionError(token)

    def push(self, tokens: list[Token]) -> None:
        """Makes these the next tokens."""
        if tokens:
            self.spend(len(tokens), tokens[0])
            self.pending += reversed(tokens)

    @contextmanager
    def only(self, tokens: list[Token]) -> Iterator[None]:
        """Sets the rest aside while these tokens are read."""
        rest, self.pending = self.pending, []
        try:
            self.push(tokens)
            yield
        finally:
            self.pending = rest

    def peek(self) -> Token | None:
        return self.pending[-1] if self.pending else None

    @property
    def next_text(self) -> str:
        """The run of text that comes next, if one does."""
        return self.pending[-1].text if self.pending and self.pending[-1].kind == TEXT else ""

    def take(self, count: int) -> Token:
        """The first characters of the next run of text."""
        token = self.pending.pop()
        if count >= len(token.text):
            return token
        self.pending.append(token.part(count, len(token.text)))
        return token.part(0, count)

    def single(self) -> Token | None:
        """The next token as TeX sees it, so of text just one character."""
        if self.next_text:
            return self.take(1)
        return self.pending.pop() if self.pending else None

    def skip_spaces(self) -> None:
        while self.next_text[:1].isspace():
            text = self.next_text
            self.take(len(text) - len(text.lstrip()))

    def skip(self, pattern: re.Pattern[str]) -> str:
        """Drops what the pattern matches of the next run of text, and returns it."""
        match = pattern.match(self.next_text)
        return self.take(match.end()).text if match and match.end() else ""

    def comes(self, kind: str, start: str = "") -> bool:
        """Whether such a token is next, after any spaces. If so, they are dropped."""
        for token in reversed(self.pending):
            if token.kind != TEXT or not token.text.isspace():
                found = token.kind == kind and token.text.lstrip().startswith(start)
                if found:
                    self.skip_spaces()
                return found
        return False

    def flag(self, sign: str = "*") -> bool:
        """Takes a star or another sign, if it is next."""
        return self.comes(TEXT, sign) and bool(self.take(len(sign)))

    def argument(self) -> list[Token]:
        """What the next group holds, or else the next token."""
        self.skip_spaces()
        if not self.pending or self.pending[-1].kind in (CLOSE, LEAVE, PARAGRAPH):
            return []
        if self.pending[-1].kind != OPEN:
            return [self.take(1) if self.next_text else self.pending.pop()]
        opening, depth, tokens = self.pending.pop(), 1, list[Token]()
        while self.pending:
            token = self.pending.pop()
            if token.kind == OPEN:
                depth += 1
            elif token.kind == CLOSE:
                depth -= 1
                if not depth:
                    return tokens
            tokens.append(token)
        raise LatexError(opening, "this brace never closes, so the text after it cannot be read.")

    def optional(self) -> list[Token] | None:
        """What the next square brackets hold, if they are next."""
        if not self.comes(TEXT, "["):
            return None
        depth = 0
        for count, token in enumerate(reversed(self.pending), 1):
            if token.kind == OPEN:
                depth += 1
            elif token.kind == CLOSE:
                depth -= 1
            elif token.kind == TEXT and token.text == "]" and not depth:
                return self.cut(count)[1:-1]
            if depth < 0 or (token.kind == PARAGRAPH and not depth):
                break
        self.spend(count, token)
        return None

    def cut(self, count: int) -> list[Token]:
        """The next tokens, this many."""
        first = len(self.pending) - count
        tokens = self.pending[first:][::-1]
        del self.pending[first:]
        return tokens

    def skip_arguments(self, signature: str) -> None:
        """Drops arguments: * is a star if there is one, [ an optional argument, and { a required one."""
        for sign in signature:
            if sign == "*":
                self.flag()
            elif sign == "[":
                self.skip_optional()
            else:
                self.argument()

    def skip_optional(self) -> None:
        """Drops an optional argument, but never an interval that the text happens to go on with."""
        tokens = self.optional()
        if tokens and _INTERVAL.fullmatch(spelled(tokens[:12])):
            self.push([tokens[0].made(TEXT, "["), *tokens, tokens[-1].made(TEXT, "]")])

    def word(self) -> str:
        """The next argument, as text."""
        return spelled(self.argument())

    def command_name(self) -> str:
        """The name of the command that the next argument is."""
        return next((token.text for token in self.argument() if token.kind == COMMAND), "")

    def until(self, name: str, *, before: str = "") -> list[Token] | None:
        """Takes the tokens up to a command, and drops it. None if it does not come, or `before` is first."""
        count = 0
        for count, token in enumerate(reversed(self.pending), 1):
            if token.is_command(name):
                return self.cut(count)[:-1]
            if before and token.is_command(before):
                break
        if count:
            self.spend(count, token)
        return None

    def _edges(self, name: str) -> Iterator[tuple[int, str]]:
        """Each \\begin and \\end of an environment that is to come, with the number of tokens before it."""
        pending = self.pending
        for index in range(len(pending) - 1, 2, -1):
            if pending[index].is_command("begin", "end") and pending[index - 2].text == name:
                yield len(pending) - 1 - index, pending[index].text

    def before_document(self) -> list[Token] | None:
        """Takes the tokens up to \\begin{document}, which stays, if that is to come."""
        return next((self.cut(count) for count, edge in self._edges("document") if edge == "begin"), None)

    def environment_body(self, begin: Token) -> list[Token] | None:
        """Takes the tokens up to the environment's \\end, which stays. None if only a macro could end it."""
        depth = 1
        for count, edge in self._edges(begin.text):
            depth += 1 if edge == "begin" else -1
            if not depth:
                return self.cut(count)
        self.spend(len(self.pending), begin)
        return None
