"""Names for the sections and floats of a page, and what its cross-references print."""

from __future__ import annotations

import re
from collections.abc import Sequence

from markupsafe import Markup

from auditor.manuscript.document import UNRESOLVED, Block, Document, Kind, Mark, Style
from auditor.manuscript.outline import Float, Section, folded
from auditor.support.wording import inert

_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
# As in "Fig. [ref]" and "Tables [ref] and [ref]". Otherwise the reference prints that word itself.
_SAYS_WHAT_FOLLOWS = re.compile(
    r"""(?:§|\b(?:fig|tab|sec|app|chap)\w*\.?)\s?\(?$
    | \b(?:fig|tab|sec|app|chap)\w*s\.?\s?(?:\[ref\][,\s–-]*(?:and\s|to\s)?)+$""",
    re.IGNORECASE | re.VERBOSE,
)


class CrossReferences:
    def __init__(self, document: Document) -> None:
        sections = [block.section for block in document.blocks if block.kind is Kind.HEADING]
        self._anchors: dict[Section | Float, str] = {}
        self._labelled: dict[str, Section | Float] = {}
        self._add("section", sections)
        self._add("float", document.floats)
        self._equations: dict[tuple[Block, int], str] = {}  # by where each starts
        self._labelled_equations: dict[str, str] = {}
        for block in document.blocks:
            for mark in block.marks:
                if mark.style is Style.MATH and (labels := _LABEL.findall(mark.detail)):
                    anchor = self._equations[block, mark.start] = f"equation-{len(self._equations) + 1}"
                    self._labelled_equations |= dict.fromkeys(labels, anchor)

    def _add(self, prefix: str, targets: Sequence[Section | Float]) -> None:
        for number, target in enumerate(targets, 1):
            self._anchors[target] = f"{prefix}-{number}"
            self._labelled |= dict.fromkeys(target.names, target)

    def anchor(self, target: Section | Float) -> str:
        """Its id in the page."""
        return self._anchors[target]

    def equation_anchor(self, block: Block, mark: Mark) -> str | None:
        """The id of a formula that has a label."""
        return self._equations.get((block, mark.start))

    def resolved(self, block: Block, mark: Mark) -> Markup | None:
        """A link to a section, float or equation, and otherwise the label or key that was typed."""
        if block.text[mark.start : mark.end] != UNRESOLVED or not mark.detail:
            return None
        if mark.style is Style.REFERENCE and (anchor := self._labelled_equations.get(mark.detail)):
            return Markup('<a class="citation" href="#{}">[{}]</a>').format(anchor, inert(mark.detail))
        target = self._labelled.get(folded(mark.detail))
        if target is None or mark.style is Style.CITATION:
            return Markup('<span class="citation">[{}]</span>').format(inert(mark.detail.replace(",", ", ")))
        if not target.number:
            text = target.name
        elif _SAYS_WHAT_FOLLOWS.search(block.text, max(0, mark.start - 60), mark.start):
            text = target.number
        elif isinstance(target, Float):
            text = target.name
        else:
            text = f"Section {target.number}"
        return Markup('<a class="reference" href="#{}">{}</a>').format(self._anchors[target], inert(text))
