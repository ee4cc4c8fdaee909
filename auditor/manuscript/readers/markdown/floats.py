"""Writes tables and figures, with their captions and labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from auditor.manuscript.captions import typed_caption
from auditor.manuscript.document import Block, Kind
from auditor.manuscript.excerpt import part
from auditor.manuscript.readers.markdown.includes import Includer
from auditor.manuscript.readers.markdown.inline_rules import parse_inlines
from auditor.manuscript.readers.markdown.inlines import InlineWriter
from auditor.manuscript.readers.markdown.layouts import Layout
from auditor.manuscript.source import Span

_TYPED_NUMBER = re.compile(r"[\s*_]*(?:Supp\w+ )?(?:Table|Fig(?:ure|\.))\s+[A-Z]?\d")


def label_in(text: str) -> list[str]:
    """The label that pandoc's attributes or bookdown's marker give, if there is one."""
    labels = re.findall(r"(?:\{[^{}#]{0,200}#|\(\\?#|\\label\{)([\w:.-]+)", text)
    return labels[-1:]


class FloatWriter:
    """Numbers floats as pandoc and Quarto do, unless the author typed the number."""

    def __init__(
        self, inlines: InlineWriter, includer: Includer, write_blocks: Callable[[Span], None]
    ) -> None:
        self._builder = inlines.builder
        self._inlines = inlines
        self._includer = includer
        self._write_blocks = write_blocks
        self._counts: Counter[str] = Counter()
        self._divisions: list[bool] = []  # whether each open division began a float
        self._table_caption: Block | None = None  # the last one that was typed above its table

    def _begin(self, kind: str, labels: list[str], *, is_numbered: bool) -> None:
        number = ""
        if is_numbered:
            self._counts[kind] += 1
            number = str(self._counts[kind])
        self._builder.begin_float(kind, number, labels)

    @contextmanager
    def _float(self, kind: str, labels: list[str], captions: list[Span]) -> Iterator[None]:
        """A float with its captions, unless one is open already."""
        is_new = self._builder.float is None
        if is_new:
            is_typed = any(_TYPED_NUMBER.match(caption.text) for caption in captions)
            self._begin(kind, labels, is_numbered=not is_typed and bool(labels or kind == "Table"))
        for caption in captions:
            self._inlines.write(caption)
            self._builder.end_block(Kind.CAPTION)
        yield
        if is_new:
            self._builder.end_float()

    def cross_division(self, attributes: str) -> None:
        """Opens a division, or closes one if there are no attributes. Quarto's may be a float."""
        if not attributes:
            if self._divisions and self._divisions.pop():
                self._builder.end_float()
            return
        labels = [label for label in label_in(attributes) if label.startswith(("tbl-", "fig-"))]
        self._divisions.append(bool(labels) and self._builder.float is None)
        if self._divisions[-1]:
            self._begin("Table" if labels[0].startswith("tbl") else "Figure", labels, is_numbered=True)

    def write_paragraph(self, text: Span, *, ends_division: bool) -> None:
        """Writes a paragraph. It is a figure if it holds only images, and a caption if it ends a float."""
        tokens = parse_inlines(text.text, self._inlines.links) if text.text.startswith("![") else []
        images = [token for token in tokens if token.type == "image"]
        if not images or any(token.type != "image" and token.content.strip() for token in tokens):
            self._inlines.write(text)
            self._end_paragraph(Kind.CAPTION if ends_division and self._builder.float else None)
            return
        if self._awaits_table or (self._builder.float and self._builder.float.kind == "Table"):
            self._builder.unread(text, "This table is a picture.", shown=False)
        is_described = any(image.content for image in images)
        with self._float("Figure", label_in(text.text), [text] if is_described else []):
            assert self._builder.float
            self._builder.float.images += [
                self._includer.name_of(str(image.attrs["src"])) for image in images
            ]

    def _end_paragraph(self, kind: Kind | None) -> None:
        is_under_table = self._builder.follows_table
        block = self._builder.end_block(kind)
        caption = block and typed_caption(block)
        if block and caption and caption["kind"][0] in "tT" and not is_under_table:
            self._table_caption = block

    @property
    def _awaits_table(self) -> bool:
        """Whether a table's caption is the last thing that was written."""
        return self._table_caption is not None and self._builder.last_block is self._table_caption

    def write_table(self, layout: Layout) -> None:
        """Writes a table. Without a caption of pandoc's, one that is typed beside it is found later."""
        if layout.caption is None:
            self._write_cells(layout)
            return
        with self._float("Table", label_in(layout.caption.text), [layout.caption]):
            self._write_cells(layout)

    def _write_cells(self, layout: Layout) -> None:
        self._builder.begin_table(layout.header_rows)
        for row in layout.rows:
            for text, columns, rows in row:
                if re.search(r"\n\s*\n\s*\S|^[-*] \D", text.text):
                    self._write_blocks(text)
                else:
                    self._inlines.write(text)
                self._builder.end_cell(columns, rows)
            self._builder.end_row()
        self._builder.end_table()

    def write_computed(self, header: Span, options: dict[str, Span]) -> None:
        """Notes a chunk's output, which is a float if the options give it a caption."""
        keys = [key for key in options if re.fullmatch(r"(?:fig|tbl|tab)-(?:sub)?cap(?:\.\d+)?", key)]
        header = part(header, 0, 200)
        if not keys:
            self._builder.computed(header)
            return
        labels = [options["label"].text] if "label" in options else []
        kind = "Figure" if keys[0].startswith("fig") else "Table"
        with self._float(kind, labels, [options[key] for key in keys]):
            self._builder.computed(header)
