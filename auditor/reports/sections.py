"""Puts claims in the order in which a reader meets them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from auditor.checking.results import Result

_FRONT = ("abstract", "summary")
_ROMAN = re.compile(r"(?P<tens>X{0,3})(?P<ones>IX|IV|V?I{0,3})(?=\.|$)")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_FIRST, _NUMBERED, _NAMED = range(3)


def section_of(result: Result) -> str:
    return result.claim.document or result.claim.section or "(no section)"


def by_section(results: Iterable[Result]) -> dict[str, list[Result]]:
    """Numbered sections by number. Named ones keep the order of the claim files."""
    sections: dict[str, list[Result]] = {}
    for result in results:
        sections.setdefault(section_of(result), []).append(result)
    return {name: sections[name] for name in sorted(sections, key=_rank)}


def in_reading_order(results: Iterable[Result]) -> list[Result]:
    return [result for section in by_section(results).values() for result in section]


def _rank(section: str) -> tuple[int, list[str]]:
    if section.casefold() in _FRONT:
        return _FIRST, []
    roman = _ROMAN.match(section)
    if roman and roman[0]:
        number = 10 * len(roman["tens"]) + _ONES.index(roman["ones"])
        section = f"{number}{section[roman.end() :]}"
    if re.match(r"\d+(\.|$)", section):
        return _NUMBERED, [part.rjust(9, "0") for part in section.split(".")]
    return _NAMED, []
