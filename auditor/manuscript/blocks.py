"""Paragraphs and sections, and the parts of a paragraph whose digits are no claim."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from auditor.numbers.notation import plain

# Text between these marks is shown, but not searched for numbers.
SKIP_START, SKIP_END = "\ue000", "\ue001"
_MARKS = dict.fromkeys(map(ord, SKIP_START + SKIP_END))
BIBLIOGRAPHY = ("references", "bibliography", "literature cited", "works cited")
HEADING_NUMBER = r"(?:[IVX]+|\d{1,2}|[A-Z](?=\.))(?:\.(?:\d{1,2}|[A-Z]))*"


class Section(NamedTuple):
    name: str  # what a claim would call it
    names: frozenset[str]  # everything that a claim may call it, folded
    parent: Section | None = None

    @property
    def lineage(self) -> list[Section]:
        return [self, *self.parent.lineage] if self.parent else [self]


class Block(NamedTuple):
    text: str
    file: str
    line: int
    section: Section
    heading: bool = False


def folded(name: str) -> str:
    return " ".join(unmarked(plain(name)).casefold().split()).removeprefix("section ").rstrip(".")


def unmarked(text: str) -> str:
    return text.translate(_MARKS)


def skipped(text: str) -> str:
    return SKIP_START + unmarked(text) + SKIP_END


class Outline:
    """The sections that are open at a point of the text."""

    def __init__(self) -> None:
        self._open: list[tuple[int, Section]] = []

    @property
    def current(self) -> Section:
        return self._open[-1][1] if self._open else Section("", frozenset())

    def enter(self, level: int, name: str, others: Iterable[str] = ()) -> None:
        self.leave(level)
        names = frozenset(folded(other) for other in (name, *others) if other)
        parent = self._open[-1][1] if self._open else None
        self._open.append((level, Section(" ".join(unmarked(plain(name)).split()), names, parent)))

    def leave(self, level: int) -> None:
        while self._open and self._open[-1][0] >= level:
            self._open.pop()

    def enter_heading(self, level: int, heading: str) -> str:
        """For a heading that may start with its number. Returns it with that number skipped."""
        numbered = re.match(
            rf"({HEADING_NUMBER})\.?\s+(?=[A-Z$\\]|(?<=\.\s)|(?<=\.\d\s))(.*)", heading, re.DOTALL
        )
        if not numbered:
            self.enter(level, heading)
            return heading
        self.enter(level, numbered[1], (numbered[2], heading))
        return f"{skipped(numbered[1])} {numbered[2]}"

    def is_bibliography(self, paragraph: str) -> bool:
        """Tables and legends often follow the references, with no heading between."""
        if not self._open or self._open[-1][0] > 2 or self.current.names.isdisjoint(BIBLIOGRAPHY):
            return False
        if re.match(
            r"\W*(?:Table|Fig(?:ure|\.)|Supplement|Appendix|Extended Data)|.* \| ", paragraph, re.IGNORECASE
        ):
            self.leave_bibliography()
            return False
        return True

    def leave_bibliography(self) -> None:
        if not self.current.names.isdisjoint(BIBLIOGRAPHY):
            self._open.pop()


_LABEL = r"\(?(?:[A-Z]\.?|[IVX]+\.)?\d{1,3}(?:\.\d{1,2})*(?:[a-z](?:,[a-z])*\b)?\)?(?!\d|\.\d|,\d{3}|\s?\\?%)"
_KINDS = (
    "(?i:equation|eqn?|figure|fig|table|tab|section|sect?|appendi(?:x|ce)|chapter|theorem|lemma|footnote|ref)"
    "|Ch|Thm|Corollary|Proposition|Definition|Algorithm|Listing|Reference"
)
_YEAR = r"(?:19|20)\d\d[a-z]?"
_AUTHOR = r"[A-Z][\w'’-]{1,40}"
_NO_CLAIM = re.compile(
    rf"""(?=[\w§(@])(?:
      (?<!\w)@[a-z]{{2,4}}[-:][\w-]+ |
      (?<!\w)(?:
        (?:https?://|www\.|doi:\s?|arXiv:\s?|10\.\d{{4,9}}/)[^\s{SKIP_START}{SKIP_END}]*[^\s.,;:)\]{SKIP_START}{SKIP_END}]
      | (?:{_KINDS})s\.?\s?{_LABEL}
        (?:(?:\s?[–-]{{1,2}}\s?|,\s(?:and\s)?|\s(?:and|to|or|&)\s){_LABEL}){{0,20}}
      | (?:(?:{_KINDS})\.?|§)\s?{_LABEL}(?:[–-]{{1,2}}{_LABEL})?
      | (?:et\ al\.?,?\s\(?{_YEAR}\b\)?|{_AUTHOR}\s\({_YEAR}\))
      )
    | (?<=[(;])\s?(?:e\.g\.,?\s|see\s)?{_AUTHOR}(?:\s(?:and|&)\s{_AUTHOR})?,?\s{_YEAR}(?=[;)])
    | (?<=;\s){_AUTHOR}(?:\s(?:and|&)\s{_AUTHOR})?,?\s{_YEAR}(?=[;)])
    )""",
    re.VERBOSE,
)
_MATH_OR_CITATION = re.compile(
    r"""(?P<display>\$\$[^$]*\$\$)(?P<tag>\s?\(\d{1,3}[a-z]?\))? | (?<!\\)\$(?!\s)[^$]{1,2000}(?<!\s)\$(?!\d)
    | (?P<citation>\[(?:[1-9]\d{0,2}(?:(?:,\s?|\s?[–-]\s?)[1-9]\d{0,2})*|\^\w+|-?@[^\]]{1,300})\])""",
    re.VERBOSE,
)
_BEFORE_INTERVAL = re.compile(
    r"(?:(?:range|interval|CI|IQR|between|within|from|is|was|were|are)s?(?: of)?|[=∈:\d%])\s?$"
)


def without_citations(text: str) -> str:
    """Skips [3, 7] and the number after a displayed equation, which LaTeX writes as commands instead."""

    def replace(match: re.Match[str]) -> str:
        if match["tag"]:
            return match["display"] + skipped(match["tag"])
        ends = [int(end) for end in re.findall(r"\d{1,3}", match[0])]
        is_interval = (
            len(ends) == 2
            and ends[0] < ends[1]
            and _BEFORE_INTERVAL.search(text, max(0, match.start() - 16), match.start())
        )
        return skipped(match[0]) if match["citation"] and not is_interval else match[0]

    return _MATH_OR_CITATION.sub(replace, text) if "[" in text or "$$" in text else text


def block(raw: str, file: str, line: int, section: Section, *, heading: bool = False) -> Block:
    text = plain(raw)
    if re.search(r"\d", text):
        text = _NO_CLAIM.sub(lambda match: skipped(match[0]), text)
    return Block(text, file, line, section, heading)
