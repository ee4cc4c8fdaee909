"""Ties captions that are typed as "Table 2: ..." to their tables, in formats that do not say so."""

from __future__ import annotations

import re

from auditor.manuscript.document import Block, Document, Kind, Mark, Style
from auditor.manuscript.outline import Float
from auditor.manuscript.tables import PrintedTable

# "Table 2 shows" starts a sentence, and "Table 2 Scores by model" a caption.
CAPTION = re.compile(
    r"""(?P<prefix>(?i:supplementary|supplemental|extended\ data|appendix)\ )?
    (?P<kind>(?i:table|tab\.|figure|fig\.?))\s?(?P<number>(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?[a-z]?|[IVX]+)
    (?:\ ?[:|—–]|\.(?!\d)|\ -\ |$|\ (?=[A-Z]))""",
    re.VERBOSE,
)


def typed_caption(block: Block) -> re.Match[str] | None:
    """The words that open a caption, such as "Table 2:", if the block starts with them."""
    return CAPTION.match(block.text) if block.kind in (Kind.PARAGRAPH, Kind.CAPTION) else None


def attach_captions(document: Document) -> None:
    """Gives each typed caption its float, and each table the caption above it or else the one below."""
    captions: dict[int, Float] = {}
    for index, block in enumerate(document.blocks):
        typed = typed_caption(block)
        if typed and (block.float is None or (block.kind is Kind.CAPTION and not block.float.number)):
            float_ = _captioned(document, block, typed)
            if float_.kind == "Table":
                captions[index] = float_
    extents: dict[PrintedTable, list[int]] = {}
    for index, block in enumerate(document.blocks):
        if block.cell and not (block.float and block.float.captions):
            extents.setdefault(block.cell.table, []).append(index)
    taken = {table.float for table in document.tables}
    for table, indices in extents.items():
        nearby = [captions.get(index) for index in (indices[0] - 1, indices[-1] + 1, indices[0] - 2)]
        table.set_float(next((float_ for float_ in nearby if float_ and float_ not in taken), table.float))
        taken.add(table.float)


def _captioned(document: Document, block: Block, typed: re.Match[str]) -> Float:
    if block.float is None:
        block.float = Float("Table" if typed["kind"][0] in "tT" else "Figure", captions=[block])
        document.floats.append(block.float)
    block.kind = Kind.CAPTION
    block.marks.append(Mark(0, typed.end("number"), Style.REFERENCE))
    if typed["prefix"] and typed["number"][0].isdigit():  # Supplementary Table 1 is not Table 1
        block.float.labels.insert(0, block.text[: typed.end("number")])
    else:
        block.float.number = typed["number"]
    return block.float
