"""The words of a page, from pdfium's glyphs, with their sizes and baselines."""

from __future__ import annotations

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from auditor.manuscript.readers.pdf import fonts
from auditor.manuscript.readers.pdf.sheet import UNKNOWN_GLYPH, Box, PdfWord
from auditor.manuscript.readers.symbol_font import FROM_PRIVATE_USE

_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff\u210e]")
_MAY_BE_A_SCRIPT = re.compile(r"\d|^[-−–+,]$")
_LINE_END_HYPHEN = 2
_RAISED, _LOWERED = 0.35, -0.15


def _unchecked(function: Any, result: Any) -> Any:
    """The same function of pdfium, without the conversion of arguments that is most of a call's time."""
    plain = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    plain.restype = result
    return plain


_get_unicode = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_get_render_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode, ctypes.c_int)
_get_owner = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_size_t)  # the address of what draws it


class Face(NamedTuple):
    """How a run of glyphs is set. `turns` counts quarter turns to the left, and is None for a slant."""

    font: str
    size: float
    bold: bool
    italic: bool
    turns: int | None
    is_visible: bool


def upright(box: Box, turns: int) -> Box:
    """A box of the PDF's own space, (left, bottom, right, top), as one who reads turned text sees it."""
    left, bottom, right, top = box
    for _ in range(turns):
        left, bottom, right, top = bottom, -right, top, -left
    return Box(left, -top, right, -bottom)


