"""Fields and content controls. Word saves what each one last showed, and that is what is read."""

from __future__ import annotations

import re
from dataclasses import dataclass

from auditor.manuscript.document import Style
from auditor.manuscript.readers.word.package import Element, attribute, child
from auditor.manuscript.source import Span

_LIST = re.compile(r"\s*(?:TOC|INDEX|BIBLIOGRAPHY|ADDIN\b.{0,40}(?:REFLIST|BIBL))", re.IGNORECASE)
_CITATION = re.compile(r"\s*(?:ADDIN|CITATION)\b", re.IGNORECASE)
_REFERENCE = re.compile(
    r"\s*(?:SEQ|PAGE|PAGEREF|NOTEREF|STYLEREF|NUMPAGES|[A-Z]*DATE|TIME|REF\s+_|HYPERLINK\s+\\l\s+\"_ENREF)",
    re.IGNORECASE,
)


@dataclass
class Field:
    """A field that has begun and not yet ended. It may run over many paragraphs."""

    start: Span
    code: str = ""
    shows_result: bool = False  # until then, the runs hold its code

    @property
    def hides(self) -> bool:
        """Whether its runs are code, a table of contents or a bibliography."""
        return not self.shows_result or bool(_LIST.match(self.code))

    @property
    def style(self) -> Style | None:
        if _CITATION.match(self.code):
            return Style.CITATION
        if _REFERENCE.match(self.code):
            return Style.REFERENCE
        return None


def control_code(control: Element) -> str:
    """The code of the field that a content control stands in for, if it does."""
    properties = child(control, "sdtPr")
    label = attribute(child(properties, "tag")) + attribute(child(properties, "docPartObj", "docPartGallery"))
    if child(properties, "bibliography") is not None or re.search(r"BIBLIOGRAPHY|Table of Contents", label):
        return "TOC"
    if child(properties, "citation") is not None or re.search(r"_CITATION|^Citavi", label):
        return "CITATION"
    return ""
