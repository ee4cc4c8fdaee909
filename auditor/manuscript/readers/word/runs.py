"""Writes the runs of one paragraph: text, fields, equations, notes and embedded objects."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Kind, Style
from auditor.manuscript.readers.symbol_font import IN_SYMBOL_FONT
from auditor.manuscript.readers.word.characters import PICTURES, characters
from auditor.manuscript.readers.word.fields import Field, control_code
from auditor.manuscript.readers.word.package import Element, accepted, attribute, child, is_on, tag
from auditor.manuscript.readers.word.styles import Styles, is_unprinted
from auditor.manuscript.source import SourceText, Span

_SCRIPTS = {
    "sup": Style.SUPERSCRIPT,
    "sub": Style.SUBSCRIPT,
    "deg": Style.SUPERSCRIPT,
    "lim": Style.SUBSCRIPT,
}
# After a tab or wide spaces, or after the # that Word takes as a tab in an equation.
_EQUATION_NUMBER = re.compile(r"(?:(?<=[\t#])|(?<=\s\s))\([A-Z]?\d{1,3}[a-z]?\)\s*$|(?<=\u2001\u2001)\d+$")
_EMBEDDED_TEXT = re.compile(
    r"Equation|MathType|Excel\.Sheet|Word\.Document|opendocument\.Math", re.IGNORECASE
)


class RunWriter:
    """`write_aside` writes a text box, or the note that a mark refers to."""

    def __init__(
        self,
        builder: Builder,
        styles: Styles,
        fields: list[Field],
        write_aside: Callable[[Element], None],
    ) -> None:
        self._builder = builder
        self._styles = styles
        self._fields = fields
        self._write_aside = write_aside
        self._spans: dict[Element, Span] = {}
        self._open: list[Style] = []
        self._paragraph_style = ""
        self._number_from = math.inf  # where the number of the paragraph's equation starts
        self.is_bold = True  # all of the paragraph
        self.has_picture = False

    def write(self, paragraph: Element, source: SourceText, *, is_hidden: bool) -> None:
        """Writes a paragraph's text, and leaves its block open. Of a hidden one, only the fields count."""
        self._is_hidden = is_hidden
        offset = 0
        for element, text in characters(paragraph):
            self._spans[element] = Span(source, offset, offset + len(text))
            offset += len(text)
        self._here = Span(source, 0, 0)
        numbered = _EQUATION_NUMBER.search(source.text[-20:])
        if numbered and next(paragraph.iter("{*}oMath"), None) is not None:
            self._number_from = len(source.text) - len(numbered[0])
        self._paragraph_style = attribute(child(paragraph, "pPr", "pStyle"))
        self._write_children(paragraph)
        self._set_styles(set())

    def _set_styles(self, wanted: set[Style]) -> None:
        """Neighbouring runs share their styles, so that an exponent in two runs stays one."""
        if not wanted.isdisjoint((Style.CITATION, Style.REFERENCE)):
            wanted = wanted - {Style.SUPERSCRIPT}
        for style in [style for style in reversed(self._open) if style not in wanted]:
            self._builder.close(style)
            self._open.remove(style)
        for style in sorted(wanted.difference(self._open)):
            self._builder.open(style, self._here)
            self._open.append(style)

    def _write_children(self, element: Element) -> None:
        for item in accepted(element):
            name = tag(item)
            if name == "r":
                self._write_run(item)
            elif name in ("fldSimple", "sdt", "hyperlink"):
                self._write_field(item)
            elif name == "subDoc":
                self._unread("subdocument", "It is a file of its own. List that in `manuscript`.")
            elif not name.endswith("Pr"):
                self._write_math(name, item)

    def _write_field(self, element: Element) -> None:
        code = attribute(element, "instr") or control_code(element)
        if re.match(r"_ENREF|ref-", attribute(element, "anchor")):
            code = "CITATION"
        field = Field(self._here, code, shows_result=True)
        self._fields.append(field)
        self._write_children(element)
        self._fields[:] = [other for other in self._fields if other is not field]

    def _write_run(self, run: Element) -> None:
        properties = self._styles.of_run(run, self._paragraph_style)
        for item in accepted(run):
            name = tag(item)
            if name in ("fldChar", "instrText"):
                self._follow_field(item)
            elif name == "rPr" or is_unprinted(properties) or self._hides():
                continue
            elif item in self._spans:
                styles = self._styles.look(properties, self._paragraph_style)
                is_symbol = name == "t" and attribute(properties.get("rFonts"), "ascii") == "Symbol"
                self._write_text(self._spans[item], styles, is_symbol=is_symbol)
            elif name in ("footnoteReference", "endnoteReference"):
                self._set_styles(set())
                self._write_aside(item)
            elif name in PICTURES:
                self._write_picture(item)

    def _hides(self) -> bool:
        return self._is_hidden or any(field.hides for field in self._fields)

    def _write_text(self, span: Span, styles: set[Style], *, is_symbol: bool) -> None:
        styles |= {field.style for field in self._fields if field.style}
        if span.start >= self._number_from:
            styles.add(Style.REFERENCE)
        if span.text.strip():
            self.is_bold &= Style.BOLD in styles
        elif span.text:
            styles -= {Style.SUPERSCRIPT, Style.SUBSCRIPT}.difference(self._open)
        else:
            return
        if Style.SUPERSCRIPT in styles and not styles.isdisjoint((Style.CITATION, Style.REFERENCE)):
            self._builder.space()  # a raised mark is no digit of the number before it
        self._here = span._replace(end=span.start)
        self._set_styles(styles)
        self._builder.write(span.text.translate(IN_SYMBOL_FONT) if is_symbol else span.text, *span)
        self._here = span._replace(start=span.end)

    def _follow_field(self, item: Element) -> None:
        step = attribute(item, "fldCharType")
        if step == "begin":
            self._fields.append(Field(self._here))
        elif self._fields and step == "end":
            if re.match(r"\s*EQ\b.*\d", self._fields.pop().code):
                self._unread("EQ field", "It is an equation in Word's oldest form. Retype it.")
        elif self._fields and step == "separate":
            self._fields[-1].shows_result = True
        elif self._fields:
            self._fields[-1].code = (self._fields[-1].code + (item.text or ""))[:200]

    def _write_picture(self, picture: Element) -> None:
        self._set_styles(set())
        program = next((item.get("ProgID", "") for item in picture.iter("{*}OLEObject")), "")
        if _EMBEDDED_TEXT.match(program):
            self._unread(program, "It is an embedded object. Convert it to Word's own equation or table.")
        boxes = _text_boxes(picture)
        self.has_picture |= not boxes
        for box in boxes:
            self._write_aside(box)

    def _unread(self, what: str, cause: str) -> None:
        self._builder.unread(self._here.source.labelled(f"[{what}]"), cause)

    def _sign(self, text: str) -> None:
        self._set_styles(set())
        self._builder.write(text, *self._here)

    def _write_math(self, name: str, element: Element) -> None:
        builder = self._builder
        if name == "oMathPara":
            builder.end_block()
            self._write_children(element)
            self._set_styles(set())
            builder.end_block(Kind.FORMULA)
        elif name == "oMath" or (name in _SCRIPTS and any(characters(element))):
            self._set_styles(set())
            with builder.styled(_SCRIPTS.get(name, Style.MATH), at=self._here):
                self._write_children(element)
                self._set_styles(set())
        elif name == "d":
            properties = child(element, "dPr")
            self._sign(attribute(child(properties, "begChr"), default="("))
            self._write_parts(element, attribute(child(properties, "sepChr"), default="|"))
            self._sign(attribute(child(properties, "endChr"), default=")"))
        elif name == "phant" and _is_invisible(element):
            return
        elif name in ("f", "m", "mr", "eqArr", "nary", "rad", "func"):
            self._write_structure(name, element)
        else:
            self._write_children(element)

    def _write_structure(self, name: str, element: Element) -> None:
        if self._builder.passage.last.isdecimal():  # 2½ is not 21/2
            self._builder.space()
        if name == "nary":
            self._sign(attribute(child(element, "naryPr", "chr"), default="∫"))
        elif name == "rad":
            self._sign("√")
        separators = {"f": "/", "m": "; ", "mr": ", ", "eqArr": "; ", "func": " "}
        self._write_parts(element, separators.get(name, ""))
        self._sign(" ")

    def _write_parts(self, element: Element, separator: str) -> None:
        parts = [part for part in accepted(element) if not tag(part).endswith("Pr")]
        for index, part in enumerate(parts):
            if index:
                self._sign(separator)
            text = "".join(text for _, text in characters(part))
            if separator == "/" and re.search(r".[-+−]", text):
                self._sign("(")
                self._write_math(tag(part), part)
                self._sign(")")
            else:
                self._write_math(tag(part), part)


def _is_invisible(phantom: Element) -> bool:
    shown = child(phantom, "phantPr", "show")
    return shown is not None and not is_on(shown)


def _text_boxes(element: Element) -> list[Element]:
    boxes = []
    for item in accepted(element):
        if tag(item) == "txbxContent":
            boxes.append(item)
        else:
            boxes += _text_boxes(item)
    return boxes
