"""Any text file, read through a regular expression with one group."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from math import prod

import regex

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import SelectionError

_NUMBER_GOES_ON = re.compile(r"(?<=\d)(?:\d|\.\d|[eE][-+]?\d|[dD][-+]\d)[\d.]*|(?<=\d\.)\d+")
_COMMA_AND_DIGITS = re.compile(r"(?:,\d{3})+(?![\d.,]?\d)|,\d++(?![.,]\d)")
_NUMBER_BEGAN = re.compile(r"(?:[\d.]*\d\.?|(?<![\w-])[-−]\.?|(?<![\w.])\.)$")


class Log:
    def __init__(self, name: str, text: str) -> None:
        self._name = name
        self.text = text

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        pattern, text = source.pattern or "", self.text
        values: list[str] = []
        lines: list[int] = []
        line, counted_to = 1, 0
        seconds = limits.PATTERN_SECONDS * (1 + len(text) / (10 * limits.MIB))
        deadline = time.monotonic() + seconds
        try:
            for match in _compiled(pattern).finditer(text, timeout=seconds):
                start, end = match.span(1) if match[1] is not None else (match.start(), match.start())
                line += text.count("\n", counted_to, start) - text.count("\n", start, counted_to)
                counted_to = start
                self._require_whole_number(start, end, line)
                values.append(text[start:end].strip())
                lines.append(line)
                if time.monotonic() > deadline:
                    raise TimeoutError
        except TimeoutError:
            raise SelectionError(
                f"the pattern ran past the limit of {seconds:.0f} s on {self._name}. Simplify it."
            ) from None
        if not values and source.reduce != "count":
            raise SelectionError(f"nothing in {self._name} matches the pattern {pattern}")
        return tables.of_values(self._name, values, lambda row: f"{self._name}:{lines[row]}", source.decimal)

    def _require_whole_number(self, start: int, end: int, line: int) -> None:
        """A group such as ([\\d.]+) takes 1.5 out of -1.5e-3, which would be a silent misread."""
        text = self.text
        if not re.fullmatch(r"[-+]?[\d.]*\d[\d.]*(?:[eE][-+]?\d+)?", text[start:end][:400]):
            return
        before, after = (
            _NUMBER_BEGAN.search(text, max(0, start - 40), start),
            _NUMBER_GOES_ON.match(text, end),
        )
        if text[start:end].lstrip("+-").isdigit():
            after = after or _COMMA_AND_DIGITS.match(text, end)
        if before and text[start] in "+-":
            before = None
        if before or after:
            whole = text[before.start() if before else start : after.end() if after else end]
            raise SelectionError(
                f"{self._name}:{line}: the pattern's group takes only {text[start:end]} out of {whole}. "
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
