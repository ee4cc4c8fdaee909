"""The numbers in a log or a printed report, each with a pattern that finds it again."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import ValueGrid

_MOST_NUMBERS = 1_500  # a longer log is read from its end, where the results are
_LONGEST_LINE = 240
_VALUE = r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(r"(?<![\w.,/-])(?<!\d:)[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?(?![\d_]|[.,:/-]\d)")
_WORD = re.compile(r"[^\W\d_]")


def grids_of(text: str, head: Address) -> Iterator[ValueGrid]:
    """One grid, of the numbers that the words before them single out."""
    lines = [line.strip() for line in text.splitlines()]
    repeats = Counter(lines)
    found = []
    heading = ""
    for line in lines:
        if len(line) > _LONGEST_LINE or not _WORD.search(line):
            continue
        numbers = list(_numbers(line))
        found += [(heading, *number) for number in numbers]
        if repeats[line] == 1 and not re.search(r"\d\.\d|: *\d+$", line):
            heading = line
    alone = Counter(pattern for _, pattern, _, _ in found)
    under_heading = Counter((heading, pattern) for heading, pattern, _, _ in found)
    rows, values = [], []
    for heading, pattern, names, value in found[-_MOST_NUMBERS:]:
        if alone[pattern] == 1:
            rows.append(Address(options=(("pattern", pattern),), names=names, notes=(heading,)))
        elif heading and under_heading[heading, pattern] == 1:
            below = rf"^\s*{_literal(heading)}\s*$[\s\S]*?{pattern}"
            rows.append(Address(options=(("pattern", below),), names=(heading, *names)))
        else:
            continue
        values.append([value])
    if rows:
        yield ValueGrid(head, rows, [Address()], np.array(values), 0.5)


def _numbers(line: str) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """Each number's pattern, names and value. A pattern leaves open the earlier results on its line."""
    pattern, subject, end, unnamed = r"^\s*", "", 0, 0
    for number in _NUMBER.finditer(line):
        before, end = line[end : number.start()], number.end()
        pattern += _literal(before)
        name = before.strip(" \t:=,;|()[]")
        unnamed = 0 if _WORD.search(name) else unnamed + 1
        if subject and unnamed:
            name = f"value {unnamed + 1}"
        if subject or _WORD.search(name):
            yield f"{pattern}({_VALUE})", tuple(filter(None, (subject, name))), float(number[0])
        is_label = not subject and number[0].isdigit()  # as in "epoch 3"
        pattern += number[0] + r"(?!\d)" if is_label else _VALUE
        subject = subject or (f"{name} {number[0]}" if is_label else name)


def _literal(text: str) -> str:
    return re.sub(r"\s+", r"\\s+", re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text))
