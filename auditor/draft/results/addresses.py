"""Where a value is: the makings of a source, and the labels that say what it means."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[+*]")
_CODE = re.compile(r"[-+\d.e]+|true|false|yes|no|\w", re.IGNORECASE)
_HOW_TO_READ = ("pattern", "missing", "encoding", "comments", "header")
_UNSAID = ("mean", "count", "distinct", "share", "last")  # statistics that a paper prints without naming them


class Address(NamedTuple):
    """All or part of the way to a value. That of a grid, of a row and of a column make a whole one."""

    artifact: str = ""
    options: tuple[tuple[str, Any], ...] = ()  # other keys of a source, such as `sheet` and `pattern`
    pointer: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
    column: str = ""
    statistic: str = ""  # over the rows that are selected
    among: tuple[str, ...] = ()  # for a share of rows, the columns of `where` that select the whole
    names: tuple[str, ...] = ()  # labels that are no key of a source, such as the words of a log's line
    notes: tuple[str, ...] = ()  # words that describe the value, and are not needed to tell it from others

    def then(self, other: Address) -> Address:
        """This part of the way, followed by another."""
        return Address._make(mine + theirs for mine, theirs in zip(self, other, strict=True))  # type: ignore[operator]

    @property
    def _steps(self) -> list[str]:
        """A record's place in a list says nothing, if the record has a name."""
        return [step for step in self.pointer if not (self.names and step.isdigit())]

    @property
    def labels(self) -> list[str]:
        """What a paper would have to name, to single this value out."""
        values = [f"{name} {value}" if _CODE.fullmatch(value) else value for name, value in self.where]
        statistic = "" if self.statistic in _UNSAID else self.statistic
        return [label for label in (*self._steps, *values, self.column, statistic, *self.names) if label]

    @property
    def measure(self) -> str:
        """The name of what is measured, as far as the address shows it."""
        return self.column or "".join(self.names[-1:] or self.pointer[-1:])

    @property
    def hints(self) -> list[str]:
        """What a paper may name as well."""
        parts = self.artifact.rpartition(".")[0].split("/")[-3:]
        options = [str(value) for name, value in self.options if name in ("sheet", "array", "table")]
        statistic = self.statistic if self.statistic in _UNSAID else ""
        return [hint for hint in (*parts, *options, *self.notes, statistic) if hint]

    @property
    def key(self) -> int:
        """A sum over the address's words, so that addresses can be added and subtracted.

        If A and B differ as C and D do, say by `ours` for `base`, then the key of D is that of B - A + C.
        """
        return sum(map(_key_of, self._keyed()))

    def _keyed(self) -> Iterator[str]:
        yield from (self.artifact, self.statistic, *self.labels, *self.among)
        yield from (str(value) for name, value in self.options if name not in _HOW_TO_READ)

    @property
    def description(self) -> str:
        """Such as: mean of acc where model=ours."""
        steps = (*self._steps, *self.names, self.column)
        text = " / ".join(filter(None, steps)) or "the rows"
        if self.statistic:
            text = f"{self.statistic} of {text}"
        if self.where:
            text += " where " + ", ".join(f"{name}={value}" for name, value in self.where)
        return text


@lru_cache(maxsize=100_000)
def _key_of(label: str) -> int:
    tokens = _TOKEN.findall(label)
    if tokens and _CODE.fullmatch(label.rpartition(" ")[2]) and " " in label:
        tokens = [label]  # k 1 with seed 2 is not k 2 with seed 1
    return sum(
        int.from_bytes(blake2b(token.encode(errors="replace"), digest_size=6).digest()) for token in tokens
    )
