"""Plain text, with or without LaTeX between dollar signs."""

from __future__ import annotations

import re

from auditor.manuscript.blocks import (
    BIBLIOGRAPHY,
    HEADING_NUMBER,
    Block,
    Outline,
    block,
    unmarked,
    without_citations,
)

_USUAL_TITLES = (
    *("abstract", "summary", "introduction", "background", "methods", "materials and methods", "results"),
    *("results and discussion", "discussion", "conclusion", "conclusions", "appendix"),
    *("acknowledgements", "acknowledgments", *BIBLIOGRAPHY),
)
_NUMBERED = re.compile(rf"({HEADING_NUMBER})\.? +[A-Z$][^\t]{{0,100}}(?<![.,;:])")
_LARGEST_STEP = 3  # "12 Patients left" is no heading, unless the sections have come that far


def blocks(text: str, name: str) -> list[Block]:
    outline = Outline()
    found: list[Block] = []
    last_number: int | None = None
    line, position = 1, 0
    for paragraph in re.finditer(r"(?m)(?:^[^\S\n]*+\S.*\n?)+", unmarked(text)):
        line += paragraph.string.count("\n", position, paragraph.start())
        position = paragraph.start()
        first, _, rest = paragraph[0].strip().partition("\n")
        level = 1 if first.casefold() in _USUAL_TITLES else 0
        if (numbered := _NUMBERED.fullmatch(first)) and not re.match(r"\s*[a-z]|\s*\d+[.)] ", rest):
            top = numbered[1].split(".")[0]
            if not top.isdigit() or 0 <= int(top) - (last_number or 1) <= _LARGEST_STEP + 3 * (
                last_number is None
            ):
                level = 1 + numbered[1].count(".")
                last_number = int(top) if top.isdigit() else last_number
        body, start = paragraph[0].strip(), line
        if level:
            heading = outline.enter_heading(level, first)
            found.append(block(heading, name, line, outline.current, heading=True))
            body, start = rest, line + 1
        if body and not outline.is_bibliography(body):
            # In plain text, "~5" means about five.
            found.append(
                block(without_citations(re.sub(r"(?<=\()~", "∼", body)), name, start, outline.current)
            )
    return found
