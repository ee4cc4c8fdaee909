"""Puts claims in the order in which a reader meets them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from auditor.checking.results import Report, Result

if TYPE_CHECKING:
    from auditor.manuscript.document import Block

_FRONT = ("abstract", "summary")
_ROMAN = re.compile(r"(?P<tens>X{0,3})(?P<ones>IX|IV|V?I{0,3})(?=\.|$)")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_FIRST, _NUMBERED, _NAMED = range(3)


def section_of(result: Result) -> str:
    """As the claim names it, or else the section, table or figure in which the paper prints it."""
    if named := result.claim.document or result.claim.section:
        return named
    spot = _first_spot(result)
    return (spot and spot[0].home) or "(no section)"


def by_section(results: Iterable[Result]) -> dict[str, list[Result]]:
    """In the order of each section's first claim."""
    sections: dict[str, list[Result]] = {}
    for result in results:
        sections.setdefault(section_of(result), []).append(result)
    return sections


def in_reading_order(results: Iterable[Result], report: Report) -> list[Result]:
    """By their places in the paper. Where that is unknown, by the numbers of their sections."""
    sections = by_section(results)
    ordered = [result for name in sorted(sections, key=_rank) for result in sections[name]]
    coverage = report.coverage
    if coverage is None or not ordered:
        return ordered
    order = {block: index for index, block in enumerate(coverage.document.blocks)}

    def position(result: Result) -> tuple[int, int]:
        spot = _first_spot(result)
        if spot and spot[0] in order:
            return order[spot[0]], spot[1]
        section = coverage.scopes.named(section_of(result))
        return order[section[0]] if section else len(order), 0

    return sorted(ordered, key=position)


def _first_spot(result: Result) -> tuple[Block, int] | None:
    """The block that prints the claim, and the offset in it. Places under `also` come second."""
    if result.ties:
        own = (tie for tie in result.ties if tie.printing.is_same_place(result.claim))
        mention = next(own, result.ties[0]).spot.mention
        return mention.block, mention.start
    return result.statements[0] if result.statements else None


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