class Glyphs:
    """Asks pdfium about the characters of one page."""

    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._handle = ctypes.cast(text_page, ctypes.c_void_p)
        self._faces: dict[int, Face] = {}
        self._x, self._y, self._rectangle = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
        self._name, self._matrix = ctypes.create_string_buffer(200), pdfium.FS_MATRIX()
        self._sides = [ctypes.c_double() for _ in range(4)]
        self._signs: dict[int, str] = {}  # that a font draws under the code of a digit
        self._codes = self._text()
        self.text = fonts.printable(self._codes)

    def _text(self) -> str:
        count = pdfium.FPDFText_CountChars(self._page)
        codes = map(_get_unicode, repeat(self._handle, count), range(count))
        text = "".join([chr(code) if code <= 0x10FFFF else UNKNOWN_GLYPH for code in codes])
        text = re.sub("[\ud800-\udbff][\udc00-\udfff]", _joined_surrogates, text)
        text = _MATH_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0])[0], text)
        text = re.sub(chr(_LINE_END_HYPHEN), self._hyphen, text).replace("\r\n", " \n")
        return text.translate(FROM_PRIVATE_USE | {0xAD: "-"})

    def _hyphen(self, found: re.Match[str]) -> str:
        if pdfium.FPDFText_IsHyphen(self._page, found.start()) == 1:
            return "-"
        return found[0]

    def words(self) -> Iterator[tuple[PdfWord, Face]]:
        """Each word, cut wherever the font or the baseline changes."""
        for found in re.finditer(r"\S+", self.text):
            start, end = found.span()
            owner = _get_owner(self._handle, start)
            if not _MAY_BE_A_SCRIPT.search(found[0]) and (
                end - start == 1 or owner == _get_owner(self._handle, end - 1)
            ):
                yield self._word(start, end, self._face(start, owner), 0)
                continue
            for (owner, lift), group in groupby(range(start, end), self._setting):
                indices = list(group)
                face = self._face(indices[0], owner)
                for first, after in pairwise(self._cuts(indices[0], indices[-1] + 1, face)):
                    yield self._word(first, after, face, lift)

    def _cuts(self, start: int, end: int, face: Face) -> list[int]:
        """Where a run of digits comes apart. TeX sets a footnote's mark just clear of an exponent."""
        if face.turns or not self.text[start:end].isdecimal():
            return [start, end]
        cuts = [start]
        for index in range(start + 1, end):
            pdfium.FPDFText_GetLooseCharBox(self._page, index - 1, self._rectangle)
            if self._origin(index, face)[0] - self._rectangle.right > 0.05 * face.size:
                cuts.append(index)
        return [*cuts, end]

    def _setting(self, index: int) -> tuple[int, float]:
        """A character's text object, and how far its glyph is lifted, as a share of the font's size.

        A font's own superscript digits stand on the baseline at full size. Only their ink is higher.
        """
        owner = _get_owner(self._handle, index)
        character = self.text[index]
        if not character.isdecimal() and character not in "-−–+,":
            return owner, 0
        face = self._face(index, owner)
        ink = upright(self._ink(index), face.turns or 0)
        baseline = self._origin(index, face)[1]
        if character in "-−–+":
            is_raised = baseline - (ink.top + ink.bottom) / 2 > 0.42 * face.size
            return owner, _RAISED if is_raised else 0
        if character.isdecimal() and ink.width > 1.5 * ink.height > 0:  # no digit is so flat
            self._signs[index] = "−" if ink.height < 0.15 * face.size else "="
            return owner, 0
        if not fonts.decoded(character, face.font).endswith(character):
            return owner, 0
        if baseline - ink.bottom > 0.18 * face.size:
            return owner, _RAISED
        if (
            character != ","
            and ink.bottom - baseline > 0.05 * face.size
            and 0 < ink.height < 0.48 * face.size
        ):
            return owner, _LOWERED
        return owner, 0

    def _ink(self, index: int) -> Box:
        """The box around a character's ink, in the PDF's own space."""
        left, right, bottom, top = self._sides
        pdfium.FPDFText_GetCharBox(self._page, index, left, right, bottom, top)
        return Box(left.value, bottom.value, right.value, top.value)

    def _origin(self, index: int, face: Face) -> tuple[float, float]:
        """Where a character starts on its baseline."""
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        x, y = self._x.value, self._y.value
        if face.turns:
            return upright(Box(x, y, x, y), face.turns)[:2]
        return (x, -y)

    def _word(self, start: int, end: int, face: Face, lift: float) -> tuple[PdfWord, Face]:
        last = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._page, end - 1, last)
        right = last.right
        if face.turns:
            right = upright(Box(last.left, last.bottom, last.right, last.top), face.turns).right
        left, baseline = self._origin(start, face)
        codes = self._codes[start:end]
        if self._signs:
            codes = "".join(self._signs.get(index, code) for index, code in enumerate(codes, start))
        text = fonts.decoded(codes, face.font)
        size = 0.7 * face.size if lift else face.size
        baseline -= lift * face.size
        return PdfWord(text, start, end, left, right, baseline, size, face.bold, face.italic), face

    def _face(self, index: int, owner: int) -> Face:
        if owner not in self._faces:
            matrix = self._matrix
            self._name.value = b""
            pdfium.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
            pdfium.FPDFText_GetMatrix(self._page, index, matrix)
            size = pdfium.FPDFText_GetFontSize(self._page, index)
            mode = _get_render_mode(ctypes.c_void_p(owner))
            self._faces[owner] = _face_of(
                self._name.value, size, (matrix.a, matrix.b, matrix.c, matrix.d), mode
            )
        return self._faces[owner]


@lru_cache(maxsize=1000)
def _face_of(name: bytes, size: float, matrix: tuple[float, float, float, float], mode: int) -> Face:
    a, b, c, d = matrix
    font = name.decode("latin-1").rpartition("+")[2].removesuffix("-Identity-H")
    stretch = abs(a * d - b * c) / (math.hypot(a, b) or 1)
    quarters = math.atan2(b, a) / (math.pi / 2)
    return Face(
        font,
        size=abs(size) * stretch,
        bold=fonts.is_bold(font) or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=fonts.is_italic(font),
        turns=round(quarters) % 4 if abs(quarters - round(quarters)) < 0.05 else None,
        is_visible=mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE,
    )


def _joined_surrogates(pair: re.Match[str]) -> str:
    """pdfium counts such a character twice, so a character without width keeps the offsets."""
    return pair[0].encode("utf-16", "surrogatepass").decode("utf-16") + "\u2060"
