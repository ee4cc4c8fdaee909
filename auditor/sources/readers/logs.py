"""Any text file, read through a regular expression with one group."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Sequence
from math import prod
from typing import Any

import regex

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.readers import File
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import SelectionError

_NUMBER_GOES_ON = re.compile(r"(?<=\d)(?:\d|\.\d|[eE][-+]?\d|[dD][-+]\d)[\d.]*|(?<=\d\.)\d+")
_COMMA_AND_DIGITS = re.compile(r"(?:,\d{3})+(?![\d.,]?\d)|,\d++(?![.,]\d)")
_NUMBER_BEGAN = re.compile(r"(?:[\d.]*\d\.?|(?<![\w-])[-−]\.?|(?<![\w.])\.)$")
_ANY_NUMBER = r"-?[\d.]*\d(?:[eE][-+]?\d+)?"
_MOST_ADDRESSES = 200


class Reader:
    """A text, in which each match of a pattern is a value."""

    def __init__(self, file: File) -> None:
        self._name = file.name
        self._text = self._read(file)

    def _read(self, file: File) -> str:
        return file.text()

    def _place(self, line: int) -> str:
        return f"{self._name}:{line}"

    def addresses(self) -> list[dict[str, Any]]:
        """A pattern for each number whose words before it stand nowhere else."""
        before = r"(?m)(?:^|[,;|] ?|  )([A-Za-z][A-Za-z _:=-]{1,40}[ :=])"
        labels = Counter(re.findall(before + _ANY_NUMBER, self._text))
        unique = [label for label, count in labels.items() if count == 1][:_MOST_ADDRESSES]
        return [{"pattern": f"{label}({_ANY_NUMBER})"} for label in unique if self._text.count(label) == 1]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        if source.pattern is None:
            raise SelectionError(f"{self._name} is read through a `pattern`, and the source has none.")
        pattern = _compiled(source.pattern)
        values, lines = self._matches(pattern)
        if not values and source.reduce != "count":
            raise SelectionError(f"nothing in {self._name} matches the pattern {source.pattern}")
        if not values and source.rows is None:
            self._refuse_other_case(source.pattern)
        return tables.of_values(self._name, values, lambda row: self._place(lines[row]), source)

    def _refuse_other_case(self, pattern: str) -> None:
        values, lines = self._matches(regex.compile(pattern, regex.MULTILINE | regex.IGNORECASE))
        if values:
            raise SelectionError(
                f"{self._place(lines[0])}: the pattern matches nothing, but would match {values[0]!r} "
                "in another letter case. Start it with (?i), or say rows: 0."
            )

    def _matches(self, pattern: regex.Pattern[str]) -> tuple[list[str], list[int]]:
        """The text of the group in each match, and its line."""
        text = self._text
        values: list[str] = []
        lines: list[int] = []
        line, counted_to = 1, 0
        seconds = limits.PATTERN_SECONDS * (1 + len(text) / (10 * limits.MIB))
        deadline = time.monotonic() + seconds
        too_slow = SelectionError(
            f"the pattern ran past the limit of {seconds:.0f} s on {self._name}. Simplify it."
        )
        try:
            for match in pattern.finditer(text, timeout=seconds):
                start, end = match.span(1) if match[1] is not None else (match.start(), match.start())
                line += text.count("\n", counted_to, start) - text.count("\n", start, counted_to)
                counted_to = start
                self._require_whole_number(start, end, line)
                values.append(text[start:end].strip())
                lines.append(line)
                if time.monotonic() > deadline:
                    raise too_slow
        except TimeoutError:
            raise too_slow from None
        return values, lines

    def _require_whole_number(self, start: int, end: int, line: int) -> None:
        """A group such as ([\\d.]+) takes 1.5 out of -1.5e-3, which would be a silent misread."""
        text = self._text
        if not re.fullmatch(r"[-+]?[\d.]*\d[\d.]*(?:[eE][-+]?\d+)?", text[start:end][:400]):
            return
        before = _NUMBER_BEGAN.search(text, max(0, start - 40), start)
        after = _NUMBER_GOES_ON.match(text, end)
        if text[start:end].lstrip("+-").isdigit():
            after = after or _COMMA_AND_DIGITS.match(text, end)
        if before and text[start] in "+-":
            before = None
        if before or after:
            whole = text[before.start() if before else start : after.end() if after else end]
            raise SelectionError(
                f"{self._place(line)}: the pattern's group takes only {text[start:end]} out of {whole}. "
                r"Match the whole number, as with ([-+]?[\d.]+(?:[eE][-+]?\d+)?)."
            )


def _compiled(pattern: str) -> regex.Pattern[str]:
    repeats = prod(
        max(1, int(count[:9])) for count in re.findall(r"\{\s*(\d+)", pattern[: limits.EXPRESSION_CHARACTERS])
    )
    if len(pattern) > limits.EXPRESSION_CHARACTERS or repeats > limits.PATTERN_REPEATS:
        raise SelectionError(
            f"the pattern is past the limit of {limits.EXPRESSION_CHARACTERS:,} characters "
            f"or {limits.PATTERN_REPEATS:,} counted repeats."
        )
    try:
        compiled = regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise SelectionError(f"the pattern {pattern} is invalid: {error}.") from None
    if compiled.groups != 1:
        raise SelectionError(
            f"the pattern {pattern} has {compiled.groups} groups and needs one. Write others as (?:...)."
        )
    return compiled
