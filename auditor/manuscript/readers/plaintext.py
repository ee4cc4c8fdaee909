"""Plain text, with or without LaTeX between dollar signs. Lines with tabs are the rows of a table."""

from __future__ import annotations

import re
from itertools import groupby
from pathlib import Path

from auditor.manuscript.builder import Builder
from auditor.manuscript.outline import BIBLIOGRAPHY, HEADING_NUMBER, USUAL_TITLE
from auditor.manuscript.readers import latex_on_demand
from auditor.manuscript.source import SourceText, Span
from auditor.support import files, limits

_NUMBERED = re.compile(
    rf"({HEADING_NUMBER})\.? +(?![MB]illion|Thousand|Percent)[A-Z$][^\t]{{0,100}}(?<![.,;:])"
)
# After the references, an appendix may have only its letter, or no number at all.
_AFTER_REFERENCES = re.compile(
    r"""(?:(?:(?P<letter>[A-H])|S\d\d?)\.?\ +(?![A-Z]\.)(?=[A-Z])
      |(?i:appendi|supplement|supporting|methods|online))
    [^\t,;]{0,100}(?<![.:\d])|(?i:appendix)\ \w{1,3}""",
    re.VERBOSE,
)
_BARE_TITLE = re.compile(r"[A-Z][^\W\d]+(?: [\w-]*[^\W\d]){0,7}")
_LARGEST_STEP = 3  # "12 Patients left" is no heading, unless the sections have come that far
_PARAGRAPH = re.compile(r"(?m)(?:^[^\S\n]*+\S.*\n?)+")
_LATEX = re.compile(
    r"""\$\$(?P<display>[^$]+)\$\$ | \\\[(?P<brackets>[^$]{1,2000}?)\\\] | \\\((?P<round>[^$]{1,2000}?)\\\)
    | \$(?!\s)(?P<inline>(?:[^$\\]|\\.){1,2000}+)(?<!\s)\$(?!\d)
    | \\[A-Za-z]+(?:\{[^{}\n]{0,200}\})+ | \\(?:times|pm|cdot|[lg]eq?|approx|sim)\b | \\[%$,&]
    | (?<=\d)\{,\} | (?P<colour>\x1b\[[\d;]*[A-Za-z])""",
    re.VERBOSE | re.DOTALL,
)


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a text file."""
    source = SourceText(name, files.read_text(path, name, limits.MANUSCRIPT_BYTES))
    reader = _Reader(builder)
    for paragraph in _PARAGRAPH.finditer(source.text):
        lines = re.compile(".+").finditer(source.text, *paragraph.span())
        reader.paragraph([Span(source, *line.span()) for line in lines])


class _Reader:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._last_number: int | None = None
        self._latex = latex_on_demand(builder)

    def paragraph(self, lines: list[Span]) -> None:
        for index in range(1, len(lines) - 1):  # the references may start with no blank line above
            if lines[index].text.strip().casefold() in BIBLIOGRAPHY and lines[index - 1].text.endswith("."):
                self._headed_lines(lines[:index])
                self._headed_lines(lines[index:])
                return
        self._headed_lines(lines)

    def _headed_lines(self, lines: list[Span]) -> None:
        first = lines[0].text.strip()
        following = lines[1].text if len(lines) > 1 else ""
        if level := self._heading_level(first, following):
            self._write(lines.pop(0))
            if re.match(r"[A-H] ", first):
                self._builder.end_heading(level, number=first[0], names=[first[2:]])
            else:
                self._builder.end_heading(level)
        if self._is_in_references:
            lines = self._skip_references(lines)
        for has_tabs, group in groupby(lines, lambda line: "\t" in line.text.strip()):
            run = list(group)
            if has_tabs and len(run) > 1:
                self._table(run)
            else:
                self._write(run[0]._replace(end=run[-1].end))
                self._builder.end_block()

    @property
    def _is_in_references(self) -> bool:
        return not self._builder.section.names.isdisjoint(BIBLIOGRAPHY)

    def _skip_references(self, lines: list[Span]) -> list[Span]:
        """The lines from a heading on, if one follows the last reference with no blank line between."""
        for index in range(1, len(lines) - 1):
            before, line, after = (near.text.strip() for near in lines[index - 1 : index + 2])
            is_heading = _AFTER_REFERENCES.fullmatch(line) or re.match(r"[A-H]\.\d+ [A-Z]", line)
            if is_heading and before.endswith(".") and after[:1].isupper():
                self._write(lines[index])
                self._builder.end_heading(1)
                return lines[index + 1 :]
        return lines

    def _heading_level(self, line: str, following: str) -> int:
        if USUAL_TITLE.fullmatch(line.removesuffix(":")) or line.casefold() == "summary":
            return 1
        if re.match(r"\s*[a-z]|\s*\d+[.)] ", following):
            return 0
        if self._is_in_references and not following and _BARE_TITLE.fullmatch(line):
            return 1
        section = self._builder.section.lineage[-1]
        if after := _AFTER_REFERENCES.fullmatch(line):
            follows_letter = after["letter"] and section.number == chr(ord(after["letter"]) - 1)
            if follows_letter or not section.names.isdisjoint(BIBLIOGRAPHY):
                return 1
        numbered = _NUMBERED.fullmatch(line)
        if not numbered:
            return 0
        top = numbered[1].split(".")[0]
        if top.isdigit():
            if not self._may_come_next(int(top)):
                return 0
            self._last_number = int(top)
        return 1 + numbered[1].count(".")

    def _may_come_next(self, number: int) -> bool:
        if self._last_number is None:
            return 1 <= number <= 1 + 2 * _LARGEST_STEP
        return 0 <= number - self._last_number <= _LARGEST_STEP

    def _table(self, rows: list[Span]) -> None:
        builder = self._builder
        builder.begin_table()
        for source, start, end in rows:
            for cell in source.text[start:end].split("\t"):
                self._write(Span(source, start, start + len(cell)))
                builder.end_cell()
                start += len(cell) + 1
            builder.end_row()
        builder.end_table()

    def _write(self, span: Span) -> None:
        source, start, end = span
        for match in _LATEX.finditer(source.text, start, end):
            self._builder.copy(source, start, match.start())
            start = match.end()
            if match["colour"]:  # a terminal's code, which prints nothing
                continue
            if match.lastgroup:
                formula = Span(source, *match.span(match.lastgroup))
                self._latex().write_formula(formula, displayed=match.lastgroup in ("display", "brackets"))
            else:
                self._latex().write(Span(source, *match.span()))
        self._builder.copy(source, start, end)
